//! How playing strength follows the level, the node budget and the table.

use indicatif::BinaryBytes;
use plybound::{EngineOptions, Game, Level, MonteCarlo, MonteCarloOptions};
use plybound_host::Size;

use crate::{
    Board,
    arena::{
        Arena, ArenaError, Contestant, EnginePlayer, MonteCarloPlayer, Open, RandomPlayer,
        Scoreboard,
    },
    report::{Axis, Plot, Report},
};

/// The table of every player whose memory is not being studied.
const AMPLE: usize = 1 << 20;

/// Plays each level against the one below, and level 1 against random moves. No level may expand
/// more than `nodes` positions a move, which is the only limit of level 10.
///
/// # Errors
/// If a match cannot be played.
pub fn levels<G: Game + Clone>(
    arena: Arena,
    boards: &[Board<G>],
    nodes: u64,
) -> Result<Report, ArenaError> {
    let options = EngineOptions::default().nodes(nodes);
    ladder_of_levels(arena, boards, &|level| {
        Box::new(EnginePlayer::new(options.level(level), Size::Table(AMPLE)))
    })
}

/// As [`levels`], for the Monte Carlo search. Its nodes are the positions that it plays, and level 9
/// may need 6,000 times the length of a game.
///
/// # Errors
/// If a match cannot be played.
pub fn monte_carlo_levels<G: Game + Clone>(
    arena: Arena,
    boards: &[Board<G>],
    nodes: u64,
) -> Result<Report, ArenaError> {
    let (options, size) = (MonteCarloOptions::default().nodes(nodes), Size::Table(AMPLE));
    // The portable code is what a timed match compiles anyway.
    ladder_of_levels(arena, boards, &|level| {
        Box::new(MonteCarloPlayer::stepping(MonteCarlo::step, options.level(level), size))
    })
}

fn ladder_of_levels<'a, G: Game + Clone>(
    arena: Arena,
    boards: &[Board<G>],
    at: &dyn Fn(Level) -> Box<dyn Contestant<Open<G>> + 'a>,
) -> Result<Report, ArenaError> {
    let player = |number| match Level::new(number) {
        Some(level) => Entrant { name: format!("level {number}"), player: at(level) },
        None => Entrant { name: "random".into(), player: Box::new(RandomPlayer::default()) },
    };
    let rungs =
        (1..=Level::FULL.number()).map(|level| (level.into(), player(level), player(level - 1)));
    ladder(arena, boards, "Each level against the one below", Axis::Whole("level"), rungs)
}

/// Plays budgets from a sixteenth of `nodes` to sixteen times it against `nodes` a move.
///
/// # Errors
/// If a match cannot be played.
pub fn strength_by_nodes<G: Game + Clone>(
    arena: Arena,
    boards: &[Board<G>],
    nodes: u64,
) -> Result<Report, ArenaError> {
    let player =
        |nodes| engine(format!("{nodes} nodes"), EngineOptions::default().nodes(nodes), AMPLE);
    let budgets = [nodes / 16, nodes / 4, nodes.saturating_mul(4), nodes.saturating_mul(16)];
    let rungs = budgets.map(|budget| (budget as f64, player(budget), player(nodes)));
    ladder(arena, boards, "Strength by node budget", Axis::Log("nodes a move"), rungs)
}

/// Plays tables from 256 bytes to 1 MiB against no table, all with `nodes` a move.
///
/// # Errors
/// If a match cannot be played.
pub fn strength_by_memory<G: Game + Clone>(
    arena: Arena,
    boards: &[Board<G>],
    nodes: u64,
) -> Result<Report, ArenaError> {
    let options = EngineOptions::default().nodes(nodes);
    let player = |bytes| engine(format!("{:.0} table", BinaryBytes(bytes as u64)), options, bytes);
    let rungs =
        [256, 4 << 10, 64 << 10, AMPLE].map(|bytes| (bytes as f64, player(bytes), player(0)));
    ladder(arena, boards, "Strength by table size", Axis::Bytes("table"), rungs)
}

struct Entrant<'a, G: Game> {
    name: String,
    player: Box<dyn Contestant<Open<G>> + 'a>,
}

fn engine<'a, G: Game + Clone + 'a>(
    name: String,
    options: EngineOptions,
    table: usize,
) -> Entrant<'a, G> {
    Entrant { name, player: Box::new(EnginePlayer::new(options, Size::Table(table))) }
}

/// Plays each rung: its place along `axis`, its challenger and its baseline. Every pair of games
/// begins at one of the boards' starts.
fn ladder<'a, G: Game + Clone>(
    arena: Arena,
    boards: &[Board<G>],
    title: &str,
    axis: Axis,
    rungs: impl IntoIterator<Item = (f64, Entrant<'a, G>, Entrant<'a, G>)>,
) -> Result<Report, ArenaError> {
    let starts: Vec<_> = boards.iter().flat_map(|board| &board.starts).collect();
    if starts.is_empty() {
        return Err(ArenaError::NoGames);
    }
    let deal = |seed: u64| Open::new(starts[(seed % starts.len() as u64) as usize].clone());
    let (mut scoreboard, mut nets) = (Scoreboard::new(title), Vec::new());
    for (place, mut challenger, mut baseline) in rungs {
        let results = arena.play(deal, &mut *challenger.player, &mut *baseline.player)?;
        scoreboard.add(&challenger.name, &baseline.name, &results);
        nets.push((place, results.net_wins().scaled(100.0)));
    }
    let mut plot = Plot::new(title, axis, Axis::Linear("net wins, % of games"));
    plot.line("measured", nets.iter().map(|&(place, net)| (place, net.value)));
    plot.line("95% interval, top", nets.iter().map(|&(place, net)| (place, net.high)));
    plot.line("95% interval, bottom", nets.iter().map(|&(place, net)| (place, net.low)));
    Ok(scoreboard.report(plot))
}
