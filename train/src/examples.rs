//! Positions to learn from, and what each turned out to be worth.

use plybound::Player;

/// How much of a target comes from the rest of the game, and not from the search.
const LAMBDA: f32 = 0.85;
/// A win that is nearer is worth more, or a winning player would never make progress.
const DISCOUNT: f32 = 0.99;

/// Sets of features, each with its mover and the share of the points that it is worth to them.
#[derive(Default)]
pub struct Examples {
    pub features: Vec<u64>,
    pub targets: Vec<(Player, f32)>,
}

/// One turn of a game of self-play.
pub struct Turn {
    pub mover: Player,
    /// What the search made of the position, if that can be put as a share of the points.
    pub value: Option<f32>,
    /// Whether a random move was played in place of the search's.
    pub explored: bool,
}

impl Examples {
    /// Gives targets to the features of a game's `turns`, by TD(λ). The `ending` is the last
    /// position's mover and what it is worth to them, unless the game was stopped.
    pub fn conclude(&mut self, turns: &[Turn], mut ending: Option<(Player, f32)>) {
        let first = self.targets.len();
        for turn in turns.iter().rev() {
            let later = ending.map(|(mover, it)| if mover == turn.mover { it } else { 1.0 - it });
            let target = match (turn.value, later) {
                (Some(value), Some(later)) if !turn.explored => value + LAMBDA * (later - value),
                (value, later) => value.or(later).unwrap_or(0.5),
            };
            let target = (turn.mover, 0.5 + DISCOUNT * (target - 0.5));
            self.targets.push(target);
            ending = Some(target);
        }
        self.targets[first..].reverse();
    }
}
