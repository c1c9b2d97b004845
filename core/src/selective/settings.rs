//! What the search examines, and the named baselines.

use core::fmt;

/// How much of the second ply to look at. Start from a constant and change its fields.
///
/// ```
/// use plybound::selective::Settings;
///
/// let mut settings = Settings::SELECTIVE;
/// settings.margin_percent = 5;
/// settings.ceiling = 2_000;
/// assert!(settings.is_near(-210, -200));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// The most moves whose replies are examined, the best included.
    pub near_ties: u16,
    /// How far below the best a near-tie may be, in percent of the best evaluation's magnitude:
    /// 0 to 100.
    pub margin_percent: u16,
    /// A margin that applies whatever the percentage comes to. Without one, only an exact tie is
    /// near a best of zero.
    pub least_margin: u32,
    /// The most replies evaluated for each move, drawn evenly from the legal ones.
    pub sample: u16,
    /// How many of those the opponent may be expected to play, counting from their best.
    pub strongest: u16,
    /// The most calls of [`View::after`](super::View::after) in one search.
    pub ceiling: u32,
}

impl Settings {
    /// The default: up to 8 moves within 3% of the best, each scored by the least favourable of
    /// the opponent's strongest 4 among 60 sampled replies, within 30,000 calls.
    pub const SELECTIVE: Self = Self {
        near_ties: 8,
        margin_percent: 3,
        least_margin: 0,
        sample: 60,
        strongest: 4,
        ceiling: 30_000,
    };

    /// Plays the move that evaluates best, and looks at no reply.
    pub const ONE_PLY: Self = Self { near_ties: 1, ..Self::SELECTIVE };

    /// On every turn, scores the 8 best moves by the sampled reply that is best for the opponent.
    pub const RATIONAL: Self = Self { least_margin: u32::MAX, strongest: 1, ..Self::SELECTIVE };

    /// On every turn, scores the 8 best moves by the sampled reply that is worst for us.
    pub const SPITE: Self = Self { strongest: u16::MAX, ..Self::RATIONAL };

    /// Whether `evaluation` is within the margin of `best`.
    #[inline]
    pub const fn is_near(&self, evaluation: i32, best: i32) -> bool {
        let gap = best.abs_diff(evaluation);
        gap <= self.least_margin
            || gap as u64 * 100 <= best.unsigned_abs() as u64 * self.margin_percent as u64
    }

    pub(super) fn check(&self, near_ties: usize, sample: usize) -> Result<(), SettingsError> {
        let check = |setting, value: u16, least, most: usize| {
            let most = u16::try_from(most).unwrap_or(u16::MAX);
            (least..=most).contains(&value).then_some(()).ok_or(SettingsError {
                setting,
                least,
                most,
            })
        };
        check("near_ties", self.near_ties, 1, near_ties)?;
        check("margin_percent", self.margin_percent, 0, 100)?;
        check("sample", self.sample, 1, sample)?;
        check("strongest", self.strongest, 1, usize::MAX)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::SELECTIVE
    }
}

/// A setting is out of range, or more than the [`Selective`](super::Selective) has room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SettingsError {
    setting: &'static str,
    least: u16,
    most: u16,
}

impl fmt::Display for SettingsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` must be from {} to {}", self.setting, self.least, self.most)
    }
}

impl core::error::Error for SettingsError {}
