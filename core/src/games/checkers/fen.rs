//! Reads a position in the FEN of Portable Draughts Notation, as people write it.

use core::fmt;

use super::{
    Checkers,
    board::{BOTTOM, Squares, TOP, bits, number, span},
};
use crate::{Game, Notation, Player};

/// Why some text is not a checkers position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FenError {
    /// The text opens a tag that is not a whole `[FEN "…"]`.
    Tag,
    /// The text does not start with `W:` or `B:`.
    NoMover,
    /// The mover is `?`.
    UnknownMover,
    /// A player has no list of pieces, not even an empty one.
    MissingList(Player),
    /// A player has two lists of pieces.
    SecondList(Player),
    /// This character has no meaning where it stands.
    Unexpected(char),
    /// A `K` or a `-` lacks its square.
    MissingSquare,
    /// There is no square with this number. Numbers too large for the type are given as its largest.
    NoSuchSquare(u32),
    /// The square with this number is listed twice.
    UsedTwice(u8),
    /// The square with this number holds a man that would have been crowned there.
    Uncrowned(Player, u8),
}

impl fmt::Display for FenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const EXAMPLE: &str = "as in W:WK15,18:B3,8";
        let name = Checkers::player_name;
        match *self {
            Self::Tag => write!(f, "a tag must have the form [FEN \"W:WK15,18:B3,8\"]"),
            Self::NoMover => {
                write!(
                    f,
                    "expected `start`, or a FEN that begins with the mover, W or B, {EXAMPLE}"
                )
            }
            Self::UnknownMover => write!(f, "the mover is `?`: say whose turn it is with W or B"),
            Self::MissingList(player) => {
                write!(f, "the list of {}'s pieces is missing: give both, {EXAMPLE}", name(player))
            }
            Self::SecondList(player) => write!(f, "{}'s pieces are listed twice", name(player)),
            Self::Unexpected(character) => write!(
                f,
                "unexpected {character:?}: expected W or B and squares between commas, {EXAMPLE}"
            ),
            Self::MissingSquare => write!(f, "a square's number is missing beside a `K` or a `-`"),
            Self::NoSuchSquare(0) => write!(f, "there is no square 0: they run from 1 to 32"),
            Self::NoSuchSquare(u32::MAX) => write!(f, "a square's number is far above 32"),
            Self::NoSuchSquare(square) => write!(
                f,
                "square {square} belongs to another board: English checkers has squares 1 to 32"
            ),
            Self::UsedTwice(square) => write!(f, "square {square} is used twice"),
            Self::Uncrowned(player, square) => write!(
                f,
                "{}'s man on {square} is uncrowned on its crowning row: a king is K{square}",
                name(player)
            ),
        }
    }
}

impl core::error::Error for FenError {}

pub(super) fn parse(text: &str) -> Result<Checkers, FenError> {
    let text = unwrapped(text)?;
    if text.eq_ignore_ascii_case(Checkers::START) {
        return Ok(Checkers::new());
    }
    // Patterns are arrays in this file: searching for a lone `char` links a panic.
    let mut fields = text.split([':']).map(|field| field.trim().trim_end_matches('.'));
    let black_moves = match fields.next() {
        Some("B" | "b") => !0,
        Some("W" | "w") => 0,
        Some("?") => return Err(FenError::UnknownMover),
        _ => return Err(FenError::NoMover),
    };

    let mut game = Checkers { own: 0, other: 0, kings: 0, black_moves };
    let (mut black_listed, mut white_listed) = (false, false);
    for field in fields {
        let mut rest = field.chars();
        let (player, listed) = match rest.next() {
            Some('B' | 'b') => (Player::First, &mut black_listed),
            Some('W' | 'w') => (Player::Second, &mut white_listed),
            // The counts of half moves and of full moves do not change what can be played.
            Some('H' | 'h' | 'F' | 'f') => {
                integer(rest.as_str())?;
                continue;
            }
            Some(character) => return Err(FenError::Unexpected(character)),
            None => continue,
        };
        if core::mem::replace(listed, true) {
            return Err(FenError::SecondList(player));
        }
        for item in rest.as_str().split([',']).map(str::trim).filter(|item| !item.is_empty()) {
            place(&mut game, player, item)?;
        }
    }
    match (black_listed, white_listed) {
        (_, false) => Err(FenError::MissingList(Player::Second)),
        (false, _) => Err(FenError::MissingList(Player::First)),
        _ => Ok(game),
    }
}

/// The FEN itself, without any tag, quotes or spaces around it.
fn unwrapped(text: &str) -> Result<&str, FenError> {
    let is_padding = |c: char| c.is_whitespace() || matches!(c, '"' | '\'' | '\u{feff}');
    let text = text.trim_matches(is_padding);
    let Some(tag) = text.strip_prefix('[') else { return Ok(text) };
    match tag.strip_suffix(']').and_then(|tag| tag.trim_start().split_at_checked(3)) {
        Some((name, value)) if name.eq_ignore_ascii_case("FEN") => {
            Ok(value.trim_matches(is_padding))
        }
        _ => Err(FenError::Tag),
    }
}

/// Puts down the pieces of one item of a list: `7`, `K7`, `21-32`, `K1-4` or `K1-K4`.
fn place(game: &mut Checkers, player: Player, item: &str) -> Result<(), FenError> {
    let crowned = item.strip_prefix(['K', 'k']);
    let range = crowned.unwrap_or(item);
    let (first, last) = range.split_once(['-']).unwrap_or((range, range));
    let last = match last.trim_start().strip_prefix(['K', 'k']) {
        Some(last) if crowned.is_some() => last,
        _ => last,
    };
    let (first, last) = (square_number(first)?, square_number(last)?);
    let squares = span(first.min(last), first.max(last));

    if let Some(square) = lowest_number(squares & !game.empty()) {
        return Err(FenError::UsedTwice(square));
    }
    let crowning_row = if player == Player::First { BOTTOM } else { TOP };
    if crowned.is_some() {
        game.kings |= squares;
    } else if let Some(square) = lowest_number(squares & crowning_row) {
        return Err(FenError::Uncrowned(player, square));
    }
    *if player == game.mover() { &mut game.own } else { &mut game.other } |= squares;
    Ok(())
}

fn lowest_number(set: Squares) -> Option<u8> {
    bits(set).map(number).min()
}

fn square_number(text: &str) -> Result<u8, FenError> {
    match integer(text)? {
        _ if text.trim().is_empty() => Err(FenError::MissingSquare),
        number @ 1..=32 => Ok(number as u8),
        number => Err(FenError::NoSuchSquare(number)),
    }
}

fn integer(text: &str) -> Result<u32, FenError> {
    text.trim().chars().try_fold(0u32, |value, character| {
        let digit = character.to_digit(10).ok_or(FenError::Unexpected(character))?;
        Ok(value.saturating_mul(10).saturating_add(digit))
    })
}
