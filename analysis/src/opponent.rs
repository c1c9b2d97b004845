//! Choosing a move, once or all through a game.

use std::{fmt, mem, ops::ControlFlow};

use plybound::{Answer, Bounds, Score, Stability, Verdict};
use plybound_host::{MemoryError, Pages};

use crate::{
    Analysis, Assessment, Best, Budget, Chooser, Error, Observer, Position, Result, Solve, Stop,
    budget::{DEFAULT_NODES, divided},
    erased::{AnySearch, Limit, SearchKind, Setup},
    forest::Forest,
    meter::Meter,
    solve::{self, Crew},
};

/// Ahead of Monte Carlo, the engine has one part in so many of the nodes and the time to find the verdict.
const TRIAL_SHARE: u32 = 8;
/// Monte Carlo has no iterations. It reports after so many nodes, and then at each doubling.
const FIRST_REPORT: u64 = 10_000;
/// A table that threads share has room for the searches of about so many moves.
const MOVES_REMEMBERED: usize = 2;

/// A player that follows one game. It keeps its table or its tree from move to move, unless two
/// searches [take turns](crate::PlayingSearch::Automatic) with the memory.
pub struct Opponent<'m> {
    asked: Asked,
    searches: Searches<'m>,
    /// The moves that can be taken back.
    played: usize,
}

enum Searches<'m> {
    One(Box<dyn AnySearch + 'm>),
    /// The solver after a book, the engine, and Monte Carlo, as far as each is wanted, new for every move.
    InTurn(&'m mut Pages),
}

/// All that the searches are set up from.
struct Asked {
    position: Position,
    question: Best,
    /// The position that the question's book begins at.
    book_start: Option<Position>,
    budget: Budget,
    /// The engine remembers the position's history, or so many positions if that is more. It is 0
    /// where no game follows.
    least_history: u16,
}

impl<'m> Opponent<'m> {
    /// The positions that an engine remembers as a game goes on.
    pub(crate) const HISTORY: u16 = 16;

    pub(crate) fn new(
        position: &Position,
        question: &Best,
        budget: &Budget,
        least_history: u16,
        pages: &'m mut Pages,
    ) -> Result<Self> {
        question.check(position)?;
        let mut budget = *budget;
        let is_timed = budget.time.is_some() || question.clock.is_some();
        if !is_timed && question.depth.is_none() && question.playouts.is_none() {
            budget.nodes.get_or_insert(DEFAULT_NODES);
        }
        let book_start = question.book.as_ref().map(|book| book.start_for(position)).transpose()?;
        let (position, question) = (position.clone(), question.clone());
        let asked = Asked { position, question, book_start, budget, least_history };
        let Asked { position, question, .. } = &asked;
        let searches = if question.solver_nodes().is_some() {
            Searches::InTurn(pages)
        } else if question.asks_for_monte_carlo() {
            Searches::One(asked.monte_carlo(pages)?)
        } else if question.suits_monte_carlo(position, &budget) {
            Searches::InTurn(pages)
        } else {
            Searches::One(asked.engine(pages)?)
        };
        Ok(Self { asked, searches, played: 0 })
    }

    /// Where the game stands.
    pub fn position(&self) -> &Position {
        &self.asked.position
    }

    /// Chooses a move for whoever is to move, and does not play it. The time comes off the clock.
    ///
    /// # Errors
    /// If the game is faulty, or searches that take turns cannot have their memory.
    pub fn think(&mut self, observer: &mut dyn Observer) -> Result<Analysis> {
        let mut meter = Meter::new(&self.asked.budget, observer);
        let analysis = match (self.asked.read_the_book(&meter), &mut self.searches) {
            (Some(analysis), _) => analysis,
            (None, Searches::One(search)) => self.asked.answer(&mut **search, &mut meter, false)?,
            (None, Searches::InTurn(pages)) => self.asked.answer_in_turn(pages, &mut meter)?,
        };
        self.asked.question.charge(meter.elapsed());
        // A game goes on with any win, however large the others are.
        if self.asked.least_history == 0 {
            analysis.root.check_margin()?;
            analysis.ranking.iter().flatten().try_for_each(|line| line.found.check_margin())?;
        }
        Ok(analysis)
    }

    /// Plays either side's move, as [`Position::play`] does.
    ///
    /// # Errors
    /// If the text fits no legal move, or several.
    pub fn play(&mut self, text: &str) -> Result<()> {
        let name = self.asked.position.play(text)?;
        if let Searches::One(search) = &mut self.searches {
            search.play(&name)?;
        }
        self.played += 1;
        Ok(())
    }

    /// Takes back the last [`play`](Self::play), if there is one.
    pub fn undo(&mut self) {
        if self.played > 0 {
            self.played -= 1;
            self.asked.position.0.undo();
            if let Searches::One(search) = &mut self.searches {
                search.undo();
            }
        }
    }
}

impl fmt::Debug for Opponent<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Opponent").field("position", self.position()).finish_non_exhaustive()
    }
}

impl Asked {
    /// With a device's frames, it remembers as many positions as a device does by default.
    fn engine<'m>(&self, pages: &'m mut Pages) -> Result<Box<dyn AnySearch + 'm>> {
        let history = self.position.0.facts().relevant_history;
        let remembered = match self.budget.frames {
            Some(_) => Opponent::HISTORY,
            None => history.max(self.least_history),
        };
        let kind = SearchKind::Scored(self.question.engine_options().history(remembered));
        let (setup, threads) = (Setup { history, ..self.setup(kind) }, self.question.team());
        if threads == 1 {
            return self.position.0.search(setup, pages);
        }
        // A shared table is all in use from the start, and a short search could not touch all of a large one.
        let (most_table_bytes, share) = (
            self.question.largest_tree(&self.budget).saturating_mul(MOVES_REMEMBERED),
            divided(setup.size, threads),
        );
        Ok(Box::new(Crew::of(
            &self.position,
            threads,
            Setup { most_table_bytes, share, ..setup },
            pages,
        )?))
    }

    fn monte_carlo<'m>(&self, pages: &'m mut Pages) -> Result<Box<dyn AnySearch + 'm>> {
        // The tree's moves lie outside the pages, so they would add to all that earlier searches have touched.
        *pages = Pages::default();
        let kind = |member| SearchKind::Playouts(self.question.monte_carlo_options(member));
        let kinds = Vec::from_iter((0..self.question.team()).map(kind));
        let most_table_bytes = self.question.largest_tree(&self.budget);
        let setup = Setup { most_table_bytes, ..self.setup(kinds[0]) };
        match kinds.len() {
            1 => self.position.0.search(setup, pages),
            _ => Ok(Box::new(Forest::open(&self.position, &kinds, setup, pages)?)),
        }
    }

    fn setup(&self, kind: SearchKind) -> Setup<'_> {
        Setup { weights: self.question.weights.as_ref(), ..Setup::new(kind, &self.budget) }
    }

    fn read_the_book(&self, meter: &Meter) -> Option<Analysis> {
        let Self { position, question, .. } = self;
        let (book, start) = question.book.as_ref().zip(self.book_start.as_ref())?;
        let root = book.choose((start, position), question.level, question.seed.unwrap_or(0))?;
        Some(chosen(root, Chooser::Book, meter.analysis(position, None)))
    }

    /// The solver gets the `nodes` that the book has left it, or half of the budget if that is more.
    /// A lost position is better played by a search that makes the win hard.
    fn solve(&self, nodes: u64, pages: &mut Pages, meter: &mut Meter) -> Result<Option<Analysis>> {
        let Self { position, question, budget, .. } = self;
        let share = Budget {
            nodes: budget.nodes.map(|given| (given / 2).max(nodes.min(given))),
            time: question.longest_time(budget).map(|time| time / 2),
            ..*budget
        };
        let share =
            if share.time.is_none() && share.nodes.is_none() { share.within(nodes) } else { share };
        let solved = solve::answer(position, &Solve::default(), &share, meter.observer, pages)?;
        meter.add(&solved.cost);
        let keeps =
            |verdict: &Verdict| *verdict != Verdict::Loss && solved.root.best_move.is_some();
        Ok(solved.root.forced().filter(keeps).map(|verdict| {
            let score = Some(*Score::span(Bounds::exactly(verdict)).start());
            let root = Assessment { score, ..solved.root.clone() };
            chosen(root, Chooser::Solver, meter.analysis(position, None))
        }))
    }

    /// The engine's table proves small games in which a tree, which knows no transpositions, only guesses.
    fn answer_in_turn(&self, pages: &mut Pages, meter: &mut Meter) -> Result<Analysis> {
        let Self { position, question, budget, .. } = self;
        if let Some(nodes) = question.solver_nodes() {
            if let Some(solved) = self.solve(nodes, pages, meter)? {
                return Ok(solved);
            } else if question.asks_for_monte_carlo() {
                return self.answer(&mut *self.monte_carlo(pages)?, meter, false);
            } else if !question.suits_monte_carlo(position, budget) {
                return self.answer(&mut *self.engine(pages)?, meter, false);
            }
        }
        // As where one search plays, a short time limit is not spent on setting it up.
        let engine = meter.off_the_clock(|| self.engine(pages));
        match engine.and_then(|mut engine| self.answer(&mut *engine, meter, true)) {
            Ok(tried)
                if tried.root.answer == Answer::Unknown
                    && tried.stopped != Some(Stop::Interrupt) => {}
            Err(Error::Memory(MemoryError::TooSmall { .. })) => {}
            settled => return settled,
        }
        let mut monte_carlo = meter.off_the_clock(|| self.monte_carlo(pages))?;
        self.answer(&mut *monte_carlo, meter, false)
    }

    fn answer(
        &self,
        search: &mut dyn AnySearch,
        meter: &mut Meter,
        is_on_trial: bool,
    ) -> Result<Analysis> {
        let stopped = self.deepen(search, meter, is_on_trial)?;
        let (root, variation) = (search.assessment(), Some(search.variation()));
        let ranking = self.question.top.map(|_| search.ranking());
        let chooser = Some(root.playouts.map_or(Chooser::Engine, |_| Chooser::MonteCarlo));
        Ok(Analysis {
            root,
            variation,
            ranking,
            chooser,
            ..meter.analysis(&self.position, stopped)
        })
    }

    /// Searches until the budget or the thinking time is spent, and reports each iteration. A search
    /// that `is_on_trial` stops at its share of both, unless it has the verdict by then.
    fn deepen(
        &self,
        search: &mut dyn AnySearch,
        meter: &mut Meter,
        is_on_trial: bool,
    ) -> Result<Option<Stop>> {
        let Self { question, budget, .. } = self;
        let trial_nodes = meter.nodes_left() / u64::from(TRIAL_SHARE);
        let trial_time = question.longest_time(budget).map(|time| time / TRIAL_SHARE);
        search.start(Limit { top: question.top, ..meter.limit(question.depth) });
        meter.pause_at = if is_on_trial { trial_nodes } else { 0 };

        let progress = |found: &Assessment| (found.depth, found.score);
        let (mut seen, mut next_report) = (progress(&search.assessment()), FIRST_REPORT);
        let stopped = meter.watch(search, |search, meter| {
            let (found, nodes) = (search.assessment(), search.stats().nodes);
            let is_news = if found.playouts.is_some() {
                let is_due = nodes >= next_report;
                next_report <<= u32::from(is_due);
                meter.pause_at = next_report;
                is_due
            } else {
                mem::replace(&mut seen, progress(&found)) != progress(&found)
            };
            if is_news {
                meter.observer.iteration(&found, nodes, &search.variation());
            }
            let has_failed = is_on_trial
                && found.answer == Answer::Unknown
                && (nodes >= trial_nodes || trial_time.is_some_and(|time| meter.counted() >= time));
            let enough = question.thinking_time(budget, search.stability());
            let has_thought =
                found.score.is_some() && enough.is_some_and(|time| meter.elapsed() >= time);
            if has_failed || has_thought {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        let is_cut_short = |search: &mut dyn AnySearch| {
            search.step(0).is_running() && search.stability() != Stability::Final
        };
        Ok(stopped.or_else(|| is_cut_short(search).then_some(Stop::Time)))
    }
}

/// A move that comes with no line after it.
fn chosen(root: Assessment, chooser: Chooser, spent: Analysis) -> Analysis {
    let variation = Some(Vec::from_iter(root.best_move.clone()));
    Analysis { root, variation, chooser: Some(chooser), ..spent }
}
