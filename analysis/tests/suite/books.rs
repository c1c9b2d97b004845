//! Making books, stopping and going on, and playing from them.

use std::{collections::BTreeSet, fs, path::Path};

use plybound::{
    Game, Level, Notation, Player, Random, Verdict,
    book::{Book, BookError},
    games::domineering::Domineering,
};
use plybound_analysis::{
    Analyst, BookFault, BookPlan, BookSummary, Budget, Error, Observer, Position, Solve, Stop,
};
use plybound_host::Size;
use plybound_tests::{after, legal_moves, oracle::Oracle};

use crate::properties::books::books;

const SAMPLES: &str = "../tests/data/books/v1";

#[test]
fn every_book_is_true_and_covers_what_it_says() {
    for seed in 0..1_500 {
        let mut random = Random::new(seed);
        books(&Vec::from_iter((0..760).map(|_| random.below(256) as u8)));
    }
}

fn board(text: &str) -> Domineering {
    Domineering::parse(text).unwrap()
}

fn build(
    text: &str,
    plan: &BookPlan,
    nodes: u64,
    observer: &mut dyn Observer,
) -> Result<BookSummary, Error> {
    let mut budget = Budget::default();
    (budget.memory, budget.nodes) = (Size::Memory(1 << 20), Some(nodes));
    Analyst::new().book(&Position::new(board(text)), plan, &budget, observer)
}

fn plan(plies: u8, out: &Path, threads: u16) -> BookPlan {
    let mut plan = BookPlan::new(plies, out.into());
    plan.threads = Some(threads);
    plan
}

/// Cancels after so many nodes.
struct Fuse(u64);

impl Observer for Fuse {
    fn is_cancelled(&mut self) -> bool {
        self.0 == 0
    }

    fn searched(&mut self, nodes: u64) {
        self.0 = self.0.saturating_sub(nodes);
    }
}

#[test]
fn the_file_is_the_same_on_any_threads_and_after_any_stops() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, shared, broken, work] =
        ["whole", "shared", "broken", "broken.work"].map(|name| folder.path().join(name));
    // Too few nodes to prove them all.
    let first = build("7x6", &plan(3, &whole, 1), 400, &mut ()).unwrap();
    assert!((1..first.positions).contains(&first.proved_positions), "{first:?}");
    let second = build("7x6", &plan(3, &shared, 3), 400, &mut ()).unwrap();
    assert_eq!(second.nodes, first.nodes);

    let mut stops = 0;
    let last = loop {
        let run = build("7x6", &plan(3, &broken, 1), 400, &mut Fuse(first.nodes / 4)).unwrap();
        if run.stopped != Some(Stop::Interrupt) {
            break run;
        }
        assert!(!broken.exists());
        // As a kill in the middle of a write would leave it.
        let text = fs::read(&work).unwrap();
        fs::write(&work, &text[..text.len() - 7]).unwrap();
        stops += 1;
    };
    assert!(stops >= 3 && last.resumed > first.positions / 2 && !work.exists(), "{last:?}");
    let [whole, shared, broken] = [whole, shared, broken].map(|path| fs::read(path).unwrap());
    assert!(whole == shared && whole == broken);
}

#[test]
fn work_with_another_budget_is_kept_and_not_used() {
    let folder = tempfile::tempdir().unwrap();
    let plan = plan(3, &folder.path().join("book"), 1);
    let resumed = |nodes| build("7x6", &plan, nodes, &mut Fuse(5_000)).unwrap().resumed;
    assert_eq!([resumed(400), resumed(300)], [0, 0]);
    assert!(resumed(400) > 0);
}

#[test]
fn stored_work_is_taken_up() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(format!("{SAMPLES}/domineering.book.work"), folder.path().join("book.work")).unwrap();
    let run = build("7x6", &plan(3, &folder.path().join("book"), 1), 400, &mut ()).unwrap();
    assert_eq!(run.resumed, 7);
}

#[test]
fn no_other_file_is_written_over() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["book", "book.work"] {
        let path = folder.path().join(name);
        fs::write(&path, "notes").unwrap();
        let refusal = build("4x4", &plan(2, &folder.path().join("book"), 1), 400, &mut ());
        assert!(matches!(refusal, Err(Error::Book { cause: BookFault::InTheWay, .. })));
        assert_eq!(fs::read(&path).unwrap(), b"notes");
        fs::remove_file(path).unwrap();
    }
}

#[test]
fn symmetric_positions_share_an_entry_and_seeds_reach_every_best_move() {
    let folder = tempfile::tempdir().unwrap();
    let (out, start) = (folder.path().join("book"), board("4x4"));
    let summary = build("4x4", &plan(2, &out, 1), 100_000, &mut ()).unwrap();
    // The twelve first moves are four, up to reflection.
    assert_eq!((summary.positions, summary.proved_positions), (5, 5));

    let (book, oracle) = (Book::new(fs::read(out).unwrap(), start).unwrap(), Oracle::new(&start));
    for game in legal_moves(&start).into_iter().map(|mv| after(&start, mv)).chain([start]) {
        let moves = legal_moves(&game);
        let place = |mv| moves.iter().position(|&it| it == mv).unwrap();
        let chosen = (0..200).map(|seed| place(book.choose(&game, Level::FULL, seed).unwrap().mv));
        let is_best = |&mv: &_| oracle.score_of_move(&game, mv) == oracle.score(&game);
        let best = moves.iter().copied().filter(is_best).map(place);
        assert_eq!(BTreeSet::from_iter(chosen), BTreeSet::from_iter(best), "{game}");
    }
}

#[test]
fn what_is_left_to_the_solver_is_easy_in_every_mirror_image() {
    let folder = tempfile::tempdir().unwrap();
    let (mut plan, start) = (plan(15, &folder.path().join("book"), 1), board("6x6"));
    (plan.side, plan.solver_nodes) = (Some(Player::First), Some(6));
    assert!(build("6x6", &plan, 1_000_000, &mut ()).unwrap().complete);

    let book = Book::new(fs::read(plan.out).unwrap(), start).unwrap();
    let (mut open, mut left, mut budget) = (vec![start], 0, Budget::default());
    (budget.memory, budget.nodes) = (Size::Memory(1 << 20), plan.solver_nodes);
    while let Some(game) = open.pop() {
        let mut moves = Vec::new();
        book.moves(&game, |found| moves.push(after(&game, found.mv)));
        open.extend(
            moves.iter().flat_map(|it| legal_moves(it).into_iter().map(|mv| after(it, mv))),
        );
        if moves.is_empty() {
            let solved =
                Analyst::new().solve(&Position::new(game), &Solve::default(), &budget, &mut ());
            assert_eq!(solved.unwrap().root.answer.proved(), Some(Verdict::Win), "{game}");
            left += 1;
        }
    }
    assert!(left > 1_000, "{left}");
}

#[test]
fn a_level_takes_its_share_of_the_book() {
    let book = fs::read(format!("{SAMPLES}/domineering.book")).unwrap();
    let (book, start) = (Book::new(book, board("5x5")).unwrap(), board("5x5"));
    let uses = |level| {
        let level = Level::new(level).unwrap();
        (0..400).filter(|&seed| book.choose(&start, level, seed).is_some()).count()
    };
    assert_eq!([1, 3, 6, 10].map(uses), [0, 0, 0, 400]);
    for (level, share) in [(7, 100), (8, 200), (9, 300)] {
        assert!(uses(level).abs_diff(share) < 35, "level {level}");
    }
    let found = book.choose(&start, Level::FULL, 0).unwrap();
    assert_eq!((found.answer.proved(), start.mover()), (Some(Verdict::Loss), Player::First));
}

#[test]
fn a_file_that_is_not_the_games_book_is_refused_with_the_reason() {
    let file = fs::read(format!("{SAMPLES}/domineering.book")).unwrap();
    let refusal = |bytes: &[u8], text| Book::new(bytes, board(text)).err();
    let changed = |at: usize| [&file[..at], &[file[at] ^ 3], &file[at + 1..]].concat();
    assert_eq!(refusal(&file, "5x5"), None);
    assert_eq!(refusal(&file, "5x5 R"), Some(BookError::OtherGame));
    assert_eq!(refusal(&file, "5x6"), Some(BookError::OtherGame));
    assert_eq!(refusal(&changed(0), "5x5"), Some(BookError::NotABook));
    assert_eq!(refusal(&changed(16), "5x5"), Some(BookError::Version(2)));
    assert_eq!(refusal(&changed(70), "5x5"), Some(BookError::Damaged));
    assert_eq!(refusal(&file[..file.len() - 1], "5x5"), Some(BookError::Cut));
}
