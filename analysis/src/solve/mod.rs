//! Finding a verdict, and what goes with it.
//!
//! A [`Plan`] lists the searches that a question takes. A [`Survey`] takes the position and its
//! moves through them. The line and the proof come last.

mod checkpoint;
mod crew;
mod glance;
mod guided;
mod line;
pub(crate) mod margins;
mod paths;
mod plan;
mod question;
mod race;
mod retrograde;
mod subject;
mod sums;
mod survey;
mod turns;
mod watch;
pub mod work;

use plybound::Answer;
use plybound_check::{Part, WriteError};
use plybound_host::{MemoryError, Pages, Size};

pub(crate) use crew::Crew;
pub(crate) use plan::{LENGTHS, MARGINS};
pub use question::{GuessRule, Solve, SolveMethod, WindowRule};

use crate::{
    Analysis, Assessment, Budget, Error, Observer, Position, Result, Stop,
    budget::divided,
    erased::{AnySearch, SearchKind, Setup},
    meter::Meter,
    proof,
};
use guided::Found;
use plan::Plan;
use survey::Survey;

impl Solve {
    /// Refuses, without searching, a question that cannot be put about such a position.
    ///
    /// # Errors
    /// If the options make no sense together or for the game, or the proof's file cannot be made.
    pub fn check(&self, position: &Position) -> Result<()> {
        self.least_memory(&Plan::new(self, position)?, position).map(drop)
    }

    /// The least that every search will do with, the proof writer's included.
    fn least_memory(&self, plan: &Plan, position: &Position) -> Result<usize> {
        let threads = usize::from(self.threads.max(1));
        let writer = self.proof.as_ref().map(|path| {
            let checked = Part::check_path(path, self.parts.is_some());
            checked.map_err(|cause| Error::Write { path: path.clone(), cause })?;
            let least = position.0.facts().least_proof_memory;
            Ok::<_, Error>(least.saturating_mul(if self.parts.is_some() { threads } else { 1 }))
        });
        let searches = plan.stages.iter().map(|stage| match stage.kind {
            SearchKind::Sums { races, .. } => sums::least_memory(position, races),
            kind => position.0.least_memory(kind).saturating_mul(threads),
        });
        Ok(searches.chain(writer.transpose()?).max().unwrap_or(0))
    }

    /// Whether the search's table must be one that others can reach.
    fn is_for_a_crew(&self) -> bool {
        self.threads > 1 || self.checkpoint.is_some()
    }

    fn open<'m>(
        &self,
        position: &Position,
        (plan, kind): (&Plan, SearchKind),
        budget: &Budget,
        meter: &mut Meter,
        pages: &'m mut Pages,
    ) -> Result<Box<dyn AnySearch + 'm>> {
        let setup = self.setup(kind, budget);
        if let SearchKind::Sums { nimber, races } = kind {
            sums::open(position, (nimber, races), budget, pages)
        } else if self.is_for_a_crew() {
            // Otherwise a short time limit would go on the checkpoint, and no run would get further.
            Ok(Box::new(
                meter.off_the_clock(|| Crew::open(position, self, &plan.hold, setup, pages))?,
            ))
        } else {
            position.0.search(setup, pages)
        }
    }

    fn setup(&self, kind: SearchKind, budget: &Budget) -> Setup<'static> {
        let share = divided(budget.memory, self.threads.max(1).into());
        Setup { plain: self.plain, share, ..Setup::new(kind, budget) }
    }
}

/// The search with which a question that has no options begins.
pub(crate) fn search_for_verdicts<'m>(
    position: &Position,
    budget: &Budget,
    pages: &'m mut Pages,
) -> Result<Box<dyn AnySearch + 'm>> {
    match sums::search_for(&Solve::default(), position)? {
        Some(SearchKind::Sums { races, .. }) => sums::open(position, (false, races), budget, pages),
        _ => position.0.search(Setup::new(SearchKind::Usual, budget), pages),
    }
}

pub(crate) fn answer(
    position: &Position,
    question: &Solve,
    budget: &Budget,
    observer: &mut dyn Observer,
    pages: &mut Pages,
) -> Result<Analysis> {
    let plan = Plan::new(question, position)?;
    let least = question.least_memory(&plan, position)?;
    if let Size::Memory(given) = budget.memory
        && given < least
    {
        return Err(MemoryError::TooSmall { given, least }.into());
    }

    let mut meter = Meter::new(budget, observer);
    let Found { mut analysis, guided } =
        search(position, question, &plan, budget, &mut meter, pages)?;
    if let Some(path) = &question.proof {
        meter.observer.awaiting_proof(&analysis);
        // The writer brings its own memory, and the two must not add up.
        *pages = Pages::default();
        let kind =
            if analysis.by_proof_numbers { SearchKind::ProofNumbers } else { plan.stages[0].kind };
        let setup = question.setup(kind, budget);
        let deepens = plan.depth.is_some()
            || matches!(setup.kind, SearchKind::Bracket { .. } | SearchKind::Window { .. });
        // A method's last word under hashed keys is worth trying: `verify` compares whole positions.
        let mut claim = analysis.root.clone();
        claim.is_forced |= !position.0.facts().has_exact_key && analysis.stopped.is_none();
        let search = (deepens, analysis.by_retrograde);
        let written = match claim.by_parts {
            true => sums::write_proof(position, &claim, path, budget, &mut meter),
            false => {
                proof::write(position, &claim, setup, search, guided, (path, question), &mut meter)
            }
        };
        if let Err(Error::Write { cause, .. }) = &written {
            let spent = matches!(cause, WriteError::OutOfNodes).then_some(Stop::Nodes);
            analysis.stopped = analysis.stopped.or(meter.halt()).or(spent);
        }
        analysis.proof = Some(written);
    }
    Ok(analysis)
}

/// Runs the plan's searches, one at a time in the same memory.
fn search(
    position: &Position,
    question: &Solve,
    plan: &Plan,
    budget: &Budget,
    meter: &mut Meter,
    pages: &mut Pages,
) -> Result<Found> {
    if question.method == Some(SolveMethod::Retrograde) {
        *pages = Pages::default();
        return retrograde::answer(position, question, meter).map(Found::from);
    } else if question.method == Some(SolveMethod::Guided) {
        return guided::answer(position, question, meter, pages);
    }
    if question.method == Some(SolveMethod::ProofNumbers)
        && plan.is_endless
        && !(question.all_moves || question.distance)
        // A table's size alone is given to reproduce the counts of a device.
        && matches!(budget.memory, Size::Memory(_))
        && let Some(analysis) = glance::answer(position, question, budget, meter, pages)?
    {
        return Ok(analysis.into());
    }
    let moves = if question.all_moves { position.moves() } else { Vec::new() };
    let mut survey = Survey::new(plan, moves, question.method.is_none());
    let (mut stopped, mut solution) = (None, None);
    let mut trees = |meter: &mut Meter, pages: &mut Pages| {
        (stopped, solution) =
            search_trees(position, question, plan, budget, &mut survey, meter, pages)?;
        Ok(stopped.is_none())
    };
    // A table's size alone is given to reproduce the counts of a device, which has only the trees.
    let may_list = question.method.is_none()
        && plan.depth.is_none()
        && !question.margin
        && matches!(budget.memory, Size::Memory(_));
    if !(may_list && plan.is_endless) {
        trees(meter, pages)?;
    } else if let Some(found) = turns::take(position, question, meter, pages, trees)? {
        return Ok(found);
    }
    // The game is longer than any line of a tree, or repeats without saying so. A listing minds neither.
    if may_list
        && !plan.is_endless
        && stopped == Some(Stop::Plies)
        && !budget.limits_the_line()
        && question.parts.is_none()
    {
        *pages = Pages::default();
        let analysis = retrograde::answer(position, question, meter)?;
        if analysis.by_retrograde {
            return Ok(analysis.into());
        }
    }

    // A bracket's guesses flip with every iteration, and are of no use to someone who did not ask
    // for one. A verdict that lacks only exact keys is another matter.
    let shown = |found: Assessment| match found.forced() {
        None if question.method.is_none() => Assessment { answer: Answer::Unknown, ..found },
        _ => found,
    };
    let moves = survey.moves.into_iter().filter_map(|mv| Some((mv.mv?, shown(mv.found))));
    Ok(Analysis {
        root: shown(survey.root.found),
        moves: question.all_moves.then(|| moves.collect()),
        deadline: plan.deadline,
        asks_nimber: question.nimber,
        solution,
        ..meter.analysis(position, stopped)
    }
    .into())
}

/// Takes the survey as far as the budget goes. Returns what stopped it, and the line if it is asked for.
fn search_trees(
    position: &Position,
    question: &Solve,
    plan: &Plan,
    budget: &Budget,
    survey: &mut Survey,
    meter: &mut Meter,
    pages: &mut Pages,
) -> Result<(Option<Stop>, Option<Vec<String>>)> {
    let (mut kind, mut has_searched) = (plan.stages[0].kind, false);
    let mut search = question.open(position, (plan, kind), budget, meter, pages)?;
    survey.resume();
    while let Some(stage) = survey.next_stage() {
        if kind != plan.stages[stage].kind {
            kind = plan.stages[stage].kind;
            drop(search);
            search = question.open(position, (plan, kind), budget, meter, pages)?;
        }
        survey.take_turn(stage, &mut *search, meter)?;
        has_searched = true;
    }
    if !question.distance || !line::exists(&survey.root.found, plan) {
        search.save(true, meter.observer);
        return Ok((survey.stopped(), question.distance.then(Vec::new)));
    }

    if kind != LENGTHS {
        drop(search);
        search = question.open(position, (plan, LENGTHS), budget, meter, pages)?;
    }
    let is_current = has_searched && kind == LENGTHS && !question.all_moves;
    let (line, stop) = line::follow(&survey.root.found, plan, &mut *search, is_current, meter)?;
    search.save(true, meter.observer);
    Ok((survey.stopped().or(stop), Some(line)))
}
