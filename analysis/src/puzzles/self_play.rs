//! Plausible games: low levels of the engine, with a slip now and then.

use std::collections::HashMap;

use plybound::{EngineOptions, Level, Random};
use plybound_host::{Pages, Size};

use super::{Puzzles, has_finished};
use crate::{
    Budget, Observer, Position, Result,
    erased::{AnySearch, Limit, SearchKind, Setup},
    meter::Meter,
};

/// Each side has one of these. They see an immediate threat, and can still walk into a forced loss.
const LEVELS: [u8; 3] = [2, 3, 4];
const NODES_PER_MOVE: u64 = 2_000;
const TABLE_BYTES: usize = 32 << 10;
/// A slip is any move at all, unless one wins at once. Slips make the games differ, whatever the scale
/// of the evaluation. The first plies are slips, and then one move in so many.
const OPENING_SLIPS: usize = 2;
const MOVES_PER_SLIP: u32 = 8;
/// One game in so many is half slips, to reach the corners of a small game.
const GAMES_PER_WILD_ONE: u32 = 8;
/// Where play is broken off, in a game that can go on for ever and in any other.
const MOST_ENDLESS_PLIES: usize = 500;
const MOST_PLIES: usize = 10_000;
/// It is also broken off when a position stands for this many times.
const MOST_OCCURRENCES: u8 = 3;

pub struct PlayedGame {
    /// From the start to the last, each with no history.
    pub positions: Vec<Position>,
    pub moves: Vec<String>,
    pub nodes: u64,
}

/// The memory of the two sides, and of the player that makes their slips.
#[derive(Default)]
pub struct Players([Pages; 3]);

impl Players {
    /// Game 0 has no moves, so that the start itself is looked at.
    pub fn play(
        &mut self,
        start: &Position,
        question: &Puzzles,
        number: u64,
        observer: &mut dyn Observer,
    ) -> Result<PlayedGame> {
        let mut random = Random::new(Random::new(question.seed).next_u64().wrapping_add(number));
        let mut options = |level| {
            let level = Level::new(level).unwrap_or(Level::FULL);
            EngineOptions::default().level(level).seed(random.next_u64())
        };
        let (sides, slips) = (LEVELS.map(&mut options), options(1).noise(u16::MAX));
        let mut side = || sides[random.below(LEVELS.len() as u32) as usize];
        let players = [side(), side(), slips].into_iter().zip(&mut self.0);
        let players = players.map(|(options, pages)| open(start, question, options, pages));
        let mut players = players.collect::<Result<Vec<_>>>()?;
        let moves_per_slip = if random.below(GAMES_PER_WILD_ONE) == 0 { 2 } else { MOVES_PER_SLIP };
        let most_plies = match start.0.facts().limits.is_endless() {
            _ if number == 0 => 0,
            true => MOST_ENDLESS_PLIES,
            false => MOST_PLIES,
        };

        let mut meter = Meter::new(&Budget::default(), observer);
        let (mut positions, mut moves) = (vec![start.clone()], Vec::new());
        let mut occurrences = HashMap::new();
        while moves.len() < most_plies && positions[moves.len()].outcome().is_none() {
            let position = &positions[moves.len()];
            let count = occurrences.entry(position.0.identity()).and_modify(|it| *it += 1);
            if *count.or_insert(1) == MOST_OCCURRENCES {
                break;
            }
            let slips = moves.len() < OPENING_SLIPS || random.below(moves_per_slip) == 0;
            let player = &mut players[if slips { 2 } else { position.mover() as usize }];
            player.start(Limit { nodes: NODES_PER_MOVE, ..Limit::NONE });
            has_finished(meter.run(&mut **player)?)?;
            let found = player.assessment();
            // With too many moves to score, it would always play the first.
            let Some(mv) = found.score.and(found.best_move).or_else(|| {
                let legal = position.moves();
                legal.get(random.below(legal.len() as u32) as usize).cloned()
            }) else {
                break;
            };
            players.iter_mut().try_for_each(|player| player.play(&mv))?;
            positions.push(position.reached_by(&mv)?);
            moves.push(mv);
        }
        Ok(PlayedGame { positions, moves, nodes: meter.cost().nodes })
    }
}

fn open<'m>(
    start: &Position,
    question: &Puzzles,
    options: EngineOptions,
    pages: &'m mut Pages,
) -> Result<Box<dyn AnySearch + 'm>> {
    let kind = SearchKind::Scored(options);
    let memory = Size::Memory(start.0.least_memory(kind) + TABLE_BYTES);
    let setup = Setup::new(kind, &Budget { memory, ..Budget::default() });
    start.0.search(Setup { weights: question.weights.as_ref(), ..setup }, pages)
}
