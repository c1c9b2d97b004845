//! How long to think, in a game with a clock.

use crate::Stability;

/// A player's clock at the start of their turn, in milliseconds, ticks or any other unit. It never
/// reads the time: you do.
///
/// ```
/// use plybound::{Clock, Engine, EngineMemory, EngineOptions, games::connect4::Connect4};
///
/// let memory = EngineMemory::<_, 512, 42, 294>::new();
/// let mut engine = Engine::new(Connect4::START, memory, EngineOptions::default());
/// let (clock, started) = (Clock::new(200, 10), std::time::Instant::now());
/// while engine.step(100).is_running()
///     && started.elapsed().as_millis() < clock.thinking_time(engine.choice().stability).into()
/// {}
/// assert!(engine.choice().best_move.is_some());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Clock {
    left: u32,
    increment: u32,
}

impl Clock {
    /// The time `left` for the rest of the game, and the `increment` that each move adds to it.
    pub const fn new(left: u32, increment: u32) -> Self {
        Self { left, increment }
    }

    /// How long to think in all on this move, given how far the choice has settled. Ask again after
    /// each step. It is never more than half of what is left, so the flag cannot fall.
    pub fn thinking_time(self, stability: Stability) -> u32 {
        let wanted = match stability {
            Stability::Changing => (self.left / 16).saturating_add(self.increment),
            Stability::Steady => self.left / 32 + self.increment / 2,
            Stability::Final => 0,
        };
        wanted.min(self.left / 2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_flag_never_falls_and_a_settled_choice_saves_time() {
        for (mut left, increment) in [(60_000, 0), (1000, 5000), (3, 1), (u32::MAX, u32::MAX)] {
            for _ in 0..500 {
                let time = |stability| Clock::new(left, increment).thinking_time(stability);
                assert!(time(Stability::Steady) <= time(Stability::Changing));
                assert_eq!(time(Stability::Final), 0);
                assert!(time(Stability::Changing) < left);
                left = (left - time(Stability::Changing)).saturating_add(increment);
            }
        }
        assert_eq!(Clock::new(64_000, 1000).thinking_time(Stability::Steady), 2500);
    }
}
