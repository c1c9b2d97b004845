//! A small neural network. Each window of a board adds to a few sums. Those, the two players'
//! strips and the number of free squares feed one hidden layer, whose output is the forecast.

use std::hint::black_box;

pub const PATTERNS: usize = 1 << u16::BITS;
pub const CHANNELS: usize = 4;
pub const INPUTS: usize = CHANNELS + 3;
pub const HIDDEN: usize = 32;

/// One row for each input, then the hidden units' biases, their weights in the output, and a row
/// that starts with the output's bias.
pub type Layers = [[f32; HIDDEN]; INPUTS + 3];
pub const BIASES: usize = INPUTS;
pub const OUTPUT: usize = INPUTS + 1;
pub const OUTPUT_BIAS: usize = INPUTS + 2;

/// The weights, as stored or while they are being fitted.
pub trait Network {
    type Sums: Copy + Default;

    fn with_window(&self, sums: Self::Sums, pattern: u16) -> Self::Sums;
    /// Each channel's sum in `gained`, less that in `lost`.
    fn balance(gained: Self::Sums, lost: Self::Sums) -> [f32; CHANNELS];
    fn layers(&self, is_provers_turn: bool) -> &Layers;
}

/// `strips` are the prover's sum and the defender's. Each input comes out at a size near 1.
#[inline(always)]
pub fn inputs(sums: [f32; CHANNELS], strips: [i32; 2], free: i32) -> [f32; INPUTS] {
    let mut inputs = [0.0; INPUTS];
    inputs[..CHANNELS].copy_from_slice(&sums);
    inputs[CHANNELS] = (strips[0] + 8) as f32 / 8.0;
    inputs[CHANNELS + 1] = (strips[1] + 16) as f32 / 8.0;
    inputs[CHANNELS + 2] = (free - 50) as f32 / 16.0;
    inputs
}

#[inline(always)]
pub fn hidden_units(layers: &Layers, inputs: &[f32; INPUTS]) -> [f32; HIDDEN] {
    let mut units = layers[BIASES];
    for (input, row) in inputs.iter().zip(layers) {
        for unit in 0..HIDDEN {
            units[unit] += input * row[unit];
        }
    }
    // Without these two barriers the compiler takes the vectors apart.
    black_box(&mut units);
    for unit in &mut units {
        *unit = if *unit > 0.0 { *unit } else { 0.0 };
    }
    units
}

#[inline(always)]
pub fn output(layers: &Layers, units: &[f32; HIDDEN]) -> f32 {
    let mut lanes = [0.0; 8];
    for unit in 0..HIDDEN {
        lanes[unit % 8] += units[unit] * layers[OUTPUT][unit];
    }
    black_box(&mut lanes);
    let [a, b, c, d, e, f, g, h] = lanes;
    layers[OUTPUT_BIAS][0] + ((a + e) + (c + g)) + ((b + f) + (d + h))
}
