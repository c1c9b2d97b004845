//! What `go` asks for.

use std::time::Instant;

use cozy_chess::Color;

use super::{output::complain, time::TimeControl};

pub struct Go {
    pub started: Instant,
    pub time: TimeControl,
    pub depth: Option<u16>,
    pub nodes: Option<u64>,
    /// In moves.
    pub mate: Option<u16>,
    pub search_moves: Vec<String>,
    is_infinite: bool,
    pub is_pondering: bool,
    pub is_stopped: bool,
}

impl Go {
    pub fn parse(text: &str) -> Self {
        let mut go = Self {
            started: Instant::now(),
            time: TimeControl::default(),
            depth: None,
            nodes: None,
            mate: None,
            search_moves: Vec::new(),
            is_infinite: false,
            is_pondering: false,
            is_stopped: false,
        };
        let text = text.to_ascii_lowercase();
        let mut words = text.split_whitespace().peekable();
        let (white, black) = (Color::White as usize, Color::Black as usize);
        while let Some(word) = words.next() {
            // A clock may have run below zero. Casts from a float saturate.
            let mut number = || {
                let number = words.next_if_map(|next| next.parse::<f64>().map_err(|_| next));
                number.unwrap_or_else(|| {
                    complain(format_args!("go {word} needs a number, and takes 0"));
                    0.0
                })
            };
            match word {
                "wtime" => go.time.left[white] = Some(number() as u32),
                "btime" => go.time.left[black] = Some(number() as u32),
                "winc" => go.time.increment[white] = number() as u32,
                "binc" => go.time.increment[black] = number() as u32,
                "movestogo" => go.time.moves_to_go = Some(number() as u32),
                "movetime" => go.time.per_move = Some(number() as u32),
                "depth" => go.depth = Some(number() as u16),
                "nodes" => go.nodes = Some(number() as u64),
                "mate" => go.mate = Some(number() as u16),
                "infinite" => go.is_infinite = true,
                "ponder" => go.is_pondering = true,
                "searchmoves" => {
                    // No keyword holds a digit.
                    let is_move = |next: &&str| next.contains(|c: char| c.is_ascii_digit());
                    while let Some(mv) = words.next_if(is_move) {
                        go.search_moves.push(mv.into());
                    }
                }
                _ => {}
            }
        }
        go
    }

    /// Whether the move must be held back, even if the search has ended.
    pub fn must_wait(&self) -> bool {
        (self.is_infinite || self.is_pondering) && !self.is_stopped
    }

    /// Whether it gives its move with no further command.
    pub fn will_end(&self) -> bool {
        let has_a_depth = self.depth.or(self.mate).is_some();
        !self.must_wait() && (has_a_depth || self.nodes.is_some() || self.time.is_limited())
    }
}
