//! Every position of a board with its true verdict, worked out from the rules and no search.

use std::{fmt, ops::Range};

use hashbrown::HashMap;
use plybound::{Game, Player, Verdict};

use crate::{Board, Error, Lab, board::legal_moves, progress};

/// A growing collection holds its old and its new buffer at once: three times its contents.
const GROWTH: usize = 3;
/// An exact search of a board with cycles that needs more than this is following endless play.
const ENDLESS_NODES: u64 = 1_000_000;

/// Which positions of a board a study looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Phase {
    /// Every position.
    All,
    /// Those whose longest line is 6 plies or more.
    Deep,
    /// Those whose longest line is 8 plies or more.
    Opening,
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::All => "all positions",
            Self::Deep => "deep positions",
            Self::Opening => "opening positions",
        })
    }
}

/// One position of a [`Population`].
#[derive(Clone, Debug)]
pub struct Position<G> {
    /// The position itself.
    pub game: G,
    /// The mover's verdict under best play.
    pub truth: Verdict,
    /// The plies of its longest line, or `None` if play can go on for ever.
    pub longest_line: Option<u32>,
    children: Range<usize>,
}

impl<G> Position<G> {
    /// Whether some line is longer than `plies`.
    pub fn outlasts(&self, plies: u8) -> bool {
        self.longest_line.is_none_or(|longest| longest > plies.into())
    }

    /// Whether it belongs to `phase`.
    pub fn is_in(&self, phase: Phase) -> bool {
        match phase {
            Phase::All => true,
            Phase::Deep => self.outlasts(5),
            Phase::Opening => self.outlasts(7),
        }
    }
}

/// Every position that play can reach from a board's starts.
#[derive(Clone, Debug)]
pub struct Population<G> {
    name: String,
    positions: Vec<Position<G>>,
    children: Vec<usize>,
    pub(crate) starts: Vec<usize>,
}

impl<G: Game + Clone> Population<G> {
    /// Enumerates and solves `board`.
    ///
    /// # Errors
    /// If that would take more than the lab's room, or the game's keys are hashed.
    pub fn of(lab: &Lab, board: &Board<G>) -> Result<Self, Error> {
        board.first_with_exact_keys()?;
        let name = board.name.clone();
        let mut this = Self { name, positions: vec![], children: vec![], starts: vec![] };
        let mut indices = HashMap::new();
        this.starts = board.starts.iter().map(|game| this.index(&mut indices, game)).collect();

        let bar = progress(format!("enumerating {}", board.name), 0);
        let position_bytes = size_of::<Position<G>>() + 2 * size_of::<(G::Key, Player, usize)>();
        let mut next = 0;
        while let Some(position) = this.positions.get(next) {
            let (mut game, first) = (position.game.clone(), this.children.len());
            for mv in legal_moves(&game) {
                let undo = game.play(mv);
                let child = this.index(&mut indices, &game);
                this.children.push(child);
                game.undo(mv, undo);
            }
            this.positions[next].children = first..this.children.len();
            next += 1;

            let positions = this.positions.len();
            if GROWTH * (positions * position_bytes + size_of_val(&*this.children)) > lab.room {
                return Err(Error::TooLarge { board: this.name, positions, room: lab.room });
            }
            bar.set_length(positions as u64);
            bar.inc(1);
        }
        while this.sweep() {}
        Ok(this)
    }

    /// The positions, nearest to a start first.
    pub fn positions(&self) -> &[Position<G>] {
        &self.positions
    }

    /// Where each of `position`'s moves leads, in the game's own order, as indices of
    /// [`positions`](Self::positions).
    pub fn children(&self, position: &Position<G>) -> &[usize] {
        &self.children[position.children.clone()]
    }

    /// The verdict that `position`'s mover is left with after moving to `child`.
    pub fn worth(&self, position: &Position<G>, child: usize) -> Verdict {
        let child = &self.positions[child];
        if child.game.mover() == position.game.mover() { child.truth } else { -child.truth }
    }

    /// The plies of the longest game, or `None` if play can go on for ever.
    pub fn longest_line(&self) -> Option<u32> {
        self.longest_from(&self.starts)
    }

    /// The indices of the positions in `phase`.
    ///
    /// # Errors
    /// If there are none.
    pub fn in_phase(&self, phase: Phase) -> Result<Vec<usize>, Error> {
        let all = 0..self.positions.len();
        let chosen: Vec<_> = all.filter(|&index| self.positions[index].is_in(phase)).collect();
        let none = || Error::NoPositions { board: self.name.clone(), wanted: phase.to_string() };
        if chosen.is_empty() { Err(none()) } else { Ok(chosen) }
    }

    /// The node budget of a search to the end of the game: none, unless it might never end.
    pub(crate) fn patience(&self) -> u64 {
        if self.longest_line().is_some() { u64::MAX } else { ENDLESS_NODES }
    }

    /// The last depth worth searching: the longest line, unless `limit` is nearer.
    pub(crate) fn last_depth(&self, limit: Option<u8>) -> Result<u8, Error> {
        let longest = self.longest_line().and_then(|plies| u8::try_from(plies).ok());
        longest.into_iter().chain(limit).min().ok_or_else(|| Error::NeedsDepth(self.name.clone()))
    }

    fn longest_from(&self, indices: &[usize]) -> Option<u32> {
        let mut lines = indices.iter().map(|&index| self.positions[index].longest_line);
        lines.try_fold(0, |longest, line| Some(longest.max(line?)))
    }

    fn index(&mut self, indices: &mut HashMap<(G::Key, Player), usize>, game: &G) -> usize {
        *indices.entry((game.key(), game.mover())).or_insert_with(|| {
            self.positions.push(Position {
                game: game.clone(),
                truth: game.outcome().unwrap_or(Verdict::Draw),
                longest_line: game.outcome().map(|_| 0),
                children: 0..0,
            });
            self.positions.len() - 1
        })
    }

    /// Updates every position from its children, and says whether any changed. All start as
    /// endless draws, so those that no forced win or loss ever reaches rightly stay draws.
    fn sweep(&mut self) -> bool {
        let mut changed = false;
        for index in (0..self.positions.len()).rev() {
            let position = &self.positions[index];
            let children = self.children(position);
            let best = children.iter().map(|&child| self.worth(position, child)).max();
            let Some(truth) = best else { continue };
            let longest_line = self.longest_from(children).map(|plies| plies + 1);
            let position = &mut self.positions[index];
            changed |= (position.truth, position.longest_line) != (truth, longest_line);
            (position.truth, position.longest_line) = (truth, longest_line);
        }
        changed
    }
}
