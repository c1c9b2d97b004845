//! Questions about a game that is written in Python.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use plybound::{Certificate, Driver};
use plybound_analysis::{
    Analysis, Analyst, Assessment, Chooser, Observer, Position, Rules, SolveMethod, Stop,
};
use plybound_check::{Conformance, Fault};
use pyo3::{
    exceptions::PyValueError,
    prelude::*,
    types::{PyBytes, PyDict},
};

use crate::{
    book::BookFile,
    error::{GameError, Repeats, exception, raise},
    foreign::{Foreign, Part, Settings, Work},
    proof,
    question::{self, Question, Reply, reply},
    subject::{self, OVERTIME_SHARE},
    watch::Interruptible,
};

/// What only brute force can test is tested in so many positions, and in one more for each so many that
/// were searched.
const LEAST_TESTED: usize = 2000;
const NODES_PER_TESTED: u64 = 32;

/// A book, and the `Methods` of its start.
type Opened<'py> = (Bound<'py, BookFile>, Bound<'py, PyAny>);

/// Also returns the game's own objects for each line of moves in the reply, by their names with
/// spaces between. If the game turns out to be endless, the search starts again as for one that is.
#[pyfunction]
pub fn ask_own<'py>(
    question: &str,
    game: &Bound<'py, PyAny>,
    options: &Bound<'py, PyDict>,
    files: (Option<Bound<'py, PyBytes>>, Option<Opened<'py>>),
    progress: Option<Py<PyAny>>,
) -> PyResult<(Reply, Bound<'py, PyDict>)> {
    let (py, started, mut question) =
        (game.py(), Instant::now(), Question::read(question, options)?);
    let (weights, book) = files;
    let (weights, has_evaluation) =
        subject::evaluation(game, weights.as_ref().map(|it| it.as_bytes()))?;
    if let Question::Best(best, _) = &mut question {
        best.has_evaluation = has_evaluation;
    }
    question.weigh(weights);
    let (file, start) = book.unzip();
    question.open_with(file.map(|file| file.get().0.clone()));
    let answer = |question: &Question, game: &Bound<'py, PyAny>, progress| match &start {
        Some(start) => Foreign::with(start, Settings::FOR_A_LOOK_UP, |start| {
            answer(question, game, Some(start), progress)
        }),
        None => answer(question, game, None, progress),
    };
    match answer(&question, game, subject::copy_of(py, &progress)) {
        Err(cause) if cause.is_instance_of::<Repeats>(py) => {
            let (plays,) = cause.value(py).getattr("args")?.extract()?;
            question.spend(plays, started.elapsed());
            answer(&question, &subject::as_endless(game)?, progress)
        }
        answered => answered,
    }
}

fn answer<'py>(
    question: &Question,
    game: &Bound<'py, PyAny>,
    book_start: Option<&Foreign>,
    progress: Option<Py<PyAny>>,
) -> PyResult<(Reply, Bound<'py, PyDict>)> {
    let key_bytes = match question {
        // A key's number means nothing to another run, and the object cannot be shared.
        Question::Solve(solve, _)
            if solve.checkpoint.is_some() || solve.threads > 1 || solve.parts.is_some() =>
        {
            let reason = "`threads`, `checkpoint` and `parts` need a game that is written in Rust";
            return Err(PyValueError::new_err(reason));
        }
        Question::Best(best, _) if best.threads > 1 => {
            return Err(PyValueError::new_err("`threads` needs a game that is written in Rust"));
        }
        // These must know every position again, and already hold something for each.
        Question::Solve(solve, _)
            if solve.proof.is_some() || solve.method == Some(SolveMethod::Retrograde) =>
        {
            usize::MAX
        }
        Question::Solve(_, budget) | Question::Best(_, budget) => budget.bytes(),
        Question::Perft(_) => 0,
    };
    let (started, time) = (Instant::now(), question.time());
    Foreign::with(game, Settings { key_bytes, work: Work::Search }, |root| {
        let in_a_book = book_start.map(|start| root.in_a_book_from(start)).transpose()?;
        let position = in_a_book.unwrap_or_else(|| position_of(root.clone()));
        let answer = |observer: &mut Interruptible| {
            let mut examiner =
                Examiner { observer, root, question, started, time, has_tested: false };
            let analysis = question.answer(&mut Analyst::new(), &position, &mut examiner);
            analysis.inspect(|analysis| examiner.test(analysis))
        };
        let mut analysis = Interruptible::run(progress, answer)?.map_err(exception)?;
        // Retrograde analysis cannot name a move once the keys that it listed are forgotten.
        let lacks_move = analysis.root.is_proved() && analysis.root.best_move.is_none();
        if lacks_move && position.outcome().is_none() && root.has_forgotten_keys() {
            analysis.stopped.get_or_insert(Stop::Memory);
        }
        let objects = PyDict::new(game.py());
        for line in lines(&analysis) {
            objects.set_item(line.join(" "), root.objects(game.py(), line)?)?;
        }
        Ok((reply(&analysis), objects))
    })
}

pub fn positions_to_test(nodes: u64) -> usize {
    LEAST_TESTED + (nodes / NODES_PER_TESTED) as usize
}

pub fn position_of(root: Foreign) -> Position {
    Position::new(root).splitting::<Part>()
}

/// Every line of moves from the root that an analysis names.
fn lines(analysis: &Analysis) -> impl Iterator<Item = &[String]> {
    let moves = analysis.moves.iter().flatten().map(|(mv, _)| std::slice::from_ref(mv));
    let ranking = analysis.ranking.iter().flatten();
    let ranking = ranking.flat_map(|line| [line.found.best_move.as_slice(), &line.variation]);
    let whole = [&analysis.variation, &analysis.solution].into_iter().flatten().map(Vec::as_slice);
    moves.chain(ranking).chain(whole).chain([analysis.root.best_move.as_slice()])
}

/// Tests the game before anything is said to be proved, in an answer or in a file.
struct Examiner<'e> {
    observer: &'e mut Interruptible,
    root: &'e Foreign,
    question: &'e Question,
    started: Instant,
    time: Option<Duration>,
    has_tested: bool,
}

impl Examiner<'_> {
    fn test(&mut self, analysis: &Analysis) {
        let proves = |found: &Assessment| {
            found.is_proved()
                || found.win_within.is_some()
                || found.margin.is_some_and(|it| it.lower().or(it.upper()).is_some())
                || found.certificate != Certificate::default()
        };
        let moves = analysis.moves.iter().flatten().map(|(_, found)| found);
        let ranking = analysis.ranking.iter().flatten().map(|line| &line.found);
        let is_due = moves.chain(ranking).chain([&analysis.root]).any(proves);
        if is_due && !self.is_cancelled() && !std::mem::replace(&mut self.has_tested, true) {
            let left = |time: Duration| {
                time.saturating_sub(self.started.elapsed()).max(time / OVERTIME_SHARE)
            };
            let deadline = self.time.and_then(|time| Instant::now().checked_add(left(time)));
            let positions = positions_to_test(analysis.cost.nodes);
            let by_solver = analysis.chooser == Some(Chooser::Solver);
            let tested = self
                .root
                .test(deadline)
                .and_then(|()| self.test_by_brute_force(positions, by_solver));
            tested.unwrap_or_else(|fault| raise(fault));
        }
    }

    /// Only what the question's search can have used.
    fn test_by_brute_force(&self, positions: usize, by_solver: bool) -> PyResult<()> {
        match self.question {
            Question::Solve(solve, _) if !solve.plain => {
                self.root.test_loose_keys(positions)?;
                Part::test(self.root, positions, 0)
            }
            Question::Best(best, _) if best.driver == Driver::Margin || by_solver => {
                self.root.test_loose_keys(positions)
            }
            _ => Ok(()),
        }
    }
}

impl Observer for Examiner<'_> {
    fn is_cancelled(&mut self) -> bool {
        self.observer.is_cancelled()
    }

    fn searched(&mut self, nodes: u64) {
        self.observer.searched(nodes);
    }

    fn awaiting_proof(&mut self, analysis: &Analysis) {
        self.test(analysis);
    }
}

#[pyfunction]
pub fn verify_own(path: PathBuf, game: &Bound<PyAny>, options: &Bound<PyDict>) -> PyResult<String> {
    let audit = question::audit(options)?;
    Foreign::with(game, Settings { key_bytes: usize::MAX, work: Work::Verify }, |root| {
        let record = proof::replay(&[Rules::with(position_of)], &path, audit.as_ref(), 1)?;
        root.test(None).map(|()| record)
    })
}

/// Returns the positions reached, those solved, and whether they are all that there are.
#[pyfunction]
pub fn check_own(
    game: &Bound<PyAny>,
    positions: usize,
    seed: u64,
) -> PyResult<(usize, usize, bool)> {
    Foreign::with(game, Settings { key_bytes: usize::MAX, work: Work::Check }, |root| {
        let coverage = Conformance::new(root.clone()).positions(positions).seed(seed).run();
        let coverage = coverage.map_err(|violation| {
            let advice = "; a game whose positions can repeat should have `endless = True`";
            let advice = if violation.fault() == Fault::Repetition { advice } else { "" };
            GameError::new_err(format!("{violation}{advice}"))
        })?;
        Part::test(root, positions, seed)?;
        Ok((coverage.positions, coverage.solved, coverage.is_exhaustive))
    })
}
