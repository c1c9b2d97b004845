//! The games and the players of timed matches.

use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use plybound::{
    EngineOptions, Game, MonteCarloOptions, Notation,
    games::{
        checkers::Checkers,
        connect4::Connect4,
        domineering::Domineering,
        reversi::Reversi,
        territory::{self, CountedView, Territory},
    },
    selective::Settings,
};
use plybound_analysis::units;
use plybound_bench::arena::{
    Contestant, Dealt, EnginePlayer, MonteCarloPlayer, Open, PlayerError, RandomPlayer,
    SelectivePlayer, TabletopPlayer, Turn, Viewing,
    rivals::{AlphaBeta, Mcts, Minimax, RivalHints},
};
use plybound_games::{Amazons, Breakthrough, Chess, Hex, LinesOfAction, Ultimate};
use plybound_host::Size;
use plybound_rules::{Knowing, SixMethods};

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
    Territory,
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
    /// plybound's Monte Carlo search, given all that the game has
    MonteCarlo,
    /// The same, given only the rules and `move_index`
    MonteCarloIndexed,
    /// The same, given only the six required methods and `limits`
    MonteCarloSix,
    /// The selective search of Territory, which ignores the clock
    Selective,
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

/// What the command line sets for our own players, and not for the rivals.
#[derive(clap::Args)]
pub struct Outfit {
    /// The table of the engine, or the tree of the Monte Carlo search
    #[arg(long, value_name = "SIZE", default_value = "4MiB", value_parser = units::parse_size)]
    table: usize,
    /// End each of the Monte Carlo search's playouts so many plies after it has left the tree
    #[arg(long, value_name = "PLIES")]
    playout_plies: Option<u16>,
}

impl Outfit {
    fn size(&self) -> Size {
        Size::Table(self.table)
    }

    fn monte_carlo(&self) -> MonteCarloOptions {
        let options = MonteCarloOptions::default();
        self.playout_plies.map_or(options, |plies| options.playout_plies(plies))
    }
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

    fn on_territory(&self) -> Result<Self::Output> {
        bail!("this needs a game with nothing hidden, and territory has hidden tiles")
    }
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
            Self::Territory => job.on_territory(),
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
    by_rules: Option<fn(Size) -> Player<G>>,
}

impl<G: RivalHints + 'static> Entry<G> {
    fn new(without_null_move: fn(G) -> G) -> Self
    where
        G: Default,
    {
        Self {
            without_null_move: Some(without_null_move),
            by_rules: Some(|size| {
                Box::new(Viewing::new(
                    SixMethods,
                    EnginePlayer::timed(EngineOptions::default(), size),
                ))
            }),
            ..Self::bundled(G::default())
        }
    }

    fn bundled(start: G) -> Self {
        Self { start, opening: 4, without_null_move: None, by_rules: None }
    }

    pub fn player(&self, player: PlayerName, outfit: &Outfit) -> Result<Player<G>> {
        let (options, size) = (EngineOptions::default(), outfit.size());
        let engine = |options| EnginePlayer::timed(options, size);
        let monte_carlo = |knowing: fn(G) -> Knowing<G>| {
            Box::new(Viewing::new(knowing, MonteCarloPlayer::timed(outfit.monte_carlo(), size)))
        };
        let absent = || format!("{} does not play the bundled games", name(player));
        Ok(match player {
            PlayerName::Engine => Box::new(engine(options)),
            PlayerName::EngineUnpruned => Box::new(engine(options.pruning(false))),
            PlayerName::EngineUnlearned => Box::new(engine(options.learning(false))),
            PlayerName::EngineNoNull => Box::new(Viewing::new(
                self.without_null_move.with_context(absent)?,
                engine(options),
            )),
            PlayerName::Rules => self.by_rules.with_context(absent)?(size),
            PlayerName::MonteCarlo => monte_carlo(Knowing::all),
            PlayerName::MonteCarloIndexed => monte_carlo(Knowing::indexed),
            PlayerName::MonteCarloSix => monte_carlo(Knowing::six),
            PlayerName::Selective => bail!("selective plays only territory"),
            PlayerName::Random => Box::new(RandomPlayer::default()),
            PlayerName::Ab => Box::new(AlphaBeta::plain()),
            PlayerName::AbPruned => Box::new(AlphaBeta::pruned()),
            PlayerName::Uct => Box::new(Mcts::uct()),
            PlayerName::Rave => Box::new(Mcts::rave()),
            PlayerName::Minimax => Box::new(Minimax::default()),
        })
    }
}

pub fn territory_player(
    player: PlayerName,
    outfit: &Outfit,
) -> Result<Box<dyn Contestant<Dealt<Territory>>>> {
    Ok(match player {
        PlayerName::MonteCarlo => {
            Box::new(TabletopPlayer::new(outfit.monte_carlo(), outfit.size()))
        }
        PlayerName::Selective => Box::new(Uncounting(SelectivePlayer::new(Settings::SELECTIVE))),
        PlayerName::Random => Box::new(RandomPlayer::default()),
        _ => bail!(
            "{} does not play territory: choose monte-carlo, selective or random",
            name(player)
        ),
    })
}

/// The selective search never reaches the face-down hand, so it has no use for a count of the tiles.
struct Uncounting(SelectivePlayer);

impl Contestant<Dealt<Territory>> for Uncounting {
    fn begin(&mut self, seed: u64) {
        Contestant::<Territory>::begin(&mut self.0, seed);
    }

    fn choose(&mut self, view: CountedView) -> Result<Turn<territory::Move>, PlayerError> {
        Contestant::<Territory>::choose(&mut self.0, view.public())
    }
}
