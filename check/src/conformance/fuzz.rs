//! One case for a fuzzer: a line of play, the positions near its end, and every search of them.

use std::fmt::Debug;

use plybound::{Game, Random};

use super::{
    LONGEST_SAMPLE, Violation, atlas::Atlas, check_knowledge, play_line, position::Portrait,
    searches, spelling::Spelling,
};
use plybound_host::legal_moves;

/// How much of a line is looked at.
const LAST_PLIES: usize = 16;
/// The positions that one case may add beside those.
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
    let mut random = Random::new(seed);
    let (mut root, moves) = (game.clone(), choose_line(game, choices, &mut random));
    let (opening, ending) = moves.split_at(moves.len().saturating_sub(LAST_PLIES));
    let spelling = Spelling::debug();
    let play = |&mv| ((spelling.mv)(&root, mv), root.play(mv)).0;
    let opening = opening.iter().map(play).collect();
    let mut atlas = Atlas::new(root, opening, spelling, random.next_u64())?;

    let mut ending = ending.iter().copied();
    let line = play_line(&mut atlas, |_| ending.next())?;
    let (limit, mut first_solved) = (atlas.nodes.len() + POSITIONS, line.len() - 1);
    while first_solved > 0 && atlas.explore(line[first_solved - 1], limit)? {
        first_solved -= 1;
    }
    let truth = check_knowledge(&atlas)?;

    // One move earlier brute force has only bounds, but a search may still contradict them.
    let start = first_solved.saturating_sub(usize::from(random.below(4) == 0));
    searches::check(&atlas, &truth, line[start], &mut random)
}

/// The moves that `choices` pick, and then random ones to the end of the game.
fn choose_line<G: Game + Clone>(mut game: G, choices: &[u8], random: &mut Random) -> Vec<G::Move> {
    let (mut line, lingers) = (Vec::new(), random.below(4) > 0);
    while line.len() < LONGEST_SAMPLE {
        let moves = legal_moves(&game);
        let mv = match choices.get(line.len()) {
            Some(&choice) => moves.get(usize::from(choice) % moves.len().max(1)).copied(),
            None => Portrait::of(&game).pick_to_play(random, lingers),
        };
        let Some(mv) = mv else { break };
        game.play(mv);
        line.push(mv);
    }
    line
}
