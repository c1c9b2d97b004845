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
    fn stop(&mut self, game: &mut G, memory: &mut Slices<'_, SolverFrame<G>, G::Move>) {
        self.walk.rewind(game, memory);
        // A loss shown by static knowledge has looked at no move, and any will do.
        if self.iterations.certificate.bounds().verdict() == Some(Verdict::Loss) {
            self.walk.root_move = self.walk.root_move.or_else(|| nth_move(game, 0));
        }
    }
}
