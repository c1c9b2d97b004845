//! One case for a fuzzer: a line of play, the positions near its end, and every search of them.

use std::fmt::Debug;

use plybound::{Game, Random};

use super::{
    Violation, atlas::Atlas, check_knowledge, play_line, position, searches, spelling::Spelling,
};

/// The positions that one case may add beside those of its line.
const POSITIONS: usize = 200;
/// The bytes that choose the searches' settings. The rest choose the moves.
const SETTINGS: usize = 8;

/// The body of a fuzz target for your game. It holds the game's knowledge, and every search of it,
/// against brute force.
///
/// `bytes` choose a line of play from `game`, which goes on at random where they end. The positions
/// near its end get the [`Conformance`](super::Conformance) test, and are solved as far back as a
/// few hundred positions allow. The searches then run there, each with a method, a table size and a
/// budget that `bytes` choose too.
///
/// ```
/// use plybound::{Notation, games::domineering::Domineering};
///
/// // As a `cargo-fuzz` target: `libfuzzer_sys::fuzz_target!(|bytes: &[u8]| …)`.
/// let bytes = b"any bytes at all";
/// plybound_check::fuzz(<Domineering>::parse("4x4")?, bytes)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// The first violation found, with the moves that lead to it.
pub fn fuzz<G: Game<Move: Debug> + Clone>(game: G, bytes: &[u8]) -> Result<(), Violation> {
    let (settings, choices) = bytes.split_at(bytes.len().min(SETTINGS));
    let seed = settings.iter().fold(0, |seed, &byte| seed << 8 | u64::from(byte));
    let (mut random, mut choices) = (Random::new(seed), choices.iter());
    let mut atlas = Atlas::new(game, Spelling::debug(), random.next_u64())?;

    let (mut playout, lingers) = (Random::new(random.next_u64()), random.below(4) > 0);
    let line = play_line(&mut atlas, |game, moves| match choices.next() {
        Some(&choice) => moves.get(usize::from(choice) % moves.len().max(1)).copied(),
        None => position::pick_to_play(game, moves, &mut playout, lingers),
    })?;
    let (limit, mut first_solved) = (atlas.nodes.len() + POSITIONS, line.len() - 1);
    while first_solved > 0 && atlas.explore(line[first_solved - 1], limit)? {
        first_solved -= 1;
    }
    let truth = check_knowledge(&atlas)?;

    // One move earlier brute force has only bounds, but a search may still contradict them.
    let start = first_solved.saturating_sub(usize::from(random.below(4) == 0));
    searches::check(&atlas, &truth, line[start], &mut random)
}
