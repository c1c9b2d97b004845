//! What one strategy of a proof must achieve. The checker and the writer judge positions alike.

use std::fmt;

use plybound::{Bounds, Game, MarginBounds, Player, Verdict, endgame::Probe};

/// The prover gets a margin of at least `least`. In a proof of a verdict a win counts as 1 and a
/// draw as 0, and the game's own margins are not read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aim {
    /// The strategy's name in the file.
    pub name: &'static str,
    pub prover: Player,
    pub least: i32,
    by_margin: bool,
}

impl Aim {
    /// What it takes to prove a verdict for `mover`, and their margin if one is claimed.
    pub fn all(mover: Player, verdict: Verdict, margin: Option<i32>) -> impl Iterator<Item = Self> {
        let (least, by_margin) = (margin.unwrap_or(verdict as i32), margin.is_some());
        let both = [("mover", mover, least), ("opponent", mover.other(), -least)];
        let aims = both.map(|(name, prover, least)| Self { name, prover, least, by_margin });
        aims.into_iter().filter(move |aim| by_margin || aim.least >= 0)
    }

    /// Whether to achieve this is to achieve `other`.
    pub fn implies(self, other: Self) -> bool {
        (self.prover, self.by_margin) == (other.prover, other.by_margin)
            && self.least >= other.least
    }

    /// Whether endless play, which is a draw, will do.
    pub fn allows_cycles(self) -> bool {
        self.least <= 0
    }

    /// Whether the prover has enough in a game that has ended with `outcome`.
    pub fn is_met_by(self, game: &impl Game, outcome: Verdict) -> bool {
        let result = if self.by_margin { game.margin() } else { Some(outcome as i32) };
        let result = result.filter(|&result| Verdict::of_margin(result) == outcome);
        result.is_some_and(|result| self.is_met_within(game, MarginBounds::exactly(result)))
    }

    /// Whether the game's knowledge gives the prover enough.
    pub fn is_known_at(self, game: &impl Game) -> bool {
        let target = if game.mover() == self.prover { self.least } else { 1 - self.least };
        if !self.by_margin {
            return self.is_met_within(game, game.bounds().into());
        }
        // Either may know more. A search that has relied on one would otherwise be led in a circle.
        self.is_met_within(game, game.margin_bounds_for(target))
            || self.is_met_within(game, game.margin_bounds())
    }

    /// Whether endgame tables give the prover enough. They hold no margins.
    pub fn is_in<G: Game>(self, tables: Option<&dyn Probe<G>>, game: &G) -> bool {
        let verdict = tables.and_then(|tables| tables.verdict(game));
        verdict.is_some_and(|verdict| self.is_met_within(game, Bounds::exactly(verdict).into()))
    }

    fn is_met_within(self, game: &impl Game, movers: MarginBounds) -> bool {
        let provers = if game.mover() == self.prover { movers } else { -movers };
        provers.lower() >= Some(self.least)
    }
}

impl fmt::Display for Aim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.by_margin {
            true => write!(f, "a margin of {:+}", self.least),
            false => write!(f, "a {}", Verdict::of_margin(self.least)),
        }
    }
}
