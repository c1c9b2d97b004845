//! Plays two threads against one, with the same time by the wall clock. It needs two idle cores.
//!
//! ```sh
//! cargo run --release -p plybound-bench --features threads --example threads_in_play -- reversi
//! ```

use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};
use plybound::{
    Notation, Player, Random, Verdict,
    games::{checkers::Checkers, reversi::Reversi},
};
use plybound_analysis::{Analyst, Best, Budget, PlayingSearch, Position, units::parse_duration};

const RANDOM_PLIES: usize = 6;
/// A longer game counts as a draw.
const MOST_PLIES: usize = 150;

#[derive(Parser)]
struct Arguments {
    game: Name,
    /// Both sides play by Monte Carlo
    #[arg(long)]
    monte_carlo: bool,
    /// For each move
    #[arg(long, value_parser = parse_duration, default_value = "30ms")]
    time: Duration,
    /// Random openings, each of which is played from both sides
    #[arg(long, default_value_t = 40)]
    pairs: u64,
}

#[derive(Clone, Copy, ValueEnum)]
enum Name {
    Checkers,
    Reversi,
}

fn opening(game: Name, seed: u64) -> Result<Position> {
    let mut position = match game {
        Name::Checkers => Position::new(Checkers::parse("start").ok().context("no start")?),
        Name::Reversi => Position::new(Reversi::START),
    };
    let mut random = Random::new(seed);
    for _ in 0..RANDOM_PLIES {
        let moves = position.moves();
        position.play(&moves[random.below(moves.len() as u32) as usize])?;
    }
    Ok(position)
}

/// The sums over one side's moves that were not proved.
#[derive(Default)]
struct Effort {
    moves: f64,
    nodes: f64,
    depth: f64,
}

/// The result for the `team`, which has two threads and the second of the `efforts`.
fn play(
    arguments: &Arguments,
    start: &Position,
    team: Player,
    efforts: &mut [Effort; 2],
) -> Result<Verdict> {
    let (mut question, mut budget) = (Best::default(), Budget::default());
    budget.time = Some(arguments.time);
    if arguments.monte_carlo {
        question.search = PlayingSearch::MonteCarlo;
    }
    let [mut one, mut other] = [Analyst::new(), Analyst::new()];
    let alone = one.opponent(start, &question, &budget)?;
    question.threads = 2;
    let mut sides = [alone, other.opponent(start, &question, &budget)?];
    for _ in 0..MOST_PLIES {
        let is_teams_turn = sides[0].position().mover() == team;
        if let Some(verdict) = sides[0].position().outcome() {
            return Ok(if is_teams_turn { verdict } else { -verdict });
        }
        let thought = sides[usize::from(is_teams_turn)].think(&mut ())?;
        if thought.stopped.is_some() && !thought.root.is_proved() {
            let effort = &mut efforts[usize::from(is_teams_turn)];
            effort.moves += 1.0;
            effort.nodes += thought.cost.nodes as f64;
            effort.depth += f64::from(thought.root.depth.unwrap_or(0));
        }
        let chosen = thought.root.best_move.context("no move")?;
        sides.iter_mut().try_for_each(|side| side.play(&chosen))?;
    }
    Ok(Verdict::Draw)
}

fn main() -> Result<()> {
    let (arguments, mut counts, mut efforts) = (Arguments::parse(), [0u32; 3], Default::default());
    for seed in 0..arguments.pairs {
        let start = opening(arguments.game, seed)?;
        for team in [Player::First, Player::Second] {
            counts[(play(&arguments, &start, team, &mut efforts)? as i8 + 1) as usize] += 1;
        }
    }
    let [losses, draws, wins] = counts;
    let points = f64::from(100 * wins + 50 * draws) / f64::from(wins + draws + losses);
    println!("two threads: +{wins} ={draws} -{losses}, {points:.0}% of the points");
    for (threads, Effort { moves, nodes, depth }) in (1..).zip(efforts) {
        println!("{threads}: {:.0} positions a move, to depth {:.1}", nodes / moves, depth / moves);
    }
    Ok(())
}
