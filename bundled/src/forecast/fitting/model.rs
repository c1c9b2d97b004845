//! The network's weights while they are fitted, by gradient descent on Huber's loss with RMSProp.

use plybound::Random;

use super::super::{
    network::{
        BIASES, CHANNELS, HIDDEN, INPUTS, Layers, Network, OUTPUT, OUTPUT_BIAS, PATTERNS,
        hidden_units, output,
    },
    windows::Windows,
};

const ROW_RATE: f32 = 0.012;
const LAYER_RATE: f32 = 0.002;
/// Larger errors count only in proportion.
const SQUARED_UP_TO: f32 = 3.0;
/// The four middle squares of a window.
const CENTRE: u16 = 0x0660;

pub struct Model {
    /// Each pattern's row. Reflections share one. Row 0, for a covered centre, stays zero.
    rows: Vec<u16>,
    channels: Vec<[f32; CHANNELS]>,
    /// Each row's squared gradients, slowly forgotten.
    row_squares: Vec<f32>,
    layers: [Layers; 2],
    gradients: [Layers; 2],
    squares: [Layers; 2],
    /// The share of the learning rates that is left.
    pace: f32,
}

impl Network for Model {
    type Sums = [f32; CHANNELS];

    #[inline(always)]
    fn with_window(&self, mut sums: Self::Sums, pattern: u16) -> Self::Sums {
        add(&mut sums, &self.channels[usize::from(self.rows[usize::from(pattern)])], 1.0);
        sums
    }

    #[inline(always)]
    fn balance(mut gained: Self::Sums, lost: Self::Sums) -> Self::Sums {
        add(&mut gained, &lost, -1.0);
        gained
    }

    fn layers(&self, is_provers_turn: bool) -> &Layers {
        &self.layers[usize::from(is_provers_turn)]
    }
}

impl Model {
    pub fn new(random: &mut Random) -> Self {
        let (mut rows, mut channels) = (vec![0; PATTERNS], vec![[0.0; CHANNELS]]);
        for pattern in (0..=u16::MAX).filter(|pattern| pattern & CENTRE != 0) {
            let swapped = pattern.swap_bytes();
            let mirrored = (swapped & 0x0f0f) << 4 | swapped >> 4 & 0x0f0f;
            let least = mirrored.min(pattern.reverse_bits()).min(mirrored.reverse_bits());
            rows[usize::from(pattern)] = if least < pattern {
                rows[usize::from(least)]
            } else {
                channels.push(first_guess(pattern));
                channels.len() as u16 - 1
            };
        }
        let filled = |value| [[[value; HIDDEN]; INPUTS + 3]; 2];
        Self {
            rows,
            row_squares: vec![100.0; channels.len()],
            channels,
            layers: [filled(0.5)[0].map(|row| row.map(|half| uniform(random) - half)); 2],
            gradients: filled(0.0),
            squares: filled(100.0),
            pace: 1.0,
        }
    }

    /// Moves one forecast towards `target`, and returns its error.
    pub fn learn(
        &mut self,
        is_provers_turn: bool,
        windows: &Windows,
        inputs: &[f32; INPUTS],
        target: f32,
    ) -> f32 {
        let side = usize::from(is_provers_turn);
        let (layers, gradients) = (&self.layers[side], &mut self.gradients[side]);
        let units = hidden_units(layers, inputs);
        let error = output(layers, &units) - target;
        let slope = (error / SQUARED_UP_TO).clamp(-1.0, 1.0);

        let slopes = core::array::from_fn(|unit| {
            if units[unit] > 0.0 { slope * layers[OUTPUT][unit] } else { 0.0 }
        });
        gradients[OUTPUT_BIAS][0] += slope;
        add(&mut gradients[OUTPUT], &units, slope);
        add(&mut gradients[BIASES], &slopes, 1.0);
        for (row, &input) in gradients.iter_mut().zip(inputs) {
            add(row, &slopes, input);
        }

        let by_channel = core::array::from_fn(|channel| dot(&layers[channel], &slopes));
        let square = dot(&by_channel, &by_channel);
        windows.each(|pattern| {
            let row = usize::from(self.rows[usize::from(pattern)]);
            if row != 0 {
                self.row_squares[row] = 0.9999 * self.row_squares[row] + square;
                let rate = self.pace * ROW_RATE / self.row_squares[row].sqrt();
                add(&mut self.channels[row], &by_channel, -rate);
            }
        });
        error
    }

    /// Updates the layers, and sets the pace of the next batch.
    pub fn end_batch(&mut self, pace: f32) {
        let [weights, gradients, squares] =
            [&mut self.layers, &mut self.gradients, &mut self.squares]
                .map(|all| all.as_flattened_mut().as_flattened_mut());
        for ((weight, gradient), square) in weights.iter_mut().zip(gradients).zip(squares) {
            *square = 0.995 * *square + 0.005 * *gradient * *gradient + 1e-6;
            *weight -= self.pace * LAYER_RATE * *gradient / square.sqrt();
            *gradient = 0.0;
        }
        self.pace = pace;
    }

    /// As `weights.rs` reads them.
    pub fn to_bytes(&self) -> Vec<u8> {
        let scales: [f32; CHANNELS] = core::array::from_fn(|channel| {
            self.channels.iter().map(|row| row[channel].abs()).fold(1e-6, f32::max) / 127.0
        });
        let mut layers = self.layers;
        for (row, scale) in layers.iter_mut().flat_map(|side| side.iter_mut().zip(scales)) {
            *row = row.map(|weight| weight * scale);
        }
        let bytes = self.rows.iter().flat_map(|&row| {
            let values = self.channels[usize::from(row)].into_iter().zip(scales).rev();
            let packed = values
                .fold(0, |high, (value, scale)| (high << 16) + (value / scale).round() as i64);
            packed.to_le_bytes()
        });
        let weights = layers.as_flattened().as_flattened().iter();
        bytes.chain(weights.flat_map(|weight| weight.to_le_bytes())).collect()
    }
}

/// Starts three channels off as counts of the moves and protected squares at a window's centre.
fn first_guess(pattern: u16) -> [f32; CHANNELS] {
    let count = |squares: u16| (squares & CENTRE).count_ones() as f32;
    let centre = pattern & CENTRE;
    let (mine, theirs) = (count(centre & centre >> 4), count(centre & centre >> 1));
    let protected = |step: u32| count(pattern & !(pattern << step | pattern >> step));
    let mut channels = [0.0; CHANNELS];
    channels[0] = (mine - theirs) / 12.0;
    channels[1] = (mine + theirs - count(pattern) / 1.5) / 24.0;
    channels[2] = (protected(1) - protected(4)) / 16.0;
    channels
}

fn add<const N: usize>(sums: &mut [f32; N], addends: &[f32; N], factor: f32) {
    for (sum, addend) in sums.iter_mut().zip(addends) {
        *sum += factor * addend;
    }
}

fn dot<const N: usize>(these: &[f32; N], those: &[f32; N]) -> f32 {
    these.iter().zip(those).map(|(this, that)| this * that).sum()
}

pub fn uniform(random: &mut Random) -> f32 {
    random.below(1 << 24) as f32 / (1 << 24) as f32
}
