//! The generalised sequential probability ratio test, over pairs of games.

use std::fmt;

use super::{ArenaError, Results};

/// How many pairs gave the challenger 0, ½, 1, 1½ and 2 points.
pub(super) type Pentanomial = [u32; 5];

/// What a result that has not been seen counts for, so that no hypothesis is impossible.
const UNSEEN: f64 = 1e-3;
const MOST_ELO: f64 = 1000.0;

/// A test between two hypotheses about the challenger's lead in Elo, which stops a match as soon as
/// the games so far decide it. A lead of `elo` means a score of 1 / (1 + 10^(−`elo` / 400)).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
    alpha: f64,
    beta: f64,
}

/// What an [`Sprt`] concluded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    /// The lead is `elo0` or less, rather than `elo1`.
    H0,
    /// The lead is `elo1` or more, rather than `elo0`.
    H1,
    /// The games ran out first.
    Undecided,
}

/// A match that was played as an [`Sprt`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trial {
    /// The conclusion.
    pub decision: Decision,
    /// The log-likelihood ratio of H1 to H0 when play stopped.
    pub llr: f64,
    /// The games played.
    pub results: Results,
}

impl Sprt {
    /// H0 is a lead of `elo0`, and H1 a lead of `elo1`. Each kind of error has a chance of 5%.
    pub fn new(elo0: f64, elo1: f64) -> Self {
        Self { elo0, elo1, alpha: 0.05, beta: 0.05 }
    }

    /// Accepts H1 with a chance of `alpha` where H0 is true, and H0 with `beta` where H1 is.
    #[must_use]
    pub fn error_rates(self, alpha: f64, beta: f64) -> Self {
        Self { alpha, beta, ..self }
    }

    pub(super) fn check(&self) -> Result<(), ArenaError> {
        if !(-MOST_ELO <= self.elo0 && self.elo0 < self.elo1 && self.elo1 <= MOST_ELO) {
            return Err(ArenaError::BadElo);
        }
        let is_rate = |rate| 0.0 < rate && rate < 0.5;
        (is_rate(self.alpha) && is_rate(self.beta)).then_some(()).ok_or(ArenaError::BadErrorRate)
    }

    pub(super) fn llr(&self, pairs: Pentanomial) -> f64 {
        let counts = pairs.map(|count| f64::from(count).max(UNSEEN));
        log_likelihood(counts, self.elo1) - log_likelihood(counts, self.elo0)
    }

    /// By Wald's bounds.
    pub(super) fn decide(&self, llr: f64) -> Decision {
        if llr >= ((1.0 - self.beta) / self.alpha).ln() {
            Decision::H1
        } else if llr <= (self.beta / (1.0 - self.alpha)).ln() {
            Decision::H0
        } else {
            Decision::Undecided
        }
    }
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// That of `counts` under the likeliest distribution with a lead of `elo`, less a constant.
///
/// That distribution divides each result's share by 1 + tilt × (its score − the expected score).
/// One tilt gives it the right mean, and bisection finds it.
fn log_likelihood(counts: [f64; 5], elo: f64) -> f64 {
    let score = expected_score(elo);
    let gaps = [0.0, 0.25, 0.5, 0.75, 1.0].map(|result| result - score);
    let total =
        |term: &dyn Fn(f64) -> f64| (0..5).map(|at| counts[at] * term(gaps[at])).sum::<f64>();
    let (mut low, mut high, mut tilt) = (-1.0 / (1.0 - score), 1.0 / score, 0.0);
    for _ in 0..50 {
        let is_too_high = total(&|gap| gap / (1.0 + tilt * gap)) < 0.0;
        *if is_too_high { &mut high } else { &mut low } = tilt;
        tilt = (low + high) / 2.0;
    }
    -total(&|gap| (tilt * gap).ln_1p())
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::H0 => "H0",
            Self::H1 => "H1",
            Self::Undecided => "undecided",
        })
    }
}

#[cfg(test)]
mod tests {
    use plybound::Random;

    use super::*;

    #[test]
    fn with_two_results_it_is_walds_binomial_test() {
        let (score0, score1) = (expected_score(-20.0), expected_score(100.0));
        let wald = 70.0 * (score1 / score0).ln() + 30.0 * ((1.0 - score1) / (1.0 - score0)).ln();
        assert!((Sprt::new(-20.0, 100.0).llr([30, 0, 0, 0, 70]) - wald).abs() < 0.01);
        assert!((expected_score(400.0) - 10.0 / 11.0).abs() < 1e-12);
    }

    /// The share of 1,000 simulated tests that end in `wrong`. A game is drawn with the chance
    /// `draws`, and the second of a pair copies the first with the chance `alike`.
    fn error_rate(sprt: Sprt, elo: f64, [draws, alike]: [f64; 2], wrong: Decision) -> f64 {
        let mut random = Random::new(1);
        let mut chance = || random.next_u64() as f64 / u64::MAX as f64;
        let wins = expected_score(elo) - draws / 2.0;
        let half_points = |roll: f64| usize::from(roll < wins) + usize::from(roll < wins + draws);
        let is_wrong = |_: &u32| {
            let mut pairs = Pentanomial::default();
            loop {
                let first = half_points(chance());
                pairs[first + if chance() < alike { first } else { half_points(chance()) }] += 1;
                match sprt.decide(sprt.llr(pairs)) {
                    Decision::Undecided => {}
                    decision => return decision == wrong,
                }
            }
        };
        (0..1000).filter(is_wrong).count() as f64 / 1000.0
    }

    #[test]
    fn it_errs_as_often_as_asked_however_drawish_or_alike_the_games_are() {
        let sprt = Sprt::new(0.0, 80.0).error_rates(0.05, 0.15);
        for games in [[0.0, 0.0], [0.6, 0.0], [0.2, 0.8]] {
            let alpha = error_rate(sprt, 0.0, games, Decision::H1);
            let beta = error_rate(sprt, 80.0, games, Decision::H0);
            assert!((0.02..0.065).contains(&alpha), "{games:?}: {alpha}");
            assert!((0.08..0.175).contains(&beta), "{games:?}: {beta}");
        }
    }
}
