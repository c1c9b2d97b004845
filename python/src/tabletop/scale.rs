//! Rewards of any size, as the integers that a search takes.

/// What the largest reward becomes when a scale is set.
const USUAL: f64 = (1 << 17) as f64;
/// A scale serves until a reward is so many times that, whose hundredths still fit in an `i32`.
const HEADROOM: f64 = 64.0;

#[derive(Clone, Copy, Default)]
pub struct Scale {
    /// The mean of the first rewards, so that what all of them share costs no precision.
    origin: Option<f64>,
    /// Half the distance from there that becomes [`USUAL`]. A whole one could overflow.
    reach: f64,
    /// Whether it has changed, which voids all integers before.
    pub has_changed: bool,
}

impl Scale {
    /// The integers for the rewards of one position.
    pub fn integers(&mut self, rewards: &[f64]) -> Vec<i32> {
        let mean = || rewards.iter().map(|reward| reward / rewards.len() as f64).sum();
        let origin = *self.origin.get_or_insert_with(mean);
        let halves = rewards.iter().map(|reward| reward / 2.0 - origin / 2.0);
        let reach = halves.clone().map(f64::abs).fold(0.0, f64::max);
        if reach / HEADROOM > self.reach {
            self.has_changed |= self.reach > 0.0;
            self.reach = reach;
        }
        // With no reach yet this is no number, which casts to 0.
        halves.map(|half| (half / self.reach * USUAL).round() as i32).collect()
    }

    /// The reward that a search's mean stands for.
    pub fn reward(&self, hundredths: i32) -> Option<f64> {
        let half = f64::from(hundredths) / 100.0 / USUAL * self.reach;
        self.origin.map(|origin| origin + half + half)
    }
}
