//! What a match showed.

use plybound::Verdict;

use super::{Effort, Estimate};

/// One game, from the challenger's side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// `None` if the turn cap stopped the game, whoever was ahead.
    pub verdict: Option<Verdict>,
    /// The challenger's score minus the baseline's when play stopped.
    pub lead: i64,
    /// That lead summed over every turn after the opening.
    pub area: i64,
    /// The turns played after the opening.
    pub turns: u32,
    /// What the challenger spent.
    pub cost: u64,
    /// What the baseline spent.
    pub baseline_cost: u64,
}

impl Record {
    /// An unfinished game counts as a draw.
    pub(super) fn half_points(&self) -> u8 {
        (1 + self.verdict.map_or(0, |verdict| verdict as i8)) as u8
    }
}

/// A finished match. Every figure is the challenger's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Results {
    pub(super) pairs: Vec<[Record; 2]>,
    pub(super) efforts: [Effort; 2],
}

impl Results {
    /// Each pair of games: the challenger as the first player, then as the second.
    pub fn pairs(&self) -> &[[Record; 2]] {
        &self.pairs
    }

    /// How many games ended in `verdict`, where `None` is unfinished.
    pub fn count(&self, verdict: Option<Verdict>) -> usize {
        self.pairs.iter().flatten().filter(|game| game.verdict == verdict).count()
    }

    /// The share of all games that ended in `verdict`, from 0 to 1.
    pub fn share(&self, verdict: Option<Verdict>) -> Estimate {
        Estimate::bounded_mean(&self.samples(|game| (game.verdict == verdict).into()), 0.0..=1.0)
    }

    /// The share of the points, from 0 to 1. A drawn or an unfinished game is worth half.
    pub fn score(&self) -> Estimate {
        Estimate::bounded_mean(&self.samples(|game| f64::from(game.half_points()) / 2.0), 0.0..=1.0)
    }

    /// The challenger's time and depths, and then the baseline's.
    pub fn efforts(&self) -> &[Effort; 2] {
        &self.efforts
    }

    /// Wins minus losses as a share of all games, from −1 to 1.
    pub fn net_wins(&self) -> Estimate {
        let net = |game: &Record| game.verdict.map_or(0, |verdict| verdict as i8).into();
        Estimate::bounded_mean(&self.samples(net), -1.0..=1.0)
    }

    /// The mean final [`lead`](Record::lead).
    pub fn lead(&self) -> Estimate {
        Estimate::mean(&self.samples(|game| game.lead as f64))
    }

    /// The mean [`area`](Record::area).
    pub fn area(&self) -> Estimate {
        Estimate::mean(&self.samples(|game| game.area as f64))
    }

    /// The challenger's cost over the baseline's, if the baseline spent anything.
    pub fn compute(&self) -> Option<Estimate> {
        let baseline = self.samples(|game| game.baseline_cost as f64);
        Estimate::ratio(&self.samples(|game| game.cost as f64), &baseline)
    }

    fn samples(&self, measure: impl Fn(&Record) -> f64) -> Vec<f64> {
        self.pairs.iter().map(|[first, second]| (measure(first) + measure(second)) / 2.0).collect()
    }
}
