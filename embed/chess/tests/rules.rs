//! The rules, against the published counts of move sequences.

use microchess::{Chess, Memory, OPTIONS, Record};
use plybound::{Engine, Game, Verdict};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";

fn position(fen: &str) -> Chess {
    Chess::from_fen(fen).unwrap()
}

fn perft(chess: &mut Chess, depth: u32) -> u64 {
    let (mut moves, before) = (Vec::new(), chess.clone());
    chess.moves(|mv| moves.push(mv));
    if depth == 1 {
        return moves.len() as u64;
    }
    let below = |mv| {
        let undo = chess.play(mv);
        let count = perft(chess, depth - 1);
        chess.undo(mv, undo);
        assert_eq!(*chess, before);
        count
    };
    moves.into_iter().map(below).sum()
}

#[test]
fn perft_agrees_with_the_published_counts() {
    assert_eq!(Chess::start(), position(START));
    for (fen, depth, count) in [
        (START, 5, 4_865_609),
        (KIWIPETE, 4, 4_085_603),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5, 674_624),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 4, 422_333),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", 4, 2_103_487),
        ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - -", 4, 3_894_594),
        ("8/8/1k6/2b5/2pP4/8/5K2/8 b - d3", 6, 1_440_467),
    ] {
        assert_eq!(perft(&mut position(fen), depth), count, "{fen}");
    }
}

#[test]
fn each_way_of_ending_is_known() {
    for (fen, outcome) in [
        ("R5k1/5ppp/8/8/8/8/8/K7 b - - 100", Some(Verdict::Loss)),
        ("7k/5Q2/8/8/8/8/8/K7 b - -", Some(Verdict::Draw)),
        ("7k/8/8/8/8/8/R7/K7 b - - 100", Some(Verdict::Draw)),
        ("7k/8/8/8/8/8/R7/K7 b - - 99", None),
        ("7k/8/8/8/8/8/N7/K7 b - -", Some(Verdict::Draw)),
        ("6bk/8/8/8/8/8/B7/K7 b - -", Some(Verdict::Draw)),
        ("5b1k/8/8/8/8/8/B7/K7 b - -", None),
        ("6nk/8/8/8/8/8/N7/K7 b - -", None),
    ] {
        assert_eq!(position(fen).outcome(), outcome, "{fen}");
    }
}

#[test]
fn the_third_repetition_is_a_draw() {
    let (mut chess, mut record) = (Chess::start(), Record::NEW);
    // No pawn can take the one on e4, so that position is the first of the three.
    for text in "e2e4 g8f6 g1f3 f6g8 f3g1 g8f6 g1f3 f6g8 f3g1".split(' ') {
        assert!(!record.is_third_time(&chess));
        chess.play(chess.move_spelled(text.as_bytes()).unwrap());
    }
    assert!(record.is_third_time(&chess));
}

#[test]
fn the_engine_promotes_to_a_knight_where_that_mates() {
    let chess = position("6nb/5Ppk/6pp/8/8/8/8/K7 w - -");
    let mv = Engine::new(chess.clone(), Memory::new(), OPTIONS).run().best_move.unwrap();
    assert_eq!(&chess.spell(mv), b"f7f8n");
}

#[test]
fn it_passes_the_conformance_check() {
    for fen in [START, KIWIPETE] {
        plybound_check::Conformance::new(position(fen)).positions(500).run().unwrap();
    }
}
