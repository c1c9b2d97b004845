//! Positions and moves as text.

use core::fmt::{self, Display, Write};

use crate::{Game, Player};

/// A game that can be written down, which is what proof files and the command need.
///
/// Its [`Display`] is the position's one canonical spelling: a single line, which
/// [`parse`](Notation::parse) reads back as the same position.
pub trait Notation: Game + Display + Sized {
    /// The game's name on the command line and in proof files: one word.
    const NAME: &'static str;
    /// The position meant when none is given.
    const START: &'static str;
    /// Why some text is not a position.
    type Error: Display;

    /// Reads a position.
    ///
    /// # Errors
    /// If the text is malformed, ambiguous or not a legal position.
    fn parse(text: &str) -> Result<Self, Self::Error>;

    /// Writes a move that is legal here, with no spaces and unlike any other legal move. A move
    /// is read by comparing the text with that of each legal one.
    ///
    /// # Errors
    /// Only those of `out`.
    fn write_move(&self, mv: Self::Move, out: &mut dyn Write) -> fmt::Result;

    /// Draws the position for people, over several lines if it helps, with `marked` picked out.
    ///
    /// # Errors
    /// Only those of `out`.
    fn draw(&self, marked: Option<Self::Move>, out: &mut dyn Write) -> fmt::Result {
        let _ = marked;
        writeln!(out, "{self}")
    }

    /// What people call a player.
    fn player_name(player: Player) -> &'static str {
        match player {
            Player::First => "First",
            Player::Second => "Second",
        }
    }
}
