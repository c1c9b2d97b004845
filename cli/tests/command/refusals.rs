//! Bad input gets status 2, a message that names the cause, and nothing on standard output.

use crate::{feed, run};

#[test]
fn each_refusal_names_its_cause() {
    for (args, cause) in [
        ("solve chess", "domineering, connect4, checkers"),
        ("solve domineering ../...", "ragged"),
        ("solve domineering .o/..", "unknown character 'o'"),
        ("solve domineering 16x17", "256 squares"),
        ("solve connect4 1111111", "full"),
        ("solve connect4 11x11", "too large"),
        ("solve connect4 12121212", "after the game has ended"),
        ("best checkers W:W33:B1", "square 33"),
        ("solve domineering 8x8 --memory 100", "at least"),
        ("solve domineering 2x2 --memory 1t", "256 GiB"),
        ("solve domineering --file - --memory 256g --jobs 1024", "cannot supply"),
        ("solve domineering 2x2 --memory 1m --table 1m", "cannot be used with"),
        ("solve domineering 2x2 --nodes -1", "negative"),
        ("solve domineering 2x2 --nodes 1,5", "ambiguous"),
        ("solve domineering 2x2 --time soon", "duration"),
        ("solve domineering 2x2 --depth 251", "250"),
        ("solve domineering --file - --jobs 0", "1024"),
        ("solve domineering 2x2 --jobs 2", "--jobs needs --file"),
        ("solve domineering 2x2 --file -", "not both"),
        ("solve domineering --file no-such-file", "cannot read no-such-file"),
        ("solve domineering --file .", "cannot read ."),
        ("solve domineering --file - --proof p", "cannot be used with"),
        ("solve domineering 11x11 --proof no-such-folder/p", "folder does not exist"),
        ("solve domineering 11x11 --proof .", "not a regular file"),
        ("solve domineering 2x2 --keep", "--keep needs"),
        ("solve domineering --file - --keep --method exact", "--keep needs"),
        ("solve domineering 2x2 --method cut", "needs --depth"),
        ("solve domineering 2x2 --method cut --depth 1 --keep", "--keep needs"),
        ("solve domineering 2x2 --method cut --depth 1 --distance", "--distance cannot"),
        ("solve domineering 2x2 --method exact --depth 3", "--depth cannot"),
        ("solve domineering 2x2 --guess any", "--guess needs"),
        ("solve domineering 2x2 --method bracket --guess count", "--guess needs"),
        ("solve domineering 2x2 --method bracket --window one", "--window needs"),
        ("best connect4 --increment 1s", "--clock"),
        ("best connect4 --top 0", "--top"),
        ("best connect4 --top 2 --driver prove-win", "--top needs a --driver"),
        ("best connect4 --driver monte-carlo --depth 3", "--depth cannot"),
        ("best connect4 --driver monte-carlo --noise 0", "--noise cannot"),
        ("play connect4 --driver monte-carlo --no-pruning", "no --pruning"),
        ("best connect4 --level 11", "1..=10"),
        ("best connect4 --plain", "--plain"),
        ("perft connect4", "--depth"),
        ("perft connect4 --depth 1 --nodes 5", "--nodes"),
        ("play checkers --side green", "second (White)"),
        ("solve domineering 2x2 --proof -", "not to standard output"),
        ("solve connect4 --moves 4,8", "move 2: \"8\" is not a legal move in 4"),
        ("perft connect4 121212 --depth 1 --moves 1,2", "the game is over"),
        ("verify no-such-file", "cannot read no-such-file"),
    ] {
        let run = run(args).exits(2);
        assert!(run.err.contains(cause) && run.out.is_empty(), "{args}: {run:?}");
    }
}

#[test]
fn no_text_of_the_users_reaches_the_terminal_as_a_code() {
    for code in ["\u{1b}]0;title\u{7}", "\u{9b}31m", "\u{202e}", "\u{8}\u{7f}"] {
        let tag = format!("[GameType \"{code}\"]\n[FEN \"W:W{code}:B1\"]\n");
        let proof =
            format!("plybound-proof 1\ngame {code}\nposition {code}\nverdict win\nbasis plain\n");
        for (args, input) in [
            (format!("solve checkers --file x{code}"), ""),
            (format!("solve checkers W:W{code}:B1"), ""),
            (format!("solve domineering 2x2 --proof x{code}/p"), ""),
            (format!("solve domineering --nodes 1{code}"), ""),
            (format!("solve connect4 --moves x{code}"), ""),
            (format!("solve x{code}"), ""),
            ("solve checkers --file -".into(), &tag),
            ("solve checkers --file - --json".into(), &tag),
            ("verify -".into(), &proof),
            ("play connect4".into(), code),
        ] {
            let run = feed(&args, input);
            let said = format!("{}{}", run.out, run.err);
            let is_code = |c: char| c == '\u{202e}' || (c.is_control() && c != '\n');
            assert!(!said.is_empty() && !said.contains(is_code), "{args:?}: {run:?}");
            assert!(!args.ends_with("--json") || !run.records().is_empty());
        }
    }
}
