//! The verdict walk and its iterations, put together as one search.

use core::mem::discriminant;

use super::{Method, SolverFrame, SolverOptions, iterations::Iterations, walk::Walk};
use crate::{
    Game, Player, Slices, Status, Verdict,
    game::nth_move,
    learning::{Learner, WalkKind},
    lifecycle::Algorithm,
    search::{Next, Overruns, Pause},
};

/// The first moves of a line are chosen before anything is learned, and a poor one can cost more than
/// all the rest. So an exact search that learns goes back to the root at these counts and at each
/// doubling between them. Only one with a table of so many words does, since it must keep all its work.
const FIRST_RESTART: u64 = if cfg!(fuzzing) { 2 } else { 1000 };
const LAST_RESTART: u64 = 16_000;
const RESTARTING_WORDS: usize = if cfg!(fuzzing) { 64 } else { 1 << 17 };

pub(super) struct VerdictSearch<G: Game> {
    pub walk: Walk<G>,
    pub iterations: Iterations<G::Move>,
}

impl<G: Game> Algorithm<G> for VerdictSearch<G> {
    type Frame = SolverFrame<G>;
    type Options = SolverOptions<G>;

    #[inline(always)]
    fn new(options: SolverOptions<G>) -> Self {
        Self { walk: Walk::new(options), iterations: Iterations::new(Player::First) }
    }

    fn forget(&mut self, game: &G, table_words: usize) {
        let evictions = self.walk.table.evictions;
        self.walk.learner =
            Learner::new(game, table_words, WalkKind::Verdict, self.walk.options.learns);
        let table_words = table_words - self.walk.learner.words(game);
        self.walk.table = Walk::empty_table(game, table_words, &self.walk.options);
        self.walk.table.evictions = evictions;
    }

    fn set_options(&mut self, options: SolverOptions<G>) -> bool {
        let before = core::mem::replace(&mut self.walk.options, options);
        discriminant(&before.method) == discriminant(&options.method)
            && before.learns == options.learns
            && !matches!(options.method, Method::Cut { .. })
    }

    fn begin(&mut self, game: &mut G, memory: &mut Slices<'_, SolverFrame<G>, G::Move>) -> Status {
        let options = self.walk.options;
        if options.method.deepens() && !options.keep {
            self.forget(game, memory.table_words());
        }
        let walk = &mut self.walk;
        walk.table.defer_to(memory.shared);
        walk.table.age();
        (walk.nodes, walk.table_hits, walk.table.evictions) = (0, 0, 0);
        walk.overruns = Overruns::NONE;
        self.iterations = Iterations::new(game.mover());
        let depth = if let Method::Cut { depth, .. } = options.method { depth } else { 0 };
        self.iterations.begin(walk, depth);
        self.plan_restart(game, memory);
        Status::Running
    }

    #[inline(always)]
    fn step(
        &mut self,
        game: &mut G,
        memory: &mut Slices<'_, SolverFrame<G>, G::Move>,
        mut visits: u32,
    ) -> Status {
        loop {
            let next = match self.walk.run(game, memory, &mut visits) {
                Pause::Sliced | Pause::Stopped(Status::Running) => return Status::Running,
                Pause::Stopped(Status::OutOfNodes)
                    if self.restarts(game, memory) && self.walk.nodes < self.walk.options.nodes =>
                {
                    self.walk.rewind(game, memory);
                    self.plan_restart(game, memory);
                    continue;
                }
                Pause::Stopped(status) => Next::Stop(status),
                Pause::Done(found) => {
                    self.iterations.absorb(&mut self.walk, found, memory.frames.len())
                }
            };
            match next {
                Next::Pass => continue,
                Next::Iteration if self.walk.options.keep => {}
                Next::Iteration => self.forget(game, memory.table_words()),
                Next::Stop(_) => self.stop(game, memory),
            }
            return next.status();
        }
    }

    fn rewind(&mut self, game: &mut G, memory: &mut Slices<'_, SolverFrame<G>, G::Move>) {
        self.walk.rewind(game, memory);
    }
}

impl<G: Game> VerdictSearch<G> {
    #[inline(always)]
    fn restarts(&self, game: &G, memory: &Slices<'_, SolverFrame<G>, G::Move>) -> bool {
        memory.table_words() >= RESTARTING_WORDS
            && self.walk.learner.is_on(game)
            && matches!(self.walk.options.method, Method::Exact)
    }

    #[inline(always)]
    fn plan_restart(&mut self, game: &G, memory: &Slices<'_, SolverFrame<G>, G::Move>) {
        self.walk.node_limit = self.walk.options.nodes;
        if self.restarts(game, memory) && self.walk.nodes < LAST_RESTART {
            self.walk.node_limit = self.walk.node_limit.min(FIRST_RESTART.max(2 * self.walk.nodes));
        }
    }

    fn stop(&mut self, game: &mut G, memory: &mut Slices<'_, SolverFrame<G>, G::Move>) {
        self.walk.rewind(game, memory);
        // A loss shown by static knowledge has looked at no move, and any will do.
        if self.iterations.certificate.bounds().verdict() == Some(Verdict::Loss) {
            self.walk.root_move = self.walk.root_move.or_else(|| nth_move(game, 0));
        }
    }
}
