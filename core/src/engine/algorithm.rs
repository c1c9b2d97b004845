//! The scored walk and its iterations, put together as one search that follows a game.

use super::{
    EngineFrame, EngineOptions,
    appraisal::Appraisal,
    bounds::SLOW_WIN,
    frame::EngineSlices,
    full_order::FullOrder,
    iterations::Iterations,
    objective::{Objective, known_of_any_move},
    walk::Walk,
    window::{BackedUp, UNLIMITED},
};
use crate::{
    Game, Limits, Status,
    game::nth_move,
    learning::{Learner, WalkKind},
    lifecycle::Algorithm,
    line::Link,
    search::{Next, Overruns, Pause},
};

/// Takes in a finished pass, given the number of frames from the root up, and sets up the next.
type Absorb<G> = fn(&mut ScoredSearch<G>, &G, BackedUp, usize) -> Next;

pub(super) struct ScoredSearch<G: Game> {
    pub walk: Walk<G>,
    pub iterations: Iterations<G::Move>,
    pub appraisal: Appraisal<G::Move>,
    /// Chosen where the options are given, so that a firmware whose options are constant and call for no
    /// errors holds no code for them.
    pub absorb: Absorb<G>,
    /// Whether a search has proved a win for either side since the table was last emptied.
    has_seen_a_win: bool,
}

impl<G: Game> Algorithm<G> for ScoredSearch<G> {
    type Frame = EngineFrame<G>;
    type Options = EngineOptions;

    #[inline(always)]
    fn new(options: EngineOptions) -> Self {
        let (walk, iterations) = (Walk::new(options), Iterations::new(Limits::new(0, 0)));
        let absorb = Self::absorb_for(&options);
        Self { walk, iterations, appraisal: Appraisal::NONE, absorb, has_seen_a_win: false }
    }

    #[inline(never)]
    fn forget(&mut self, game: &G, table_words: usize) {
        self.has_seen_a_win = false;
        self.walk.learner =
            Learner::new(game, table_words, WalkKind::Scored, self.walk.options.learns);
        self.walk.table = Walk::empty_table(game, table_words - self.walk.learner.words(game));
    }

    #[inline(always)]
    fn set_options(&mut self, options: EngineOptions) -> bool {
        (self.absorb, self.walk.full_order) = (Self::absorb_for(&options), FullOrder::of(&options));
        let before = core::mem::replace(&mut self.walk.options, options);
        // A search with no limit leaves scores that know more than their depth says.
        let must_be_exact = before.max_depth.is_none() && options.max_depth.is_some();
        let keeps_a_win = self.has_seen_a_win && options.driver.plays();
        before.learns == options.learns && (!must_be_exact || keeps_a_win)
    }

    #[inline(always)]
    fn begin(&mut self, game: &mut G, memory: &mut EngineSlices<'_, G>) -> Status {
        let objective = self.walk.objective(game);
        let by_margin = objective == Objective::Margin;
        if game.margin().is_some() && self.walk.holds_margins != by_margin {
            self.walk.holds_margins = by_margin;
            self.forget(game, memory.table_words());
        }
        let walk = &mut self.walk;
        walk.table.defer_to(memory.shared);
        (walk.nodes, walk.table_hits, walk.table.evictions, walk.overruns) =
            (0, 0, 0, Overruns::NONE);
        (walk.pv_move, walk.bounding_move, walk.only, walk.top) = (None, None, None, walk.root);
        walk.strict = walk.options.depth_limit().is_some();
        memory.frames.iter_mut().for_each(|frame| frame.killer = None);

        (self.iterations, self.appraisal) = (Iterations::new(game.limits()), Appraisal::NONE);
        if let Some(verdict) = game.outcome() {
            self.iterations.proved = objective.finished(game, verdict);
            return Status::Finished;
        }
        // Played if the budget ends before any move has been searched.
        self.iterations.lower_move = nth_move(game, 0);
        self.iterations.is_forced = nth_move(game, 1).is_none();
        self.iterations.proved = known_of_any_move(game, &walk.options);
        if !memory.table.is_empty() {
            if self.has_seen_a_win && walk.options.driver.plays() {
                self.recall_a_win(game, memory);
            }
            self.walk.table.age();
        }
        let plies = memory.frames.len().saturating_sub(self.walk.root);
        self.iterations.begin(&mut self.walk, plies).status()
    }

    #[inline(always)]
    fn step(&mut self, game: &mut G, memory: &mut EngineSlices<'_, G>, visits: u32) -> Status {
        self.run::<true>(game, memory, visits)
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

impl<G: Game> ScoredSearch<G> {
    /// Makes at most `visits` visits. Without `PRUNES`, the options must not call for pruning.
    #[inline(always)]
    pub fn run<const PRUNES: bool>(
        &mut self,
        game: &mut G,
        memory: &mut EngineSlices<'_, G>,
        mut visits: u32,
    ) -> Status {
        loop {
            let plies = memory.frames.len().saturating_sub(self.walk.root);
            let next = match self.walk.run::<PRUNES>(game, memory, &mut visits) {
                Pause::Sliced => return Status::Running,
                Pause::Done(value) if self.walk.is_hunting::<PRUNES>(game) => {
                    let next = self.iterations.absorb_hunt(game, &mut self.walk, value, plies);
                    self.has_seen_a_win |= self.iterations.proved.has_a_win();
                    self.appraisal.picked.take_if(|_| self.iterations.decisive_score().is_some());
                    next
                }
                Pause::Done(value) => (self.absorb)(self, game, value, plies),
                Pause::Stopped(status) => {
                    self.walk.rewind(game, memory);
                    if self.walk.is_hunting::<PRUNES>(game) {
                        self.walk.bounding_move = None;
                        continue;
                    } else if self.walk.only.take().is_some() || status != Status::OutOfPlies {
                        return status;
                    }
                    self.iterations.abandon(game, &mut self.walk, plies)
                }
            };
            if next != Next::Pass {
                return next.status();
            }
        }
    }

    #[inline(always)]
    fn absorb_for(options: &EngineOptions) -> Absorb<G> {
        if options.varies() { Self::absorb_or_appraise } else { Self::absorb_iteration }
    }

    #[inline(never)]
    fn absorb_iteration(&mut self, game: &G, value: BackedUp, plies: usize) -> Next {
        let next = self.iterations.absorb(game, &mut self.walk, value, plies);
        self.has_seen_a_win |= self.iterations.proved.has_a_win();
        next
    }

    #[inline(never)]
    pub fn absorb_or_appraise(&mut self, game: &G, value: BackedUp, plies: usize) -> Next {
        if self.walk.only.is_some() {
            return self.appraisal.absorb(game, &mut self.walk, &self.iterations, value);
        }
        let (depth, before) = (self.walk.window.depth, self.iterations.depth);
        let next = self.absorb_iteration(game, value, plies);
        let Self { walk, iterations, appraisal, .. } = self;
        let decided = iterations.decisive_score();
        let has_deepened = iterations.depth != before || (depth != UNLIMITED && next != Next::Pass);
        if has_deepened || decided.is_some() {
            appraisal.picked = None;
        }
        let has_a_choice = decided.map_or(has_deepened, |_| iterations.is_exact());
        if walk.options.varies() && has_a_choice && next != Next::Pass {
            return appraisal.pick(game, walk, iterations, depth, next);
        }
        next
    }

    /// Looks up each move for a win that an earlier search has proved, so that it is played however
    /// soon this one is stopped.
    #[inline(never)]
    fn recall_a_win(&mut self, game: &mut G, memory: &mut EngineSlices<'_, G>) {
        let Self { walk, iterations, .. } = self;
        let objective = walk.objective(game);
        // Margins have no distance to show progress, so a remembered win could lead round a cycle.
        if objective == Objective::Margin && game.may_repeat() {
            return;
        }
        let words = walk.learner.unused(game, memory).table;
        walk.table.upkeep(words, u32::MAX);
        let (mut place, mut is_lost) = (0, true);
        while let Some(mv) = nth_move(game, place) {
            let worth = walk.proved_worth(game, words, mv);
            if worth.lower() >= SLOW_WIN && worth.mine > iterations.proved.mine {
                (iterations.proved.mine, iterations.proved_move) = (worth.mine, Some(mv));
                walk.pv_move = Some(mv);
            }
            is_lost &= worth.upper() <= -SLOW_WIN;
            place += 1;
        }
        // A strict search would write its guesses over the rest of the proof.
        walk.strict &= !is_lost && walk.pv_move.is_none();
    }
}
