//! The time for a move.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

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
        // The processor's clock is slow to read, and cannot have run faster than the wall's.
        let now = (self.clocks.wall)();
        if now - self.read_at >= self.left {
            (self.left, self.read_at) = (self.end.saturating_sub((self.clocks.processor)()), now);
        }
        self.left.is_zero()
    }
}
