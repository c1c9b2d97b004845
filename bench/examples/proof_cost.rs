//! Estimates what it costs to prove a Domineering board, by Knuth's sampling of the proof tree.
//!
//! `proof_cost POSITION REPLIES SAMPLES` follows random lines in which the winner plays the game's
//! first choice and the loser makes `REPLIES` random replies, and solves where each line ends. It
//! counts a transposition again each time, so compare a board with one whose true cost is known.

use anyhow::{Context, Result};
use plybound::{
    Bounds, Candidates, Game, Goal, Notation, Random, Slot, SolverOptions, games::domineering::Move,
};
use plybound_bundled::Forecast;
use plybound_host::Size;

/// A sample that needs more is counted as this.
const MOST_NODES: u64 = 30_000_000;

/// Empty if the position is settled without a search.
fn moves_to_search(board: &mut Forecast) -> Vec<Move> {
    let mut slots = [Slot::default(); 128];
    let mut list = Candidates::new(&mut slots, Goal::Verdict);
    if board.outcome().is_some() || board.bounds() != Bounds::UNKNOWN {
        return Vec::new();
    }
    board.candidates(&mut list);
    if list.winner().is_some() { Vec::new() } else { list.iter().collect() }
}

/// A reply, and the inverse of its chance. The best-looking replies cost most, so they come oftener.
fn draw(replies: &[Move], random: &mut Random) -> Option<(Move, f64)> {
    let tickets = |rank: usize| 1000 / (rank + 3);
    let urn = (0..replies.len()).flat_map(|rank| vec![rank; tickets(rank)]).collect::<Vec<_>>();
    let &rank = urn.get(random.below(urn.len().max(1) as u32) as usize)?;
    Some((replies[rank], urn.len() as f64 / tickets(rank) as f64))
}

/// Where a random line ends, and how many lines it stands for.
fn line_end(mut board: Forecast, replies: u32, random: &mut Random) -> Option<(Forecast, f64)> {
    let mut lines = 1.0;
    for _ in 0..replies {
        let &choice = moves_to_search(&mut board).first()?;
        board.play(choice);
        let (reply, odds) = draw(&moves_to_search(&mut board), random)?;
        board.play(reply);
        lines *= odds;
    }
    Some((board, lines))
}

fn main() -> Result<()> {
    let argument = |place| std::env::args().nth(place).context("give POSITION REPLIES SAMPLES");
    let board = Forecast::parse(&argument(1)?)?;
    let (replies, samples): (u32, u32) = (argument(2)?.parse()?, argument(3)?.parse()?);
    let random = &mut Random::new(1);
    let (mut sum, mut squares, mut cut_short) = (0.0, 0.0, 0);
    for (end, lines) in (0..samples).filter_map(|_| line_end(board.clone(), replies, random)) {
        let options = SolverOptions::default().nodes(MOST_NODES);
        let mut solver = plybound_host::solver(end, Size::Memory(1 << 30), options)?;
        plybound_host::finish(&mut solver);
        let solution = solver.solution();
        let cost = lines * solution.stats.nodes as f64;
        (sum, squares) = (sum + cost, squares + cost * cost);
        cut_short += u32::from(solution.answer.proved().is_none());
    }
    let samples = f64::from(samples);
    let mean = sum / samples;
    let error = ((squares / samples - mean * mean) / samples).sqrt();
    println!("{mean:.2e} positions, standard error {error:.1e}; {cut_short} samples cut short");
    Ok(())
}
