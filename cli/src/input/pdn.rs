//! Picks the positions out of Portable Draughts Notation: tags, then moves, then a result.

use crate::error::{Error, Result};

const RESULTS: [&str; 8] = ["*", "1-0", "0-1", "1/2-1/2", "2-0", "0-2", "1-1", "0-0"];
const ENGLISH_DRAUGHTS: &str = "21";

#[derive(Default)]
pub struct Pdn {
    game: Option<Record>,
    in_comment: bool,
}

/// The game being read.
#[derive(Default)]
struct Record {
    has_position: bool,
    has_moves: bool,
    other_rules: Option<String>,
}

impl Pdn {
    /// The positions and faults on `line` if it is PDN, else `None`.
    pub fn read(
        &mut self,
        line: &str,
        is_position: impl Fn(&str) -> bool,
    ) -> Option<Vec<Result<String>>> {
        let continues_game = self.game.is_some()
            && line.starts_with(|c: char| c.is_ascii_digit() || "*()$".contains(c));
        let is_pdn = self.in_comment
            || line.starts_with('{')
            || split_tag(line).is_some()
            || (continues_game && !is_position(line));
        if !is_pdn {
            return None;
        }

        let (mut found, mut rest) = (Vec::new(), line);
        while !rest.is_empty() {
            if self.in_comment || rest.starts_with('{') {
                let after = rest.split_once('}').map(|(_, after)| after);
                self.in_comment = after.is_none();
                rest = after.unwrap_or("");
            } else if let Some((name, value, after)) = split_tag(rest) {
                self.take_tag(name, value, &mut found);
                rest = after;
            } else if rest.starts_with('[') {
                found.push(Err(Error::new("malformed tag: expected [Name \"value\"]")));
                break;
            } else {
                let end = rest.find(|c: char| c.is_whitespace() || c == '{' || c == '[');
                let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
                if RESULTS.contains(&word) {
                    found.extend(self.end_game());
                } else if let Some(game) = &mut self.game {
                    game.has_moves = true;
                }
                rest = after;
            }
            rest = rest.trim_start();
        }
        Some(found)
    }

    /// What is wrong if the file ends here.
    pub fn finish(&mut self) -> Option<Result<String>> {
        if std::mem::take(&mut self.in_comment) {
            return Some(Err(Error::new("a comment opened with { is never closed")));
        }
        self.end_game()
    }

    fn take_tag(&mut self, name: &str, value: &str, found: &mut Vec<Result<String>>) {
        if self.game.as_ref().is_some_and(|game| game.has_moves) {
            found.extend(self.end_game());
        }
        let game = self.game.get_or_insert_default();
        if name.eq_ignore_ascii_case("GameType") {
            let number = value.split(',').next().unwrap_or("").trim();
            game.other_rules = (number != ENGLISH_DRAUGHTS).then(|| number.into());
        } else if name.eq_ignore_ascii_case("FEN") {
            game.has_position = true;
            found.push(match &game.other_rules {
                Some(number) => Err(Error::new(format_args!(
                    "GameType {number} has other rules: English checkers is {ENGLISH_DRAUGHTS}"
                ))),
                None => Ok(value.into()),
            });
        }
    }

    fn end_game(&mut self) -> Option<Result<String>> {
        let lacks_position = self.game.take().is_some_and(|game| !game.has_position);
        lacks_position.then(|| Err(Error::new("the game that ends here has no FEN tag")))
    }
}

/// The name and the value of the tag that starts `text`, and what follows it.
fn split_tag(text: &str) -> Option<(&str, &str, &str)> {
    const QUOTES: [char; 3] = ['"', '“', '”'];
    let (name, rest) = text.strip_prefix('[')?.split_once(QUOTES)?;
    let name =
        Some(name.trim()).filter(|name| name.chars().all(|c| c.is_alphanumeric() || c == '_'))?;
    rest.match_indices(QUOTES).find_map(|(at, quote)| {
        let after = rest[at + quote.len()..].trim_start().strip_prefix(']')?;
        Some((name, &rest[..at], after))
    })
}
