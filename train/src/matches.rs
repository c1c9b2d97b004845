//! Matches, and what their scores mean.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use plybound::Verdict;
use plybound_host::{Pages, SharedWeights};

use crate::{
    TrainError,
    crew::{Crew, Task},
    games::{Terms, points},
    players::Side,
    survey::Survey,
};

/// In the closing matches a move gets the time of so many in self-play, and at least a millisecond.
const TURNS_PER_MOVE: u32 = 32;
const MOST_PAIRS: usize = 500;

/// The result of a match, for the learned evaluation. Each opening is played from both sides.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Match {
    pairs: Vec<[Verdict; 2]>,
}

impl Match {
    /// The games that ended so. One that was stopped after 400 plies is a draw.
    pub fn count(&self, verdict: Verdict) -> usize {
        self.pairs.as_flattened().iter().filter(|&&it| it == verdict).count()
    }

    /// The games played.
    pub fn games(&self) -> usize {
        2 * self.pairs.len()
    }

    /// The share of the points, from 0 to 1.
    pub fn score(&self) -> f64 {
        self.shares().sum::<f64>() / self.pairs.len().max(1) as f64
    }

    /// The ends of a 95% interval for the score. It is Wilson's, with each pair as one trial whose
    /// variance is that which the pairs show.
    pub fn interval(&self) -> [f64; 2] {
        const Z: f64 = 1.96;
        let (score, pairs) = (self.score(), self.pairs.len() as f64);
        let scatter: f64 = self.shares().map(|share| (share - score).powi(2)).sum();
        let (centre, spread) = (score * pairs + Z * Z / 2.0, Z * (scatter + Z * Z / 4.0).sqrt());
        [centre - spread, centre + spread].map(|end| (end / (pairs + Z * Z)).clamp(0.0, 1.0))
    }

    /// The lead in Elo. One drawn game is added, so that a clean sweep has a lead too.
    pub(crate) fn elo(&self) -> f64 {
        let games = self.games() as f64;
        let points = self.score() * games + 0.5;
        400.0 * (points / (games + 1.0 - points)).log10()
    }

    /// About the standard error of that lead.
    pub(crate) fn elo_error(&self) -> f64 {
        let games = self.games() as f64;
        let share = (self.score() * games + 0.5) / (games + 1.0);
        400.0 / 10f64.ln() / (games * share * (1.0 - share)).sqrt()
    }

    fn shares(&self) -> impl Iterator<Item = f64> {
        self.pairs.iter().map(|&[first, second]| f64::from(points(first) + points(second)) / 2.0)
    }
}

/// How the learned evaluation fares at equal processor time.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// Each side's time for a move.
    pub time_per_move: Duration,
    /// Against the engine with the game's own evaluation, if it has one.
    pub own_evaluation: Option<Match>,
    /// Against the Monte Carlo search, which has that evaluation too.
    pub monte_carlo: Match,
}

/// Plays up to so many `pairs` on each of the `terms`, with the same openings for all. Also returns
/// whether it played them all.
pub fn play(
    crew: &mut Crew,
    terms: &[Terms],
    (pairs, seed): (usize, u64),
    keep_going: &mut dyn FnMut() -> bool,
) -> Result<(Vec<Match>, bool), TrainError> {
    let mut results = vec![None; pairs * terms.len()];
    let tasks = results.iter_mut().enumerate().map(|(index, result)| -> Task {
        let (terms, seed) =
            (&terms[index % terms.len()], seed.wrapping_add((index / terms.len()) as u64));
        Box::new(move |start, pages| start.pair(terms, seed, pages).map(|it| *result = Some(it)))
    });
    let is_whole = crew.work(tasks.collect(), keep_going)?;
    let pairs_of = |first| results.iter().skip(first).step_by(terms.len()).flatten().copied();
    let matches = (0..terms.len()).map(|first| Match { pairs: pairs_of(first).collect() });
    Ok((matches.collect(), is_whole))
}

/// Plays the closing matches for about so much `time`. `None` if it is cancelled.
pub fn compare(
    crew: &mut Crew,
    survey: &Survey,
    weights: &SharedWeights,
    time: Duration,
    keep_going: &mut dyn FnMut() -> bool,
) -> Result<Option<Comparison>, TrainError> {
    let (started, clock) = (Instant::now(), ThreadTime::now());
    let sample = crew.start.self_play(survey, weights, 0..4, false, &mut Pages::default())?;
    let turn = clock.elapsed() / sample.targets.len().max(1) as u32;
    let time_per_move = Duration::from_millis((TURNS_PER_MOVE * turn).as_millis().max(1) as u64);

    let own = survey.has_evaluation.then(|| Side::timed_engine(None));
    let terms = Vec::from_iter([Side::MonteCarlo].into_iter().chain(own).map(|rival| Terms {
        sides: [Side::timed_engine(Some(weights.clone())), rival],
        opening: survey.opening,
        time: Some(time_per_move),
    }));
    let (mut is_cancelled, mut begun) = (false, 0);
    let (mut matches, _) = play(crew, &terms, (MOST_PAIRS, 0), &mut || {
        (is_cancelled, begun) = (!keep_going(), begun + 1);
        !is_cancelled && (begun <= terms.len() || started.elapsed() < time)
    })?;
    let (monte_carlo, own_evaluation) = (matches.remove(0), matches.pop());
    Ok((!is_cancelled).then_some(Comparison { time_per_move, own_evaluation, monte_carlo }))
}
