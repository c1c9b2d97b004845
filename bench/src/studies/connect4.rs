//! Checks verdicts and distances against Connect Four test files in Pascal Pons's format.
//!
//! A line is the columns played and a score for the mover: 0 for a draw, else 22 less the stones
//! that the winner has played at the win, negative if the mover loses.

use std::{
    collections::BTreeMap,
    fmt::Display,
    io::{self, Cursor},
    path::Path,
    time::Duration,
};

use cpu_time::ThreadTime;
use plybound::{Driver, EngineOptions, Game, SolverOptions, Verdict, games::connect4::Connect4};
use plybound_cli::{Positions, Record};

use crate::{
    Error, Lab, progress,
    report::{Axis, Cell, Plot, Report, Table},
    row,
};

/// One more than the stones that a player has.
const SCORE_BASE: i32 = 22;
const CELLS: i32 = 42;

/// The positions of one test file, with their expected results.
#[derive(Clone, Debug)]
pub struct TestSet {
    name: String,
    cases: Vec<Case>,
}

#[derive(Clone, Debug)]
struct Case {
    line: usize,
    game: Connect4,
    stones: i32,
    verdict: Verdict,
    plies: Option<u16>,
}

impl TestSet {
    /// Reads at most the `first` positions of `text`, skipping blank lines and comments.
    ///
    /// # Errors
    /// If one of those lines is malformed, or there is none.
    pub fn parse(name: &str, text: &str, first: usize) -> Result<Self, Error> {
        Self::of(name, Positions::new(Cursor::new(text.to_owned())), first)
    }

    /// As [`parse`](Self::parse), from a file in any form that `plybound --file` reads.
    ///
    /// # Errors
    /// Also if the file cannot be read.
    pub fn read(file: &Path, first: usize) -> Result<Self, Error> {
        let records = Positions::open(file).map_err(|cause| unreadable(file.display(), &cause))?;
        Self::of(&file.file_name().unwrap_or_default().to_string_lossy(), records, first)
    }

    fn of(name: &str, records: Positions<Connect4>, first: usize) -> Result<Self, Error> {
        let cases = records.scored().take(first).map(|record| {
            let record = record.map_err(|cause| unreadable(name, &cause))?;
            let line = record.line as usize;
            Case::of(record).map_err(|cause| Error::BadLine { file: name.into(), line, cause })
        });
        let cases: Vec<_> = cases.collect::<Result<_, _>>()?;
        if cases.is_empty() {
            return Err(Error::NoPositions { board: name.into(), wanted: "positions".into() });
        }
        Ok(Self { name: name.into(), cases })
    }

    /// The positions, in the file's order.
    pub fn positions(&self) -> impl Iterator<Item = Connect4> {
        self.cases.iter().map(|case| case.game)
    }

    /// The score that such a file gives the winner, if the game ends `plies` after `game`.
    pub fn winners_score(game: &Connect4, plies: u16) -> i32 {
        let free_at_the_end = i32::from(game.limits().plies()) - i32::from(plies);
        free_at_the_end / 2 + 1
    }
}

impl Case {
    fn of(record: Record<Connect4>) -> Result<Self, String> {
        let (line, game) = (record.line as usize, record.position?);
        if game.outcome().is_some() {
            return Err("the game is already over".into());
        }
        let score = record.score.ok_or("the score is missing")?;
        let stones = CELLS - i32::from(game.limits().plies());
        let winning_stone = SCORE_BASE - score.clamp(-SCORE_BASE, SCORE_BASE).abs();
        let (verdict, plies) = match score {
            0 => (Verdict::Draw, None),
            1.. => (Verdict::Win, Some(2 * (winning_stone - stones / 2) - 1)),
            _ => (Verdict::Loss, Some(2 * (winning_stone - (stones + 1) / 2))),
        };
        if plies.is_some_and(|plies| plies < 1) {
            return Err(format!("a score of {score} is impossible after {stones} moves"));
        }
        Ok(Self { line, game, stones, verdict, plies: plies.map(|plies| plies as u16) })
    }
}

fn unreadable(file: impl Display, cause: &io::Error) -> Error {
    Error::Unreadable { file: file.to_string(), cause: cause.to_string() }
}

/// A proved verdict with its distance, if that was asked, in words.
fn describe(verdict: Option<Verdict>, plies: Option<u16>) -> String {
    match (verdict, plies) {
        (Some(verdict), Some(plies)) => format!("{verdict} in {plies} plies"),
        (Some(verdict), None) => verdict.to_string(),
        (None, _) => "no proof".into(),
    }
}

/// Proves each position's verdict with the solver and its distance with the engine, each from an
/// empty table and within `nodes`. Returns the report, and how many answers were wrong or missing.
///
/// # Errors
/// If a search cannot have its memory.
pub fn connect4(lab: &mut Lab, sets: &[TestSet], nodes: u64) -> Result<(Report, usize), Error> {
    let mut table = Table::new("Connect Four test sets", ["file", "question", "lines", "right"])
        .with_columns(["mean_nodes", "mean_cpu_microseconds"]);
    let mut failures = Table::new("Failures", ["file", "line", "position", "expected", "found"]);
    let mut failed = 0;
    let (x, y) = (Axis::Whole("stones played"), Axis::Log("mean positions expanded"));
    let mut plot = Plot::new("The cost of solving Connect Four", x, y);

    for (question, with_distance) in [("verdict", false), ("distance", true)] {
        let mut by_stones = BTreeMap::<i32, (f64, f64)>::new();
        for TestSet { name, cases } in sets {
            let (mut right, mut expanded, mut time) = (0usize, 0, Duration::ZERO);
            for case in progress(format!("{name} {question}"), cases.len()).wrap_iter(cases.iter())
            {
                let start = ThreadTime::now();
                let (answer, plies, stats) = if with_distance {
                    let options = EngineOptions::new(Driver::Distance).nodes(nodes);
                    let choice = lab.choose(&case.game, options)?;
                    (choice.answer, choice.plies, choice.stats)
                } else {
                    let solution = lab.solve(&case.game, SolverOptions::default().nodes(nodes))?;
                    (solution.answer, None, solution.stats)
                };
                time += start.elapsed();
                expanded += stats.nodes;
                let (sum, count) = by_stones.entry(case.stones).or_default();
                (*sum, *count) = (*sum + stats.nodes as f64, *count + 1.0);

                let expected = describe(Some(case.verdict), case.plies.filter(|_| with_distance));
                let found = describe(answer.proved(), plies);
                if found == expected {
                    right += 1;
                } else {
                    failures.push(row![name, case.line, case.game.to_string(), expected, found]);
                    failed += 1;
                }
            }
            let mean = |total| Cell::ratio(total, cases.len() as f64, 1);
            let (nodes, micros) = (mean(expanded as f64), mean(time.as_secs_f64() * 1e6));
            table.push(row![name, question, cases.len(), right, nodes, micros]);
        }
        let means =
            by_stones.into_iter().map(|(stones, (sum, count))| (stones.into(), sum / count));
        plot.line(question, means);
    }
    let details = if failed > 0 { vec![failures] } else { vec![] };
    Ok((Report { table, details, plot }, failed))
}
