//! Proof files as they lie on disk: version 1 passes for ever, and each bad one is refused at its line.

use std::{
    fs,
    io::{self, BufRead, BufReader, Read},
    path::{Path, PathBuf},
};

use plybound::{
    Verdict,
    games::{checkers::Checkers, connect4::Connect4, domineering::Domineering},
};
use plybound_check::{Proof, Summary, VerifyError};

/// Each file's name, the line at which it is refused, and part of the reason.
const BAD: [(&str, u64, &str); 21] = [
    ("bad-position", 3, "not a position"),
    ("cycle-in-a-win", 9, "a cycle in a win"),
    ("empty", 1, "empty"),
    ("future-version", 1, "format version 99"),
    ("half-a-draw", 10, "needs `strategy opponent`"),
    ("illegal-move", 9, "illegal move: \"c2-c3\""),
    ("knowledge-in-a-plain-proof", 7, "missing moves"),
    ("missing-answer", 9, "missing moves"),
    ("missing-basis", 5, "`basis`"),
    ("missing-reply", 7, "reply b3-c3: missing moves"),
    ("move-after-the-end", 9, "illegal move"),
    ("not-a-proof", 1, "not a proof"),
    ("proved-twice", 10, "proved twice"),
    ("skipped-ply", 8, "has not reached ply 2"),
    ("text-after-the-end", 11, "after the `end` line"),
    ("truncated", 9, "cut short"),
    ("truncated-in-the-last-line", 27, "expected `end 40`"),
    ("unknown-game", 2, "about \"go\""),
    ("unknown-verdict", 4, "win, draw or loss"),
    ("wrong-verdict", 6, "needs `strategy opponent`"),
    ("wrong-winner", 8, "ends without a win for Left"),
];

/// Never rewrite these files. If one fails, a release has broken the proofs that users hold.
const VERSION_1: [(&str, Verdict, bool); 6] = [
    ("checkers-loss", Verdict::Loss, false),
    ("connect4-draw-tuned", Verdict::Draw, true),
    ("connect4-win-tuned", Verdict::Win, true),
    ("domineering-loss", Verdict::Loss, false),
    ("domineering-win", Verdict::Win, false),
    ("domineering-win-tuned", Verdict::Win, true),
];

fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("data/proofs").join(name)
}

fn text(kind: &str, name: &str) -> String {
    fs::read_to_string(folder(kind).join(name).with_extension("proof")).unwrap()
}

fn verify(reader: impl BufRead) -> Result<Summary, VerifyError> {
    let proof = Proof::read(reader)?;
    match proof.claim().game.as_str() {
        "checkers" => proof.verify::<Checkers>(),
        "connect4" => proof.verify::<Connect4>(),
        _ => proof.verify::<Domineering>(),
    }
}

#[test]
fn each_bad_proof_is_refused_at_its_line() {
    assert_eq!(fs::read_dir(folder("bad")).unwrap().count(), BAD.len());
    for (name, expected_line, cause) in BAD {
        let result = verify(text("bad", name).as_bytes());
        let is_right = matches!(&result, Err(VerifyError::Rejected { line, reason })
            if *line == expected_line && reason.contains(cause));
        assert!(is_right, "{name}: {result:?}");
    }
}

#[test]
fn version_1_still_passes() {
    assert_eq!(fs::read_dir(folder("v1")).unwrap().count(), VERSION_1.len());
    for (name, verdict, is_tuned) in VERSION_1 {
        let text = text("v1", name);
        assert_eq!(Proof::read(text.as_bytes()).unwrap().claim().verdict, verdict);
        let summary = verify(text.as_bytes()).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_eq!(summary.knowledge_steps > 0, is_tuned, "{name}");
    }
}

#[test]
fn an_editor_cannot_spoil_a_proof_by_saving_it() {
    for (name, ..) in VERSION_1 {
        let clean = text("v1", name);
        let expected = verify(clean.as_bytes()).unwrap().steps;
        for saved in [
            format!("\u{feff}{}", clean.replace('\n', "\r\n")),
            clean.replace('\n', " \t\n\n  "),
            clean.trim_end().to_owned(),
        ] {
            assert_eq!(verify(saved.as_bytes()).unwrap().steps, expected, "{saved:?}");
        }
    }
}

#[test]
fn a_proof_cut_short_anywhere_or_missing_any_line_is_rejected() {
    for (name, ..) in VERSION_1 {
        let whole = text("v1", name);
        let lines: Vec<_> = whole.lines().collect();
        let cut = (0..whole.trim_end().len()).map(|length| whole[..length].to_owned());
        let gaps =
            (0..lines.len()).map(|gap| [&lines[..gap], &lines[gap + 1..]].concat().join("\n"));
        for broken in cut.chain(gaps) {
            assert!(
                matches!(verify(broken.as_bytes()), Err(VerifyError::Rejected { .. })),
                "{broken}"
            );
        }
    }
}

#[test]
fn an_endless_line_is_refused_at_once() {
    let start = &b"plybound-proof 1\ngame "[..];
    let result = verify(BufReader::new(start.chain(io::repeat(b'x'))));
    assert!(matches!(result, Err(VerifyError::TooLarge { line: 2, .. })), "{result:?}");
}

#[test]
fn a_reader_that_fails_is_not_a_rejection() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the disk is gone"))
        }
    }
    let start = &b"plybound-proof 1\ngame checkers\n"[..];
    let result = verify(BufReader::new(start.chain(Broken)));
    assert!(matches!(result, Err(VerifyError::Unreadable { line: 3, .. })), "{result:?}");
    let result = verify(&b"plybound-proof 1\n\xff\n"[..]);
    assert!(matches!(result, Err(VerifyError::Rejected { line: 2, .. })), "{result:?}");
}
