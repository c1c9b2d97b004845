//! A user's game gets the whole command. This program runs itself as the examples.

#[path = "../examples/cram.rs"]
mod cram;
#[path = "support/faulty_nim.rs"]
mod faulty_nim;
#[path = "support/hex.rs"]
mod hex;
#[path = "../examples/kalah.rs"]
mod kalah;
mod support;

use std::{
    env,
    path::Path,
    process::{Command, ExitCode},
};

use hex::Hex;
use plybound::{Game, Notation, Player, Random};
use plybound_host::legal_moves;
use serde_json::{Value, json};
use support::{Run, assert_has};

const AS_KALAH: &str = "RUN_AS_KALAH";
const AS_FAULTY_NIM: &str = "RUN_AS_FAULTY_NIM";
const AS_CRAM: &str = "RUN_AS_CRAM";
const AS_HEX: &str = "RUN_AS_HEX";
const BY_PROOF_NUMBERS: &str = "RUN_AS_KALAH_BY_PROOF_NUMBERS";

fn run_as(program: &str, args: &str, input: &str) -> Run {
    let mut command = Command::new(env::current_exe().unwrap());
    Run::of(command.env(program, "1").args(args.split(' ')), input.as_bytes())
}

fn kalah(args: &str, input: &str) -> Run {
    run_as(AS_KALAH, args, input)
}

fn best_of(program: &str, args: &str) -> Value {
    run_as(program, &format!("best --json {args}"), "").exits(0).record()
}

fn faulty_nim(folder: &Path, args: &str) -> Run {
    let mut command = Command::new(env::current_exe().unwrap());
    Run::of(command.env(AS_FAULTY_NIM, "1").current_dir(folder).args(args.split(' ')), b"")
}

fn main() -> ExitCode {
    if env::var_os(BY_PROOF_NUMBERS).is_some() {
        let command = plybound_cli::Command::new("kalah", "1.0").game::<kalah::Kalah>();
        return command.default_method(plybound_cli::SolveMethod::ProofNumbers).run();
    } else if env::var_os(AS_KALAH).is_some() {
        return kalah::main();
    } else if env::var_os(AS_FAULTY_NIM).is_some() {
        return plybound_cli::Command::new("nim", "1.0").game::<faulty_nim::FaultyNim>().run();
    } else if env::var_os(AS_CRAM).is_some() {
        return cram::main();
    } else if env::var_os(AS_HEX).is_some() {
        return plybound_cli::Command::new("hex", "1.0").game::<Hex>().run();
    }
    an_extra_turn_keeps_the_verdicts_side();
    each_move_has_its_margin();
    the_game_need_not_be_named();
    a_proof_verifies();
    an_audit_refutes_a_faulty_bound();
    a_game_that_states_no_limits_may_be_long();
    a_game_that_repeats_unannounced_gets_a_draw_or_the_reason();
    a_default_method_gives_way_to_the_options();
    what_the_game_cannot_honour_is_refused();
    a_player_takes_an_extra_turn();
    six_methods_beat_a_random_mover();
    monte_carlo_gets_what_the_engine_leaves();
    an_evaluation_or_an_option_of_the_engines_keeps_the_engine();
    a_game_with_no_evaluation_still_gets_the_engines_proof();
    a_game_with_no_evaluation_is_played_by_playouts();
    a_book_keeps_the_margin_through_extra_turns();
    a_game_with_no_evaluation_gets_a_book_by_playouts();
    a_review_and_a_puzzle_follow_an_extra_turn();
    cram_splits_soundly();
    nimbers_agree_with_the_search_of_the_whole_board();
    a_nimber_has_a_proof_that_names_what_it_trusts();
    ExitCode::SUCCESS
}

/// South's 4 ends in the store, and then 1 captures North's three, which
/// empties North's row and wins. So does 1 at once.
const EXTRA_TURN: &str = "1,0,0,1,0/0,0,3,0,1 South";

fn an_extra_turn_keeps_the_verdicts_side() {
    let run = kalah(&format!("solve {EXTRA_TURN} --all-moves --distance --json"), "").exits(0);
    let moves = json!([
        {"move": "1", "verdict": "win", "proved": true, "plies": 1},
        {"move": "4", "verdict": "win", "proved": true, "plies": 2},
    ]);
    assert_has(&run.record(), &json!({"plies": 1, "solution": ["1"], "moves": moves}));
}

/// South's 1 captures North's row and leaves 5 seeds to 1. So does 4 and then 1.
fn each_move_has_its_margin() {
    let record =
        kalah(&format!("solve {EXTRA_TURN} --all-moves --margin --json"), "").exits(0).record();
    assert_eq!(
        [&record, &record["moves"][0], &record["moves"][1]].map(|found| &found["margin"]),
        [4; 3]
    );
    let margin = |args| kalah(args, "").exits(0).record()["margin"].as_i64().unwrap();
    assert_eq!(margin("solve --margin --json"), margin("solve --margin --plain --json"));
}

fn the_game_need_not_be_named() {
    // Pit 2 earns another turn with three moves; after each of the others North has four.
    for args in ["perft --depth 2 --json", "perft kalah --depth 2 --json"] {
        assert_has(&kalah(args, "").exits(0).record(), &json!({"leaves": 15}));
    }
}

fn a_proof_verifies() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kalah.proof");
    let solve = format!("solve 2,2,2,2,0/2,2,2,2,0 South --proof {}", path.display());
    kalah(&solve, "").exits(0);
    let run = kalah("verify -", &std::fs::read_to_string(path).unwrap()).exits(0);
    assert!(run.out.contains("is a win for South") && run.out.contains("rules alone"), "{run:?}");
}

/// 6 is lost, but the faulty bound makes it a win by taking two.
fn an_audit_refutes_a_faulty_bound() {
    let folder = tempfile::tempdir().unwrap();
    let nim = |args: &str| faulty_nim(folder.path(), args);
    nim("solve 6 --proof whole").exits(0);
    for audit in ["", " --audit", " --audit=1 --nodes 0"] {
        let run = nim(&format!("verify whole{audit}")).exits(1);
        assert!(run.err.contains("at 4',") && !run.out.contains("verified"), "{run:?}");
        assert!(run.out.contains("0 confirmed, 0 unfinished, 1 refuted"), "{run:?}");
    }

    nim("solve 15 --proof parts --parts=1").exits(0);
    let record = nim("verify parts --json").exits(1).record();
    assert!(record["proof"]["knowledge_steps"].as_u64() > Some(0) && record["verified"] == false);
    assert_eq!(record["audit"]["refutations"][0]["position"], "4'");
}

fn a_game_that_states_no_limits_may_be_long() {
    let folder = tempfile::tempdir().unwrap();
    let nim = |args: &str| faulty_nim(folder.path(), args);
    let methods =
        ["", " --method exact", " --method pn", " --threads 2", " --all-moves", " --distance"];
    for options in methods {
        let run = nim(&format!("solve 401 --plain --nodes 1m --json --proof long{options}"));
        assert_has(&run.exits(0).record(), &json!({"verdict": "win", "proved": true, "move": "2"}));
        nim("verify long").exits(0);
    }
    // No tree search follows a line that is this long.
    let run = nim("solve 9000 --plain --nodes 1m --json --proof longer");
    assert_has(&run.exits(0).record(), &json!({"verdict": "loss", "proved": true}));
    nim("verify longer").exits(0);
}

fn a_game_that_repeats_unannounced_gets_a_draw_or_the_reason() {
    let folder = tempfile::tempdir().unwrap();
    let nim = |args: &str| faulty_nim(folder.path(), &format!("{args} --nodes 1m"));
    for options in ["", " --all-moves", " --distance", " --threads 2", " --proof draw"] {
        let record = nim(&format!("solve 60000 --json{options}")).exits(0).record();
        assert_has(&record, &json!({"verdict": "draw", "proved": true}));
    }
    nim("verify draw --audit").exits(0);
    for options in ["--method exact", "--method pn", "--method bracket --keep", "--table 1k"] {
        let run = nim(&format!("solve 60000 {options}")).exits(3);
        assert!(run.out.contains("Limits::endless"), "{options}: {run:?}");
    }
}

fn a_default_method_gives_way_to_the_options() {
    let solve = |options: &str| format!("solve 2,2,2,2,0/2,2,2,2,0 South --json{options}");
    let nodes = |run: Run| run.exits(0).record()["nodes"].as_u64().unwrap();
    for (given, meant) in
        [("", " --method pn"), (" --method exact", ""), (" --depth 3", " --depth 3")]
    {
        let run = run_as(BY_PROOF_NUMBERS, &solve(given), "");
        assert_eq!(nodes(run), nodes(kalah(&solve(meant), "")), "{given}");
    }
    assert_ne!(nodes(kalah(&solve(""), "")), nodes(kalah(&solve(" --method pn"), "")));
}

fn what_the_game_cannot_honour_is_refused() {
    for args in
        ["--method window", "--method cut --depth 2 --guess count", "--method window --file -"]
    {
        let run = kalah(&format!("solve {args}"), "").exits(2);
        assert!(run.err.contains("numbers of moves"), "{run:?}");
    }
    kalah("solve --method cut --depth 2", "").exits(0);
}

fn a_player_takes_an_extra_turn() {
    let run = kalah(&format!("play {EXTRA_TURN}"), "4\n1\n").exits(0);
    assert!(run.out.contains("Game over: South wins.") && !run.out.contains("plays"), "{run:?}");
}

fn six_methods_beat_a_random_mover() {
    let sides = [Player::First, Player::Second];
    let mut games = Vec::from_iter((0..20).map(|number| (Hex::default(), sides[number % 2])));
    let mut random = Random::new(1);
    while games.iter().any(|(game, _)| game.outcome().is_none()) {
        let open = games.iter_mut().filter(|(game, _)| game.outcome().is_none());
        let (ours, theirs): (Vec<_>, _) = open.partition(|(game, side)| game.mover() == *side);
        for (game, _) in theirs {
            let moves = legal_moves(game);
            game.play(moves[random.below(moves.len() as u32) as usize]);
        }
        let file = String::from_iter(ours.iter().map(|(game, _)| format!("{game}\n")));
        let answers = run_as(AS_HEX, "best --file - --json --nodes 10k", &file).exits(0).records();
        assert_eq!(answers.len(), ours.len());
        for ((game, _), answer) in ours.into_iter().zip(answers) {
            game.play(game.read_move(answer["move"].as_str().unwrap()).unwrap());
        }
    }
    // Whoever is to move at the end has lost.
    let lost = games.iter().filter(|(game, side)| game.mover() == *side).count();
    assert!(lost <= 2, "{lost}");
}

fn monte_carlo_gets_what_the_engine_leaves() {
    let after_the_engine = best_of(AS_HEX, "--nodes 16000 --memory 1m --top 3");
    let alone = best_of(AS_HEX, "--nodes 14000 --memory 1m --top 3 --driver monte-carlo");
    let Value::Object(mut expected) = alone else { panic!() };
    expected.retain(|field, _| ["move", "score", "playouts", "moves"].contains(&field.as_str()));
    assert_has(&after_the_engine, &expected.into());
    assert_has(&after_the_engine, &json!({"search": "monte-carlo", "nodes": 16_000}));
    assert!(after_the_engine["memory_bytes"].as_u64() <= Some(1 << 20));

    // The engine's frames and move lists do not fit in 4 KiB.
    for options in ["--memory 4k --nodes 1k", "--level 2", "--time 0", "--clock 0", "--nodes 0"] {
        let record = best_of(AS_HEX, options);
        assert!(record["search"] == "monte-carlo" && record["move"].is_string(), "{record}");
    }
}

fn an_evaluation_or_an_option_of_the_engines_keeps_the_engine() {
    let by_the_engine = json!({"search": "engine", "playouts": null, "verdict": "unknown"});
    assert_has(&best_of(AS_KALAH, "--nodes 20"), &by_the_engine);
    // The stores are level here, and the only move ends the game.
    assert_has(&best_of(AS_KALAH, "0,0,0,1,0/0,0,0,1,0 South --nodes 0"), &by_the_engine);
    for option in
        ["--driver aspiration", "--depth 2", "--noise 5", "--no-pruning", "--table 0", "--frames 9"]
    {
        assert_has(&best_of(AS_HEX, &format!("--nodes 100 {option}")), &by_the_engine);
    }
}

/// Only 42 joins the first player's stones to the last row, and then either 0 or 1 wins.
const WON_IN_THREE: &str = "start,7,6,14,13,21,20,28,27,35,34";

fn a_game_with_no_evaluation_still_gets_the_engines_proof() {
    let proof = json!({"search": "engine", "proved": true, "plies": 3, "move": "42"});
    assert_has(&best_of(AS_HEX, WON_IN_THREE), &proof);
    // With the verdict in hand, the engine ranks the other moves past its share of the nodes.
    let ranked = best_of(AS_HEX, &format!("{WON_IN_THREE},42,0 --top 9 --nodes 2k"));
    assert_has(&ranked, &json!({"search": "engine", "plies": 1, "move": "1", "nodes": 2000}));
}

fn a_game_with_no_evaluation_is_played_by_playouts() {
    let run = run_as(AS_HEX, "play --nodes 2k", "24\nundo\nhint\n").exits(0);
    assert_eq!(run.out.matches("Monte Carlo playouts).").count(), 2, "{run:?}");
    let run = run_as(AS_HEX, &format!("play {WON_IN_THREE} --side second"), "1\n").exits(0);
    assert!(run.out.contains("plays 0 (win in 1 ply, proved)"), "{run:?}");
}

fn a_book_keeps_the_margin_through_extra_turns() {
    const START: &str = "2,2,2,2,0/2,2,2,2,0 South";
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("kalah.book").display().to_string();
    kalah(&format!("book {START} --plies 4 --out {file}"), "").exits(0);
    let mut position = START.to_owned();
    for _ in 0..4 {
        let played = best_of(AS_KALAH, &format!("{position} --book {file}"));
        assert_has(&played, &json!({"search": "book", "proved": true}));
        let of_its_move = |args: &str| {
            let all = kalah(&format!("{args} {position} --json"), "").exits(0).record();
            let mut moves = all["moves"].as_array().unwrap().iter();
            (moves.find(|it| it["move"] == played["move"]).unwrap().clone(), all)
        };
        let (solved, all) = of_its_move("solve --all-moves --margin");
        assert_eq!(solved["margin"], all["margin"]);
        position = of_its_move("moves").0["position"].as_str().unwrap().into();
    }
}

fn a_game_with_no_evaluation_gets_a_book_by_playouts() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("hex.book").display().to_string();
    run_as(AS_HEX, &format!("book --plies 1 --nodes 20k --out {file}"), "").exits(0);
    let played = best_of(AS_HEX, &format!("--book {file}"));
    assert_has(&played, &json!({"search": "book", "proved": false}));
    // The first player is ahead.
    assert!(played["score"].as_i64().unwrap() > 0, "{played}");
}

fn a_review_and_a_puzzle_follow_an_extra_turn() {
    let review = kalah(&format!("review {EXTRA_TURN} --moves 4 --json"), "").exits(0).record();
    assert_has(&review["moves"][0], &json!({"verdict": "win", "margin": 4, "changed": false}));

    let puzzles = kalah("puzzles --depth 2 --count 5 --json", "").exits(0).records();
    assert_eq!(puzzles.len(), 5);
    for puzzle in puzzles {
        let position = puzzle["position"].as_str().unwrap();
        let all = kalah(&format!("solve {position} --depth 2 --all-moves --json"), "").record();
        let wins = all["moves"].as_array().unwrap().iter().filter(|it| it["win_within"] == true);
        assert_eq!(Vec::from_iter(wins.map(|it| &it["move"])), [&puzzle["move"]]);
    }
}

fn cram(args: &str) -> Run {
    run_as(AS_CRAM, args, "")
}

fn cram_splits_soundly() {
    for board in ["4x5", "3x8", "1x30", "12x2", "8x16"] {
        let tested = plybound_check::check_sum(&cram::Cram::parse(board).unwrap(), 100_000, 0);
        assert!(tested.unwrap() > 100, "{board}");
    }
}

fn nimbers_agree_with_the_search_of_the_whole_board() {
    // A row of two beside it is a heap of one, so the mover loses there exactly if the nimber is 1.
    let beside_a_heap = cram("solve .....#./.....#./.....## --plain --json").exits(0).record();
    assert_eq!(beside_a_heap["verdict"], "loss");
    let by_parts = cram("solve 3x5 --nimber --all-moves --json").exits(0).record();
    assert_has(&by_parts, &json!({"verdict": "win", "nimber": 1}));

    let whole = cram("solve 3x5 --plain --all-moves --json").exits(0).record();
    let moves = |record: &Value| record["moves"].as_array().unwrap().clone();
    assert_eq!(moves(&whole).len(), 22);
    for (mv, truth) in moves(&by_parts).iter().zip(moves(&whole)) {
        assert_has(mv, &truth);
        assert_eq!(mv["nimber"] == 0, truth["verdict"] == "win");
    }
    let stopped = cram("solve 5x7 --nimber --nodes 100 --json").exits(3).record();
    assert_has(&stopped, &json!({"verdict": "unknown", "nimber": null, "nodes": 100}));
}

fn a_nimber_has_a_proof_that_names_what_it_trusts() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cram.proof");
    cram(&format!("solve 3x6 --nimber --proof {}", path.display())).exits(0);
    let verify = format!("verify {} --json", path.display());
    let expected = json!({"verified": true, "nimber": 4, "trusted": ["splitting"]});
    assert_has(&cram(&verify).exits(0).record(), &expected);

    let text = std::fs::read_to_string(&path).unwrap();
    std::fs::write(&path, text.replace("nimber 4", "nimber 3")).unwrap();
    cram(&verify).exits(1);
}
