//! How many frames and move slots a game needs, and how a search divides a number of bytes.

use crate::{Limits, Slot};

/// What a search needs beside its table. See [`Solver::needs`](crate::Solver::needs) and
/// [`Engine::needs`](crate::Engine::needs).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Needs {
    /// The number of frames.
    pub frames: usize,
    /// The number of move slots.
    pub moves: usize,
    /// The bytes that both take on this target.
    pub bytes: usize,
    frame_bytes: usize,
    slot_bytes: usize,
    /// The slots of the longest list.
    width: usize,
    purpose: Purpose,
}

/// What a search does with its memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) enum Purpose {
    /// It must reach the end of the game, and a table only saves time.
    Proof,
    /// It seldom gets near the end, and gains more from a table than from plies that it never uses.
    Play,
    /// Its table is a tree, which takes a move slot for each node.
    Tree,
}

/// Five table words of a tree go with two move slots.
const TREE_SHARES: (usize, usize) = (5, 2);
/// Those for the most nodes that a tree can number, and for its lists.
const MOST_TREE_SLOTS: usize = (1 << 24) + (1 << 16);
/// The bytes of a tree with room for a few nodes.
const LEAST_TREE: usize = 512;
/// A Monte Carlo search can read a longer list a stretch at a time.
const LEAST_STRETCH: usize = 32;
/// With fewer plies, a table has little to find.
const PLIES_BEFORE_A_TABLE: usize = 8;
/// In matches with 8 to 14 KiB, an engine gained more from table than from further plies.
const PLIES_IN_PLAY: usize = 20;

impl Needs {
    pub(crate) const fn new<F, M>(limits: Limits, extra_frames: usize, purpose: Purpose) -> Self {
        let (frame_bytes, slot_bytes) = (size_of::<F>(), size_of::<Slot<M>>());
        let (frames, moves) =
            (limits.plies() as usize + extra_frames, limits.stacked_moves() as usize);
        let width = min(limits.moves() as usize, moves);
        Self { frames, moves, bytes: 0, frame_bytes, slot_bytes, width, purpose }.summed()
    }

    /// For a search that keeps two slots for each move.
    pub(crate) const fn doubled(self) -> Self {
        Self { moves: self.moves.saturating_mul(2), width: 2 * self.width, ..self }.summed()
    }

    /// For a caller that keeps so many `bytes` of its own for each frame.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub const fn beside_each_frame(self, bytes: usize) -> Self {
        Self { frame_bytes: self.frame_bytes.saturating_add(bytes), ..self }.summed()
    }

    #[inline]
    const fn summed(self) -> Self {
        let move_bytes = self.moves.saturating_mul(self.slot_bytes);
        let bytes = self.frames.saturating_mul(self.frame_bytes).saturating_add(move_bytes);
        Self { bytes, ..self }
    }

    /// One ply, with the longest list.
    #[inline]
    const fn least(self) -> Self {
        let most = if matches!(self.purpose, Purpose::Tree) { LEAST_STRETCH } else { usize::MAX };
        Self { frames: min(self.frames, 1), moves: min(self.width, most), ..self }.summed()
    }

    /// The bytes of table without which the search cannot work.
    #[doc(hidden)]
    #[inline]
    pub const fn least_table(self) -> usize {
        if matches!(self.purpose, Purpose::Tree) { LEAST_TREE } else { 0 }
    }

    /// The least memory that [`within`](Self::within) accepts.
    #[inline]
    pub const fn least_bytes(self) -> usize {
        self.least().bytes.saturating_add(self.least_table())
    }

    /// As many of these frames and slots as suit `memory` bytes, of which the rest is for the table.
    /// `None` if not even one ply fits.
    ///
    /// An engine keeps them all if they fit in half of the memory. If not, it gives them up to half for 20
    /// plies, and up to a quarter for more. Any other search keeps them all if they fit, and else gives them
    /// three quarters. With fewer than the game needs, a search goes less deep.
    #[inline]
    pub const fn within(self, memory: usize) -> Option<Self> {
        let mut fewer = self.least();
        let most = memory.saturating_sub(self.least_table());
        let is_for_play = matches!(self.purpose, Purpose::Play);
        let share = min(most, memory - memory / if is_for_play { 2 } else { 4 });
        if fewer.bytes > most {
            return None;
        } else if self.bytes <= if is_for_play { share } else { most } {
            return Some(self);
        }
        // Most lists are far shorter than the longest. This adds a ply at a time, since a small core
        // has no division.
        let usual_width = min(self.width, 8 + self.width / 8);
        loop {
            let frames = min(self.frames, fewer.frames + 1);
            let moves = min(self.moves, fewer.moves + usual_width);
            let more = Self { frames, moves, ..self }.summed();
            let room = match fewer.frames {
                frames if frames < min(self.frames, PLIES_BEFORE_A_TABLE) => most,
                PLIES_IN_PLAY.. if is_for_play => memory / 4,
                _ => share,
            };
            if more.bytes > room || more.bytes == fewer.bytes {
                return Some(fewer);
            }
            fewer = more;
        }
    }

    /// The table words that fit beside the frames and moves in `memory` bytes, if those fit.
    #[inline]
    pub const fn table_words(self, memory: usize) -> Option<usize> {
        match memory.checked_sub(self.bytes) {
            Some(left) => Some(self.words_in_table(left)),
            None => None,
        }
    }

    /// The words in a table of so many `bytes`. A Monte Carlo search keeps its tree's moves in move
    /// slots, so for that some of the bytes go to those.
    #[inline]
    pub const fn words_in_table(self, bytes: usize) -> usize {
        let (words, slots) = TREE_SHARES;
        if !matches!(self.purpose, Purpose::Tree) {
            return bytes / size_of::<u64>();
        }
        match bytes.checked_div(words * size_of::<u64>() + slots * self.slot_bytes) {
            Some(shares) => shares * words,
            None => 0,
        }
    }

    /// The move slots that go with a table of so many `words`: [`moves`](Self::moves), and those of a
    /// Monte Carlo search's tree.
    #[inline]
    pub const fn move_slots(self, words: usize) -> usize {
        match self.purpose {
            Purpose::Tree => self
                .moves
                .saturating_add(min(words / TREE_SHARES.0 * TREE_SHARES.1, MOST_TREE_SLOTS)),
            _ => self.moves,
        }
    }
}

#[inline]
const fn min(one: usize, other: usize) -> usize {
    if one < other { one } else { other }
}
