//! Quarto: a player places the piece that the opponent has chosen, and then chooses the opponent's.
//! Four in a line that share one of their four traits win.

use plybound::{Game, Player, Verdict};

use crate::grid::each;

const LINES: [u16; 10] = [0xF, 0xF0, 0xF00, 0xF000, 0x1111, 0x2222, 0x4444, 0x8888, 0x8421, 0x1248];

/// A position. A move is a square to fill, or 16 more than a piece to give.
#[derive(Clone, Copy)]
pub struct Quarto {
    filled: u16,
    /// For each trait, the squares whose pieces have it.
    traits: [u16; 4],
    unused: u16,
    given: Option<u8>,
    mover: Player,
}

impl Quarto {
    /// The position after these pieces have been put on these squares.
    pub fn after(placements: &[(u8, u8)]) -> Self {
        let mut game =
            Self { filled: 0, traits: [0; 4], unused: u16::MAX, given: None, mover: Player::First };
        for &(piece, square) in placements {
            game.play(16 + piece);
            game.play(square);
        }
        game
    }
}

impl Game for Quarto {
    type Move = u8;
    type Key = u128;

    plybound::copy_make!(|game, mv| match game.given.take() {
        Some(piece) => {
            game.filled |= 1 << mv;
            for (bit, squares) in game.traits.iter_mut().enumerate() {
                *squares |= u16::from(piece >> bit & 1) << mv;
            }
        }
        None => {
            game.unused ^= 1 << (mv - 16);
            (game.given, game.mover) = (Some(mv - 16), game.mover.other());
        }
    });

    fn mover(&self) -> Player {
        self.mover
    }

    fn moves(&self, add: impl FnMut(u8)) {
        let (squares, pieces) = (u32::from(!self.filled), u32::from(self.unused) << 16);
        each(if self.given.is_some() { squares } else { pieces }).for_each(add);
    }

    fn outcome(&self) -> Option<Verdict> {
        let is_alike =
            |line: u16| self.traits.iter().any(|has| has & line == 0 || !has & line == 0);
        if self.given.is_some() {
            None
        } else if LINES.into_iter().any(|line| !self.filled & line == 0 && is_alike(line)) {
            Some(Verdict::Win)
        } else {
            (self.filled == u16::MAX).then_some(Verdict::Draw)
        }
    }

    fn key(&self) -> u128 {
        let given = self.given.map_or(16, u128::from) << 16 | u128::from(self.filled);
        self.traits.iter().fold(given, |key, &squares| key << 16 | u128::from(squares))
    }

    fn move_index(&self, mv: u8) -> Option<u32> {
        Some(mv.into())
    }
}
