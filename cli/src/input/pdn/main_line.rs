//! Plays a game's moves. Old records write a capture by its ends even where two captures fit them,
//! so each is followed until a later move rules it out.

use plybound::MoveError;

use crate::input::{syntax::Syntax, tidy::excerpt};

/// The most readings of one game that are followed at once.
const MAX_READINGS: usize = 64;

pub struct MainLine {
    /// Never empty.
    positions: Vec<String>,
    /// While there are several, the line where they parted, and the complaint to make of it.
    fork: Option<(u64, String)>,
}

impl MainLine {
    pub fn from(position: String) -> Self {
        Self { positions: vec![position], fork: None }
    }

    pub fn play(&mut self, text: &str, line: u64, game: &dyn Syntax) -> Result<(), String> {
        let mv = String::from_iter(text.split_whitespace());
        let mut reached = Vec::new();
        for position in &self.positions {
            match game.after(position, &mv) {
                Ok(next) => reached.push(next),
                Err(MoveError::Ambiguous) => {
                    let fitting = game.moves(position).into_iter().filter(|m| ends(m) == ends(&mv));
                    reached.extend(fitting.filter_map(|path| game.after(position, &path).ok()));
                }
                Err(_) => {}
            }
        }
        reached.sort();
        reached.dedup();
        let complaint = |why| format!("{} {why} in {}", excerpt(&mv), self.positions[0]);
        self.fork = match reached.len() {
            0 => return Err(complaint(MoveError::Illegal)),
            1 => None,
            2..=MAX_READINGS => {
                self.fork.take().or_else(|| Some((line, complaint(MoveError::Ambiguous))))
            }
            _ => return Err(complaint(MoveError::Ambiguous)),
        };
        self.positions = reached;
        Ok(())
    }

    /// The position reached, or else the line of the move that leaves it in doubt, and why.
    pub fn end(mut self) -> Result<String, (u64, String)> {
        self.fork.map_or_else(|| Ok(self.positions.swap_remove(0)), Err)
    }
}

/// A move's first and last squares.
fn ends(mv: &str) -> [Option<u8>; 2] {
    let mut squares = mv.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok());
    [squares.next(), squares.next_back()]
}
