use std::fmt::Debug;

use plybound::{Game, Random, Verdict};
use plybound_check::Conformance;
use plybound_host::legal_moves;

use super::*;

fn perft<G: Game>(game: &mut G, depth: u32) -> usize {
    let moves = legal_moves(game);
    if depth == 1 {
        return moves.len();
    }
    let below = |mv| {
        let undo = game.play(mv);
        let count = perft(game, depth - 1);
        game.undo(mv, undo);
        count
    };
    moves.into_iter().map(below).sum()
}

#[test]
fn the_openings_have_their_known_numbers_of_lines() {
    assert_eq!(perft(&mut Ultimate::default(), 3), 6336);
    assert_eq!(perft(&mut Hex::<9>::default(), 2), 81 * 80);
    assert_eq!(perft(&mut Breakthrough::default(), 3), 11_132);
    assert_eq!(perft(&mut Chess::default(), 3), 8902);
    assert_eq!(perft(&mut Amazons::default(), 1), 544);
    assert_eq!(
        [1, 2, 3].map(|depth| perft(&mut LinesOfAction::default(), depth)),
        [36, 1244, 44_952]
    );
}

/// Along random games, the hints agree with the rules. Returns how many positions offered a pass.
fn check<G: RivalHints<Move: Debug> + Default + PartialEq + Debug>() -> usize {
    let (mut random, mut passes) = (Random::new(1), 0);
    for _ in 0..5 {
        let mut game = G::default();
        for _ in 0..200 {
            let (moves, mut captures) = (legal_moves(&game), Vec::new());
            if game.outcome().is_some() {
                break;
            }
            assert!((1..=game.limits().moves().into()).contains(&moves.len()));
            game.captures(|mv| captures.push(mv));
            for &mv in moves.iter().chain(&captures) {
                assert_eq!(game.priority(mv) > 0, captures.contains(&mv), "{mv:?} in {game:?}");
                assert_eq!(game.move_index(mv), Some(game.index(mv) as u32));
            }
            assert!(captures.iter().all(|mv| moves.contains(mv)));
            let mv = moves[random.below(moves.len() as u32) as usize];
            passes +=
                game.null_move().iter().inspect(|pass| assert!(!moves.contains(pass))).count();
            for mv in game.null_move().into_iter().chain([mv]) {
                let mut after = game.clone();
                let undo = after.play(mv);
                assert!(after.mover() != game.mover() && after.table_hash() != game.table_hash());
                if !moves.contains(&mv) {
                    assert_eq!(after.evaluate(), -game.evaluate(), "a pass moves no piece");
                }
                after.undo(mv, undo);
                assert_eq!(after, game);
            }
            game.play(mv);
        }
    }
    passes
}

#[test]
fn hints_and_passes_agree_with_the_rules() {
    assert_eq!([check::<Ultimate>(), check::<Amazons>()], [0; 2]);
    let passes =
        [check::<Hex<9>>(), check::<Breakthrough>(), check::<Chess>(), check::<LinesOfAction>()];
    assert!(!passes.contains(&0));
}

#[test]
fn a_pass_can_be_declined() {
    assert_eq!(Hex::<9>::default().without_null_move().null_move(), None);
    assert_eq!(Breakthrough::default().without_null_move().null_move(), None);
    assert_eq!(LinesOfAction::default().without_null_move().null_move(), None);
    assert_eq!(Chess::default().without_null_move().null_move(), None);
    for in_check_or_only_pawns in
        ["4k3/8/8/8/8/8/4r3/N3K3 w - - 0 1", "r3k3/8/8/8/8/8/4P3/4K3 w - - 0 1"]
    {
        let board: cozy_chess::Board = in_check_or_only_pawns.parse().unwrap();
        assert_eq!(Chess::from(board).null_move(), None);
    }
}

#[test]
fn hex_conforms_and_so_does_its_pass() {
    assert!(Conformance::new(Hex::<3>::default()).run().unwrap().is_exhaustive);
}

#[test]
fn amazons_conforms() {
    // The opening is too wide for a quick test.
    let (mut game, mut random) = (Amazons::default(), Random::new(1));
    for _ in 0..12 {
        let moves = legal_moves(&game);
        game.play(moves[random.below(moves.len() as u32) as usize]);
    }
    Conformance::new(game).positions(500).run().unwrap();
}

#[test]
fn lines_of_action_ends_when_a_side_is_joined_or_stuck() {
    let outcome = |men| LinesOfAction::new(men).outcome();
    let (diagonal_pair, round_the_edge, far_pair) = (1 | 1 << 9, 1 << 23 | 1 << 24, 3 << 62);
    assert_eq!(outcome([diagonal_pair, round_the_edge]), Some(Verdict::Win));
    assert_eq!(outcome([round_the_edge, diagonal_pair]), Some(Verdict::Loss));
    assert_eq!(outcome([diagonal_pair, far_pair]), Some(Verdict::Loss), "the last mover's counts");
    assert_eq!(outcome([round_the_edge, 1 | 1 << 63]), None);
    assert_eq!(outcome([0x81, 0xC342]), Some(Verdict::Loss), "both are walled into their corners");
}
