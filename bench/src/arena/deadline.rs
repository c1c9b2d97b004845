//! The time for a move.

use std::{
    ops::RangeInclusive,
    time::{Duration, Instant},
};

use cpu_time::ThreadTime;
use plybound::Status;

use super::PlayerError;

/// Where the time comes from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clocks {
    pub processor: fn() -> Duration,
    pub wall: fn() -> Instant,
}

impl Clocks {
    pub const REAL: Self =
        Self { processor: || ThreadTime::now().as_duration(), wall: Instant::now };

    pub fn deadline(self, time: Duration) -> Deadline {
        let end = (self.processor)().saturating_add(time);
        Deadline { clocks: self, end, left: time, read_at: (self.wall)() }
    }
}

/// The moment, in this thread's processor time, by which a player must move.
#[derive(Clone, Copy, Debug)]
pub struct Deadline {
    clocks: Clocks,
    end: Duration,
    /// The processor time that was left at `read_at`.
    left: Duration,
    read_at: Instant,
}

impl Deadline {
    /// Whether the time is up. It is cheap enough to ask every few microseconds.
    pub fn has_passed(&mut self) -> bool {
        self.least_left().is_zero()
    }

    /// No more than the time that is left, and zero only if none is.
    fn least_left(&mut self) -> Duration {
        // The processor's clock is slow to read, and cannot have run faster than the wall's.
        let now = (self.clocks.wall)();
        if now - self.read_at >= self.left {
            (self.left, self.read_at) = (self.end.saturating_sub((self.clocks.processor)()), now);
        }
        self.left - (now - self.read_at)
    }
}

/// Steps a search until it stops or the `deadline` has passed. The visits of a step are within
/// `slices`: many while there is time, so that pauses cost little, and few towards the end.
pub(super) fn think(
    mut deadline: Option<Deadline>,
    slices: RangeInclusive<u32>,
    step: &mut dyn FnMut(u32) -> Status,
) -> Result<(), PlayerError> {
    let (fewest, most) = slices.into_inner();
    let (mut visits, mut before) =
        deadline.map_or((u32::MAX, Duration::MAX), |it| (fewest, it.left));
    loop {
        match step(visits) {
            Status::Running => {}
            Status::OutOfMemory => return Err("its memory is too small to search in".into()),
            _ => return Ok(()),
        }
        let Some(left) = deadline.as_mut().map(Deadline::least_left) else { continue };
        if left.is_zero() {
            return Ok(());
        }
        let has_time = before.saturating_sub(left) < left / 8;
        visits = if has_time { visits * 2 } else { visits / 2 }.clamp(fewest, most);
        before = left;
    }
}
