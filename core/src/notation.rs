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
    /// The name of the format of its files of positions, which by default is the game's own. The
    /// command knows `checkers` and `connect4`, and can be given others. It reads any that it does not
    /// know as one position to a line.
    const FILE_FORMAT: &'static str = Self::NAME;
    /// Why some text is not a position.
    type Error: Display;

    /// Reads a position.
    ///
    /// # Errors
    /// If the text is malformed, ambiguous or not a legal position.
    fn parse(text: &str) -> Result<Self, Self::Error>;

    /// Writes a move that is legal here, with no spaces and unlike any other legal move. Proof
    /// files hold exactly this text.
    ///
    /// # Errors
    /// Only those of `out`.
    fn write_move(&self, mv: Self::Move, out: &mut dyn Write) -> fmt::Result;

    /// Reads a move that a person typed or a game record holds.
    ///
    /// By default it is the legal move that [`write_move`](Notation::write_move) spells so, or
    /// else the only one that differs just in case and in `-`, `x`, commas and spaces. A game with
    /// short forms of its own overrides this, and must still read all that `write_move` writes.
    ///
    /// ```
    /// use plybound::{MoveError, Notation, games::checkers::Checkers};
    ///
    /// let game = Checkers::parse("B:W14,23,32:B9")?;
    /// assert_eq!(game.read_move("9x27").unwrap().to_string(), "9x18x27");
    /// assert_eq!(game.read_move("9-13"), Err(MoveError::Illegal));
    /// # Ok::<(), plybound::games::checkers::FenError>(())
    /// ```
    ///
    /// # Errors
    /// If the text fits no legal move, or several.
    fn read_move(&self, text: &str) -> Result<Self::Move, MoveError> {
        move_spelt(self, text)
    }

    /// Draws the position for people, over several lines if it helps, with `marked` picked out.
    ///
    /// ```
    #[doc = include_str!("doctests/tic_tac_toe.txt")]
    /// # }
    /// # use std::fmt;
    /// # impl fmt::Display for TicTacToe {
    /// #     fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { write!(f, "{}", self.key()) }
    /// # }
    /// # impl Notation for TicTacToe {
    /// #     const NAME: &'static str = "tic-tac-toe";
    /// #     const START: &'static str = "0";
    /// #     type Error = std::num::ParseIntError;
    /// #     fn parse(text: &str) -> Result<Self, Self::Error> {
    /// #         text.parse().map(|key: u32| Self { mine: key >> 9, theirs: key & 0o777 })
    /// #     }
    /// #     fn write_move(&self, at: u8, out: &mut dyn fmt::Write) -> fmt::Result { write!(out, "{at}") }
    /// // For the tic-tac-toe of `Game`'s examples, with `x` for the mover.
    /// fn draw(&self, marked: Option<u8>, out: &mut dyn fmt::Write) -> fmt::Result {
    ///     (0..9).try_for_each(|at| {
    ///         let mark = ['.', 'x', 'o'][(self.mine >> at & 1 | (self.theirs >> at & 1) << 1) as usize];
    ///         out.write_char(if marked == Some(at) { mark.to_ascii_uppercase() } else { mark })?;
    ///         out.write_char(if at % 3 == 2 { '\n' } else { ' ' })
    ///     })
    /// }
    /// # }
    ///
    /// let mut picture = String::new();
    /// after(&[0, 4]).draw(Some(4), &mut picture).unwrap();
    /// assert_eq!(picture, "x . .\n. O .\n. . .\n");
    /// ```
    ///
    /// # Errors
    /// Only those of `out`.
    fn draw(&self, marked: Option<Self::Move>, out: &mut dyn Write) -> fmt::Result {
        let _ = marked;
        writeln!(out, "{self}")
    }

    /// What people call a player.
    ///
    /// ```
    /// use plybound::{Notation, Player, games::checkers::Checkers};
    ///
    /// assert_eq!([Player::First, Player::Second].map(Checkers::player_name), ["Black", "White"]);
    /// ```
    fn player_name(player: Player) -> &'static str {
        match player {
            Player::First => "First",
            Player::Second => "Second",
        }
    }
}

/// Why some text is not a move. It is displayed to follow the text: `9-13 is not a legal move`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum MoveError {
    /// No legal move is written so.
    Illegal,
    /// The text fits several legal moves.
    Ambiguous,
}

impl Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Illegal => "is not a legal move",
            Self::Ambiguous => "could be more than one move",
        })
    }
}

impl core::error::Error for MoveError {}

/// The default of [`Notation::read_move`], for an override to fall back on.
///
/// # Errors
/// If the text fits no legal move, or several.
pub fn move_spelt<G: Notation>(game: &G, text: &str) -> Result<G::Move, MoveError> {
    let exact = |mv| Comparison { rest: text.chars(), is_loose: false }.holds_for(game, mv);
    let loose = |mv| Comparison { rest: bare(text), is_loose: true }.holds_for(game, mv);
    only_move(game, exact, |_, _| false).or_else(|_| match text {
        "" => Err(MoveError::Illegal),
        _ => only_move(game, loose, |_, _| false),
    })
}

/// The legal move that `fits`. Several count as one if they are `alike`.
///
/// # Errors
/// If none does, or several.
pub fn only_move<G: Game>(
    game: &G,
    fits: impl Fn(G::Move) -> bool,
    alike: impl Fn(G::Move, G::Move) -> bool,
) -> Result<G::Move, MoveError> {
    let mut found = Err(MoveError::Illegal);
    if game.outcome().is_none() {
        game.moves(|mv| match found {
            _ if !fits(mv) => {}
            Err(MoveError::Illegal) => found = Ok(mv),
            Ok(first) if alike(first, mv) => {}
            _ => found = Err(MoveError::Ambiguous),
        });
    }
    found
}

/// In lower case, and without separators.
fn bare(text: &str) -> impl Iterator<Item = char> {
    text.chars().flat_map(char::to_lowercase).filter(|c| !matches!(c, '-' | 'x' | ' ' | ','))
}

/// Compares what is written to it with `rest`, which needs no buffer.
struct Comparison<I> {
    rest: I,
    is_loose: bool,
}

impl<I: Iterator<Item = char>> Comparison<I> {
    fn holds_for<G: Notation>(mut self, game: &G, mv: G::Move) -> bool {
        game.write_move(mv, &mut self).is_ok() && self.rest.next().is_none()
    }
}

impl<I: Iterator<Item = char>> Write for Comparison<I> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let is_next = |character| self.rest.next() == Some(character);
        let same = if self.is_loose { bare(text).all(is_next) } else { text.chars().all(is_next) };
        if same { Ok(()) } else { Err(fmt::Error) }
    }
}
