//! A rectangle, and what stands on it.

use std::fmt::{self, Write};

use plybound::{Grid, Player};

/// The squares that are in play, by what is on them. Any other square is a wall.
#[derive(Clone, Copy, Debug)]
pub struct Board {
    pub(crate) grid: Grid,
    pub(crate) empty: u128,
    /// A piece that is nobody's is in both.
    pub(crate) pieces: [u128; 2],
}

impl Board {
    #[inline(always)]
    pub(crate) fn of(&self, player: Player) -> u128 {
        self.pieces[player as usize]
    }

    #[inline(always)]
    pub(crate) fn occupied(&self) -> u128 {
        self.pieces[0] | self.pieces[1]
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self, squares: u128) {
        self.pieces = self.pieces.map(|pieces| pieces & !squares);
        self.empty |= squares;
    }

    #[inline(always)]
    pub(crate) fn put(&mut self, player: Player, square: u8) {
        self.pieces[player as usize] |= 1 << square;
        self.empty &= !(1 << square);
    }

    #[inline(always)]
    pub(crate) fn slide(&mut self, player: Player, from: u8, to: u8) {
        self.clear(1 << from | 1 << to);
        self.put(player, to);
    }

    /// With walls everywhere else.
    #[inline(always)]
    pub(crate) fn within(&self, region: u128) -> Self {
        let pieces = self.pieces.map(|pieces| pieces & region);
        Self { grid: self.grid, empty: self.empty & region, pieces }
    }

    #[inline(always)]
    pub(crate) fn with_colours_swapped(&self) -> Self {
        Self { pieces: [self.pieces[1], self.pieces[0]], ..*self }
    }

    pub(crate) fn transposed(&self) -> Self {
        let (grid, [empty, left, right]) =
            self.grid.transposed([self.empty, self.pieces[0], self.pieces[1]]);
        Self { grid, empty, pieces: [left, right] }
    }

    /// Reads rows with `|` between them. Of `#` and `-`, the first is a wall unless `has_neutral_pieces`.
    pub(crate) fn parse(diagram: &str, has_neutral_pieces: bool) -> Result<Self, String> {
        let rows = Vec::from_iter(diagram.split('|'));
        let is_even = rows.iter().all(|row| row.len() == rows[0].len());
        let grid = Grid::new(rows.len() as u32, rows[0].len() as u32).filter(|_| is_even);
        let grid = grid.ok_or("expected a rectangle of 1 to 128 squares")?;
        let mut board = Self { grid, empty: 0, pieces: [0; 2] };
        for (square, symbol) in (0..).zip(rows.concat().chars()) {
            match symbol {
                '.' => board.empty |= 1 << square,
                'X' => board.put(Player::First, square),
                'O' => board.put(Player::Second, square),
                '#' if has_neutral_pieces => board.pieces = board.pieces.map(|it| it | 1 << square),
                '#' | '-' => {}
                _ => return Err(format!("unexpected {symbol:?}")),
            }
        }
        Ok(board)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Grid::each(self.grid.all()).try_for_each(|square| {
            if square > 0 && u32::from(square) % self.grid.columns() == 0 {
                f.write_char('|')?;
            }
            let layers = [self.empty, self.pieces[0], self.pieces[1]];
            f.write_char(match layers.map(|squares| squares >> square & 1) {
                [1, ..] => '.',
                [_, 1, 1] => '#',
                [_, 1, _] => 'X',
                [_, _, 1] => 'O',
                _ => '-',
            })
        })
    }
}
