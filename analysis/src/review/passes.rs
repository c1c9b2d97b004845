//! The searches of a review. Each goes backwards through the game with one table, so that what it finds
//! near the end helps it nearer the start.

use std::time::Instant;

use plybound::Verdict;
use plybound_host::Pages;

use super::stand::Stand;
use crate::{
    Assessment, Best, Budget, Cost, Observer, Position, Result,
    erased::{AnySearch, Limit, SearchKind, Setup},
    limits::MAX_DEPTH,
    meter::Meter,
    solve::{self, LENGTHS, MARGINS},
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    Margins,
    Verdicts,
    /// Of games that are proved won or lost. Monte Carlo can miss a short win, so ahead of it this also
    /// looks for those.
    Lengths {
        looks_for_wins: bool,
    },
    Guesses,
}

impl Pass {
    fn wants(self, stand: &Stand) -> bool {
        let verdict = stand.proved.answer.proved();
        match self {
            Self::Margins => !stand.has_its_margin(),
            Self::Verdicts => verdict.is_none(),
            Self::Lengths { looks_for_wins } => {
                verdict.map_or(looks_for_wins, |verdict| verdict != Verdict::Draw)
            }
            Self::Guesses => verdict.is_none() && !stand.is_forced,
        }
    }

    /// A search gets one of so many parts of what is left of its position's budget.
    fn parts(self) -> u32 {
        match self {
            Self::Margins | Self::Verdicts => 2,
            Self::Lengths { .. } => 4,
            Self::Guesses => 1,
        }
    }
}

pub struct Reviewer<'r> {
    /// One more than the moves.
    stands: Vec<Stand>,
    moves: &'r [String],
    budget: &'r Budget,
    observer: &'r mut dyn Observer,
    cost: Cost,
    started: Instant,
}

impl<'r> Reviewer<'r> {
    pub fn new(
        positions: Vec<Position>,
        moves: &'r [String],
        budget: &'r Budget,
        observer: &'r mut dyn Observer,
    ) -> Self {
        let stands = positions.into_iter().map(Stand::new).collect();
        Self { stands, moves, budget, observer, cost: Cost::default(), started: Instant::now() }
    }

    /// The passes take turns with the memory.
    pub fn run(&mut self, guesser: &Best, by_monte_carlo: bool, pages: &mut Pages) -> Result<()> {
        let (start, budget) = (self.stands[0].position.clone(), self.budget);
        let facts = start.0.facts();
        if facts.has_exact_key {
            if facts.has_margin {
                self.sweep(Pass::Margins, start.0.search(Setup::new(MARGINS, budget), pages)?)?;
            }
            self.sweep(Pass::Verdicts, solve::search_for_verdicts(&start, budget, pages)?)?;
            if !facts.has_margin {
                let pass = Pass::Lengths { looks_for_wins: by_monte_carlo };
                self.sweep(pass, start.0.search(Setup::new(LENGTHS, budget), pages)?)?;
            }
        }
        let setup = if by_monte_carlo {
            // The tree's moves lie outside the pages, and the two must not add up.
            *pages = Pages::default();
            let kind = SearchKind::Playouts(guesser.monte_carlo_options(0));
            Setup { most_table_bytes: guesser.largest_tree(budget), ..Setup::new(kind, budget) }
        } else {
            // A score is about the position alone, as a proof is.
            let kind = SearchKind::Scored(guesser.engine_options().history(0));
            Setup { weights: guesser.weights.as_ref(), ..Setup::new(kind, budget) }
        };
        self.sweep(Pass::Guesses, start.0.search(setup, pages)?)
    }

    pub fn finish(self) -> (Vec<Stand>, Cost) {
        let seconds = self.started.elapsed().as_micros() as f64 / 1e6;
        (self.stands, Cost { seconds, ..self.cost })
    }

    /// Takes `search`, which is at the start, to the end of the game and back.
    fn sweep(&mut self, pass: Pass, mut search: Box<dyn AnySearch + '_>) -> Result<()> {
        let search = &mut *search;
        self.moves.iter().try_for_each(|mv| search.play(mv))?;
        for ply in (0..self.stands.len()).rev() {
            if let ([.., stand], [next, ..]) = self.stands.split_at_mut(ply + 1) {
                stand.learn_from(&self.moves[ply], next);
                search.undo();
            }
            self.ask(pass, ply, search)?;
        }
        // A proof may have been through the next position, which failed before. The table now has it.
        if matches!(pass, Pass::Margins | Pass::Verdicts) {
            for (ply, mv) in self.moves.iter().enumerate() {
                search.play(mv)?;
                if !pass.wants(&self.stands[ply]) {
                    self.ask(pass, ply + 1, search)?;
                }
            }
        }
        Ok(())
    }

    /// Gives the pass its turn at the position of this `ply`, which is the root of `search`.
    fn ask(&mut self, pass: Pass, ply: usize, search: &mut dyn AnySearch) -> Result<()> {
        let stand = &self.stands[ply];
        if !pass.wants(stand) || self.observer.is_cancelled() {
            return Ok(());
        }
        let budget = Budget {
            nodes: self.budget.nodes.map(|all| (all - stand.nodes) / u64::from(pass.parts())),
            time: self.budget.time.map(|all| all.saturating_sub(stand.time) / pass.parts()),
            ..*self.budget
        };
        // The guess may be the very move that is proved to lose, and then the next best is wanted.
        let next = self.stands.get(ply + 1).filter(|_| pass == Pass::Guesses);
        let played = next.map(|next| stand.worth_of_reaching(next, &next.proved));
        let loses = played.is_some_and(|it| it.answer.proved() == Some(Verdict::Loss));
        // With a depth, it tries the shortest wins first.
        let looks_for_wins = matches!(pass, Pass::Lengths { .. }) && !stand.proved.is_proved();

        let mut meter = Meter::new(&budget, self.observer);
        let limit = meter.limit(looks_for_wins.then_some(MAX_DEPTH));
        search.start(Limit { top: loses.then_some(2), ..limit });
        meter.run(search)?;
        let (position, played) = (stand.position.clone(), self.moves.get(ply));
        let as_played = |mut found: Assessment| {
            if found.best_move.as_ref().zip(played).is_some_and(|pair| are_twins(&position, pair)) {
                found.best_move = played.cloned();
            }
            found
        };
        let (found, cost) = (as_played(search.assessment()), meter.cost());
        let stand = &mut self.stands[ply];
        stand.absorb(&found, pass == Pass::Margins);
        if loses {
            let mut ranking = search.ranking().into_iter().map(|line| as_played(line.found));
            let other = ranking.find(|it| it.best_move.as_ref() != played);
            stand.guess = other.unwrap_or_default();
        } else if pass == Pass::Guesses {
            stand.guess = found;
        }

        (stand.nodes, stand.time) = (stand.nodes + cost.nodes, stand.time + meter.elapsed());
        self.cost.add(&cost);
        Ok(())
    }
}

/// Whether two moves lead to symmetric positions. A hashed key cannot show that.
fn are_twins(position: &Position, (one, other): (&String, &String)) -> bool {
    let reached = |mv| position.after(mv).ok().map(|(_, next)| next.0.identity());
    position.0.facts().has_exact_key && reached(one) == reached(other)
}
