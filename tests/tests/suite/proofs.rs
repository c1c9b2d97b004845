//! Proofs of the bundled games are written and pass; limits, interruptions and failures lose nothing.

use std::{collections::BTreeSet, fs, io::Cursor};

use plybound::{
    Game, Method, Notation, Plain, Random, Verdict,
    games::{checkers::Checkers, connect4::Connect4, domineering::Domineering},
    horizon,
};
use plybound_check::{Proof, ProofWriter, Summary, VerifyError, WriteError};
use plybound_host::Size;
use plybound_tests::{
    after,
    graph::{Graph, Node},
    legal_moves, properties,
};

const ROOMY: Size = Size::Memory(16 << 20);

fn parse<G: Notation>(position: &str) -> G {
    G::parse(position).unwrap_or_else(|error| panic!("{position}: {error}"))
}

/// Writes a proof, and checks that it passes with the size that the writer reported.
fn prove<G: Notation>(writer: ProofWriter<'_, G>, game: &G, verdict: Verdict) -> Summary {
    let mut file = Cursor::new(Vec::new());
    let written = writer.write(game, verdict, &mut file).unwrap();
    let proof = Proof::read(file.get_ref().as_slice()).unwrap();
    assert_eq!(proof.claim().cites_knowledge, written.knowledge_steps > 0);
    assert_eq!(proof.verify::<G>().unwrap(), written);
    assert_eq!(written.bytes, file.get_ref().len() as u64);
    written
}

#[test]
fn true_claims_pass_and_false_ones_never() {
    let mut random = Random::new(3);
    for _ in 0..20_000 {
        properties::proof(&(0..640).map(|_| random.next_u64() as u8).collect::<Vec<_>>());
    }
}

#[test]
fn a_plain_proof_rests_on_the_rules_alone() {
    let summary = prove(ProofWriter::new(ROOMY), &parse::<Plain<Domineering>>("6x6"), Verdict::Win);
    assert_eq!(summary.knowledge_steps, 0);
}

#[test]
fn the_tuned_proof_of_8x8_passes() {
    let summary = prove(ProofWriter::new(ROOMY), &parse::<Domineering>("8x8"), Verdict::Win);
    assert!(summary.knowledge_steps > 0);
}

#[test]
fn connect4_proofs_have_every_verdict_and_are_smaller_with_knowledge() {
    let (mut random, mut verdicts, mut sizes) = (Random::new(1), BTreeSet::new(), [0; 2]);
    for _ in 0..100 {
        let mut game = Connect4::START;
        for _ in 0..26 {
            let mut quiet = legal_moves(&game);
            quiet.retain(|&mv| after(&game, mv).bounds().verdict().is_none());
            quiet.get(random.below(quiet.len() as u32) as usize).map(|&mv| game.play(mv));
        }
        let mut solver = plybound_host::solver(game, ROOMY, Default::default()).unwrap();
        plybound_host::finish(&mut solver);
        let verdict = solver.solution().answer.proved().unwrap();
        verdicts.insert(verdict);
        sizes[0] += prove(ProofWriter::new(ROOMY), &game, verdict).positions;
        sizes[1] += prove(ProofWriter::new(ROOMY), &Plain(game), verdict).positions;
    }
    assert_eq!(verdicts.len(), 3);
    assert!(sizes[0] < sizes[1], "{sizes:?}");
}

#[test]
fn any_table_and_any_method_will_do() {
    let board = parse::<Plain<Domineering>>("5x5");
    let cut = Method::Cut { depth: 12, guess: horizon::count };
    let window = Method::Window { declines: horizon::one_sided };
    for method in [Method::Exact, cut, Method::Bracket, window] {
        for table in [0, 64, 1000, 1 << 20] {
            prove(ProofWriter::new(Size::Table(table)).method(method), &board, Verdict::Loss);
        }
    }
}

#[test]
fn a_deepening_writer_proves_a_short_win_in_a_large_game() {
    let writer = ProofWriter::new(ROOMY).method(Method::Bracket);
    assert!(prove(writer, &parse::<Plain<Connect4>>("4455"), Verdict::Win).positions < 20);
}

#[test]
fn wins_in_checkers_make_progress() {
    let puzzle = "W:WK15,K18,K19:B3,8,12,17,20,21,25,28,K29,K30,K31,K32";
    prove(ProofWriter::new(ROOMY), &parse::<Checkers>(puzzle), Verdict::Win);
    prove(ProofWriter::new(ROOMY), &parse::<Checkers>("B:WK14,K15:BK6"), Verdict::Loss);
}

#[test]
fn hashed_keys_are_not_trusted() {
    // Nodes 1 and 3 share a hash, but the first player wins from one and loses from the other.
    let children: [&[u8]; 7] = [&[2], &[4], &[1, 3], &[6], &[], &[], &[]];
    let verdict = |number| if number == 6 { Verdict::Loss } else { Verdict::Win };
    let nodes = |root: &[u8]| {
        let node = |number: usize| {
            Node::new(verdict(number), if number == 0 { root } else { children[number] })
        };
        Graph::new((0..7).map(node).collect()).hashed(1)
    };
    prove(ProofWriter::new(Size::Table(0)), &nodes(&[1]), Verdict::Win);

    let claim = format!("game graph\nposition {}\nverdict win\nbasis plain", nodes(&[2]));
    let forged = format!("plybound-proof 1\n{claim}\nstrategy mover\n0 a a\n2 a\n1 b\nend 4\n");
    let error = Proof::read(forged.as_bytes()).unwrap().verify::<Graph>().unwrap_err();
    assert!(error.to_string().starts_with("line 9: reply a: the game ends without"), "{error}");
}

#[test]
fn a_failed_write_leaves_the_old_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.proof");
    fs::write(&path, "old").unwrap();
    let board = parse::<Plain<Domineering>>("5x5");
    let writer = || ProofWriter::new(ROOMY);
    let save = |writer: ProofWriter<'_, _>| writer.save(&board, Verdict::Loss, &path);

    let interrupted = save(writer().watch(|so_far| so_far.positions < 50));
    assert!(matches!(interrupted, Err(WriteError::Interrupted)));
    assert!(matches!(save(writer().max_bytes(500)), Err(WriteError::TooLarge(500))));
    assert!(matches!(save(writer().max_memory(900)), Err(WriteError::TooManyPositions(900))));
    assert!(matches!(save(ProofWriter::new(Size::Memory(8))), Err(WriteError::Memory(_))));
    assert!(matches!(writer().save(&board, Verdict::Win, &path), Err(WriteError::Refuted { .. })));
    for elsewhere in [folder.path().to_owned(), folder.path().join("missing/new.proof")] {
        assert!(matches!(writer().save(&board, Verdict::Loss, elsewhere), Err(WriteError::Io(_))));
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);

    assert_eq!(save(writer()).unwrap().bytes, fs::metadata(&path).unwrap().len());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn saving_writes_through_links() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    let save = |name| {
        let saved =
            ProofWriter::new(ROOMY).save(&parse::<Domineering>("2x2"), Verdict::Win, at(name));
        assert_eq!(plybound_check::Part::check_path(&at(name), false).is_ok(), saved.is_ok());
        saved
    };
    fs::create_dir(at("inner")).unwrap();
    fs::write(at("old"), "old").unwrap();
    for (link, target) in [
        ("live", "old"),
        ("chain", "inner/dangling"),
        ("inner/dangling", "../new"),
        ("lost", "missing/new"),
        ("circle", "circle"),
    ] {
        std::os::unix::fs::symlink(target, at(link)).unwrap();
    }
    for (link, target) in [("live", "old"), ("chain", "new")] {
        save(link).unwrap();
        assert!(at(link).is_symlink());
        assert!(fs::read_to_string(at(target)).unwrap().starts_with("plybound-proof"));
    }
    for hopeless in ["lost", "circle", "inner", "missing/", "old/new"] {
        assert!(matches!(save(hopeless), Err(WriteError::Io(_))), "{hopeless}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 7);
}

#[cfg(unix)]
#[test]
fn a_draft_is_never_open_to_more_people_than_its_target() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};

    for mode in [0o600, 0o640, 0o400] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("private");
        fs::write(&path, "old").unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(mode)).unwrap();
        let mut files_seen = 0;
        let writer = ProofWriter::new(ROOMY).watch(|_| {
            for file in fs::read_dir(&folder).unwrap() {
                assert_eq!(file.unwrap().metadata().unwrap().mode() & 0o777 & !mode, 0);
                files_seen += 1;
            }
            true
        });
        writer.save(&parse::<Plain<Domineering>>("2x2"), Verdict::Win, &path).unwrap();
        assert!(files_seen >= 2);
        assert_eq!(fs::metadata(&path).unwrap().mode() & 0o777, mode);
    }
}

#[test]
fn the_least_memory_is_the_least_that_writes_a_win() {
    let game = parse::<Checkers>("W:WK18:BK14");
    let write = |bytes| {
        ProofWriter::new(Size::Memory(bytes)).write(&game, Verdict::Win, Cursor::new(Vec::new()))
    };
    let least = ProofWriter::least_memory(&game);
    assert!(matches!(write(least - 1), Err(WriteError::Memory(_))));
    write(least).unwrap();
}

#[test]
fn a_long_search_can_be_interrupted() {
    let mut calls = 0;
    let writer = ProofWriter::new(ROOMY).watch(|_| {
        calls += 1;
        calls < 3
    });
    let written = writer.write(&Connect4::START, Verdict::Win, Cursor::new(Vec::new()));
    assert!(matches!(written, Err(WriteError::Interrupted)));
}

#[test]
fn what_is_written_within_a_memory_limit_is_read_within_it() {
    let board = parse::<Plain<Domineering>>("4x5");
    let passes = |limit: &usize| {
        let mut file = Cursor::new(Vec::new());
        let written =
            ProofWriter::new(ROOMY).max_memory(*limit).write(&board, Verdict::Win, &mut file);
        written.is_ok() && {
            let verify =
                |limit| Proof::read(&file.get_ref()[..])?.max_memory(limit).verify::<Domineering>();
            assert!(matches!(verify(limit / 2), Err(VerifyError::TooLarge { .. })));
            verify(*limit).expect("the same limit");
            true
        }
    };
    assert!((0..1 << 20).step_by(64).any(|limit| passes(&limit)));
}
