//! How good a cut search is on the positions that play reaches, and by the move that it picks.

use plybound::Game;

use crate::{
    Board, Error, Guess, Lab, Population, Position,
    board::legal_moves,
    progress,
    report::{Axis, Cell, Plot, Report, Table},
    row,
};

const WEIGHTINGS: [&str; 3] = ["uniform", "random_play", "best_play"];

/// A position's weight under each of the weightings.
type Weights = [f64; 3];

/// The weight of the cases that went well, and of all cases.
#[derive(Clone, Copy, Default)]
struct Share {
    good: Weights,
    all: Weights,
}

impl Share {
    fn add(&mut self, weights: Weights, goodness: f64) {
        for (index, weight) in weights.into_iter().enumerate() {
            self.good[index] += weight * goodness;
            self.all[index] += weight;
        }
    }

    fn percentages(self) -> impl Iterator<Item = Cell> {
        self.good.into_iter().zip(self.all).map(|(good, all)| Cell::percent(good, all))
    }
}

/// Scores the cut search on the unfinished positions of each board, weighted equally, by how often
/// random play meets them, and by how often best play does (any move that keeps the verdict being
/// as likely). Its move is judged only where some move would throw the verdict away.
///
/// # Errors
/// If a board is too large to enumerate, or is endless and has no `max_depth`.
pub fn accuracy<G: Game + Clone>(
    lab: &mut Lab,
    boards: &[Board<G>],
    guess: Guess,
    max_depth: Option<u8>,
) -> Result<Report, Error> {
    let columns = |subject| WEIGHTINGS.map(|weighting| format!("{subject}_{weighting}"));
    let title = format!("Percent of verdicts and moves right, guessing by {guess}");
    let mut table = Table::new(&title, ["board", "depth"])
        .with_columns(columns("verdict"))
        .with_columns(columns("move"));
    let mut by_chance =
        Table::new("Percent of random moves right", ["board"]).with_columns(columns("move"));
    let mut plot = Plot::new(title, Axis::Whole("depth"), Axis::Linear("% right"));

    for board in boards {
        guess.check(board)?;
        let population = Population::of(lab, board)?;
        let last_depth = population.last_depth(max_depth)?;
        let mut shares = vec![(Share::default(), Share::default()); usize::from(last_depth) + 1];
        let mut chance = Share::default();
        let (random, best) = (visits(&population, false), visits(&population, true));
        let bar = progress(&board.name, population.positions().len());

        for (index, position) in bar.wrap_iter(population.positions().iter().enumerate()) {
            let (moves, children) = (legal_moves(&position.game), population.children(position));
            if moves.is_empty() {
                continue;
            }
            let weights = [1.0, random[index], best[index]];
            let sound = best_children(&population, position);
            let matters = sound.len() < moves.len();
            if matters {
                chance.add(weights, sound.len() as f64 / moves.len() as f64);
            }
            for (depth, (verdicts, choices)) in (0..=last_depth).zip(&mut shares) {
                let (verdict, solution) = lab.judge(&position.game, guess.cut(depth))?;
                verdicts.add(weights, (verdict == position.truth).into());
                if matters && depth > 0 {
                    let chosen = moves.iter().position(|&mv| Some(mv) == solution.best_move);
                    choices.add(
                        weights,
                        chosen.is_some_and(|at| sound.contains(&children[at])).into(),
                    );
                }
            }
        }

        for (depth, (verdicts, choices)) in shares.iter().enumerate() {
            let label = row![&board.name, depth].into_iter();
            table.push(label.chain(verdicts.percentages()).chain(choices.percentages()));
        }
        by_chance.push(row![&board.name].into_iter().chain(chance.percentages()));
        for column in ["verdict", "move"].into_iter().flat_map(columns) {
            let points = table.points("depth", &column, shares.len());
            plot.line(board.line_name(boards, &column), points);
        }
    }
    Ok(Report { table, details: vec![by_chance], plot })
}

/// Where the moves that keep the position's verdict lead.
fn best_children<G: Game + Clone>(
    population: &Population<G>,
    position: &Position<G>,
) -> Vec<usize> {
    let children = population.children(position).iter().copied();
    children.filter(|&child| population.worth(position, child) == position.truth).collect()
}

/// How often one game from each start is expected to meet each position. An endless game stops at
/// its limit of plies.
fn visits<G: Game + Clone>(population: &Population<G>, best_play: bool) -> Vec<f64> {
    let positions = population.positions();
    let mut now = vec![0.0; positions.len()];
    population.starts.iter().for_each(|&start| now[start] += 1.0);
    let limits = population.starts.iter().map(|&start| positions[start].game.limits().plies());
    let plies = population.longest_line().or(limits.max().map(u32::from)).unwrap_or(0);

    let mut total = vec![0.0; positions.len()];
    for _ in 0..=plies {
        let mut next = vec![0.0; positions.len()];
        for (index, &chance) in now.iter().enumerate().filter(|&(_, &chance)| chance > 0.0) {
            total[index] += chance;
            let children = if best_play {
                best_children(population, &positions[index])
            } else {
                population.children(&positions[index]).to_vec()
            };
            children.iter().for_each(|&child| next[child] += chance / children.len() as f64);
        }
        now = next;
    }
    total
}
