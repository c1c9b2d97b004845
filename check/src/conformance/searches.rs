//! Holds the searches of a game against brute force.

use std::fmt::Debug;

use plybound::{
    Driver, EngineOptions, Game, Method, MonteCarloOptions, PnOptions, Random, Report, Score,
    Searcher, SolverOptions, Status, Verdict, endgame::Probe, horizon,
};
use plybound_host::{MemoryError, Retrograde, Size};

use super::{
    Fault, Truths, Violation,
    atlas::Atlas,
    margins,
    truth::verdict,
    violation::{Finding, require},
};

const DRIVERS: [Driver; 6] = [
    Driver::Full,
    Driver::Aspiration,
    Driver::Mtdf,
    Driver::ProveWin,
    Driver::Distance,
    Driver::Margin,
];
/// From none, through those that must evict, to one that holds everything.
const TABLE_BYTES: [usize; 5] = [0, 128, 512, 4 << 10, 32 << 10];
const MOST_NODES: u32 = 2_000;
const RETROGRADE_BYTES: usize = 1 << 20;

/// Runs each kind of search on `node`, with settings that `random` chooses.
pub(super) fn check<G: Game + Clone>(
    atlas: &Atlas<G>,
    truths: &Truths,
    node: usize,
    random: &mut Random,
) -> Result<(), Violation> {
    let game = || atlas.nodes[node].game.clone();
    let size = Size::Table(one_of(&TABLE_BYTES, random));
    let nodes = one_of(&[MOST_NODES, MOST_NODES, random.below(100)], random).into();
    let (depth, learns) = (random.below(8) as u8, random.below(4) > 0);
    let judge = Judge { atlas, truths, size, nodes };

    let methods = [
        Method::Exact,
        Method::Bracket,
        Method::Cut { depth, guess: horizon::any },
        Method::Window { declines: |game: &G| game.move_count() < 3 },
    ];
    let options = SolverOptions::new(one_of(&methods, random)).keep(random.below(2) == 0);
    let options = options.learning(learns).nodes(nodes);
    judge.follow(plybound_host::solver(game(), size, options), &options, node, random)?;

    let options = PnOptions::new().nodes(nodes);
    judge.follow(plybound_host::pn_solver(game(), size, options), &options, node, random)?;

    let options = EngineOptions::new(one_of(&DRIVERS, random)).learning(learns).nodes(nodes);
    let options = options.pruning(random.below(2) == 0);
    let options = if random.below(3) == 0 { options.max_depth(depth) } else { options };
    judge.follow(plybound_host::engine(game(), size, options), &options, node, random)?;

    let options = MonteCarloOptions::new().seed(random.next_u64()).nodes(nodes);
    judge.follow(plybound_host::monte_carlo(game(), size, options), &options, node, random)?;

    judge.retrograde(node).map_err(|finding| atlas.violation(node, finding))
}

fn one_of<T: Copy>(choices: &[T], random: &mut Random) -> T {
    choices[random.below(choices.len() as u32) as usize]
}

struct Judge<'a, G: Game> {
    atlas: &'a Atlas<G>,
    truths: &'a Truths,
    size: Size,
    nodes: u64,
}

impl<G: Game + Clone> Judge<'_, G> {
    /// Judges a search at every pause, and again after a move, which keeps its table.
    fn follow(
        &self,
        searcher: Result<impl Searcher<Game = G>, MemoryError>,
        options: &dyn Debug,
        mut node: usize,
        random: &mut Random,
    ) -> Result<(), Violation> {
        let violation = |node, (fault, detail): Finding| {
            let detail = format!("{detail}, with {options:?} and {:?}", self.size);
            self.atlas.violation(node, (fault, detail))
        };
        let mut searcher =
            searcher.map_err(|error| violation(node, (Fault::Limits, error.to_string())))?;
        let slice = one_of(&[1, 7, 100, u32::MAX], random);
        for _ in 0..2 {
            loop {
                let status = searcher.step(slice);
                self.report(node, &searcher.report()).map_err(|found| violation(node, found))?;
                if !status.is_running() {
                    break;
                }
            }
            let children = &self.atlas.nodes[node].children;
            if children.is_empty() {
                break;
            }
            let (mv, child) = one_of(children, random);
            let refusal = |_| violation(node, (Fault::Search, "a legal move is refused".into()));
            searcher.play(mv).map_err(refusal)?;
            node = child;
        }
        Ok(())
    }

    fn report(&self, node: usize, report: &Report<G::Move>) -> Result<(), Finding> {
        let (here, truth) = (&self.atlas.nodes[node], self.truths.scores.of(node));
        require!(report.stats.nodes <= self.nodes, Search, "a search exceeds its node budget");
        require!(report.status != Status::NoMoves, Search, "a search finds no move");
        let chosen = here.children.iter().find(|&&(mv, _)| report.best_move == Some(mv));
        let is_legal = chosen.is_some() || report.best_move.is_none() || here.children.is_empty();
        require!(is_legal, Search, "a search chooses an illegal move");

        let (least, most) = (verdict(truth.least), verdict(truth.most));
        let certified = report.certificate.bounds();
        let holds = certified.lower() <= most && certified.upper() >= least;
        require!(holds, Search, "a search certifies {certified:?}, but it is {truth}");
        if let Some(margins) = &self.truths.margins {
            let (found, margin) = (report.margin, margins.of(node, here.game.mover()));
            let holds = margins::overlap(found, margin);
            require!(holds, Search, "a search proves a margin of {found}, but it is {margin}");
        }

        let Some(proved) = report.answer.proved() else { return Ok(()) };
        require!(
            (least..=most).contains(&proved),
            Search,
            "a search proves a {proved}, but it is {truth}"
        );
        let score = match (proved, report.plies) {
            (Verdict::Win, Some(plies)) => Some(Score::win_in(plies)),
            (Verdict::Loss, Some(plies)) => Some(Score::loss_in(plies)),
            _ => None,
        };
        if let Some(score) = score {
            let holds = (truth.least..=truth.most).contains(&score);
            require!(holds, Search, "a search proves a {score}, but it is {truth}");
        }
        let Some(&(mv, child)) = chosen else { return Ok(()) };
        let worth = self.truths.scores.of_move(self.atlas, node, child);
        require!(
            verdict(worth.most) >= proved && score.is_none_or(|score| worth.most >= score),
            Search,
            "a search proves a {proved} by {}, which is {worth}",
            (self.atlas.spelling.mv)(&here.game, mv)
        );
        Ok(())
    }

    fn retrograde(&self, node: usize) -> Result<(), Finding> {
        let (game, truth) = (&self.atlas.nodes[node].game, self.truths.scores.of(node));
        let mut analysis = Retrograde::new(game.clone(), RETROGRADE_BYTES).max_nodes(self.nodes);
        while analysis.step(MOST_NODES).is_running() {}
        let Some(score) = analysis.probe(game) else { return Ok(()) };
        let holds = (truth.least..=truth.most).contains(&score);
        require!(holds, Search, "retrograde analysis scores it {score}, but it is {truth}");
        Ok(())
    }
}
