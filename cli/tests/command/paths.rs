//! The files and folders that `solve` writes: nothing is overwritten, lost or left behind.

use std::{
    fs,
    os::unix::fs::{MetadataExt, PermissionsExt, symlink},
    path::Path,
};

use crate::{command, support::Run};

fn run_in(folder: &Path, args: &str) -> Run {
    Run::of(command(args).current_dir(folder), b"")
}

fn names(folder: &Path) -> Vec<String> {
    let name =
        |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string().unwrap();
    let mut names = Vec::from_iter(fs::read_dir(folder).unwrap().map(name));
    names.sort();
    names
}

#[test]
fn a_proof_never_replaces_the_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    fs::create_dir(at("sub")).unwrap();
    symlink("k", at("link")).unwrap();
    symlink("..", at("sub/up")).unwrap();
    let refuse = |proof: &str| {
        let args = format!("solve domineering 4x4 --checkpoint k --proof {proof}");
        let run = run_in(folder.path(), &args).exits(2);
        assert!(run.err.contains("same file") && run.out.is_empty(), "{run:?}");
    };
    ["sub/../k", "link", "sub/up/k", "./k --parts"].into_iter().for_each(refuse);
    assert!(!at("k").exists());

    run_in(folder.path(), "solve domineering 4x4 --checkpoint k").exits(0);
    let saved = fs::read(at("k")).unwrap();
    fs::hard_link(at("k"), at("hard")).unwrap();
    ["sub/../k", "link", "sub/up/k", "hard"].into_iter().for_each(refuse);
    assert_eq!(fs::read(at("k")).unwrap(), saved);
}

#[test]
fn a_checkpoint_among_the_parts_is_refused_before_the_search() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("e")).unwrap();
    symlink("e/w", folder.path().join("link")).unwrap();
    for checkpoint in ["e/w", "link", "e/../e/w"] {
        let args = format!("solve domineering 4x4 --proof e --parts --checkpoint {checkpoint}");
        let run = run_in(folder.path(), &args).exits(2);
        assert!(run.err.contains("inside the folder") && run.out.is_empty(), "{run:?}");
    }
    assert!(names(&folder.path().join("e")).is_empty());
}

#[test]
fn nothing_replaces_a_table() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "tables checkers --pieces 2 --out t").exits(0);
    symlink("t/checkers-2.table", folder.path().join("link")).unwrap();
    let solve = |output: &str| {
        run_in(folder.path(), &format!("solve checkers W:WK18:BK14 --tables t {output}"))
    };
    for path in ["t/checkers-2.table", "link", "t/../t/checkers.tables", "t/checkers-3.table"] {
        for option in ["--proof", "--checkpoint"] {
            let run = solve(&format!("{option} {path}")).exits(2);
            assert!(run.err.contains("a file of the --tables"), "{run:?}");
        }
    }
    solve("--proof t/ending.proof").exits(0);
}

#[test]
fn a_folder_that_is_there_stays_the_same_folder() {
    let folder = tempfile::tempdir().unwrap();
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o700)).unwrap();
    let identity = || fs::metadata(&folder).map(|it| (it.ino(), it.mode())).unwrap();
    let before = identity();
    run_in(folder.path(), "solve domineering 5x5 --proof . --parts=20").exits(0);
    assert_eq!(identity(), before);
    let names = names(folder.path());
    assert!(names.len() > 1 && names.iter().all(|name| name.ends_with(".proof")), "{names:?}");
    run_in(folder.path(), "verify .").exits(0);
}
