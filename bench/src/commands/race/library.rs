//! The race against the `minimax` crate, on the same game code.
//!
//! Both sides get the game's pruned and ordered moves, its canonical key and its evaluation. Neither
//! gets its score bounds, repetitions or forced-move quiescence, which `minimax` cannot express. So
//! both compute the same negamax value, and the race checks that they do.

use std::{cell::RefCell, hash::BuildHasher, marker::PhantomData};

use anyhow::{Context, Result};
use minimax::{IterativeOptions, IterativeSearch, Strategy, Winner};
use plybound::{
    Candidates, Driver, EngineOptions, Game, Goal, Limits, Notation, Player, Score, Slot, Verdict,
    games::{checkers::Checkers, connect4::Connect4},
};
use plybound_analysis::units::parse_size;
use plybound_bench::{Board, Lab, Sample};
use plybound_host::Size;

use super::{Lap, Race, Runner};

#[derive(Clone, Copy, clap::ValueEnum)]
enum GameName {
    Checkers,
    Connect4,
}

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    game: GameName,
    /// The depth to deepen to
    #[arg(long, default_value_t = 14, value_parser = clap::value_parser!(u8).range(1..=40))]
    depth: u8,
    /// How many positions, each six random moves from the start
    #[arg(long, value_name = "N", default_value_t = 20)]
    positions: u16,
    /// Chooses the random moves
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Each side's memory
    #[arg(long, value_name = "SIZE", default_value = "16MiB", value_parser = parse_size)]
    memory: usize,
    #[command(flatten)]
    race: Race,
}

impl Arguments {
    pub fn run(&self) -> Result<()> {
        match self.game {
            GameName::Checkers => self.race_on(Checkers::new()),
            GameName::Connect4 => self.race_on(Connect4::START),
        }
    }

    fn race_on<G: Notation + Copy>(&self, start: G) -> Result<()> {
        let sample = Sample::new(self.positions.into(), 6, self.seed);
        let board = Board::new(G::NAME, [start]).sample(sample)?;
        let games = board.starts();
        let mut runners: Vec<Runner<'_>> = Vec::new();
        for (name, driver) in
            [("aspiration", Driver::Aspiration), ("full", Driver::Full), ("mtdf", Driver::Mtdf)]
        {
            runners
                .push((format!("plybound {name}"), Box::new(move || self.our_lap(games, driver))));
        }
        let default = IterativeOptions::new().with_table_byte_size(self.memory);
        for (name, options) in [
            ("default", default),
            ("aspiration", default.with_aspiration_window(25)),
            ("mtdf", default.with_mtdf()),
        ] {
            runners.push((
                format!("minimax {name}"),
                Box::new(move || self.their_lap(games, options)),
            ));
        }
        self.race.run(
            &format!("{} to depth {}, {} positions", G::NAME, self.depth, games.len()),
            &[],
            runners,
        )
    }

    fn our_lap<G: Game + Copy>(&self, games: &[G], driver: Driver) -> Result<Lap> {
        Lap::timed(|| {
            let mut lab = Lab::new(Size::Memory(self.memory), 0);
            let (mut nodes, mut answers) = (0, Vec::new());
            for &game in games {
                let choice =
                    lab.choose(&Shared(game), EngineOptions::new(driver).max_depth(self.depth))?;
                answers.push(describe(choice.score.context("no score")?.value()));
                nodes += choice.stats.nodes;
            }
            Ok((Some(nodes), answers))
        })
    }

    /// Only its searches are timed, not the making and clearing of its table.
    fn their_lap<G: Game + Copy>(&self, games: &[G], options: IterativeOptions) -> Result<Lap> {
        let mut total = Lap { seconds: 0.0, nodes: None, answers: Vec::new() };
        for &game in games {
            let mut search = IterativeSearch::new(Adapter::<G>(PhantomData), options);
            search.set_max_depth(self.depth);
            let slots = RefCell::new(vec![Slot::default(); game.limits().moves().into()]);
            let lap = Lap::timed(|| {
                search.choose_move(&State { game, slots: &slots });
                Ok((None, vec![describe(search.root_value().into())]))
            })?;
            total.seconds += lap.seconds;
            total.answers.extend(lap.answers);
        }
        Ok(total)
    }
}

/// The two libraries count the distance to a win differently.
fn describe(score: i32) -> String {
    match score {
        _ if score > Score::MAX_ESTIMATE => Verdict::Win.to_string(),
        _ if score < -Score::MAX_ESTIMATE => Verdict::Loss.to_string(),
        _ => score.to_string(),
    }
}

/// A game with only the knowledge that both libraries can use.
#[derive(Clone, Copy)]
struct Shared<G>(G);

impl<G: Game> Game for Shared<G> {
    type Move = G::Move;
    type Undo = G::Undo;
    type Key = G::Key;

    delegate::delegate! {
        #[inline(always)]
        to self.0 {
            fn mover(&self) -> Player;
            fn moves(&self, add: impl FnMut(G::Move));
            fn play(&mut self, mv: G::Move) -> G::Undo;
            fn undo(&mut self, mv: G::Move, undo: G::Undo);
            fn outcome(&self) -> Option<Verdict>;
            fn key(&self) -> G::Key;
            fn limits(&self) -> Limits;
            fn key_bits(&self) -> u32;
            fn canonical_key(&self) -> G::Key;
            fn candidates(&mut self, list: &mut Candidates<'_, G::Move>);
            fn evaluate(&self) -> i32;
        }
    }

    #[inline(always)]
    fn wants_learning(&self) -> bool {
        false
    }

    #[inline(always)]
    fn may_repeat(&self) -> bool {
        false
    }
}

/// A position, and room to sort its moves in.
#[derive(Clone, Copy)]
struct State<'a, G: Game> {
    game: G,
    slots: &'a RefCell<Vec<Slot<G::Move>>>,
}

/// A game whose turns alternate, as `minimax` wants it.
struct Adapter<'a, G>(PhantomData<&'a G>);

impl<'a, G: Game + Copy> minimax::Game for Adapter<'a, G> {
    type S = State<'a, G>;
    type M = G::Move;

    fn generate_moves(state: &Self::S, moves: &mut Vec<G::Move>) -> Option<Winner> {
        let winner = Self::get_winner(state);
        if winner.is_none() {
            let mut slots = state.slots.borrow_mut();
            let mut list = Candidates::new(&mut slots, Goal::Distance);
            { state.game }.candidates(&mut list);
            moves.extend(list.iter());
        }
        winner
    }

    fn apply(state: &mut Self::S, mv: G::Move) -> Option<Self::S> {
        let mut next = *state;
        next.game.play(mv);
        Some(next)
    }

    fn get_winner(state: &Self::S) -> Option<Winner> {
        state.game.outcome().map(|verdict| match verdict {
            Verdict::Loss => Winner::PlayerJustMoved,
            Verdict::Draw => Winner::Draw,
            Verdict::Win => Winner::PlayerToMove,
        })
    }

    fn zobrist_hash(state: &Self::S) -> u64 {
        foldhash::quality::FixedState::default()
            .hash_one((state.game.canonical_key(), state.game.mover()))
    }
}

impl<'a, G: Game + Copy> minimax::Evaluator for Adapter<'a, G> {
    type G = Self;

    fn evaluate(&self, state: &State<'a, G>) -> minimax::Evaluation {
        Score::estimate(state.game.evaluate()).value() as minimax::Evaluation
    }
}
