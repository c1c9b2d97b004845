//! The scored walk and its iterations, put together as one search, with the game's history.

use super::{
    EngineFrame, EngineOptions, frame::EngineSlices, iterations::Iterations, objective::Objective,
    walk::Walk,
};
use crate::{
    Game, Limits, Status,
    game::find_move,
    learning::{Learner, WalkKind},
    lifecycle::Algorithm,
    line::Link,
    search::{Next, Pause},
};

pub(super) struct ScoredSearch<G: Game> {
    pub walk: Walk<G>,
    pub iterations: Iterations<G::Move>,
    /// Played if the budget ends before any move has been searched.
    pub fallback: Option<G::Move>,
}

impl<G: Game> Algorithm<G> for ScoredSearch<G> {
    type Frame = EngineFrame<G>;
    type Options = EngineOptions;

    #[inline(always)]
    fn new(game: &G, table_words: usize, options: EngineOptions) -> Self {
        let walk = Walk::new(game, table_words, options);
        Self { walk, iterations: Iterations::new(game.limits()), fallback: None }
    }

    #[inline(never)]
    fn forget(&mut self, game: &G, table_words: usize) {
        self.walk.learner =
            Learner::new(game, table_words, WalkKind::Scored, self.walk.options.learns);
        self.walk.table = Walk::empty_table(game, table_words - self.walk.learner.words(game));
    }

    fn set_options(&mut self, options: EngineOptions) -> bool {
        options.shares_table_with(&core::mem::replace(&mut self.walk.options, options))
    }

    fn begin(&mut self, game: &G, memory: &mut EngineSlices<'_, G>) -> Status {
        let objective = self.walk.objective(game);
        let by_margin = objective == Objective::Margin;
        if game.margin().is_some() && self.walk.holds_margins != by_margin {
            self.walk.holds_margins = by_margin;
            self.forget(game, memory.table.len());
        }
        let walk = &mut self.walk;
        walk.table.age();
        (walk.nodes, walk.table_hits, walk.table.evictions, walk.ran_out) = (0, 0, 0, false);
        (walk.pv_move, walk.bounding_move, walk.top) = (None, None, walk.root);
        walk.strict = walk.options.depth_limit().is_some();
        memory.frames.iter_mut().for_each(|frame| frame.learned.killer = None);

        self.fallback = find_move(game, None);
        self.iterations = Iterations::new(game.limits());
        if let Some(verdict) = game.outcome() {
            self.iterations.proved = objective.finished(game, verdict);
            return Status::Finished;
        }
        self.iterations.begin(walk, memory.frames.len().saturating_sub(walk.root)).status()
    }

    #[inline(always)]
    fn step(&mut self, game: &mut G, memory: &mut EngineSlices<'_, G>, mut visits: u32) -> Status {
        loop {
            let plies = memory.frames.len().saturating_sub(self.walk.root);
            let next = match self.walk.run(game, memory, &mut visits) {
                Pause::Sliced => return Status::Running,
                Pause::Done(value) => self.iterations.absorb(game, &mut self.walk, value, plies),
                Pause::Stopped(status) => {
                    self.walk.rewind(game, memory);
                    return status;
                }
            };
            if next != Next::Pass {
                return next.status();
            }
        }
    }

    fn rewind(&mut self, game: &mut G, memory: &mut EngineSlices<'_, G>) {
        self.walk.rewind(game, memory);
    }

    /// Adds the root to the history, in the frames below it, dropping the oldest if they are full.
    fn leave_root(&mut self, game: &G, frames: &mut [EngineFrame<G>]) {
        if !game.limits().is_endless() {
            return;
        }
        let room =
            usize::from(self.walk.options.history.min(Limits::MAX_PLIES)).min(frames.len() / 2);
        let Some(history) = frames.get_mut(..=self.walk.root) else { return };
        if let Some(newest) = history.last_mut() {
            newest.link = Link::new(game.canonical_key(), game.mover(), game.may_repeat(), 0, 0);
        }
        if self.walk.root < room {
            self.walk.root += 1;
        } else if let Some((mut older, rest)) = history.split_first_mut() {
            for newer in rest {
                core::mem::swap(older, newer);
                older = newer;
            }
        }
    }

    fn return_to_root(&mut self) {
        self.walk.root = self.walk.root.saturating_sub(1);
    }
}
