//! The quick look at a game that a checkpoint's subject records, in every version of its format.

use std::fmt::{self, Write};

use plybound::{Game, Random};
use plybound_host::legal_moves;

const GAMES: u64 = 8;
const MOST_PLIES: usize = 100;

/// A hash of the keys and the rules along some lines of play, the same on every machine.
pub fn of<G: Game + Clone>(root: &G) -> u64 {
    let mut hash = Fnv(0xCBF2_9CE4_8422_2325);
    for seed in 0..GAMES {
        let (mut game, mut random) = (root.clone(), Random::new(seed));
        for _ in 0..MOST_PLIES {
            let moves = legal_moves(&game);
            let keys = (game.key(), game.canonical_key(), game.key_bits());
            // Hashing cannot fail.
            let _ = write!(
                hash,
                "{:?}",
                (keys, game.mover(), game.outcome(), game.margin(), moves.len())
            );
            let Some(&mv) = moves.get(random.below(moves.len() as u32) as usize) else { break };
            game.play(mv);
        }
    }
    hash.0
}

struct Fnv(u64);

impl Write for Fnv {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
        self.0 = text.bytes().fold(self.0, mix);
        Ok(())
    }
}
