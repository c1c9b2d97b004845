//! Endgame tables: the result of every position with few pieces, worked out in advance.
//!
//! A game that can number its positions implements [`Numbered`]. `plybound_host::TableBuilder`
//! then writes one file for each number of pieces. A [`Table`] reads such a file where it lies, in
//! flash or in a mapped file, and [`WithTables`] hands what it says to any search.

#[doc(hidden)]
pub mod format;
mod table;
mod with_tables;

pub use table::{Table, TableError};
pub use with_tables::WithTables;

use crate::{Game, Score, Verdict};

/// Where a position stands in the tables. Places are ordered as they are built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// Which table: the number of pieces, or any other measure that never grows.
    pub pieces: u8,
    /// Which slice of that table.
    pub slice: u32,
    /// Which position of that slice.
    pub index: u32,
}

/// A game whose endings can be numbered.
///
/// Each table is cut into *slices*, which are solved one at a time. Every move must end the game,
/// stay in its slice, or lead to an earlier one: a lower slice of its table, or a table of fewer
/// pieces. One slice for each table will do. Smaller ones need less memory, and neighbours that do
/// not depend on each other are solved at the same time.
pub trait Numbered: Game + Sized {
    /// Names the files and is stored in them: up to 32 letters, digits, `-` and `_`.
    const TABLE_NAME: &'static str;
    /// The most pieces that are numbered.
    const MAX_PIECES: u8;

    /// How many slices the table of exactly `pieces` has.
    fn slices(pieces: u8) -> u32;

    /// How many indices a slice has. It may have none.
    fn slice_len(pieces: u8, slice: u32) -> u32;

    /// This position's place; `None` if it has too many pieces. Positions may share a place if they
    /// are the same for their movers, as when the colours are swapped.
    fn place(&self) -> Option<Place>;

    /// A position with this place; `None` if the index is a gap in the numbering.
    fn at(place: Place) -> Option<Self>;

    /// Hands `add` the position before each move that leads here from the same slice, once for each
    /// move, and returns true. Positions of other slices may be among them, and are ignored.
    ///
    /// The default returns false, and the builder then stores every move of a slice, which takes
    /// more memory. Keep the default if a symmetry of the numbering maps some position to itself.
    ///
    /// ```
    /// use plybound::{Notation, endgame::Numbered, games::checkers::Checkers};
    ///
    /// // Black has just moved, and a man on 6 can have come only from 1 or 2.
    /// let mut before = Vec::new();
    /// assert!(Checkers::parse("W:W30:B6").unwrap().predecessors(|game| before.push(game.to_string())));
    /// before.sort();
    /// assert_eq!(before, ["B:W30:B1", "B:W30:B2"]);
    /// ```
    #[inline(always)]
    fn predecessors(&self, add: impl FnMut(Self)) -> bool {
        let _ = add;
        false
    }
}

/// Exact results that can be looked up: a [`Table`], or several in an array.
pub trait Probe<G> {
    /// The mover's score under best play, if it is here: the shortest win, the longest loss or
    /// [`Score::DRAW`]. A table finds a win's distance from its moves, so it gives
    /// [`Score::SLOW_WIN`] if one of them leads to a table that is not here.
    fn probe(&self, game: &G) -> Option<Score>;

    /// The verdict alone, which may be quicker to find.
    #[inline(always)]
    fn verdict(&self, game: &G) -> Option<Verdict> {
        self.probe(game).map(|score| score.decision().unwrap_or(Verdict::Draw))
    }
}

/// Implements [`Probe`] by way of another.
macro_rules! probe_through {
    ($([$($generics:tt)*] $type:ty: $this:ident => $inner:expr;)*) => {$(
        impl<$($generics)*> Probe<G> for $type {
            #[inline(always)]
            fn probe(&$this, game: &G) -> Option<Score> {
                Probe::probe($inner, game)
            }

            #[inline(always)]
            fn verdict(&$this, game: &G) -> Option<Verdict> {
                Probe::verdict($inner, game)
            }
        }
    )*};
}

probe_through! {
    [G, P: Probe<G> + ?Sized] &P: self => *self;
    [G, P: Probe<G>] Option<P>: self => self.as_ref()?;
    [G: Numbered, B: AsRef<[u8]>] Table<G, B>: self => core::slice::from_ref(self);
    [G: Numbered, B: AsRef<[u8]>, const N: usize] [Table<G, B>; N]: self => self.as_slice();
}
