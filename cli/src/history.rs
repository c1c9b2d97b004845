//! `--moves`.

use plybound_analysis::Position;

use crate::error::{Error, Result};

/// Plays the moves of `list`. Commas may part them, and move numbers such as `1.` are passed over.
pub fn replay(position: &mut Position, list: Option<&str>) -> Result<()> {
    let mut played = 0;
    for word in list.unwrap_or_default().split_whitespace() {
        // A game's own moves may hold commas and dots, so the whole word comes first.
        if position.play(word).is_ok() {
            played += 1;
            continue;
        }
        for part in word.split(',').map(unnumbered).filter(|part| !part.is_empty()) {
            played += 1;
            if let Err(fault) = position.play(part) {
                let legal = match position.moves() {
                    legal if legal.is_empty() => "the game is over".into(),
                    legal => format!("try {}", legal.join(" ")),
                };
                let place = format_args!("--moves, move {played}");
                return Err(Error::new(format_args!("{place}: {fault} in {position}; {legal}")));
            }
        }
    }
    Ok(())
}

fn unnumbered(word: &str) -> &str {
    let rest = word.trim_start_matches(|character: char| character.is_ascii_digit());
    if rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
}
