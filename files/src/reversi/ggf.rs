//! Where the games of a GGF file start and end.

use crate::{
    error::Error,
    format::{Entry, Found},
    passage::Passage,
    syntax::Syntax,
    tidy::{self, excerpt},
};

/// The server's archive starts each line with the number of its games.
pub fn starts_game(text: &str) -> bool {
    text.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start().starts_with("(;")
}

/// Adds a line to a game, and gives each game that ends on it. Returns the one that goes on.
pub fn read(
    mut open: Passage,
    number: u64,
    mut text: &str,
    game: &dyn Syntax,
    found: &mut Found,
) -> Option<Passage> {
    loop {
        // A player's name may hold the same marks.
        let is_end = |at: &usize| text[..*at].rfind('[') <= text[..*at].rfind(']');
        let Some(end) = text.match_indices(";)").map(|(at, _)| at).find(is_end) else {
            open.push(number, text);
            return Some(open);
        };
        open.push(number, &text[..end + 2]);
        found.push_back(open.into_entry());
        text = text[end + 2..].trim_start();
        if !starts_game(text) {
            let stray = Error::new(format_args!("{} follows the end of a game", excerpt(text)));
            let is_blank = tidy::bare_line(text, game).is_empty();
            found.extend((!is_blank).then(|| Entry::new(number, Err(stray))));
            return None;
        }
        open = Passage::new(number);
    }
}
