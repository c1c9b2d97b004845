//! A model in floating point, and the gradient of its error. The core does the same sums in integers.

use plybound::{Player, Random, weights::format::LANES};

use crate::architecture::Architecture;

/// The parameters of a model, or anything that has a number for each. They stand as in the file: the
/// inputs, and then a head for each mover.
pub struct Parts<T> {
    pub inputs: T,
    pub constant: T,
    pub linear: T,
    pub biases: T,
    pub outputs: T,
    pub patterns: T,
}

impl Architecture {
    pub fn inputs(&self) -> usize {
        self.features() * self.units
    }

    fn head(&self) -> usize {
        1 + self.features() + 2 * self.units + self.windows.patterns
    }

    pub fn parameters(&self) -> usize {
        self.inputs() + 2 * self.head()
    }

    #[inline(always)]
    pub fn parts<'p>(&self, all: &'p mut [f32], mover: Player) -> Parts<&'p mut [f32]> {
        let (inputs, heads) = all.split_at_mut(self.inputs());
        let (constant, rest) = heads[mover as usize * self.head()..][..self.head()].split_at_mut(1);
        let (linear, rest) = rest.split_at_mut(self.features());
        let (biases, rest) = rest.split_at_mut(self.units);
        let (outputs, patterns) = rest.split_at_mut(self.units);
        Parts { inputs, constant, linear, biases, outputs, patterns }
    }

    /// A model that knows nothing. Its units start in their sloping range, and all differ.
    pub fn untrained(&self, random: &mut Random) -> Vec<f32> {
        let mut within = |most: f32| most * (random.below(2001) as f32 / 1000.0 - 1.0);
        let mut parameters = vec![0.0; self.parameters()];
        parameters[..self.inputs()].fill_with(|| within(0.08));
        let outputs = Vec::from_iter((0..self.units).map(|_| within(0.3)));
        for mover in [Player::First, Player::Second] {
            let parts = self.parts(&mut parameters, mover);
            parts.biases.fill(0.3);
            parts.outputs.copy_from_slice(&outputs);
        }
        parameters
    }
}

/// What is worked out for one position on the way to its logit.
#[derive(Default)]
pub struct Pass {
    features: Vec<usize>,
    units: Vec<f32>,
    digits: Vec<u16>,
    windows: Vec<u16>,
}

impl Pass {
    #[inline(always)]
    pub fn logit(
        &mut self,
        architecture: &Architecture,
        model: &Parts<&mut [f32]>,
        set: &[u64],
    ) -> f32 {
        self.features.clear();
        for (index, mut word) in set.iter().copied().enumerate() {
            while word != 0 {
                self.features.push(64 * index + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
        let linear: f32 = self.features.iter().map(|&feature| model.linear[feature]).sum();
        model.constant[0] + linear + self.network(model) + self.patterns(architecture, model)
    }

    #[inline(always)]
    fn network(&mut self, model: &Parts<&mut [f32]>) -> f32 {
        let (inputs, groups) = (model.inputs.as_chunks::<LANES>().0, model.biases.len() / LANES);
        let mut lanes = [0.0; LANES];
        self.units.clear();
        for (group, mut sums) in model.biases.as_chunks::<LANES>().0.iter().copied().enumerate() {
            for feature in &self.features {
                add(&mut sums, inputs[feature * groups + group]);
            }
            let outputs = model.outputs.as_chunks::<LANES>().0[group];
            add(&mut lanes, std::array::from_fn(|n| outputs[n] * sums[n].clamp(0.0, 1.0).powi(2)));
            self.units.extend(sums);
        }
        lanes.iter().sum()
    }

    #[inline(always)]
    fn patterns(&mut self, architecture: &Architecture, model: &Parts<&mut [f32]>) -> f32 {
        let (windows, [columns, rows, _]) = (&architecture.windows, architecture.layout.shape());
        let Some(last) = model.patterns.len().checked_sub(1) else { return 0.0 };
        let squares = usize::from(columns) * usize::from(rows);
        self.digits.clear();
        self.digits.resize(squares, 0);
        let mut plane = 0;
        for &feature in &self.features {
            while feature >= (plane + 1) * squares {
                plane += 1;
            }
            if plane < windows.planes.into() {
                self.digits[feature - plane * squares] += plane as u16 + 1;
            }
        }
        self.windows.clone_from(&windows.empty);
        for shape in &windows.shapes {
            for &(offset, value) in &shape.squares {
                let own = &mut self.windows[shape.first_window..];
                for (window, digit) in own.iter_mut().zip(&self.digits[offset..]) {
                    *window = window.wrapping_add(digit.wrapping_mul(value));
                }
            }
        }
        // Only those that are on the board and not empty count.
        let mut kept = 0;
        for (index, &empty) in windows.empty.iter().enumerate() {
            let window = self.windows[index];
            self.windows[kept] = window;
            kept += usize::from((window != empty) & (usize::from(window) < last));
        }
        self.windows.truncate(kept);
        let mut lanes = [0.0; 4];
        for windows in self.windows.chunks(4) {
            for (lane, &window) in lanes.iter_mut().zip(windows) {
                *lane += model.patterns[usize::from(window)];
            }
        }
        lanes.iter().sum()
    }

    /// Adds to the `gradient`, given that of the last logit.
    #[inline(always)]
    pub fn propagate(&self, error: f32, outputs: &[f32], gradient: &mut Parts<&mut [f32]>) {
        gradient.constant[0] += error;
        self.features.iter().for_each(|&feature| gradient.linear[feature] += error);
        self.windows.iter().for_each(|&window| gradient.patterns[usize::from(window)] += error);

        let (inputs, groups) = (gradient.inputs.as_chunks_mut().0, self.units.len() / LANES);
        for (group, sums) in self.units.as_chunks::<LANES>().0.iter().enumerate() {
            let outputs = outputs.as_chunks::<LANES>().0[group];
            let active = sums.map(|sum| sum.clamp(0.0, 1.0));
            let slopes = std::array::from_fn(|n| {
                if active[n] < 1.0 { 2.0 * error * outputs[n] * active[n] } else { 0.0 }
            });
            add(&mut gradient.outputs.as_chunks_mut().0[group], active.map(|it| error * it * it));
            add(&mut gradient.biases.as_chunks_mut().0[group], slopes);
            for feature in &self.features {
                add(&mut inputs[feature * groups + group], slopes);
            }
        }
    }
}

#[inline(always)]
fn add(sums: &mut [f32; LANES], terms: [f32; LANES]) {
    *sums = std::array::from_fn(|n| sums[n] + terms[n]);
}

/// The share of the points that a logit foretells.
#[inline(always)]
pub fn sigmoid(logit: f32) -> f32 {
    // The system's `exp` rounds differently from machine to machine, and a run would not repeat there.
    const SQUARINGS: u32 = 8;
    let small = -f64::from(logit.clamp(-32.0, 32.0)) / f64::from(1 << SQUARINGS);
    let root = 1.0 + small * (1.0 + small * (0.5 + small / 6.0));
    1.0 / (1.0 + (0..SQUARINGS).fold(root, |power, _| power * power) as f32)
}
