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

use crate::{Game, Score};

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
    /// Names the files and is stored in them: up to 32 letters, digits, `-` and `_`. Change it when
    /// the rules or the numbering change, so that older files are refused.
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
    #[inline(always)]
    fn predecessors(&self, add: impl FnMut(Self)) -> bool {
        let _ = add;
        false
    }
}

/// Exact results that can be looked up: a [`Table`], or several in an array.
pub trait Probe<G> {
    /// The mover's score under best play, if it is here. A draw is [`Score::DRAW`]. A win may be
    /// [`Score::SLOW_WIN`], and then the best of its moves has the distance.
    fn probe(&self, game: &G) -> Option<Score>;
}

impl<G, P: Probe<G> + ?Sized> Probe<G> for &P {
    #[inline(always)]
    fn probe(&self, game: &G) -> Option<Score> {
        P::probe(self, game)
    }
}

impl<G, P: Probe<G>> Probe<G> for Option<P> {
    #[inline(always)]
    fn probe(&self, game: &G) -> Option<Score> {
        self.as_ref()?.probe(game)
    }
}

impl<G: Numbered, B: AsRef<[u8]>> Probe<G> for Table<G, B> {
    #[inline(always)]
    fn probe(&self, game: &G) -> Option<Score> {
        core::slice::from_ref(self).probe(game)
    }
}

impl<G: Numbered, B: AsRef<[u8]>, const N: usize> Probe<G> for [Table<G, B>; N] {
    #[inline(always)]
    fn probe(&self, game: &G) -> Option<Score> {
        self.as_slice().probe(game)
    }
}

impl<G: Numbered, B: AsRef<[u8]>> Probe<G> for [Table<G, B>] {
    #[inline(always)]
    fn probe(&self, game: &G) -> Option<Score> {
        let place = game.place()?;
        self.iter().find(|table| table.pieces() == place.pieces)?.get(place)
    }
}
