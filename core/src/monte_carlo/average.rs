//! A running mean and its weight, in one word.

/// The mean has the high bits, and the count of its samples the rest.
#[derive(Clone, Copy)]
pub struct Average(pub u32);

impl Average {
    pub const MOST_COUNT: u32 = (1 << 10) - 1;

    #[inline(always)]
    pub fn new(mean: i32, count: u32) -> Self {
        Self(mean as u32 & !Self::MOST_COUNT | count)
    }

    #[inline(always)]
    pub fn mean(self) -> i32 {
        self.0 as i32
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0 & Self::MOST_COUNT
    }

    pub fn shifted_down(self, bits: u8) -> Self {
        Self::new(self.mean() >> bits, self.count())
    }

    /// Once it has `most` samples, the older ones fade.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn with(self, sample: i32, most: u32) -> Self {
        let count = (self.count() + 1).min(most);
        // The middle of what the high bits stand for, so that cutting it short again is no bias.
        let mean = Self::new(self.mean(), Self::MOST_COUNT / 2).mean();
        Self::new(moved(mean, sample, count), count)
    }
}

/// The mean of `count` samples, from that of all but the last.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn moved(mean: i32, sample: i32, count: u32) -> i32 {
    // Unsigned, so that a core with no division links only one routine for it, and with no branch.
    let sign = (sample - mean) >> 31;
    let step = ((((sample - mean) ^ sign) - sign) as u32).checked_div(count).unwrap_or(0) as i32;
    mean + ((step ^ sign) - sign)
}
