//! The game that this module holds, as the page sees it: a grid of cells, by rows from the top left.

use plybound::{Notation, Player};

pub use chosen::Chosen;

pub type Move = <Chosen as plybound::Game>::Move;

pub trait Grid: Notation + Copy {
    /// Rows and columns.
    fn size(&self) -> (u8, u8);

    /// `.` for nothing, `a` and `b` for the two players' pieces, capitals for their kings, and `#`
    /// for a cell that is covered.
    fn symbol(&self, row: u8, column: u8) -> char;

    /// The row and column of each cell that a legal move covers or stops on, in order. A pass has none.
    fn cells(&self, mv: Self::Move, each: &mut dyn FnMut(u8, u8));

    /// The symbol of a cell that holds at most a player's plain piece.
    fn letter(owner: Option<Player>) -> char {
        owner.map_or('.', |player| if player == Player::First { 'a' } else { 'b' })
    }
}

#[cfg(any(feature = "domineering", feature = "domineering-wide"))]
mod chosen {
    use plybound::games::domineering::{CompactStrips, Domineering};

    #[cfg(feature = "domineering")]
    pub type Chosen = Domineering<u64, CompactStrips>;
    #[cfg(feature = "domineering-wide")]
    pub type Chosen = Domineering<u128, CompactStrips>;

    impl super::Grid for Chosen {
        fn size(&self) -> (u8, u8) {
            (self.rows() as u8, self.columns() as u8)
        }

        fn symbol(&self, row: u8, column: u8) -> char {
            if self.is_covered(row.into(), column.into()) { '#' } else { Self::letter(None) }
        }

        fn cells(&self, mv: Self::Move, each: &mut dyn FnMut(u8, u8)) {
            for (row, column) in self.squares(mv) {
                each(row as u8, column as u8);
            }
        }
    }
}

#[cfg(feature = "connect4")]
mod chosen {
    pub type Chosen = plybound::games::connect4::Connect4;

    impl super::Grid for Chosen {
        fn size(&self) -> (u8, u8) {
            (6, 7)
        }

        fn symbol(&self, row: u8, column: u8) -> char {
            Self::letter(self.stone(column, 5 - row))
        }

        fn cells(&self, column: u8, each: &mut dyn FnMut(u8, u8)) {
            if let Some(row) = (0..6).rfind(|&row| self.symbol(row, column) == '.') {
                each(row, column);
            }
        }
    }
}

#[cfg(feature = "checkers")]
mod chosen {
    use plybound::games::checkers::{Checkers, Piece};

    pub type Chosen = Checkers;

    impl super::Grid for Chosen {
        fn size(&self) -> (u8, u8) {
            (8, 8)
        }

        fn symbol(&self, row: u8, column: u8) -> char {
            match Self::square_at(row, column).and_then(|square| self.piece(square)) {
                Some(Piece::Man(player)) => Self::letter(Some(player)),
                Some(Piece::King(player)) => Self::letter(Some(player)).to_ascii_uppercase(),
                None => Self::letter(None),
            }
        }

        fn cells(&self, mv: Self::Move, each: &mut dyn FnMut(u8, u8)) {
            for square in mv.path() {
                let (row, place) = ((square - 1) / 4, (square - 1) % 4);
                each(row, 2 * place + 1 - row % 2);
            }
        }
    }
}

#[cfg(feature = "reversi")]
mod chosen {
    pub type Chosen = plybound::games::reversi::Reversi;

    impl super::Grid for Chosen {
        fn size(&self) -> (u8, u8) {
            (self.side(), self.side())
        }

        fn symbol(&self, row: u8, column: u8) -> char {
            Self::letter(self.disc(column, row))
        }

        fn cells(&self, mv: Self::Move, each: &mut dyn FnMut(u8, u8)) {
            if let Some((column, row)) = self.square_of(mv) {
                each(row, column);
            }
        }
    }
}
