//! What one strategy of a proof must achieve. The checker and the writer judge positions alike.

use std::fmt;

use plybound::{Bounds, Game, MarginBounds, Player, Verdict};

/// The prover gets a margin of at least `least`. In a proof of a verdict a win counts as 1 and a
/// draw as 0, and the game's own margins are not read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aim {
    /// The strategy's name in the file.
    pub name: &'static str,
    pub prover: Player,
    pub least: i32,
    pub by_margin: bool,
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
        if !self.by_margin {
            return self.is_met_within(game, game.bounds().into());
        } else if game.margin().is_none() {
            return false;
        }
        // Either may know more. A search that has relied on one would otherwise be led in a circle.
        self.is_met_within(game, game.margin_bounds_for(self.target_for(game.mover())))
            || self.is_met_within(game, game.margin_bounds())
    }

    /// Whether the `verdict` that endgame tables hold gives the prover enough. They hold no margins.
    pub fn is_met_in_tables(self, game: &impl Game, verdict: Option<Verdict>) -> bool {
        verdict.is_some_and(|verdict| self.is_met_within(game, Bounds::exactly(verdict).into()))
    }

    /// To know whether `mover` gets at least this is to know whether the aim is met.
    pub fn target_for(self, mover: Player) -> i32 {
        if mover == self.prover { self.least } else { 1 - self.least }
    }

    /// Whether the aim is met where `mover` gets something within `movers`, if that tells.
    pub fn is_decided_by(self, mover: Player, movers: MarginBounds) -> Option<bool> {
        let provers = if mover == self.prover { movers } else { -movers };
        let is_met = provers.lower() >= Some(self.least);
        (is_met || provers.upper().is_some_and(|upper| upper < self.least)).then_some(is_met)
    }

    fn is_met_within(self, game: &impl Game, movers: MarginBounds) -> bool {
        self.is_decided_by(game.mover(), movers) == Some(true)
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
