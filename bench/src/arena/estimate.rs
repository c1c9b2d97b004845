//! Means and ratios with 95% confidence intervals.
//!
//! The two games of a pair share a deal, so they are not independent. Every sample here is one
//! pair.

use std::{fmt, ops::RangeInclusive};

use statrs::{
    distribution::{ContinuousCDF, StudentsT},
    statistics::Statistics,
};

const CONFIDENCE: f64 = 0.95;

/// A measured value and its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The value measured.
    pub value: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Estimate {
    /// The mean, with Student's interval. One sample gives an unbounded interval.
    pub fn mean(samples: &[f64]) -> Self {
        Self::around(samples.mean(), half_width(samples))
    }

    /// The mean of samples that lie in `range`, such as a share of games.
    ///
    /// Student's interval would shrink to nothing when every pair ends alike. As in Agresti and
    /// Coull's rule, it is taken with two more samples at each end of the range.
    pub fn bounded_mean(samples: &[f64], range: RangeInclusive<f64>) -> Self {
        let (least, most) = range.into_inner();
        let padded = Self::mean(&[samples, &[least, least, most, most]].concat());
        let value = samples.mean();
        Self { value, low: padded.low.clamp(least, value), high: padded.high.clamp(value, most) }
    }

    /// The ratio of two totals, with an interval by the delta method. `None` if the lower is zero.
    pub fn ratio(above: &[f64], below: &[f64]) -> Option<Self> {
        let value = above.mean() / below.mean();
        let residuals: Vec<_> = above.iter().zip(below).map(|(a, b)| a - value * b).collect();
        value.is_finite().then(|| Self::around(value, half_width(&residuals) / below.mean()))
    }

    /// The mean of independent estimates, whose errors add in quadrature on each side.
    pub fn average(parts: &[Self]) -> Self {
        let value = parts.iter().map(|part| part.value).mean();
        let error = |end: fn(&Self) -> f64| {
            let squares = parts.iter().map(|part| (end(part) - part.value).powi(2));
            squares.sum::<f64>().sqrt() / parts.len() as f64
        };
        Self { value, low: value - error(|part| part.low), high: value + error(|part| part.high) }
    }

    /// The same estimate in another unit: `scaled(100.0)` gives percent. `factor` is positive.
    #[must_use]
    pub fn scaled(self, factor: f64) -> Self {
        Self { value: self.value * factor, low: self.low * factor, high: self.high * factor }
    }

    fn around(value: f64, half_width: f64) -> Self {
        Self { value, low: value - half_width, high: value + half_width }
    }
}

fn half_width(samples: &[f64]) -> f64 {
    let count = samples.len() as f64;
    StudentsT::new(0.0, 1.0, count - 1.0).map_or(f64::INFINITY, |student| {
        student.inverse_cdf((1.0 + CONFIDENCE) / 2.0) * samples.std_dev() / count.sqrt()
    })
}

/// `1.5 (1.2 to 1.8)`. A precision or a `+` in the format applies to all three numbers.
impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, then) in [(self.value, " ("), (self.low, " to "), (self.high, ")")] {
            number.fmt(f)?;
            f.write_str(then)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use plybound::Random;

    use super::*;

    #[test]
    fn a_mean_has_students_interval() {
        // The standard error is √½, and t(0.975, 4) is 2.776.
        let estimate = Estimate::mean(&[1.0, 2.0, 3.0, 4.0, 5.0]);
        assert_eq!(format!("{estimate:+.3}"), "+3.000 (+1.037 to +4.963)");
        assert_eq!(Estimate::mean(&[1.0]).high, f64::INFINITY);
    }

    #[test]
    fn a_clean_sweep_leaves_doubt() {
        let sweep = Estimate::bounded_mean(&[1.0; 10], 0.0..=1.0);
        assert_eq!(format!("{sweep:.2}"), "1.00 (0.65 to 1.00)");
    }

    #[test]
    fn errors_partly_cancel_in_an_average() {
        let parts = [Estimate::around(10.0, 3.0), Estimate::around(20.0, 4.0)];
        assert_eq!(Estimate::average(&parts), Estimate::around(15.0, 2.5));
    }

    #[test]
    fn a_ratio_to_nothing_is_not_reported() {
        assert_eq!(Estimate::ratio(&[1.0, 2.0], &[0.0, 0.0]), None);
    }

    /// The share of 2,000 simulated matches of 50 pairs whose interval holds `truth`.
    fn coverage(truth: f64, mut estimate: impl FnMut(&mut Random) -> Estimate) -> f64 {
        let mut random = Random::new(1);
        let estimates = (0..2000).map(|_| estimate(&mut random));
        estimates.filter(|found| (found.low..=found.high).contains(&truth)).count() as f64 / 2000.0
    }

    #[test]
    fn shares_are_covered_however_alike_the_games_of_a_pair_are() {
        for percent in [1, 10, 50, 97] {
            for alike in [false, true] {
                let covered = coverage(f64::from(percent) / 100.0, |random| {
                    let mut game = || f64::from(random.below(100) < percent);
                    let pairs =
                        [(); 50].map(|()| if alike { game() } else { (game() + game()) / 2.0 });
                    Estimate::bounded_mean(&pairs, 0.0..=1.0)
                });
                assert!(covered > 0.925, "{percent}%, alike {alike}: {covered}");
            }
        }
    }

    #[test]
    fn ratios_are_covered() {
        let covered = coverage(2.0, |random| {
            let below = [(); 50].map(|()| f64::from(random.below(101)));
            let above = below.map(|cost| cost + f64::from(random.below(101)));
            Estimate::ratio(&above, &below).unwrap()
        });
        assert!((0.93..0.97).contains(&covered), "{covered}");
    }
}
