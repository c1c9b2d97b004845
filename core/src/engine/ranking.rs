//! The best few moves, each with its score: what chess programs call multi-PV.

use super::{
    Engine, EngineFrame,
    algorithm::ScoredSearch,
    bounds::{INFINITE, LowerBound, ScoreBounds},
    choice::conclusions,
    survey::known_of_any_move,
    window::{AlphaBeta, UNLIMITED},
};
use crate::{Answer, Game, MarginBounds, Score, Status, Storage, game::nth_move};

/// One of the moves of a [`Ranking`], as the player who makes it sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct RankedMove<M> {
    /// The move.
    pub mv: M,
    /// As [`Report::score`](crate::Report::score).
    pub score: Score,
    /// Unknown unless the search has seen the game to its end after this move.
    pub answer: Answer,
    /// What is proved of the final margin after it.
    pub margin: MarginBounds,
    /// The depth to which it has been searched, counting the move itself.
    pub depth: u16,
    worth: ScoreBounds,
}

impl<M> RankedMove<M> {
    /// The length of the game under best play, counting this move, once that is proved.
    pub fn plies(&self) -> Option<u16> {
        self.score.plies().filter(|_| self.answer.proved().is_some() && !self.is_open())
    }

    /// Whether a deeper search could change its score.
    fn is_open(&self) -> bool {
        !self.worth.proved().is_exact()
    }
}

/// The best moves of an [`Engine`]'s position, for a hint screen. It shares the engine's table and
/// budget, and keeps as many moves as its list has room for: an array, a slice or a `Vec`.
///
/// Use a new one for each search, and [`follow`](Self::follow) the engine after each step.
///
/// ```
/// use plybound::{Engine, EngineMemory, EngineOptions, Ranking, games::connect4::Connect4};
///
/// let memory = EngineMemory::<_, 512, 42, 294>::new();
/// let mut engine = Engine::new(Connect4::START, memory, EngineOptions::default().max_depth(4));
/// let mut ranking = Ranking::new([None; 3]);
/// while ranking.follow(&mut engine).is_running() {
///     engine.step(100);
/// }
/// let scores = Vec::from_iter(ranking.moves().map(|ranked| ranked.score));
/// assert_eq!((scores.len(), Some(scores[0])), (3, engine.choice().score));
/// ```
#[derive(Clone, Debug)]
pub struct Ranking<M, L> {
    list: L,
    /// That of the latest round, in which every move is searched once.
    depth: u8,
    /// While a round lasts, the place of the next legal move to try against the list.
    place: Option<u32>,
    /// The move that the engine is appraising, and the score that it must beat.
    asked: Option<(M, i16)>,
    /// Whether every move that is off the list is proved to belong there.
    is_proved: bool,
    /// Whether a score on the list may come from a search that pruned.
    has_pruned: bool,
    /// What the game knows of every move without a search, once it has been asked.
    given: Option<ScoreBounds>,
}

impl<M: Copy + Eq, L: AsRef<[Option<RankedMove<M>>]> + AsMut<[Option<RankedMove<M>>]>>
    Ranking<M, L>
{
    /// A ranking that will fill `list`.
    pub fn new(mut list: L) -> Self {
        list.as_mut().fill(None);
        Self {
            list,
            depth: 0,
            place: None,
            asked: None,
            is_proved: false,
            has_pruned: false,
            given: None,
        }
    }

    /// The moves so far, best first. If the search stops in the middle of a round, some have been
    /// searched a ply less than others.
    pub fn moves(&self) -> impl Iterator<Item = RankedMove<M>> + '_ {
        self.list.as_ref().iter().flatten().copied()
    }

    /// The depth of the last round to have searched every move.
    pub fn finished_depth(&self) -> u16 {
        self.depth.saturating_sub(self.place.is_some().into()).into()
    }

    /// Takes in what the engine has found, and gives it more to do between its iterations. Go on
    /// stepping as long as this says that it is running. With no limit on the depth, it says
    /// [`Finished`](Status::Finished) only once the whole ranking is proved, or the move is forced.
    pub fn follow<G, S>(&mut self, engine: &mut Engine<G, S>) -> Status
    where
        G: Game<Move = M>,
        S: Storage<EngineFrame<G>, M>,
    {
        let status = engine.search.status;
        let frames = engine.search.storage.ready_slices().frames.len();
        let ScoredSearch { walk, iterations, appraisal, .. } = &engine.search.algorithm;
        if walk.only.is_some() || walk.top != walk.root {
            return status;
        }
        if self.given.is_none() {
            self.has_pruned = walk.options.may_prune();
        }
        let game = &mut engine.search.game;
        let given = *self.given.get_or_insert_with(|| known_of_any_move(game, &walk.options));
        let is_spent = matches!(status, Status::OutOfNodes | Status::NoMoves)
            || (status == Status::OutOfPlies && walk.overruns.any());
        if let Some((mv, alpha)) = self.asked.take().filter(|_| !is_spent) {
            if appraisal.worth.lower() > alpha {
                self.enter(engine.ranked(mv, appraisal.worth, given, self.depth), false);
            } else {
                self.is_proved &= appraisal.worth.theirs.is_proved();
            }
        }
        let reached = iterations.depth.filter(|_| iterations.score.is_some()).unwrap_or(0) as u8;
        // Only a stop shows every slicing the same point of an unfinished iteration.
        if is_spent || iterations.challenger(walk).is_none() {
            self.lead_with_the_choice(engine, given, reached);
        }
        if is_spent {
            return status;
        }

        // A round follows each iteration. The engine may stop at a proof before the other moves have theirs.
        let frames = u8::try_from(frames.saturating_sub(walk.root)).unwrap_or(UNLIMITED);
        let limit = walk.options.depth_limit();
        let deepest = frames.min(limit.unwrap_or(UNLIMITED)).min(UNLIMITED - 1);
        let goes_on_alone =
            !status.is_running() && !iterations.is_forced && engine.game().outcome().is_none();
        let (mv, alpha) = loop {
            if let Some(question) = self.next_question(engine.game()) {
                break question;
            }
            if reached <= self.depth {
                let is_final = self.is_proved && !self.moves().any(|ranked| ranked.is_open());
                if !goes_on_alone || is_final || limit.is_some_and(|limit| self.depth >= limit) {
                    return status;
                } else if self.depth >= deepest && core::mem::take(&mut self.has_pruned) {
                    // The last round is searched again, for whatever pruning has hidden.
                    engine.search.algorithm.walk.is_pruning = false;
                    self.list.as_mut().iter_mut().flatten().for_each(|ranked| {
                        ranked.depth = ranked.depth.min(u16::from(deepest).saturating_sub(1))
                    });
                    (self.place, self.is_proved) = (Some(0), true);
                    continue;
                } else if self.depth >= deepest {
                    engine.search.status = Status::OutOfPlies;
                    return Status::OutOfPlies;
                }
            }
            (self.depth, self.place, self.is_proved) = (reached.max(self.depth + 1), Some(0), true);
        };
        let ScoredSearch { walk, appraisal, absorb, .. } = &mut engine.search.algorithm;
        *absorb = ScoredSearch::absorb_or_appraise;
        appraisal.interrupt(walk, AlphaBeta { alpha, beta: INFINITE, depth: self.depth }, status);
        (self.asked, walk.only, walk.passes_the_root) = (Some((mv, alpha)), Some(mv), true);
        engine.search.status = Status::Running;
        Status::Running
    }

    /// The next move of this round, and the score that it must beat. Those on the list come first.
    fn next_question<G: Game<Move = M>>(&mut self, game: &G) -> Option<(M, i16)> {
        loop {
            let place = self.place?;
            let is_stale = |ranked: &RankedMove<M>| ranked.depth < self.depth.into();
            if let Some(stale) = self.moves().filter(RankedMove::is_open).find(is_stale) {
                return Some((stale.mv, -INFINITE));
            }
            let mv = nth_move(game, place);
            self.place = mv.map(|_| place + 1);
            match mv {
                Some(mv) if self.moves().any(|ranked| ranked.mv == mv) => {}
                Some(mv) => {
                    let last = self.list.as_ref().last().copied().flatten();
                    return Some((mv, last.map_or(-INFINITE, |last| last.worth.lower())));
                }
                None => {}
            }
        }
    }

    /// Puts the engine's best move first, unless the list has been searched deeper, and lowers what
    /// shallower searches thought better.
    fn lead_with_the_choice<G: Game<Move = M>, S>(
        &mut self,
        engine: &Engine<G, S>,
        given: ScoreBounds,
        reached: u8,
    ) {
        let ScoredSearch { walk, iterations, appraisal, .. } = &engine.search.algorithm;
        let challenger = iterations.challenger(walk);
        let score = challenger.map(|(_, score)| score).or(iterations.score);
        let worth = match (iterations.decisive_score(), score) {
            _ if iterations.is_exact() => iterations.proved,
            (Some(1..), _) => iterations.proved.wins(),
            (None, Some(score)) if reached >= self.depth => ScoreBounds::exactly(score, false),
            _ => return,
        };
        let equal = challenger.or(appraisal.picked).filter(|&(_, score)| score == worth.lower());
        let Some(best) = equal.map(|(mv, _)| mv).or(iterations.best_move(walk)) else { return };
        for ranked in self.list.as_mut().iter_mut().flatten() {
            if ranked.worth.lower() > worth.lower() {
                let mine = LowerBound::new(worth.lower(), ranked.worth.mine.is_proved());
                let lowered = ScoreBounds { mine, ..ScoreBounds::ANY };
                *ranked = engine.ranked(ranked.mv, lowered, given, ranked.depth as u8);
                // Others may have been turned away by its old score.
                self.is_proved = false;
            }
        }
        self.enter(engine.ranked(best, worth, given, reached.max(self.depth)), true);
    }

    /// Moves an entry to its place, in front of its equals if it `leads`, and drops any that overflows.
    fn enter(&mut self, entry: RankedMove<M>, leads: bool) {
        let list = self.list.as_mut();
        let mut kept = 0;
        for place in 0..list.len() {
            let other = list.get_mut(place).and_then(Option::take);
            if let Some(slot) =
                list.get_mut(kept).filter(|_| other.is_some_and(|o| o.mv != entry.mv))
            {
                (*slot, kept) = (other, kept + 1);
            }
        }
        let (mut carried, mut is_placed) = (Some(entry), leads);
        for slot in list {
            is_placed |= slot.is_none_or(|other| other.worth.lower() < entry.worth.lower());
            if is_placed {
                core::mem::swap(slot, &mut carried);
            }
        }
        self.is_proved &= carried.is_none_or(|dropped| !dropped.is_open());
    }
}

impl<G: Game, S> Engine<G, S> {
    fn ranked(
        &self,
        mv: G::Move,
        worth: ScoreBounds,
        given: ScoreBounds,
        depth: u8,
    ) -> RankedMove<G::Move> {
        let (answer, margin) = conclusions(&self.search, given.and(worth.proved()));
        let score =
            self.search.algorithm.walk.objective(&self.search.game).published(worth.lower());
        RankedMove { mv, score, answer, margin, depth: depth.into(), worth }
    }
}

impl<G: Game, S: Storage<EngineFrame<G>, G::Move>> Engine<G, S> {
    /// As [`variation`](Self::variation), for one of the moves of this search's [`Ranking`].
    pub fn variation_of(&mut self, ranked: &RankedMove<G::Move>, each: impl FnMut(&G, G::Move)) {
        let certainty = (ranked.answer.proved().is_some(), !ranked.is_open());
        self.read_line(ranked.mv, ranked.worth.lower(), Some(ranked.depth), certainty, each);
    }
}
