//! How often a cut search is wrong.

use plybound::Game;

use crate::{
    Board, Error, Guess, Lab, Population, progress,
    report::{Axis, Plot, Report, Table},
    row,
};

/// The errors of the cut search at one depth.
#[derive(Clone, Copy, Default)]
struct Tally {
    overstated: usize,
    understated: usize,
    corrected: usize,
    spoiled: usize,
    past_cut: usize,
}

impl Tally {
    fn errors(&self) -> usize {
        self.overstated + self.understated
    }
}

/// Checks the cut search on every position of each board, with each guess, at every depth up to
/// the longest line or `max_depth`.
///
/// With draws, a false win is any verdict above the truth and a false loss any below it.
///
/// # Errors
/// If a board is too large to enumerate, or is endless and has no `max_depth`.
pub fn census<G: Game + Clone>(
    lab: &mut Lab,
    boards: &[Board<G>],
    max_depth: Option<u8>,
) -> Result<Report, Error> {
    let mut table =
        Table::new("Errors of the cut search", ["board", "guess", "depth", "positions"])
            .with_columns(["false_wins", "false_losses", "corrected", "spoiled", "past_cut"]);
    let mut summary =
        Table::new("Over all depths", ["board", "guess", "positions", "longest_line"])
            .with_columns(["right_then_wrong", "exact_from_depth"]);
    let mut plot =
        Plot::new("Errors of the cut search", Axis::Whole("depth"), Axis::Linear("% wrong"));

    for board in boards {
        let population = Population::of(lab, board)?;
        let last_depth = population.last_depth(max_depth)?;
        let (name, positions) = (&board.name, population.positions().len());
        for &guess in Guess::all_for(board.first()?) {
            let label = format!("{name} {guess}");
            let (tallies, relapses) = tally(lab, &population, guess, last_depth, &label)?;
            for (depth, tally) in tallies.iter().enumerate() {
                let Tally { overstated, understated, corrected, spoiled, past_cut } = *tally;
                let counts = row![overstated, understated, corrected, spoiled, past_cut];
                table.push(
                    row![name, guess.to_string(), depth, positions].into_iter().chain(counts),
                );
            }
            let last_wrong = tallies.iter().rposition(|tally| tally.errors() > 0);
            // A clean depth says nothing of deeper ones, unless the last made no guess at all.
            let complete = tallies.last().is_some_and(|tally| tally.past_cut == 0);
            let exact_from = complete.then(|| last_wrong.map_or(0, |depth| depth + 1));
            let longest = population.longest_line();
            summary.push(row![name, guess.to_string(), positions, longest, relapses, exact_from]);
            let wrong =
                tallies.iter().map(|tally| 100.0 * tally.errors() as f64 / positions as f64);
            plot.line(board.line_name(boards, &guess.to_string()), (0..).map(f64::from).zip(wrong));
        }
    }
    Ok(Report { table, details: vec![summary], plot })
}

/// The tally of each depth, and how many positions are right at one depth and wrong at a deeper.
fn tally<G: Game + Clone>(
    lab: &mut Lab,
    population: &Population<G>,
    guess: Guess,
    last_depth: u8,
    label: &str,
) -> Result<(Vec<Tally>, usize), Error> {
    let mut tallies = vec![Tally::default(); usize::from(last_depth) + 1];
    let mut relapses = 0;
    let bar = progress(label, population.positions().len());
    for position in bar.wrap_iter(population.positions().iter()) {
        let (mut was_right, mut relapsed) = (None, false);
        for (depth, tally) in (0..=last_depth).zip(&mut tallies) {
            let (verdict, _) = lab.judge(&position.game, guess.cut(depth))?;
            let right = verdict == position.truth;
            let spoiled = was_right == Some(true) && !right;
            tally.overstated += usize::from(verdict > position.truth);
            tally.understated += usize::from(verdict < position.truth);
            tally.corrected += usize::from(was_right == Some(false) && right);
            tally.spoiled += usize::from(spoiled);
            tally.past_cut += usize::from(position.outlasts(depth));
            (was_right, relapsed) = (Some(right), relapsed || spoiled);
        }
        relapses += usize::from(relapsed);
    }
    Ok((tallies, relapses))
}
