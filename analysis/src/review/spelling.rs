//! Finding the moves in a position that is spelled as moves, such as Connect Four's `4453`.

use std::iter;

use crate::{Position, Rules};

/// The moves may follow a position of so many words, such as a size or a diagram.
const MOST_OPENING_WORDS: usize = 256;

impl Rules {
    /// The `position` that `text` was [read](Self::parse) as, with the moves that spell it as its history.
    ///
    /// `None` unless the text is moves from the game's start, or a position and then moves. Moves that
    /// are forced, such as passes, may be left out.
    pub fn with_spelled_moves(&self, position: &Position, text: &str) -> Option<Position> {
        let gaps = text.match_indices(char::is_whitespace).take(MOST_OPENING_WORDS);
        let splits = iter::once((self.start(), text)).chain(gaps.map(|(at, _)| text.split_at(at)));
        let end = position.to_string();
        splits.into_iter().find_map(|(start, moves)| replay(self.parse(start).ok()?, moves, &end))
    }
}

/// A reading counts only if it has a move, and ends where the game's own does.
fn replay(mut position: Position, text: &str, end: &str) -> Option<Position> {
    let (mut rest, mut has_moved, mut has_passed) = (text, false, false);
    loop {
        let legal = position.moves();
        let begins =
            |mv: &&String| rest.get(..mv.len()).is_some_and(|it| it.eq_ignore_ascii_case(mv));
        let unnumbered = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        if unnumbered.starts_with('.') {
            rest = unnumbered.trim_start_matches('.');
        } else if let Some(mv) = legal.iter().filter(begins).max_by_key(|mv| mv.len()) {
            position.play(mv).ok()?;
            (rest, has_moved, has_passed) = (rest.get(mv.len().max(1)..)?, true, false);
        } else if let Some(after) = rest.strip_prefix(|c: char| !c.is_alphanumeric()) {
            rest = after;
        } else if rest.is_empty() && position.to_string() == end {
            return has_moved.then_some(position);
        } else if let ([forced], false) = (&legal[..], has_passed) {
            position.play(forced).ok()?;
            has_passed = true;
        } else {
            return None;
        }
    }
}
