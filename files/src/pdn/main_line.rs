//! Plays a game's moves. Old records write a capture by its ends even where two captures fit them,
//! so each is followed until a later move rules it out.

use plybound::MoveError;

use crate::{record::GameRecord, syntax::Syntax, tidy::excerpt};

/// The most readings of one game that are followed at once.
const MAX_READINGS: usize = 64;

pub struct MainLine {
    start: String,
    /// The moves that all readings share.
    moves: Vec<String>,
    /// Each position that may have been reached, and the further moves to it. Never empty.
    readings: Vec<(String, Vec<String>)>,
    /// While there are several, the line where they parted, and the complaint to make of it.
    fork: Option<(u64, String)>,
}

impl MainLine {
    pub fn from(position: String) -> Self {
        let readings = vec![(position.clone(), Vec::new())];
        Self { start: position, moves: Vec::new(), readings, fork: None }
    }

    pub fn play(&mut self, text: &str, line: u64, game: &dyn Syntax) -> Result<(), String> {
        let mv = String::from_iter(text.split_whitespace());
        let mut reached = Vec::new();
        for (position, moves) in &self.readings {
            let mut reach = |next, mv| reached.push((next, [&moves[..], &[mv]].concat()));
            match game.after(position, &mv) {
                Ok(next) => reach(next, mv.clone()),
                Err(MoveError::Ambiguous) => {
                    for path in game.moves(position).into_iter().filter(|m| ends(m) == ends(&mv)) {
                        if let Ok(next) = game.after(position, &path) {
                            reach(next, path);
                        }
                    }
                }
                Err(_) => {}
            }
        }
        reached.sort();
        reached.dedup_by(|one, other| one.0 == other.0);
        let complaint = |why| format!("{} {why} in {}", excerpt(&mv), self.readings[0].0);
        self.fork = match reached.len() {
            0 => return Err(complaint(MoveError::Illegal)),
            1 => None,
            2..=MAX_READINGS => {
                self.fork.take().or_else(|| Some((line, complaint(MoveError::Ambiguous))))
            }
            _ => return Err(complaint(MoveError::Ambiguous)),
        };
        if let [(_, moves)] = &mut reached[..] {
            self.moves.append(moves);
        }
        self.readings = reached;
        Ok(())
    }

    /// The position reached and the way there, or else the line of the move that leaves it in
    /// doubt, and why.
    pub fn end(mut self) -> Result<(String, GameRecord), (u64, String)> {
        let record = GameRecord::new(self.start, self.moves);
        self.fork.map_or_else(|| Ok((self.readings.swap_remove(0).0, record)), Err)
    }
}

/// A move's first and last squares.
fn ends(mv: &str) -> [Option<u8>; 2] {
    let mut squares = mv.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok());
    [squares.next(), squares.next_back()]
}
