//! The search of one position of a book.

use plybound::{MarginBounds, Player, Score, Verdict};
use plybound_host::Pages;

use super::BookPlan;
use crate::{
    Analysis, Assessment, Best, Budget, Observer, Opponent, Position, Result, Solve,
    budget::DEFAULT_NODES, solve,
};

/// A win or a loss gets its length if so many nodes find it, lest the book pass over a quick win.
const NODES_FOR_A_LENGTH: u64 = 10_000;
/// So many forced moves are played before a search, since the engine hardly looks at one.
const FORCED_PLIES: usize = 32;

/// What a position or a move is worth. The greater is the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Worth {
    pub score: Score,
    /// The final margin, if it is exact.
    pub margin: Option<i32>,
    /// `None` unless it is proved, or would be but for hashed keys.
    pub verdict: Option<Verdict>,
}

impl Worth {
    pub fn guess(score: Score) -> Self {
        Self { score, margin: None, verdict: None }
    }

    pub fn forced(verdict: Verdict, plies: Option<u16>, margin: Option<i32>) -> Self {
        // A margin takes the place of a length.
        let won = plies.filter(|_| margin.is_none()).map_or(Score::SLOW_WIN, Score::win_in);
        let score = match verdict {
            Verdict::Win => won,
            Verdict::Draw => Score::DRAW,
            Verdict::Loss => -won,
        };
        Self { score, margin, verdict: Some(verdict) }
    }

    fn of(found: &Assessment) -> Option<Self> {
        let margin = found.margin.and_then(MarginBounds::exact);
        let plies = found.plies.filter(|_| found.margin.is_none());
        found.forced().map(|verdict| Self::forced(verdict, plies, margin))
    }

    /// The worth of the move, by the first of these `movers`, that leads here.
    pub fn before(self, movers: [Player; 2]) -> Self {
        let score = match (self.score.decision(), self.score.plies()) {
            (Some(Verdict::Win), Some(plies)) => Score::win_in(plies + 1),
            (Some(_), Some(plies)) => Score::loss_in(plies + 1),
            _ => self.score,
        };
        match movers[0] == movers[1] {
            true => Self { score, ..self },
            false => Self {
                score: -score,
                margin: self.margin.map(|margin| -margin),
                verdict: self.verdict.map(|verdict| -verdict),
            },
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub worth: Worth,
    /// The places of the moves that are worth that. There are none if the position is left to the solver.
    pub moves: Vec<u32>,
}

/// A position to search.
pub struct Job {
    /// The places of the moves from the start.
    pub line: Vec<u32>,
    /// The same for its symmetric images, all of which the solver must find easy if it is to be left out.
    pub images: Vec<Vec<u32>>,
    /// A position with no others below it has to find its equal moves itself.
    pub wants_equals: bool,
}

/// Searches positions, one after another in the same memory.
pub struct Scholar<'p> {
    plan: &'p BookPlan,
    budget: Budget,
    /// What the position in hand has not yet spent.
    left: Budget,
    pages: Pages,
}

impl<'p> Scholar<'p> {
    pub fn new(plan: &'p BookPlan, budget: &Budget) -> Self {
        let mut budget = *budget;
        if budget.time.is_none() {
            budget.nodes.get_or_insert(DEFAULT_NODES);
        }
        Self { plan, budget, left: budget, pages: Pages::default() }
    }

    /// `None` if it is cancelled.
    pub fn study(
        &mut self,
        start: &Position,
        job: &Job,
        observer: &mut dyn Observer,
    ) -> Result<Option<Finding>> {
        self.left = self.budget;
        let finding = self.prove_or_guess(start, job, observer)?;
        Ok((!observer.is_cancelled()).then_some(finding))
    }

    fn prove_or_guess(
        &mut self,
        start: &Position,
        job: &Job,
        observer: &mut dyn Observer,
    ) -> Result<Finding> {
        let position = &start.along(&job.line)?;
        let facts = position.0.facts();
        let margin = facts.has_margin && facts.has_exact_key && self.plan.solver_nodes.is_none();
        // Where positions repeat, only a length makes sure that a win comes nearer.
        let distance = facts.limits.is_endless() && !facts.has_margin;
        let mut question = Solve { margin, distance, ..Solve::default() };
        let mut solved = self.solve(position, &question, self.left.halved(), observer)?;
        let Some(mut worth) = Worth::of(&solved.root) else {
            return self.guess(position, observer);
        };
        if let Some(nodes) = self.plan.solver_nodes.filter(|&most| solved.cost.nodes <= most)
            && self.are_images_proved_within(nodes, start, job, observer)?
        {
            return Ok(Finding { worth, moves: Vec::new() });
        }

        if !facts.has_margin && !distance && worth.verdict != Some(Verdict::Draw) {
            let lengths = Solve { distance: true, ..Solve::default() };
            let budget = self.left.within(NODES_FOR_A_LENGTH);
            let measured = self.solve(position, &lengths, budget, observer)?;
            if let Some(sharper) = Worth::of(&measured.root).filter(|it| it.score.plies().is_some())
            {
                (worth, solved, question) = (sharper, measured, lengths);
            }
        }
        // Any move loses, and the engine finds one that makes the win hard.
        let is_bare_loss = worth == Worth::forced(Verdict::Loss, None, None);
        let Some(best) = solved.root.best_move.filter(|_| !is_bare_loss) else {
            return self.without_a_proved_move(position, worth, observer);
        };
        let mut names = vec![best];
        if job.wants_equals && solved.stopped.is_none() {
            question.all_moves = true;
            let moves = self.solve(position, &question, self.left, observer)?.moves;
            let equals = moves.into_iter().flatten().filter(|it| Worth::of(&it.1) == Some(worth));
            names.extend(equals.map(|(name, _)| name));
        }
        Ok(Finding { worth, moves: places(position, &names) })
    }

    fn are_images_proved_within(
        &mut self,
        nodes: u64,
        start: &Position,
        job: &Job,
        observer: &mut dyn Observer,
    ) -> Result<bool> {
        for line in job.images.iter().filter(|&line| *line != job.line) {
            let budget = self.left.within(nodes);
            let solved = self.solve(&start.along(line)?, &Solve::default(), budget, observer)?;
            if solved.root.forced().is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The engine's move stands in, and only a loss is sure to be kept by it.
    fn without_a_proved_move(
        &mut self,
        position: &Position,
        worth: Worth,
        observer: &mut dyn Observer,
    ) -> Result<Finding> {
        let guessed = self.guess(position, observer)?;
        let is_kept = worth.verdict == Some(Verdict::Loss) && guessed.worth.verdict.is_none();
        let lost = Worth::forced(Verdict::Loss, None, None);
        Ok(Finding { worth: if is_kept { lost } else { guessed.worth }, ..guessed })
    }

    fn guess(&mut self, position: &Position, observer: &mut dyn Observer) -> Result<Finding> {
        let (mut searched, mut movers) = (position.clone(), vec![position.mover()]);
        while movers.len() <= FORCED_PLIES
            && searched.0.width() == 1
            && let Some(next) = searched.after_nth(0).filter(|next| next.outcome().is_none())
        {
            movers.push(next.mover());
            searched = next;
        }
        let BookPlan { weights, has_evaluation, .. } = self.plan.clone();
        let question = Best { weights, has_evaluation, ..Best::default() };
        let mut opponent = Opponent::new(&searched, &question, &self.left, 0, &mut self.pages)?;
        let found = opponent.think(observer)?.root;

        let guess = Worth::guess(found.score.unwrap_or(Score::DRAW));
        let worth = Worth::of(&found).unwrap_or(guess);
        let worth = movers.windows(2).rfold(worth, |worth, pair| worth.before([pair[0], pair[1]]));
        let is_forced = movers.len() > 1;
        let moves = if is_forced { vec![0] } else { places(position, found.best_move.as_slice()) };
        Ok(Finding { worth, moves })
    }

    fn solve(
        &mut self,
        position: &Position,
        question: &Solve,
        budget: Budget,
        observer: &mut dyn Observer,
    ) -> Result<Analysis> {
        let analysis = solve::answer(position, question, &budget, observer, &mut self.pages)?;
        self.left = self.left.after(&analysis.cost);
        Ok(analysis)
    }
}

/// Of moves that lead to twins, only the first is needed.
fn places(position: &Position, names: &[String]) -> Vec<u32> {
    let (mut places, mut reached) = (Vec::new(), Vec::new());
    for (place, _, next) in position.children().filter(|(_, name, _)| names.contains(name)) {
        let identity = next.0.identity();
        if !reached.contains(&identity) {
            reached.push(identity);
            places.push(place);
        }
    }
    places
}
