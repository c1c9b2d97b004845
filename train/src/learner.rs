//! Fits a model to the latest examples, by Adam.
//!
//! The rate depends only on the steps so far, and what is played with is a running mean of the
//! parameters. So a run that is stopped anywhere has what a run planned to that length would have.

use plybound::{Player, Random, weights::format::UNIT_ONE};

use crate::{
    architecture::Architecture,
    examples::Examples,
    model::{Pass, sigmoid},
};

/// The largest parameters that the file can hold.
const MOST_INPUT: f32 = i8::MAX as f32 / UNIT_ONE as f32;
const MOST_OUTPUT: f32 = u8::MAX as f32 / UNIT_ONE as f32;
const MOST_OTHER: f32 = 16.0;

const BATCH: usize = 256;
/// How often an example is drawn, on average.
const DRAWS: usize = 3;
/// Examples are drawn from the latest share of all that there have been, within these ends. Early on,
/// the play improves so fast that older ones mislead.
const RECENT_SHARE: usize = 32;
const LEAST_RECENT: usize = 1 << 13;
const RING: usize = 1 << 18;
/// The rate rises over the first steps, and falls as one over their square root after some more.
const RATE: f32 = 0.004;
const WARMING_STEPS: f32 = 200.0;
const STEADY_STEPS: f32 = 1000.0;
const OUTPUT_RATE: f32 = 4.0;
const PATTERN_RATE: f32 = 3.0;
/// The running mean of the parameters covers about this share of the steps.
const MEAN_SHARE: f32 = 0.04;

pub struct Learner {
    pub architecture: Architecture,
    /// The running mean of the parameters.
    pub mean: Vec<f32>,
    pub steps: u32,
    parameters: Vec<f32>,
    gradient: Vec<f32>,
    /// The running means of the gradient and of its square.
    moments: [Vec<f32>; 2],
    /// Each parameter's share of the rate, and its largest size.
    rates: Vec<f32>,
    limits: Vec<f32>,
    /// Those taken since the moments were empty.
    warm_steps: u32,
    /// A ring, in which the next example replaces the one at `seen`.
    replay: Examples,
    seen: usize,
    /// The draws that the examples so far have earned, and that have not been made.
    draws: usize,
    random: Random,
}

impl Learner {
    pub fn new(architecture: Architecture, parameters: Vec<f32>, steps: u32, seed: u64) -> Self {
        let filled = |value| vec![value; parameters.len()];
        let (mut rates, mut limits) = (filled(1.0), filled(MOST_OTHER));
        for mover in [Player::First, Player::Second] {
            let rates = architecture.parts(&mut rates, mover);
            rates.outputs.fill(OUTPUT_RATE);
            rates.patterns.fill(PATTERN_RATE);
            let limits = architecture.parts(&mut limits, mover);
            limits.inputs.fill(MOST_INPUT);
            limits.outputs.fill(MOST_OUTPUT);
        }
        Self {
            architecture,
            mean: parameters.clone(),
            steps,
            gradient: filled(0.0),
            moments: [filled(0.0), filled(0.0)],
            rates,
            limits,
            parameters,
            warm_steps: 0,
            replay: Examples::default(),
            seen: 0,
            draws: 0,
            random: Random::new(seed),
        }
    }

    pub fn learn(&mut self, examples: &Examples) {
        let words = self.architecture.layout.words();
        for (features, &target) in examples.features.chunks(words).zip(&examples.targets) {
            if self.seen < RING {
                self.replay.features.extend(features);
                self.replay.targets.push(target);
            } else {
                self.replay.features[self.seen % RING * words..][..words].copy_from_slice(features);
                self.replay.targets[self.seen % RING] = target;
            }
            self.seen += 1;
        }
        self.draws += DRAWS * examples.targets.len();
        let mut pass = Pass::default();
        while self.draws >= BATCH {
            self.draws -= BATCH;
            plybound_host::accelerated(
                &mut *self,
                #[inline(always)]
                |learner| {
                    learner.find_gradient(&mut pass);
                    learner.descend();
                },
            );
        }
    }

    /// That of the cross-entropy, over one batch.
    #[inline(always)]
    fn find_gradient(&mut self, pass: &mut Pass) {
        let Self { architecture, replay, .. } = self;
        let words = architecture.layout.words();
        let recent = (self.seen / RECENT_SHARE).clamp(LEAST_RECENT, RING).min(self.seen);
        for _ in 0..BATCH {
            let index = (self.seen - 1 - self.random.below(recent as u32) as usize) % RING;
            let (mover, target) = replay.targets[index];
            let model = architecture.parts(&mut self.parameters, mover);
            let logit =
                pass.logit(architecture, &model, &replay.features[index * words..][..words]);
            let gradient = &mut architecture.parts(&mut self.gradient, mover);
            pass.propagate(sigmoid(logit) - target, model.outputs, gradient);
        }
    }

    #[inline(always)]
    fn descend(&mut self) {
        (self.steps, self.warm_steps) =
            (self.steps.saturating_add(1), self.warm_steps.saturating_add(1));
        let (steps, warm_steps) = (self.steps as f32, self.warm_steps as f32);
        let rate =
            RATE / (1.0 + steps / STEADY_STEPS).sqrt() * (warm_steps / WARMING_STEPS).min(1.0);
        let newest = 1.0 / (1.0 + steps * MEAN_SHARE);
        let square_share = (1.0 / warm_steps).max(0.001);
        let count = self.parameters.len();
        let [means, squares] = self.moments.each_mut().map(|moment| &mut moment[..count]);
        let (gradients, rates, limits) =
            (&mut self.gradient[..count], &self.rates[..count], &self.limits[..count]);
        let mean = &mut self.mean[..count];
        for (n, parameter) in self.parameters.iter_mut().enumerate() {
            // The small term keeps an unused parameter's moments from the slow, subnormal numbers.
            let gradient = std::mem::take(&mut gradients[n]) + 1e-12;
            means[n] += 0.1 * (gradient - means[n]);
            squares[n] += square_share * (gradient * gradient - squares[n]);
            let step = rate * rates[n] * means[n] / (squares[n].sqrt() + 1e-3);
            *parameter = (*parameter - step).max(-limits[n]).min(limits[n]);
            mean[n] += newest * (*parameter - mean[n]);
        }
    }
}
