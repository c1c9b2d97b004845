//! Whether a game reaches a board, and by which moves.
//!
//! Only the last move can have made a four, so the rest is a matter of stacking: the stones must come
//! off the tops of the columns in alternate colours. No quick rule decides that, so it is a search,
//! which tries each set of heights once.

use super::{
    error::LayoutError,
    shape::{Shape, Size},
};
use crate::Player;

/// How many sets of heights are told apart: the first prime that is enough for the standard board.
/// On a larger one they may share a bit, which can hide an order but never invent one.
const HEIGHTS: u32 = 823_547;

/// The stones of a board that may not be reachable.
#[derive(Clone, Copy)]
pub(super) struct Stones {
    size: Size,
    first: u128,
    second: u128,
}

/// The columns played.
pub(super) struct Order {
    columns: [u8; 128],
    length: u32,
}

impl Order {
    pub fn columns(&self) -> impl Iterator<Item = u8> {
        self.columns.into_iter().take(self.length as usize)
    }
}

impl Stones {
    pub fn none(size: Size) -> Self {
        Self { size, first: 0, second: 0 }
    }

    /// Rows count from the bottom. A cell that is off the board is ignored.
    pub fn put(&mut self, column: usize, row: usize, owner: Option<Player>) {
        if column < self.size.columns().into() && row < self.size.rows().into() {
            let cell = 1u128.wrapping_shl(column as u32 * self.size.stride() + row as u32);
            match owner {
                Some(Player::First) => self.first |= cell,
                Some(Player::Second) => self.second |= cell,
                None => {}
            }
        }
    }

    pub fn mover(&self) -> Result<Player, LayoutError> {
        let (first, second) = (self.first.count_ones() as u8, self.second.count_ones() as u8);
        match first.wrapping_sub(second) {
            0 => Ok(Player::First),
            1 => Ok(Player::Second),
            _ => Err(LayoutError::Counts { first, second }),
        }
    }

    pub fn order(&self) -> Result<Order, LayoutError> {
        let (size, filled) = (self.size, self.first | self.second);
        let floating = filled & !(filled << 1 | size.bottom());
        if floating != 0 {
            return Err(LayoutError::Floating { column: size.column_of(floating) + 1 });
        }
        let (waiting, moved) = match self.mover()? {
            Player::First => (self.first, self.second),
            Player::Second => (self.second, self.first),
        };
        let could_be_last = |top: &u128| !size.has_four(moved & !top);
        let tops = (0..size.columns()).map(|column| self.top(filled, column) & moved);
        let last = tops.filter(could_be_last).fold(0, |all, top| all | top);
        if size.has_four(waiting) || size.has_four(moved) && last == 0 {
            return Err(LayoutError::PlayAfterWin);
        }
        self.unstack(last)
    }

    fn top(&self, filled: u128, column: u8) -> u128 {
        filled & !(filled >> 1) & self.size.column(column)
    }

    /// Takes the stones off in turn, starting with one of `last`.
    // Apart, so that only a board pays for its stack.
    #[inline(never)]
    fn unstack(&self, last: u128) -> Result<Order, LayoutError> {
        let (size, mut filled) = (self.size, self.first | self.second);
        // The stones that have come off each column are the digits of a number.
        let (mut place_values, mut place_value, mut is_exact) = ([0; 64], 1, true);
        for (column, value) in (0..size.columns()).zip(&mut place_values) {
            *value = place_value;
            place_value *= (filled & size.column(column)).count_ones() + 1;
            is_exact &= place_value <= HEIGHTS;
            place_value %= HEIGHTS;
        }
        let value_of = |column: u8| place_values[usize::from(column & 63)];
        let mut dead_ends = [0u8; HEIGHTS.div_ceil(8) as usize];
        let place = |number: u32| ((number % HEIGHTS / 8) as usize, 1 << (number % HEIGHTS % 8));

        let mut order = Order { columns: [0; 128], length: filled.count_ones() };
        let (mut left, mut number, mut untried) = (order.length, 0, 0);
        while left > 0 {
            let colour = if left % 2 == 1 { self.first } else { self.second };
            let takeable = if left == order.length { last } else { colour };
            let found = (untried..size.columns()).find(|&column| {
                let (byte, bit) = place(number + value_of(column));
                self.top(filled, column) & takeable != 0 && dead_ends[byte] & bit == 0
            });
            if let Some(column) = found {
                filled ^= self.top(filled, column);
                (left, number, untried) = (left - 1, number + value_of(column), 0);
                order.columns[left as usize & 127] = column;
            } else if left < order.length {
                let (byte, bit) = place(number);
                dead_ends[byte] |= bit;
                let column = order.columns[left as usize & 127];
                filled |= (filled + size.bottom()) & size.column(column);
                (left, number, untried) = (left + 1, number - value_of(column), column + 1);
            } else {
                return Err(if is_exact { LayoutError::NoOrder } else { LayoutError::Undecided });
            }
        }
        Ok(order)
    }
}
