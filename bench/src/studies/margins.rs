//! Where the counting guess errs, and what searching on there buys.

use std::collections::BTreeMap;

use plybound::{Game, Limits, Method, Plain, Player, SolverOptions, Status, Verdict, horizon};

use crate::{
    Board, Error, Guess, Lab, Phase, Population, progress,
    report::{Axis, Cell, Plot, Report, Table},
    row,
};

/// The rules compared: each searches on past the cut while the margin is within its distance of 0.
const RULES: [(&str, Option<u32>); 4] =
    [("never", None), ("level", Some(0)), ("within_1", Some(1)), ("within_2", Some(2))];

/// Counts the errors of the counting guess by margin, the mover's moves less the opponent's. Then
/// prices cut searches that go on, a ply at a time, while the margin is close. Only the game's
/// rules are used.
///
/// # Errors
/// If the game has no counting guess, or a board is too large to enumerate, has no such positions,
/// or is endless and has no `max_depth` or a search that loses itself in endless play.
pub fn margins<G: Game + Clone>(
    lab: &mut Lab,
    boards: &[Board<G>],
    phase: Phase,
    max_depth: Option<u8>,
) -> Result<Report, Error> {
    let title = format!("Searching on where the counts are close, on {phase}");
    let mut table = Table::new(title, ["board", "searches_on", "depth", "positions", "wrong"])
        .with_columns(["percent_wrong", "mean_nodes"]);
    let mut by_margin = Table::new("The guess alone, by margin", ["board", "margin", "positions"])
        .with_columns(["wrong", "percent_wrong", "percent_of_errors"]);
    let (x, y) = (Axis::Linear("mean positions expanded"), Axis::Log("% wrong"));
    let mut plot = Plot::new("Searching on where the counts are close, a point a depth", x, y);

    for board in boards {
        Guess::Count.check(board)?;
        let population = Population::of(lab, board)?;
        let (chosen, last_depth) = (population.in_phase(phase)?, population.last_depth(max_depth)?);
        let (nodes, patience) = (graph(&population), population.patience());
        let truth = |index: usize| population.positions()[index].truth;

        let mut tallies = BTreeMap::<i32, (usize, usize)>::new();
        for &index in chosen.iter().filter(|&&index| nodes[index].outcome.is_none()) {
            let (positions, wrong) = tallies.entry(nodes[index].margin).or_default();
            *positions += 1;
            *wrong += usize::from(nodes[index].guess != truth(index));
        }
        let errors = tallies.values().map(|&(_, wrong)| wrong as f64).sum();
        for (margin, (positions, wrong)) in tallies {
            let [rate, share] =
                [positions as f64, errors].map(|of| Cell::percent(wrong as f64, of));
            by_margin.push(row![
                &board.name,
                Cell::Real(margin.into(), 0),
                positions,
                wrong,
                rate,
                share
            ]);
        }

        let depths = usize::from(last_depth) + 1;
        let bar = progress(&board.name, RULES.len() * depths * chosen.len());
        for (rule, close) in RULES {
            for depth in 0..=last_depth {
                let (mut wrong, mut expanded) = (0usize, 0);
                for &index in bar.wrap_iter(chosen.iter()) {
                    let game = Plain(Quiescent { nodes: &nodes, close, index, depth });
                    let solution =
                        lab.solve(&game, SolverOptions::new(Method::Exact).nodes(patience))?;
                    let verdict =
                        solution.answer.verdict().ok_or_else(|| match solution.status {
                            Status::OutOfNodes => Error::Endless(board.name.clone()),
                            status => Error::Stopped(status),
                        })?;
                    wrong += usize::from(verdict != truth(index));
                    expanded += solution.stats.nodes;
                }
                let rate = Cell::ratio(100.0 * wrong as f64, chosen.len() as f64, 3);
                let mean = Cell::ratio(expanded as f64, chosen.len() as f64, 2);
                table.push(row![&board.name, rule, depth, chosen.len(), wrong, rate, mean]);
            }
            let points = table.points("mean_nodes", "percent_wrong", depths);
            plot.line(board.line_name(boards, rule), points);
        }
    }
    Ok(Report { table, details: vec![by_margin], plot })
}

/// What the rules and the counting guess say of one position.
struct Node<'a> {
    mover: Player,
    outcome: Option<Verdict>,
    limits: Limits,
    margin: i32,
    guess: Verdict,
    children: &'a [usize],
}

fn graph<G: Game + Clone>(population: &Population<G>) -> Vec<Node<'_>> {
    let nodes = population.positions().iter().map(|position| Node {
        mover: position.game.mover(),
        outcome: position.game.outcome(),
        limits: position.game.limits(),
        margin: horizon::margin(&position.game).unwrap_or(0),
        guess: horizon::count(&position.game),
        children: population.children(position),
    });
    nodes.collect()
}

/// The game that ends, in the counting guess, at the first position past the cut whose margin is
/// not close. Solving it exactly is the search that goes on.
#[derive(Clone)]
struct Quiescent<'a> {
    nodes: &'a [Node<'a>],
    close: Option<u32>,
    index: usize,
    depth: u8,
}

impl Quiescent<'_> {
    fn node(&self) -> &Node<'_> {
        &self.nodes[self.index]
    }
}

impl Game for Quiescent<'_> {
    type Move = usize;
    type Undo = (usize, u8);
    type Key = u64;

    fn mover(&self) -> Player {
        self.node().mover
    }

    fn moves(&self, add: impl FnMut(usize)) {
        self.node().children.iter().copied().for_each(add);
    }

    fn play(&mut self, child: usize) -> Self::Undo {
        let before = (self.index, self.depth);
        (self.index, self.depth) = (child, self.depth.saturating_sub(1));
        before
    }

    fn undo(&mut self, _: usize, before: Self::Undo) {
        (self.index, self.depth) = before;
    }

    fn outcome(&self) -> Option<Verdict> {
        let node = self.node();
        let is_close = self.close.is_some_and(|close| node.margin.unsigned_abs() <= close);
        node.outcome.or((self.depth == 0 && !is_close).then_some(node.guess))
    }

    fn key(&self) -> u64 {
        (self.index as u64) << u8::BITS | u64::from(self.depth)
    }

    fn limits(&self) -> Limits {
        self.node().limits
    }

    // The real game's, so that moves are ordered as the cut search orders them.
    fn move_count(&self) -> u32 {
        self.node().children.len() as u32
    }
}
