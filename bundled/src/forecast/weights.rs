//! The fitted network. `weights.bin` holds one word for each pattern and then the layers, all
//! little-endian. A word packs the four channels, so one addition serves them all.

use super::network::{CHANNELS, HIDDEN, INPUTS, Layers, Network, PATTERNS};

const BYTES: &[u8; PATTERNS * size_of::<u64>() + size_of::<[Layers; 2]>()] =
    include_bytes!("weights.bin");

static WORDS: &[[u8; 8]; PATTERNS] = BYTES.as_chunks().0.first_chunk().unwrap();

static LAYERS: [Layers; 2] = {
    let (weights, _) = BYTES.split_at(PATTERNS * size_of::<u64>()).1.as_chunks();
    let mut layers = [[[0.0; HIDDEN]; INPUTS + 3]; 2];
    let all = layers.as_flattened_mut().as_flattened_mut();
    let mut index = 0;
    while index < all.len() {
        all[index] = f32::from_le_bytes(weights[index]);
        index += 1;
    }
    layers
};

pub struct Stored;

impl Network for Stored {
    type Sums = u64;

    #[inline(always)]
    fn with_window(&self, sums: u64, pattern: u16) -> u64 {
        sums.wrapping_add(u64::from_le_bytes(WORDS[usize::from(pattern)]))
    }

    #[inline(always)]
    fn balance(gained: u64, lost: u64) -> [f32; CHANNELS] {
        // Lifting each channel above zero repays what it borrowed from the next.
        const SIGNS: u64 = 0x8000_8000_8000_8000;
        let packed = gained.wrapping_sub(lost).wrapping_add(SIGNS) ^ SIGNS;
        let channel = |index: u32| f32::from((packed >> (16 * index)) as i16);
        [channel(0), channel(1), channel(2), channel(3)]
    }

    #[inline(always)]
    fn layers(&self, is_provers_turn: bool) -> &Layers {
        &LAYERS[usize::from(is_provers_turn)]
    }
}
