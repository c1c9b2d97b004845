//! Trains one of the benchmark's games, and plays the weights against its rivals at equal time. All
//! players run portable machine code.
//!
//! ```sh
//! cargo run --release -p plybound-bench --features learned --example learned -- hex hex.weights --time 5m
//! ```

use std::{path::PathBuf, time::Duration};

use anyhow::Result;
use clap::{Parser, ValueEnum};
use plybound::{
    EngineOptions, Game, MonteCarloOptions, Notation,
    games::{checkers::Checkers, connect4::Connect4, domineering::Domineering, reversi::Reversi},
    weights::{Evaluator, Weights, WithWeights, memory_words},
};
use plybound_analysis::units::{parse_count, parse_duration, parse_size};
use plybound_bench::arena::{
    Arena, Contestant, EnginePlayer, MonteCarloPlayer, Open, Viewing,
    rivals::{AlphaBeta, Mcts, RivalHints},
};
use plybound_games::{Amazons, Breakthrough, Chess, Hex, LinesOfAction, Ultimate};
use plybound_host::{SharedWeights, Size};
use plybound_train::{Trainer, read_weights};

const TABLE: Size = Size::Table(4 << 20);

/// A view is made by a plain function, which can find the weights only here.
static WEIGHTS: std::sync::OnceLock<SharedWeights> = std::sync::OnceLock::new();

#[derive(Parser)]
struct Arguments {
    game: Name,
    file: PathBuf,
    /// Train for so long first
    #[arg(long, value_parser = parse_duration)]
    time: Option<Duration>,
    #[arg(long, default_value = "16KiB", value_parser = parse_size)]
    bytes: usize,
    #[arg(long, value_delimiter = ',', default_value = "engine,rave")]
    rivals: Vec<Rival>,
    #[arg(long, default_value_t = 100)]
    pairs: u32,
    /// Each side's processor time for a move
    #[arg(long, default_value = "2ms", value_parser = parse_duration)]
    think: Duration,
    /// Give two engines so many nodes for a move, in place of that time
    #[arg(long, value_parser = parse_count)]
    nodes: Option<u64>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Name {
    Ultimate,
    Hex,
    Breakthrough,
    Chess,
    Amazons,
    LinesOfAction,
    Checkers,
    Connect4,
    Domineering,
    Reversi,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Rival {
    /// plybound's engine, with the game's own evaluation
    Engine,
    /// A textbook alpha-beta with pruning, and that evaluation
    AbPruned,
    /// A textbook Monte Carlo search with RAVE
    Rave,
    /// plybound's Monte Carlo search with that evaluation, against the same with the weights
    MonteCarlo,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    match arguments.game {
        Name::Ultimate => arguments.run(Ultimate::default(), 4),
        Name::Hex => arguments.run(Hex::<9>::default(), 2),
        Name::Breakthrough => arguments.run(Breakthrough::default(), 4),
        Name::Chess => arguments.run(Chess::default(), 4),
        Name::Amazons => arguments.run(Amazons::default(), 2),
        Name::LinesOfAction => arguments.run(LinesOfAction::default(), 4),
        Name::Checkers => arguments.run(Checkers::new(), 4),
        Name::Connect4 => arguments.run(Connect4::START, 4),
        Name::Domineering => arguments.run(<Domineering>::parse("8x8")?, 4),
        Name::Reversi => arguments.run(Reversi::START, 4),
    }
}

fn learned<G: Game>(game: G) -> WithWeights<G, Evaluator<&'static [u8], Vec<u64>>> {
    let file = WEIGHTS.get().expect("the weights are loaded").bytes();
    let weights = Weights::read(file).expect("they have been read");
    WithWeights::new(game, weights, vec![0; memory_words(file)]).expect("they have been checked")
}

impl Arguments {
    fn run<G: RivalHints + Send + Sync + 'static>(&self, start: G, opening: u32) -> Result<()> {
        if let Some(time) = self.time {
            let trainer = Trainer::new(start.clone()).time(time).bytes(self.bytes).file(&self.file);
            let trained = trainer.match_time(Duration::ZERO).run(|_| true)?;
            trained.progress.ratings.iter().for_each(|rating| eprintln!("{rating:.0?}"));
            let (bytes, games) = (trained.weights.bytes().len(), trained.progress.games);
            println!("{} in {bytes} bytes, from {games} games", trained.model);
        }
        let weights = read_weights(&self.file, "")?;
        weights.check(start.clone())?;
        WEIGHTS.get_or_init(|| weights);

        let mut arena = Arena::new(self.pairs, 1).opening(opening);
        let mut options = EngineOptions::default();
        match self.nodes {
            Some(nodes) => options = options.nodes(nodes),
            None => arena = arena.time_per_move(self.think),
        }
        let playouts = MonteCarloOptions::default();
        for &rival in &self.rivals {
            let mut ours: Box<dyn Contestant<Open<G>>> = match rival {
                Rival::MonteCarlo => {
                    Box::new(Viewing::new(learned, MonteCarloPlayer::timed(playouts, TABLE)))
                }
                _ => Box::new(Viewing::new(learned, EnginePlayer::timed(options, TABLE))),
            };
            let mut theirs: Box<dyn Contestant<Open<G>>> = match rival {
                Rival::Engine => Box::new(EnginePlayer::timed(options, TABLE)),
                Rival::AbPruned => Box::new(AlphaBeta::pruned()),
                Rival::Rave => Box::new(Mcts::rave()),
                Rival::MonteCarlo => Box::new(MonteCarloPlayer::timed(playouts, TABLE)),
            };
            let results = arena.play(|_| Open::new(start.clone()), &mut *ours, &mut *theirs)?;
            println!("against {rival:?}: {:.1}", results.score().scaled(100.0));
        }
        Ok(())
    }
}
