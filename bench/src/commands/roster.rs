//! The games and the players of timed matches.

use anyhow::{Context, Result};
use clap::ValueEnum;
use plybound::{
    EngineOptions, Game, Notation,
    games::{checkers::Checkers, connect4::Connect4, domineering::Domineering, reversi::Reversi},
};
use plybound_bench::arena::{
    Contestant, EnginePlayer, Open, RandomPlayer, Viewing,
    rivals::{AlphaBeta, Mcts, Minimax, RivalHints, TABLE_BYTES},
};
use plybound_games::{Amazons, Breakthrough, Chess, Hex, LinesOfAction, Ultimate};
use plybound_host::Size;
use plybound_rules::SixMethods;

/// The games that the engine was tuned on.
pub const USUAL_GAMES: &str = "ultimate,hex,breakthrough,chess";

#[derive(Clone, Copy, ValueEnum)]
pub enum GameName {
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

#[derive(Clone, Copy, ValueEnum)]
pub enum PlayerName {
    /// plybound's engine with its default options
    Engine,
    /// The engine without pruning
    EngineUnpruned,
    /// The engine without a learned move order
    EngineUnlearned,
    /// The engine, offered no null move
    EngineNoNull,
    /// The engine, given only the six required methods
    Rules,
    /// Any legal move
    Random,
    /// A textbook alpha-beta
    Ab,
    /// The same with null moves, late-move reductions and futility pruning
    AbPruned,
    /// A textbook Monte Carlo tree search
    Uct,
    /// The same with rapid action value estimation
    Rave,
    /// The `minimax` crate
    Minimax,
}

/// A value as the command line spells it.
pub fn name(value: impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
}

pub type Player<G> = Box<dyn Contestant<Open<G>>>;

/// Work that can be done on any of the games.
pub trait Job {
    type Output;

    fn on<G: RivalHints + 'static>(&self, entry: &Entry<G>) -> Result<Self::Output>;
}

impl GameName {
    pub fn run<J: Job>(self, job: &J) -> Result<J::Output> {
        match self {
            Self::Ultimate => job.on(&Entry::<Ultimate>::new(|game| game)),
            Self::Hex => job.on(&Entry { opening: 2, ..Entry::new(Hex::<9>::without_null_move) }),
            Self::Breakthrough => job.on(&Entry::new(Breakthrough::without_null_move)),
            Self::Chess => job.on(&Entry::new(Chess::without_null_move)),
            Self::Amazons => job.on(&Entry { opening: 2, ..Entry::<Amazons>::new(|game| game) }),
            Self::LinesOfAction => job.on(&Entry::new(LinesOfAction::without_null_move)),
            Self::Checkers => job.on(&Entry::bundled(Checkers::new())),
            Self::Connect4 => job.on(&Entry::bundled(Connect4::START)),
            Self::Domineering => job.on(&Entry::bundled(<Domineering>::parse("8x8")?)),
            Self::Reversi => job.on(&Entry::bundled(Reversi::START)),
        }
    }
}

/// A game, and what its players need.
pub struct Entry<G: Game + Clone> {
    pub start: G,
    /// The random plies that start a pair of games.
    pub opening: u8,
    without_null_move: Option<fn(G) -> G>,
    /// Each takes one more copy of the engine to compile, so the bundled games have none.
    by_rules: Option<fn() -> Player<G>>,
}

pub fn engine<G: Game>(options: EngineOptions) -> EnginePlayer<G> {
    EnginePlayer::timed(options, Size::Table(TABLE_BYTES))
}

impl<G: RivalHints + 'static> Entry<G> {
    fn new(without_null_move: fn(G) -> G) -> Self
    where
        G: Default,
    {
        Self {
            without_null_move: Some(without_null_move),
            by_rules: Some(|| Box::new(Viewing::new(SixMethods, engine(EngineOptions::default())))),
            ..Self::bundled(G::default())
        }
    }

    fn bundled(start: G) -> Self {
        Self { start, opening: 4, without_null_move: None, by_rules: None }
    }

    pub fn player(&self, player: PlayerName) -> Result<Player<G>> {
        let options = EngineOptions::default();
        let absent = || format!("{} does not play the bundled games", name(player));
        Ok(match player {
            PlayerName::Engine => Box::new(engine(options)),
            PlayerName::EngineUnpruned => Box::new(engine(options.pruning(false))),
            PlayerName::EngineUnlearned => Box::new(engine(options.learning(false))),
            PlayerName::EngineNoNull => Box::new(Viewing::new(
                self.without_null_move.with_context(absent)?,
                engine(options),
            )),
            PlayerName::Rules => self.by_rules.with_context(absent)?(),
            PlayerName::Random => Box::new(RandomPlayer::default()),
            PlayerName::Ab => Box::new(AlphaBeta::plain()),
            PlayerName::AbPruned => Box::new(AlphaBeta::pruned()),
            PlayerName::Uct => Box::new(Mcts::uct()),
            PlayerName::Rave => Box::new(Mcts::rave()),
            PlayerName::Minimax => Box::new(Minimax::default()),
        })
    }
}
