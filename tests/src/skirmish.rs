//! A small endless game that numbers its positions in the simplest way, to show that endgame tables
//! are not particular to checkers.
//!
//! On a 3×3 board a piece jumps to another square of its row or column, and takes an enemy that stands
//! there. A piece that takes in the centre earns another turn. A player with no move loses.

use std::fmt::{self, Display, Write};

use plybound::{
    Game, Limits, Notation, Player, Verdict,
    endgame::{Numbered, Place},
};

const SQUARES: usize = 9;
const CENTRE: u8 = 4;
const BOARDS: u32 = 3u32.pow(SQUARES as u32);

/// Written as the squares row by row, then the mover: `x...o...x o`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skirmish {
    squares: [Option<Player>; SQUARES],
    mover: Player,
}

impl Game for Skirmish {
    type Move = (u8, u8);
    type Undo = Self;
    type Key = u16;

    fn mover(&self) -> Player {
        self.mover
    }

    fn moves(&self, mut add: impl FnMut((u8, u8))) {
        let is_own = |square: u8| self.squares[usize::from(square)] == Some(self.mover);
        for from in (0..SQUARES as u8).filter(|&from| is_own(from)) {
            let is_in_line = |to: u8| from / 3 == to / 3 || from % 3 == to % 3;
            let ends = (0..SQUARES as u8).filter(|&to| is_in_line(to) && !is_own(to));
            ends.for_each(|to| add((from, to)));
        }
    }

    fn play(&mut self, (from, to): (u8, u8)) -> Self {
        let before = *self;
        self.squares[usize::from(from)] = None;
        let taken = self.squares[usize::from(to)].replace(self.mover);
        if taken.is_none() || to != CENTRE {
            self.mover = self.mover.other();
        }
        before
    }

    fn undo(&mut self, _: (u8, u8), before: Self) {
        *self = before;
    }

    fn outcome(&self) -> Option<Verdict> {
        let mut can_move = false;
        self.moves(|_| can_move = true);
        (!can_move).then_some(Verdict::Loss)
    }

    fn key(&self) -> u16 {
        self.squares.iter().rfold(0, |key, square| 3 * key + square.map_or(0, |p| 1 + p as u16))
    }

    fn limits(&self) -> Limits {
        Limits::endless(60, 18)
    }
}

/// One slice for each table. It has an index for every board, and those with other numbers of
/// pieces are gaps.
impl Numbered for Skirmish {
    const TABLE_NAME: &'static str = "skirmish";
    const MAX_PIECES: u8 = SQUARES as u8;

    fn slices(_pieces: u8) -> u32 {
        1
    }

    fn slice_len(_pieces: u8, _slice: u32) -> u32 {
        2 * BOARDS
    }

    fn place(&self) -> Option<Place> {
        let pieces = self.squares.iter().flatten().count() as u8;
        Some(Place { pieces, slice: 0, index: 2 * u32::from(self.key()) + self.mover as u32 })
    }

    fn at(place: Place) -> Option<Self> {
        let players = [None, Some(Player::First), Some(Player::Second)];
        let digit = |square: usize| place.index / 2 / 3u32.pow(square as u32) % 3;
        let squares = std::array::from_fn(|square| players[digit(square) as usize]);
        let game = Self { squares, mover: players[1 + place.index as usize % 2]? };
        (game.place() == Some(place)).then_some(game)
    }
}

fn letter(square: Option<Player>) -> char {
    square.map_or('.', |player| if player == Player::First { 'x' } else { 'o' })
}

impl Display for Skirmish {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let squares = String::from_iter(self.squares.map(letter));
        write!(f, "{squares} {}", letter(Some(self.mover)))
    }
}

impl Notation for Skirmish {
    const NAME: &'static str = "skirmish";
    const START: &'static str = "xx.....oo x";
    type Error = &'static str;

    fn parse(text: &str) -> Result<Self, &'static str> {
        let pieces = [None, Some(Player::First), Some(Player::Second)];
        let piece = |c| pieces.into_iter().find(|&piece| letter(piece) == c);
        let read: Option<Vec<_>> = text.chars().filter(|&c| c != ' ').map(piece).collect();
        match read.as_deref().and_then(<[_]>::split_first_chunk) {
            Some((&squares, &[Some(mover)])) => Ok(Self { squares, mover }),
            _ => Err("expected nine of `x`, `o` and `.`, and then the mover"),
        }
    }

    fn write_move(&self, (from, to): (u8, u8), out: &mut dyn Write) -> fmt::Result {
        write!(out, "{}-{}", from + 1, to + 1)
    }
}
