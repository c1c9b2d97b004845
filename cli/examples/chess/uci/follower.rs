//! Brings the engine from one position to the next with its table and the game's history.

use std::rc::Rc;

use cozy_chess::{Board, Move};
use plybound::{Driver, Engine, EngineFrame, EngineOptions, Game};
use plybound_host::{Heap, MemoryError, Pages, Size};

use super::record::{NEAR, Record, ordinary_game, route};
use crate::{Chess, FIFTY_MOVES, house_rules::HouseRules};

/// The command's engine has this type too, so the program holds one copy of the search.
pub type ChessEngine<'m> = Engine<Chess, Heap<EngineFrame<Chess>, Move, &'m mut Pages>>;

/// The history gets at most half of the frames, and must reach back fifty moves.
pub const HISTORY: u16 = 2 * FIFTY_MOVES as u16;
pub const OPTIONS: EngineOptions = EngineOptions::new(Driver::Aspiration).history(HISTORY);

pub struct Follower<'m> {
    pub engine: ChessEngine<'m>,
    /// Each move that the engine has been given, and the position before it.
    played: Vec<(Move, Board)>,
    /// Whether the next search may have the table.
    keeps_table: bool,
}

impl<'m> Follower<'m> {
    pub fn new(pages: &'m mut Pages, bytes: usize) -> Result<Self, MemoryError> {
        let game = ordinary_game(&Board::default());
        let needs = Engine::<Chess, _>::needs(game.limits(), &OPTIONS);
        let engine = Engine::new(game, Heap::within(pages, needs, Size::Memory(bytes))?, OPTIONS);
        Ok(Self { engine, played: Vec::new(), keeps_table: false })
    }

    pub fn forget(&mut self) {
        self.keeps_table = false;
    }

    pub fn follow(mut self, record: &Record, house_rules: Option<HouseRules>) -> Self {
        if !(self.keeps_table && house_rules.is_none() && self.start_at(record.start())) {
            let game =
                Chess { house_rules: house_rules.map(Rc::new), ..ordinary_game(record.start()) };
            self.keeps_table = game.house_rules.is_none();
            self.engine = Engine::new(game, self.engine.into_parts().1, OPTIONS);
            self.played.clear();
        }
        let mut kept = self.played.iter().zip(&record.past).take_while(|(a, b)| a.0 == b.0).count();
        if let Some((_, fork)) = self.played.get(kept) {
            // Later positions may have pushed these out of the history, so they are played again.
            kept = kept.saturating_sub(fork.halfmove_clock().into());
        }
        self.take_back_to(kept);
        record.past[kept..].iter().for_each(|&(mv, _)| self.play(mv));
        self
    }

    /// Has the game begin at `start`, if that is within it or just ahead. Some interfaces send each
    /// position as a FEN, or only the moves since the last capture.
    fn start_at(&mut self, start: &Board) -> bool {
        let is_start = |board: &Board| {
            board.same_position(start) && board.halfmove_clock() == start.halfmove_clock()
        };
        let root = self.engine.with_root(|game| game.board.clone());
        let mut way = Vec::from_iter(self.played.iter().map(|&(mv, _)| mv));
        match self.played.iter().map(|(_, board)| board).chain([&root]).position(is_start) {
            Some(0) => return true,
            Some(place) => way.truncate(place),
            None => match route(&root, NEAR, &is_start) {
                Some(ahead) => way.extend(ahead),
                None => return false,
            },
        }
        // What came before is no longer the game's history.
        self.take_back_to(0);
        self.engine.restart(OPTIONS.history(0));
        way.into_iter().for_each(|mv| self.play(mv));
        self.engine.restart(OPTIONS);
        self.played.clear();
        true
    }

    fn take_back_to(&mut self, length: usize) {
        self.played.drain(length..).rev().for_each(|(mv, before)| self.engine.undo(mv, before));
    }

    fn play(&mut self, mv: Move) {
        self.played.push((mv, self.engine.play(mv).expect("a record's moves are legal")));
    }
}
