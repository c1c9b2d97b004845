//! A seeded hash. The standard ones may change from one compiler to the next, and this does not.

use std::hash::{Hash, Hasher};

use plybound::Random;

pub(crate) fn digest(seed: u64, value: &impl Hash) -> u64 {
    digest_of(seed, |mut hasher| value.hash(&mut hasher))
}

#[inline]
pub(crate) fn digest_of(seed: u64, feed: impl FnOnce(&mut dyn Hasher)) -> u64 {
    let mut mixer = Mixer(Random::new(seed).next_u64());
    feed(&mut mixer);
    mixer.finish()
}

struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let word = chunk.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
            self.0 = Random::new(self.0 ^ word).next_u64();
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
