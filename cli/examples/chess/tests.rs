use std::{collections::HashSet, io::Cursor};

use plybound::{
    Answer, Candidates, Choice, Driver, EngineOptions, Game, Goal, MoveError, Notation, PnOptions,
    Report, Score, Slot, Verdict,
};
use plybound_analysis::Position;
use plybound_check::{Conformance, Proof, ProofWriter};
use plybound_host::{Size, legal_moves};

use super::{Chess, Move};

const TABLE: Size = Size::Table(1 << 20);
const MATE_IN_TWO: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - -";
const MATE_IN_THREE: &str = "r1b1kb1r/pppp1ppp/5q2/4n3/3KP3/2N3PN/PPP4P/R1BQ1B1R b kq -";
/// Edward Lasker against Thomas, London 1912.
const KING_HUNT: &str = "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ -";
/// Castling, en passant and promotion all come within three plies.
const BUSY: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";

fn chess(text: &str) -> Chess {
    Chess::parse(text).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn name(game: &Chess, mv: Move) -> String {
    std::fmt::from_fn(|f| game.write_move(mv, f)).to_string()
}

fn prove(text: &str) -> Report<Move> {
    plybound_host::pn_solver(chess(text), TABLE, PnOptions::new().nodes(1_000_000)).unwrap().run()
}

/// The engine's choice, and the line that it expects.
fn analyse(text: &str, options: EngineOptions) -> (Choice<Move>, Vec<String>) {
    let mut engine = plybound_host::engine(chess(text), TABLE, options).unwrap();
    let (choice, mut line) = (engine.run(), Vec::new());
    engine.variation(|game, mv| line.push(name(game, mv)));
    (choice, line)
}

#[test]
fn it_conforms() {
    let near_the_limit = "4k3/8/8/8/1p6/8/P7/4K2R w K - 96 70";
    for text in
        [Chess::START, BUSY, MATE_IN_TWO, near_the_limit, "4k3/8/8/8/8/8/4P3/4K1N1 w - - 5 1"]
    {
        // Spelling every move of long random games would take minutes.
        let check =
            if text == near_the_limit { Conformance::with_notation } else { Conformance::new };
        let test = check(chess(text)).positions(1000);
        test.run().unwrap_or_else(|violation| panic!("{text}: {violation}"));
    }
}

#[test]
fn every_rule_is_in_the_key() {
    let tails = ["KQkq d6", "KQkq f6", "KQkq -", "Qkq -", "Kkq -", "KQq -", "KQk -", "- -"];
    let clocks = ["0 1", "0 2", "1 2", "64 90", "99 90"];
    let text = |tail, clock| format!("r3k2r/8/8/3pPp2/8/8/8/R3K2R w {tail} {clock}");
    let keys = tails.iter().flat_map(|tail| clocks.map(|clock| chess(&text(tail, clock)).key()));
    assert_eq!(keys.collect::<HashSet<_>>().len(), tails.len() * clocks.len());

    let with = |piece| chess(&format!("4k3/8/8/8/8/7{piece}/8/K7 w - -")).key();
    let keys = HashSet::<_>::from_iter("PNBRQpnbrq".chars().map(with));
    assert_eq!(keys.len(), 10);
}

#[test]
fn a_repetition_ignores_the_counter_and_nothing_else() {
    let game = |tail| chess(&format!("r3k2r/8/8/3pP3/8/8/8/R3K2R w {tail}"));
    let now = game("KQkq - 4 9");
    let repeats = |earlier: Chess| now.is_repetition(&now.key(), &earlier.key());
    assert!(["KQkq - 0 7", "KQkq - 3 7", "KQkq - 99 90"].map(game).into_iter().all(repeats));
    assert!(!["KQkq d6 0 7", "KQk - 4 9", "Qkq - 4 9"].map(game).into_iter().any(repeats));
    assert!(!repeats(chess("r3k2r/8/8/3pP3/8/8/P7/R3K2R w KQkq - 4 9")));
}

#[test]
fn occurrences_are_counted_in_a_game_with_counters() {
    let mut position = Position::new(chess("4k3/8/8/8/8/8/8/R3K3 w - - 5 30"));
    let mut counts = Vec::new();
    for mv in ["Ra2", "Kd8", "Ra1", "Ke8"].repeat(2) {
        position.play(mv).unwrap();
        counts.push(position.occurrences());
    }
    assert_eq!(counts, [1, 1, 1, 2, 2, 2, 2, 3]);
}

#[test]
fn the_turn_is_passed_only_with_a_piece_and_out_of_check() {
    let mut game = chess("4k3/8/8/3pP3/8/8/8/4K1N1 w - d6 0 9");
    let (key, pass) = (game.key(), game.null_move().unwrap());
    let undo = game.play(pass);
    assert_eq!(game.to_string(), "4k3/8/8/3pP3/8/8/8/4K1N1 b - - 1 9");
    assert_eq!(game.null_move(), None);
    game.undo(pass, undo);
    assert_eq!(game.key(), key);
    assert_eq!(chess("4k3/4r3/8/8/8/8/8/4K1N1 w - -").null_move(), None);
}

#[test]
fn the_noisy_moves_are_the_captures_and_the_promotions() {
    let mut game = chess("4k3/P7/8/3pP3/8/2p5/1P1B4/4K2R w K d6");
    let mut slots = [Slot::default(); 32];
    let mut list = Candidates::new(&mut slots, Goal::Distance);
    game.noisy_moves(&mut list);
    let mut names = Vec::from_iter(list.iter().map(|mv| name(&game, mv)));
    names.sort();
    assert_eq!(names, ["Bxc3", "a8=B", "a8=N", "a8=Q+", "a8=R+", "bxc3", "exd6"]);
}

#[test]
fn the_fifty_move_rule_applies_where_there_is_a_counter() {
    // Mate takes three plies, and a mate on the hundredth stands.
    let ladder = |clock| prove(&format!("7k/8/R7/1R6/8/8/8/K7 w - - {clock} 80")).answer;
    assert_eq!([97, 98].map(ladder), [Verdict::Win, Verdict::Draw].map(Answer::Proved));
}

#[test]
fn positions_are_read_as_they_are_saved() {
    for (tail, shown) in [
        ("", "0 1"),
        ("0 1", "0 1"),
        ("0 0", "0 1"),
        ("bm #2;", "0 1"),
        ("bm Ra6; id \"a; hmvc 9\"", "0 1"),
        ("0 1 ;D1 20 ;D2 400", "0 1"),
        ("12  40", "12 40"),
        ("120 90", "100 90"),
        ("dm 2; hmvc 12; fmvn 40;", "12 40"),
        ("hmvc 0;", "hmvc 0;"),
    ] {
        let game = chess(&format!("{MATE_IN_TWO} {tail}"));
        assert_eq!(game.to_string(), format!("{MATE_IN_TWO} {shown}"), "{tail}");
    }
}

#[test]
fn bad_positions_are_refused_with_the_reason() {
    for (text, reason) in [
        ("k7/8/8/8/8/8/8/K7 w", "expected a FEN"),
        ("k7/8/8/K7 w - -", "8 ranks, not 4"),
        ("kK6/8/8/8/8/8/8/8 w - -", ""),
        ("k7/8/8/8/8/8/8/8 w - -", "board"),
        ("k7/8/8/8/8/8/8/K7 x - -", "side to move"),
        ("k7/8/8/8/8/8/8/K7 w K -", "castling"),
        ("k7/8/8/8/8/8/8/3K3R w K -", "its own square"),
        ("k7/8/8/8/8/8/8/K7 w - e6", "en passant"),
        ("k7/8/8/8/8/8/8/K7 w - - -3 1", "counter"),
        ("k7/8/8/8/8/8/8/K7 w - - 3 1 7", "EPD operation"),
    ] {
        let error = Chess::parse(text).err().unwrap_or_else(|| panic!("read {text}"));
        assert!(error.contains(reason), "{text}: {error}");
    }
}

#[test]
fn moves_are_read_in_short_and_long_form() {
    let game = chess("4k3/P7/8/8/8/2p5/1P1B4/4K2R w K -");
    let read = |text| game.read_move(text).map(|mv| name(&game, mv));
    for (typed, meant) in [
        ("bxc3", "bxc3"),
        ("Bc3!", "Bxc3"),
        ("Bd2xc3", "Bxc3"),
        ("0-0", "O-O"),
        ("e1g1", "O-O"),
        ("a7a8q", "a8=Q+"),
        ("rh8", "Rh8+"),
    ] {
        assert_eq!(read(typed).as_deref(), Ok(meant));
    }
    assert_eq!([read("BC3"), read("e4")], [Err(MoveError::Ambiguous), Err(MoveError::Illegal)]);
}

#[test]
fn moves_are_counted_as_published() {
    fn leaves(game: &Chess, depth: u8) -> u32 {
        let below = |mv| {
            let mut child = game.clone();
            child.play(mv);
            leaves(&child, depth - 1)
        };
        if depth == 1 { game.move_count() } else { legal_moves(game).into_iter().map(below).sum() }
    }
    assert_eq!(leaves(&chess(BUSY), 3), 97_862);
}

#[test]
fn proof_numbers_see_that_the_mover_is_mated() {
    assert_eq!(prove("8/2R5/4nPp1/2P4p/7K/4P2P/6rk/8 w - -").answer, Answer::Proved(Verdict::Loss));
}

#[test]
fn proof_numbers_find_a_deep_mate() {
    let report = prove(KING_HUNT);
    assert_eq!(report.answer, Answer::Proved(Verdict::Win));
    assert_eq!(name(&chess(KING_HUNT), report.best_move.unwrap()), "Qxh7+");
}

#[test]
fn mates_are_written_and_verified_with_any_table() {
    let rook_ending = "8/8/8/8/8/2K5/7R/1k6 b - -";
    for (text, verdict) in [(KING_HUNT, Verdict::Win), (rook_ending, Verdict::Loss)] {
        for bytes in [0, 4 << 10, 1 << 20] {
            let mut file = Cursor::new(Vec::new());
            let writer = ProofWriter::new(Size::Table(bytes)).proof_numbers();
            let written = writer.write(&chess(text), verdict, &mut file).unwrap();
            let verified = Proof::read(&file.get_ref()[..]).unwrap().verify::<Chess>().unwrap();
            assert_eq!((verified, verified.knowledge_steps), (written, 0));
        }
    }
}

#[test]
fn the_engine_finds_the_shortest_mate() {
    for (text, plies, first_move) in [(MATE_IN_TWO, 3, "Ra6"), (MATE_IN_THREE, 5, "Bc5+")] {
        for driver in [Driver::Full, Driver::Aspiration, Driver::Mtdf, Driver::ProveWin] {
            let (choice, line) = analyse(text, EngineOptions::new(driver).nodes(1_000_000));
            assert_eq!(choice.answer, Answer::Proved(Verdict::Win), "{driver:?}");
            assert_eq!(choice.score, Some(Score::win_in(plies)), "{driver:?}");
            assert_eq!((line.len(), &*line[0]), (plies.into(), first_move), "{driver:?}");
            assert!(line[line.len() - 1].ends_with('#'), "{driver:?}: {line:?}");
        }
    }
}

#[test]
fn the_engine_sees_a_recapture_beyond_its_depth() {
    let options = EngineOptions::default().max_depth(1);
    assert_eq!(analyse("4k3/8/4p3/3r4/p7/8/8/3Q3K w - -", options).1, ["Qxa4+"]);
}

#[test]
fn the_engine_saves_a_lost_game_by_perpetual_check() {
    let options = EngineOptions::default().max_depth(6);
    for counters in ["0 1", "3 40"] {
        let (choice, line) = analyse(&format!("6k1/6p1/8/7Q/8/8/rq6/7K w - - {counters}"), options);
        assert_eq!((choice.score, &*line[0]), (Some(Score::DRAW), "Qe8+"), "{counters}");
    }
}

/// The choice at depth 4, after `moves`.
fn after_history(text: &str, moves: &str) -> (String, Option<Score>) {
    let options = EngineOptions::default().max_depth(4);
    let mut engine = plybound_host::engine(chess(text), TABLE, options).unwrap();
    for mv in moves.split_whitespace() {
        engine.play(engine.game().read_move(mv).unwrap()).unwrap();
    }
    let choice = engine.run();
    (name(engine.game(), choice.best_move.unwrap()), choice.score)
}

#[test]
fn an_earlier_position_is_no_refuge_from_a_mate() {
    // White missed Ra8 mate, and Black must not offer it again.
    let (mv, score) = after_history("6k1/5ppp/8/8/8/8/8/R6K w - -", "Kg1 Kf8 Kh1");
    assert!(mv != "Kg8" && score < Some(Score::DRAW), "{mv}: {score:?}");
}
