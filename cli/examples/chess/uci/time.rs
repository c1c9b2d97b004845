//! How long to think.

use std::time::Duration;

use cozy_chess::Color;
use plybound::{Clock, Stability};

/// A [`Clock`] gives a steady choice one of so many parts of the time left.
const MOVES_AHEAD: u32 = 32;

/// In milliseconds, and by colour.
#[derive(Default)]
pub struct TimeControl {
    pub left: [Option<u32>; Color::NUM],
    pub increment: [u32; Color::NUM],
    pub moves_to_go: Option<u32>,
    pub per_move: Option<u32>,
}

impl TimeControl {
    pub fn is_limited(&self) -> bool {
        self.has_a_clock() || self.per_move.is_some()
    }

    fn has_a_clock(&self) -> bool {
        self.left.iter().any(Option::is_some)
    }

    /// `overhead` is what each move costs on the clock beside the search.
    pub fn thinking_time(
        &self,
        side: Color,
        overhead: u32,
        stability: Stability,
    ) -> Option<Duration> {
        let share = self.has_a_clock().then(|| {
            let moves =
                self.moves_to_go.filter(|&moves| moves > 0).unwrap_or(MOVES_AHEAD).min(MOVES_AHEAD);
            let increment = self.increment[side as usize];
            // Up to half of each later move's increment pays for its overhead.
            let reserve = 2 * overhead + overhead.saturating_sub(increment / 2) * (moves - 1);
            let left = self.left[side as usize].unwrap_or(0).saturating_sub(reserve);
            let at_that_pace = (left / moves).saturating_mul(MOVES_AHEAD);
            Clock::new(at_that_pace, increment).thinking_time(stability).min(left / 2)
        });
        let time = share.into_iter().chain(self.per_move).min()?;
        Some(Duration::from_millis(time.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OVERHEAD: u32 = 10;

    fn black_thinks(
        left: u32,
        increment: u32,
        moves_to_go: Option<u32>,
        stability: Stability,
    ) -> u32 {
        let (left, increment) = ([Some(u32::MAX), Some(left)], [u32::MAX, increment]);
        let control = TimeControl { left, increment, moves_to_go, per_move: None };
        control.thinking_time(Color::Black, OVERHEAD, stability).unwrap().as_millis() as u32
    }

    #[test]
    fn the_flag_never_falls() {
        for (period, increment, moves) in
            [(1000, 0, 40), (100, 0, 1), (50, 5000, 40), (200, 10, 400), (u32::MAX, 0, 2)]
        {
            let mut left = period;
            for to_go in (1..=moves).rev() {
                let spent =
                    black_thinks(left, increment, Some(to_go), Stability::Changing) + OVERHEAD;
                assert!(spent < left, "{period}+{increment}: {spent} of {left}, {to_go} to go");
                left = left - spent + increment;
            }
        }
        assert_eq!(black_thinks(0, 5000, None, Stability::Changing), 0);
        assert_eq!(black_thinks(148, 5000, None, Stability::Changing), 64);
    }

    #[test]
    fn a_steady_choice_gets_an_even_share() {
        let share = |moves_to_go| black_thinks(32_330, 0, moves_to_go, Stability::Steady);
        assert_eq!([None, Some(0), Some(40), Some(4)].map(share), [1000, 1000, 1000, 8070]);
    }
}
