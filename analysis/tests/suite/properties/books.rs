//! What must hold of any book of any game.

use std::{collections::HashSet, fs};

use arbitrary::{Result, Unstructured};
use plybound::{
    Game, Level, Notation, Player, Score, Verdict,
    book::{Book, BookMove},
    endgame::format::checksum,
};
use plybound_analysis::{
    Analyst, Best, BookFault, BookPlan, Budget, Chooser, Error, OpeningBook, Position, Solve,
};
use plybound_host::Size;
use plybound_tests::{
    after,
    graph::{Graph, RunningGraph, ScoredGraph},
    legal_moves,
    oracle::{MarginOracle, Oracle},
};

const AMPLE_NODES: u64 = 400_000;

/// A proved entry is right and its moves keep the verdict; the book covers what it says, in the bytes that
/// it was given; and no damage makes a look-up panic or name an illegal move.
pub fn books(bytes: &[u8]) {
    check_any(&mut Unstructured::new(bytes)).expect("any bytes are a case");
}

fn check_any(bytes: &mut Unstructured<'_>) -> Result<()> {
    let (kind, settings) = (bytes.int_in_range(0..=5)?, bytes.arbitrary::<[u8; 24]>()?);
    let settings = &mut Unstructured::new(&settings);
    match kind {
        0 => ScoredGraph::arbitrary(bytes).and_then(|game| check(&game, &game, settings)),
        1 => RunningGraph::arbitrary(bytes).and_then(|game| check(&game, &game, settings)),
        2 => Graph::arbitrary(bytes).and_then(|game| check(&game.hashed(5), &game, settings)),
        _ => Graph::arbitrary(bytes).and_then(|game| check(&game, &game, settings)),
    }
}

/// `exact` is the same start with exact keys.
fn check<G>(start: &G, exact: &G, settings: &mut Unstructured<'_>) -> Result<()>
where
    G: Notation<Move = u8> + Clone + 'static,
{
    let folder = tempfile::tempdir().unwrap();
    let mut plan = BookPlan::new(settings.int_in_range(1..=9)?, folder.path().join("book"));
    plan.side = *settings.choose(&[None, None, Some(Player::First), Some(Player::Second)])?;
    plan.threads = Some(1);
    let room = start.to_string().len() + settings.int_in_range(60..=140)?;
    plan.bytes = settings.ratio(1, 4)?.then_some(room);
    let leaves_some = settings.ratio(1, 4)? && !start.limits().is_endless();
    plan.solver_nodes = Some(settings.int_in_range(1..=6)?).filter(|_| leaves_some);
    let mut budget = Budget::default();
    budget.memory = Size::Memory(256 << 10);
    budget.nodes = Some(*settings.choose(&[1, 2, 3, 5, 8, 16, 50, AMPLE_NODES, AMPLE_NODES])?);

    let summary = match Analyst::new().book(&Position::new(start.clone()), &plan, &budget, &mut ())
    {
        Ok(summary) => summary,
        Err(Error::Book { cause: BookFault::TooSmall(least), .. }) => {
            assert!(plan.bytes.is_some_and(|bytes| bytes < least) && !plan.out.exists());
            return Ok(());
        }
        Err(Error::Options(reason)) => {
            assert!(start.outcome().is_some() || reason.contains("4,000 points"), "{reason}");
            return Ok(());
        }
        Err(error) => panic!("{error}"),
    };
    let file = fs::read(&plan.out).unwrap();
    assert!(file.len() == summary.bytes && plan.bytes.is_none_or(|bytes| file.len() <= bytes));
    assert!(plan.bytes.is_some() || summary.complete || summary.plies == plan.plies);
    let book = Book::new(&file[..], start.clone()).unwrap();

    if start.key_is_exact() {
        let is_ample = budget.nodes == Some(AMPLE_NODES) && !start.limits().is_endless();
        check_truth(&book, start, is_ample, plan.solver_nodes.is_none());
        check_cover(&book, start, &plan, summary.plies, &budget);
        assert!(summary.answer.proved().is_none_or(|it| it == Oracle::new(start).verdict(start)));
    } else {
        assert_eq!(summary.proved_positions, 0);
        Oracle::new(exact).positions().for_each(|game| drop(moves(&book, game)));
    }

    let mut question = Best::default();
    question.book = Some(OpeningBook::read(&plan.out).unwrap());
    let seed = *question.seed.insert(settings.arbitrary::<u8>()?.into());
    if let Some(found) = book.choose(start, Level::FULL, seed).filter(|_| start.key_is_exact()) {
        let played =
            Analyst::new().best(&Position::new(start.clone()), &question, &budget, &mut ());
        let (played, name) = (played.unwrap(), char::from(b'a' + found.mv).to_string());
        assert_eq!((played.chooser, played.root.answer), (Some(Chooser::Book), found.answer));
        assert_eq!(played.root.best_move, Some(name));
    }
    check_damage(file, start, settings)
}

fn moves<G: Game<Move = u8> + Clone>(book: &Book<G, &[u8]>, game: &G) -> Vec<BookMove<u8>> {
    let mut found = Vec::new();
    book.moves(game, |it| found.push(it));
    assert!(found.iter().all(|it| legal_moves(game).contains(&it.mv)), "an illegal move");
    found
}

fn check_truth<G>(book: &Book<G, &[u8]>, start: &G, is_ample: bool, keeps_margins: bool)
where
    G: Game<Move = u8> + Clone,
{
    let oracle = Oracle::new(start);
    let margins =
        start.margin().filter(|_| is_ample && keeps_margins).map(|_| MarginOracle::new(start));
    for game in oracle.positions() {
        for BookMove { mv, answer, score, .. } in moves(book, game) {
            assert!(answer.proved().is_some() || !is_ample, "no proof, with nodes to spare");
            let Some(verdict) = answer.proved() else { continue };
            assert_eq!([oracle.verdict(game), oracle.verdict_of_move(game, mv)], [verdict; 2]);
            assert_eq!(score.decision().unwrap_or(Verdict::Draw), verdict);
            let size = |score: Score| score.value().abs();
            assert!(size(oracle.score_of_move(game, mv)) >= size(score), "it takes longer");
            if let Some(margins) = &margins {
                assert_eq!(margins.margin_of_move(game, mv), margins.margin(game));
            }
        }
    }
}

/// Follows the book for its side, and every move for the other.
fn check_cover<G>(book: &Book<G, &[u8]>, start: &G, plan: &BookPlan, plies: u8, budget: &Budget)
where
    G: Notation<Move = u8> + Clone + 'static,
{
    let (mut level, mut seen) = (vec![start.clone()], HashSet::new());
    for _ in 0..plies {
        level.retain(|game| game.outcome().is_none() && seen.insert((game.key(), game.mover())));
        let onward = |game: &G| {
            let found = Vec::from_iter(moves(book, game).iter().map(|it| it.mv));
            let is_covered = plan.side.is_none_or(|side| side == game.mover());
            assert!(is_covered || found.is_empty(), "a move for the other side");
            if is_covered && found.is_empty() {
                let mut budget = *budget;
                budget.nodes = Some(plan.solver_nodes.expect("a position has no move"));
                let position = Position::new(game.clone());
                let solved = Analyst::new().solve(&position, &Solve::default(), &budget, &mut ());
                assert!(solved.unwrap().root.is_proved(), "too hard for the solver");
                return Vec::new();
            }
            let moves = if is_covered && plan.side.is_some() { found } else { legal_moves(game) };
            moves.into_iter().map(|mv| after(game, mv)).collect()
        };
        level = level.iter().flat_map(onward).collect();
    }
}

fn check_damage<G>(mut file: Vec<u8>, start: &G, settings: &mut Unstructured<'_>) -> Result<()>
where
    G: Game<Move = u8> + Clone,
{
    let (at, flip) = (settings.choose_index(file.len().min(120))?, settings.int_in_range(1..=255)?);
    file[at] ^= flip;
    assert!(Book::new(&file[..], start.clone()).is_err(), "damage goes unnoticed");
    file.truncate(file.len() - 8);
    file.extend(checksum(&file).to_le_bytes());
    if let Ok(book) = Book::new(&file[..], start.clone()) {
        moves(&book, start);
        legal_moves(start).into_iter().for_each(|mv| drop(moves(&book, &after(start, mv))));
    }
    Ok(())
}
