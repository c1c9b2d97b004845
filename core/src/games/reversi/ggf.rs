//! The Generic Game Format of the GGS server: `(;GM[Othello]TY[8]BO[8 … *]B[f5//0.01]W[d6];)`.

use super::{
    Move, ParseError,
    diagram::read_board,
    transcript::{Replay, after_digits, read_move},
};
use crate::{Game, Player};

/// The properties of the game that the text is, if it is one. The server's archive starts each line
/// with the number of its games.
pub(super) fn properties(text: &str) -> Option<&str> {
    after_digits(text).unwrap_or(text).trim_start().strip_prefix("(;")
}

pub(super) fn play(properties: &str, replay: &mut Replay) -> Result<(), ParseError> {
    let mut rest = properties.strip_suffix(";)").ok_or(ParseError::Ggf)?.trim_start();
    let mut has_board = false;
    while !rest.is_empty() {
        let (name, after_name) = rest.split_once(['[']).ok_or(ParseError::Ggf)?;
        let (value, after) = after_name.split_once([']']).ok_or(ParseError::Ggf)?;
        let value = value.trim();
        match name {
            "GM" if !["othello", "reversi"].iter().any(|own| own.eq_ignore_ascii_case(value)) => {
                return Err(ParseError::OtherRules);
            }
            // In an `anti` game the fewest discs win.
            "TY" if value.contains(['a']) => return Err(ParseError::OtherRules),
            "BO" if !has_board => {
                replay.game = read_board(after_digits(value).ok_or(ParseError::Size)?.trim())?;
                has_board = true;
            }
            "B" if has_board => play_move(Player::First, value, replay)?,
            "W" if has_board => play_move(Player::Second, value, replay)?,
            "BO" | "B" | "W" => return Err(ParseError::Ggf),
            // A move with a slip in its brackets or its name must not pass for another property.
            _ if name.len() < 2
                || !name.bytes().all(|letter| letter.is_ascii_uppercase())
                || value.contains(['[']) =>
            {
                return Err(ParseError::Ggf);
            }
            _ => {}
        }
        rest = after.trim_start();
    }
    if has_board { Ok(()) } else { Err(ParseError::Ggf) }
}

/// An evaluation and a time may follow the square, each after a `/`.
fn play_move(player: Player, value: &str, replay: &mut Replay) -> Result<(), ParseError> {
    let number = replay.count + 1;
    let (mv, _) = read_move(replay.game.shape, value)
        .filter(|(_, rest)| rest.is_empty() || rest.starts_with('/'))
        .ok_or(ParseError::NotAMove { number })?;
    // Some programs show the passes that end a game.
    if mv == Move::PASS && replay.game.outcome().is_some() {
        return Ok(());
    }
    replay.play(mv)?;
    if replay.game.mover == player { Err(ParseError::IllegalMove { number }) } else { Ok(()) }
}
