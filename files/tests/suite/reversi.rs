use plybound::games::reversi::Reversi;

use crate::{assert_reads, games};

const TAGS: &str = "[Event \"Club \"A\"\"]\n[Result \"34-30\"]\n";
const SMALL: &str = "-----OX--XO----- X";
const GGF: &str = "(;GM[Othello]PB[a;)]TY[4]BO[4 ---- -O*- -*O- ---- *]";

#[test]
fn a_game_in_pgn_reaches_its_position() {
    for moves in [
        "1. F5 D6\n2. C3\n",
        "\n1. F5 D6\n3. C3\n34-30\n",
        "1.f5 {a comment\n\n1. over lines} 1... d6!? (f6 {or (} (f4)) $1\n2. c3 *\n",
        "1. F5 D6 ; the tiger\n\n% a note\n2. C3 // or C5\n\n",
        "f5d6\nc3\n",
    ] {
        assert_reads::<Reversi>(&format!("{TAGS}{moves}{TAGS}{moves}"), &["f5d6c3"; 2]);
    }
    assert_reads::<Reversi>("1. f5 d6\n2. c3 d3\n3. c4\n1. d3\n", &["f5d6c3d3c4", "d3"]);
    assert_reads::<Reversi>(&format!("[FEN \"{SMALL}\"]\n1. b1 a1\n"), &["4x4 b1a1"]);
    assert_reads::<Reversi>(&format!("[FEN \"{SMALL}\"]\n[FEN \"{SMALL}\"]"), &[SMALL; 2]);
}

#[test]
fn positions_may_stand_between_games() {
    let file = format!("d3\n{TAGS}1. F5 D6\n\nc4\n{TAGS}1. F5\n{SMALL}\n1. e6\n{GGF};)\n6x6");
    assert_reads::<Reversi>(&file, &["d3", "f5d6", "c4", "f5", SMALL, "e6", SMALL, "6x6"]);
}

#[test]
fn a_bad_game_names_its_cause_and_costs_only_itself() {
    for (game, cause) in [
        ("[Event \"a\"]\n1. F5 D6\n2. A1 C3\n3. F5", "1: move 3 is not legal"),
        ("[Event \"a\"]\n1. F5 D6\n2. C33", "1: move 4 is not `pass` or a square"),
        ("[Event \"a\"]\n1. F5 {oops\n2. C3", "1: move 2 is not"),
        ("[Event \"a\"]\n1. F5 ; D6", "1: move 2 is not"),
        ("[Event \"a]\n[FEN \"start\"]\n1. F5", "1: malformed tag"),
        ("[Event \"a\"]\n", "1: no FEN tag and no moves"),
        (&format!("[Event \"a\"]\n{}", "1... {long}\n".repeat(7000)), "1: record too long"),
        (&format!("{GGF}B[b1]W[a1"), "1: malformed GGF"),
        (&format!("{GGF}B[b1W[a1];)"), "1: move 1 is not"),
        (&format!("{GGF}W[b1];)"), "1: move 1 is not legal"),
        ("(;GM[Othello]B[f5];)", "1: malformed GGF"),
        (&format!("{GGF};)").replace("TY[4]", "TY[4a]"), "1: other rules"),
        ("(;GM[Amazons]BO[4 ---- -O*- -*O- ---- *];)", "1: other rules"),
    ] {
        assert_reads::<Reversi>(&format!("{game}\n{TAGS}1. D3"), &[cause, "d3"]);
    }
}

#[test]
fn games_in_ggf_may_share_a_line_or_take_several() {
    let file = format!("2 {GGF}B[B1/1.5/0.01];){GGF}B[a2];)\n{GGF}\nB[b1]\n\nW[a1//3];) oops");
    assert_reads::<Reversi>(&file, &["4x4 b1", "4x4 a2", "4x4 b1a1", "5: follows the end"]);
}

#[test]
fn moves_may_follow_a_board() {
    for moves in ["b1a1", "B1 A1", "1. b1 a1"] {
        assert_eq!(games::<Reversi>(&format!("{SMALL} {moves}")), [format!("{SMALL} | b1 a1")]);
    }
    assert_reads::<Reversi>("XO-------------- white pass c1", &["XXX------------- O"]);
    assert_reads::<Reversi>(&format!("{SMALL} a1\n{SMALL}\tb1"), &["1: not legal", "2: could be"]);
    assert_eq!(games::<Reversi>(&format!("{SMALL}; B1:-10;")), ["no record"]);
}

#[test]
fn a_record_has_the_passes_that_its_file_leaves_out() {
    let expected = format!("{} | d3 c3 b3 b2 f5 a3 a1 c1 pass e3", Reversi::START);
    let file = format!("{TAGS}1. D3 C3\n2. B3 B2\n3. F5 A3\n4. A1 C1\n5. E3\n");
    assert_eq!(games::<Reversi>(&file), [&*expected]);
    assert_eq!(games::<Reversi>("id,moves\n1,d3c3b3b2f5a3a1c1e3"), [expected]);
}
