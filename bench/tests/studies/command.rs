//! The command: its options, its other games and its errors.

use std::fs;

use crate::{Run, words};

fn check_connect4(text: impl AsRef<[u8]>, options: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("set"), text).unwrap();
    Run::of(&[vec!["connect4", folder.path().to_str().unwrap()], words(options)].concat())
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    for (arguments, cause) in [
        ("census 8x8 --room 1MiB", "8x8 is too large to enumerate"),
        ("budget start --game connect4 --room 1MiB", "raise --room"),
        ("census 4x", "bad domineering position \"4x\""),
        ("census W:WK1:BK32 --game checkers", "with --depth"),
        ("budget W:WK1:BK32 --game checkers", "can go on for ever"),
        ("margins W:WK1:BK32 --game checkers --depth 2", "can go on for ever"),
        ("scaling W:WK1:BK32 --game checkers --from 1m --nodes 10k", "no exact proof within"),
        ("census 3x3 --csv ./plot.svg", "--csv and --svg both name"),
        ("budget 3x3", "3x3 has no deep positions"),
        ("memory 4x5 --memory 10", "need at least"),
        ("trace 4x5 --memory 10", "need at least"),
        ("ranking 3x3 --sample 2 --plies 9", "no random game that lasts over 9 plies"),
        ("ranking 3x3 --sample 0", "a sample holds from 1"),
        ("ranking 3x3 --methods quick", "choose from exact, bracket"),
        ("ranking 3x3 --seed 2", "--sample"),
        ("ranking 3x3 --nodes many", "--nodes"),
        ("deepening 8x8 --nodes 1", "fits in 1 nodes"),
        ("census 3x3 --csv nowhere/table.csv", "there is no directory nowhere"),
        ("connect4 nowhere", "cannot read nowhere"),
    ] {
        Run::assert_refuses(arguments, cause);
    }
}

#[test]
fn chosen_methods_are_compared_with_the_first() {
    let run = Run::ok(&words("ranking 4x5 --methods bracket,exact"));
    assert_eq!(run.column("total", &[]), ["4664", "1125"]);
    assert_eq!(run.column("cheaper_on", &[]), ["0", "2"]);
}

#[test]
fn a_seed_fixes_the_sample() {
    let sample = |seed| Run::ok(&words(&format!("ranking 5x5 --sample 8 --seed {seed}"))).csv;
    assert_eq!(sample(1), sample(1));
    assert_ne!(sample(1), sample(2));
}

#[test]
fn knowledge_changes_the_cost_and_passes_the_truth() {
    let exact = |line| Run::ok(&words(line)).column("total", &[("method", "exact")]);
    assert_ne!(exact("budget 4x4 --keep --tuned"), exact("budget 4x4"));
    let late = "budget start --game connect4 --sample 3 --plies 33 --positions all --keep";
    assert_ne!(exact(&format!("{late} --tuned")), exact(late));
}

#[test]
fn a_search_over_the_node_budget_leaves_a_gap() {
    let run = Run::ok(&["memory", "4x5 R", "--nodes", "1k"]);
    let exact = run.column("exact", &[]);
    assert_eq!((&*exact[0], &*exact[exact.len() - 1]), ("", "891"));
    assert!(run.column("bracket", &[]).iter().all(String::is_empty));
    let least = run.records().into_iter().find(|record| !record["exact"].is_empty()).unwrap();
    let bytes = indicatif::HumanCount(least["memory_bytes"].parse().unwrap());
    run.assert_prints(&format!("4x5 R exact - - - {bytes}"));
}

#[test]
fn deepening_and_the_direct_search_differ_only_past_depth_one() {
    for game in ["6x6", "start --game connect4", "start --game checkers"] {
        let run = Run::ok(&words(&format!("deepening {game} --sample 4 --depth 4")));
        let (direct, deepened) = (run.column("direct", &[]), run.column("deepened", &[]));
        assert_eq!((direct.len(), &direct[0]), (4, &deepened[0]));
        assert_ne!(direct[3], deepened[3]);
    }
}

#[test]
fn connect4_checks_verdict_and_distance() {
    // A win now for each player, then a loss in two for each.
    let right = "121212 18\n1212127 18\n\n33445 -18\n737415 -18\n";
    let run = check_connect4(right, "");
    assert_eq!(run.status, Some(0), "{}{}", run.stdout, run.stderr);
    assert_eq!(run.column("right", &[]), ["4", "4"]);
    let from_windows = format!("\u{feff}{}", right.replace('\n', "\r\n"));
    assert_eq!(check_connect4(from_windows, "").column("right", &[]), ["4", "4"]);

    let run = check_connect4("121212 18\n121212 17\n33445 0\n", "");
    assert_eq!((run.status, run.column("right", &[])), (Some(1), vec!["2".into(), "1".into()]));
    run.assert_prints("set 2 121212 win in 3 plies win in 1 plies");

    assert_eq!(check_connect4("121212 18\nnonsense\n", "--first 1").status, Some(0));
    assert_eq!(check_connect4("4 -1\n", "--nodes 10").status, Some(1));
}

#[test]
fn connect4_names_a_bad_line() {
    for (text, cause) in [
        ("121212 18\n44\n", "set, line 2: expected the columns played and a score"),
        ("48 0", "set, line 1: "),
        ("44 x", "\"x\" is not a score"),
        ("121212 19", "a score of 19 is impossible after 6 moves"),
        ("1212121 -18", "the game is already over"),
        ("\n", "set has no positions"),
    ] {
        let run = check_connect4(text, "");
        assert_eq!(run.status, Some(2), "{text}");
        assert!(run.stderr.contains(cause), "{text}: {}", run.stderr);
    }
}

#[test]
fn connect4_reads_files_as_the_command_does() {
    let text = "# Tests\r121212,18\r\"33445\";-18\r121212 18 // again\r";
    let utf16 = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(check_connect4(utf16, "").column("right", &[]), ["3", "3"]);
    assert_eq!(check_connect4("7 2", "--nodes 10").column("lines", &[]), ["1", "1"]);
    assert!(check_connect4("4".repeat(100_000), "").stderr.contains("line 1: line too long"));
}

#[test]
fn no_output_overwrites_an_input() {
    let folder = tempfile::tempdir().unwrap();
    let [set, link, other] = ["set", "link", "other"].map(|name| folder.path().join(name));
    fs::write(&set, "121212 18\n").unwrap();
    fs::write(&other, "121212 18\n").unwrap();
    fs::hard_link(&set, &link).unwrap();
    let [folder, set, link, other] =
        [folder.path(), &set, &link, &other].map(|path| path.to_str().unwrap());
    for arguments in [
        vec!["connect4", set, "--csv", set],
        vec!["connect4", set, "--csv", link],
        vec!["connect4", folder, "--csv", set],
        vec!["race", "connect4", set, "--peer", other, "--csv", set],
        vec!["race", "connect4", other, "--peer", set, "--csv", set],
        vec!["race", "connect4", other, "--peer", other, "--peer-arg", set, "--csv", set],
    ] {
        let run = Run::of(&arguments);
        assert!(run.status == Some(2) && run.stderr.contains("is an input"), "{}", run.stderr);
        assert_eq!(fs::read_to_string(set).unwrap(), "121212 18\n");
    }
}

#[cfg(unix)]
#[test]
fn a_files_name_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("=1+1\x1b[2J"), "121212 18\n").unwrap();
    let run = Run::ok(&["connect4", folder.path().to_str().unwrap()]);
    assert_eq!(run.column("file", &[])[0], r"'=1+1\u001b[2J");
    run.stdout.find(r"=1+1\u001b[2J").unwrap();
    for arguments in [["connect4", "\x1b[2J"], ["\x1b[2J", "3x3"]] {
        let stderr = Run::of(&arguments).stderr;
        assert!(stderr.contains(r"\u001b[2J") && !stderr.contains('\x1b'), "{stderr}");
    }
}
