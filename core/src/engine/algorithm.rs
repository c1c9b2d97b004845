//! The scored walk and its iterations, put together as one search that follows a game.

use super::{
    EngineFrame, EngineOptions,
    appraisal::Appraisal,
    frame::EngineSlices,
    full_order::FullOrder,
    iterations::Iterations,
    survey::Survey,
    transpositions::may_look_up,
    walk::Walk,
    window::{BackedUp, UNLIMITED},
};
use crate::{
    Game, Limits, Status,
    game::first_move,
    learning::{Learner, PlyMemory, WalkKind},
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
    pub has_seen_a_win: bool,
    pub survey: Survey,
}

impl<G: Game> Algorithm<G> for ScoredSearch<G> {
    type Frame = EngineFrame<G>;
    type Options = EngineOptions;

    #[inline(always)]
    fn new(options: EngineOptions) -> Self {
        let (walk, iterations) = (Walk::new(options), Iterations::new(Limits::new(0, 0)));
        let absorb = Self::absorb_for(&options);
        Self {
            walk,
            iterations,
            appraisal: Appraisal::NONE,
            absorb,
            has_seen_a_win: false,
            survey: Survey::NONE,
        }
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
        let contents = self.walk.contents_wanted(game);
        if game.margin().is_some() && self.walk.holds != contents {
            self.walk.holds = contents;
            self.forget(game, memory.table_words());
        }
        let walk = &mut self.walk;
        walk.stop_taking_turns(game);
        walk.table.defer_to(memory.shared);
        (walk.nodes, walk.table_hits, walk.table.evictions, walk.overruns) =
            (0, 0, 0, Overruns::NONE);
        (walk.pv_move, walk.bounding_move, walk.only, walk.top) = (None, None, None, walk.root);
        walk.strict = walk.options.depth_limit().is_some();
        memory.frames.iter_mut().for_each(|frame| frame.killer = None);
        // A learner keeps these from one search to the next, and forgets them itself.
        if may_look_up(UNLIMITED, (memory.table, memory.shared)) && !walk.learner.is_on(game) {
            memory.frames.iter_mut().for_each(|frame| frame.learned = PlyMemory::NEW);
        }

        (self.iterations, self.appraisal) = (Iterations::new(game.limits()), Appraisal::NONE);
        if let Some(verdict) = game.outcome() {
            self.survey.is_due = false;
            self.iterations.proved = objective.finished(game, verdict);
            return Status::Finished;
        }
        // Played if the budget ends before any move has been searched.
        (self.iterations.lower_move, self.iterations.is_forced) = first_move(game);
        self.begin_survey(game, memory);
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
        if let Some(EngineFrame { link, .. }) = history.last_mut() {
            (link.key, link.mover, link.may_repeat) =
                (game.canonical_key(), game.mover(), game.may_repeat());
        }
        if self.walk.root < room {
            self.walk.root += 1;
        } else if let Some((mut older, rest)) = history.split_first_mut() {
            for newer in rest {
                let Link { key, mover, may_repeat, .. } = newer.link;
                (older.link.key, older.link.mover, older.link.may_repeat) =
                    (key, mover, may_repeat);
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
                Pause::Stopped(Status::OutOfNodes)
                    if self.walk.is_scoreless(game)
                        && self.walk.nodes < self.walk.options.nodes =>
                {
                    // Only the question's turn is over.
                    self.walk.rewind(game, memory);
                    self.walk.bounding_move = None;
                    self.iterations.narrow_margin(game, &mut self.walk)
                }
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
}
