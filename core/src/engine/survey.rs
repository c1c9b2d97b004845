//! A look at each of the root's moves before any is searched, for a win that an earlier search has proved,
//! and for the margin that is safe whichever is made. It expands no position.

use super::{
    Engine, EngineFrame, EngineOptions,
    algorithm::ScoredSearch,
    bounds::{SLOW_WIN, ScoreBounds},
    frame::EngineSlices,
    objective::{Objective, margins_within, scores_within},
};
use crate::{
    Game, MarginBounds, Slices, Storage, game::nth_move, lifecycle::Lifecycle, table::Shared,
};

/// It takes a visit for each move. A microcontroller makes those as it steps, to keep `new` and `play` short.
/// Elsewhere they are made at once and paid for later, so that every target pauses in the same places.
const IS_SPREAD: bool = cfg!(target_os = "none");

#[derive(Clone, Copy)]
pub(super) struct Survey {
    /// Of the next move.
    place: u16,
    /// The game's own lower bound may take a good move, which the search has yet to name.
    margin: MarginBounds,
    recalls: bool,
    /// Whether every move so far is proved to lose.
    is_lost: bool,
    pub is_due: bool,
    unpaid_visits: u32,
}

impl Survey {
    pub const NONE: Self = Self {
        place: 0,
        margin: MarginBounds::UNKNOWN,
        recalls: false,
        is_lost: false,
        is_due: false,
        unpaid_visits: 0,
    };
}

impl<G: Game, S: Storage<EngineFrame<G>, G::Move>> Engine<G, S> {
    /// The `visits` that the survey leaves for the walk. Out of line, so that its stack is not the walk's.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn after_the_survey(&mut self, visits: u32) -> u32 {
        let Lifecycle { game, storage, algorithm, .. } = &mut self.search;
        if IS_SPREAD {
            return algorithm.survey(game, &mut storage.ready_slices(), visits);
        }
        let paid = visits.min(algorithm.survey.unpaid_visits);
        algorithm.survey.unpaid_visits -= paid;
        visits - paid
    }
}

impl<G: Game> ScoredSearch<G> {
    #[inline(always)]
    pub fn begin_survey(&mut self, game: &mut G, memory: &mut EngineSlices<'_, G>) {
        let by_margin = self.walk.objective(game) == Objective::Margin;
        // Margins have no distance to show progress, so a remembered win could lead round a cycle.
        let recalls = self.has_seen_a_win
            && self.walk.options.driver.plays()
            && !(by_margin && game.may_repeat());
        let margin = if by_margin { game.margin_bounds() } else { MarginBounds::UNKNOWN };
        self.survey =
            Survey { place: 0, margin, recalls, is_lost: true, is_due: true, unpaid_visits: 0 };
        if !IS_SPREAD {
            self.survey.unpaid_visits = u32::MAX - self.survey(game, memory, u32::MAX);
        }
    }

    /// Goes on with it as far as `visits` reach, and returns those left.
    #[cfg_attr(target_os = "none", inline(always))]
    fn survey(&mut self, game: &mut G, memory: &mut EngineSlices<'_, G>, mut visits: u32) -> u32 {
        let has_a_table = !memory.table.is_empty() || memory.shared.is_some();
        while (has_a_table || game.margin().is_some()) && self.survey.is_due && visits > 0 {
            let Slices { table: words, shared, .. } = self.walk.learner.unused(game, memory);
            if has_a_table && self.survey.recalls && self.walk.table.is_busy() {
                visits = self.walk.table.upkeep(words, visits);
            } else {
                visits -=
                    u32::from(self.survey_a_move(game, has_a_table.then_some((words, shared))));
            }
        }
        visits
    }

    /// Looks at the next move, or else ends the survey and returns `false`.
    #[inline(always)]
    fn survey_a_move(&mut self, game: &mut G, tables: Option<(&[u64], Shared<'_>)>) -> bool {
        let Self { walk, iterations, survey, .. } = self;
        let by_margin = walk.objective(game) == Objective::Margin;
        let (has_a_table, tables) = (tables.is_some(), tables.filter(|_| survey.recalls));
        let has_a_floor = by_margin && survey.margin.lower().is_some();
        let next = (has_a_floor || tables.is_some()).then(|| nth_move(game, survey.place.into()));
        let Some(mv) = next.flatten() else {
            survey.is_due = false;
            if by_margin {
                let known = told(survey.margin, &walk.options);
                iterations.proved =
                    ScoreBounds { mine: iterations.proved.mine.max(known.mine), ..known };
            }
            // A strict search would write its guesses over the rest of the proof.
            walk.strict &= tables.is_none() || (!survey.is_lost && walk.pv_move.is_none());
            if has_a_table {
                walk.table.age();
            }
            return false;
        };
        survey.place += 1;
        if has_a_floor {
            survey.margin.least = survey.margin.least.min(least_margin(game, mv));
        }
        if let Some(tables) = tables {
            let worth = walk.proved_worth(game, tables, mv);
            if worth.lower() >= SLOW_WIN && worth.mine > iterations.proved.mine {
                (iterations.proved.mine, iterations.proved_move) = (worth.mine, Some(mv));
                walk.pv_move = Some(mv);
            }
            survey.is_lost &= worth.upper() <= -SLOW_WIN;
        }
        true
    }
}

/// What a survey finds of the root's margin, all at once.
pub(super) fn known_of_any_move(game: &mut impl Game, options: &EngineOptions) -> ScoreBounds {
    if Objective::of(game, options) != Objective::Margin || game.outcome().is_some() {
        return ScoreBounds::ANY;
    }
    let (mut known, mut place) = (game.margin_bounds(), 0);
    while known.lower().is_some()
        && let Some(mv) = nth_move(game, place)
    {
        (known.least, place) = (known.least.min(least_margin(game, mv)), place + 1);
    }
    told(known, options)
}

/// What the game knows that `mv` is worth.
fn least_margin<G: Game>(game: &mut G, mv: G::Move) -> i16 {
    let mover = game.mover();
    let undo = game.play(mv);
    let after = match game.outcome() {
        Some(verdict) => margins_within(Objective::Margin.finished(game, verdict)),
        None => game.margin_bounds(),
    };
    let least = if game.mover() == mover { after } else { -after }.least;
    game.undo(mv, undo);
    least
}

/// A level that goes by the rules alone must not learn from `known` who wins.
fn told(known: MarginBounds, options: &EngineOptions) -> ScoreBounds {
    let vague = MarginBounds { least: known.least.min(-1), most: known.most.max(1) };
    scores_within(if options.level.uses_knowledge() { known } else { vague })
}
