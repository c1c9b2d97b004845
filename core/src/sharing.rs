//! What a host needs to set several searches to work on one position. The threads, and the table
//! that they share, are its own: `plybound-host` has both.
//!
//! Each search runs the usual walk. Its [`Storage`](crate::Storage) names a [`SharedTable`], which
//! takes the place of its own. Between two steps the host looks at the positions that it has open,
//! and [steers](Steering) it. That changes only the order in which moves are tried, so it can cost
//! time but never truth. All this needs the crate's feature `sharing`.

use core::{fmt::Debug, panic::RefUnwindSafe};

use crate::{Bounds, Game, Key, Player, Slot, Verdict, search::sealed::Sealed};

/// A transposition table that is kept outside the search. All who use it must be searches of one
/// game with the same method, and that must be one which keeps its table between iterations.
///
/// A key is its 64-bit words, least significant first. The table may forget whatever it likes, but
/// a payload that it returns must have been stored for exactly that key and mover.
pub trait SharedTable: Debug + Sync + RefUnwindSafe {
    /// Says that a probe will soon follow.
    fn prefetch(&self, key: &[u64], mover: Player);

    /// The payload stored for a position, or zero.
    fn probe(&self, key: &[u64], mover: Player) -> u64;

    /// Stores a payload that is not zero and cost `nodes` positions. Returns whether that pushed
    /// out another position's.
    fn store(&self, key: &[u64], mover: Player, payload: u64, nodes: u32) -> bool;
}

/// Which of a game's keys a search files its results under. A table holds only one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Keying {
    /// [`Game::canonical_key`].
    Canonical,
    /// [`Game::verdict_key`], if the game has one.
    Verdict,
    /// [`Game::scoreless_key`]. The results leave out the [`margin`](Game::margin) so far.
    Scoreless,
}

impl Keying {
    /// The key and the mover of a position's entry.
    #[inline(always)]
    pub fn key_of<G: Game>(self, game: &G) -> (G::Key, Player) {
        let key = match self {
            Self::Canonical => None,
            Self::Verdict => game.verdict_key(),
            Self::Scoreless => game.scoreless_key(),
        };
        (key.unwrap_or_else(|| game.canonical_key()), self.filed_mover(game.mover()))
    }

    /// A scoreless key serves both players.
    #[inline(always)]
    pub(crate) fn filed_mover(self, mover: Player) -> Player {
        if self == Self::Scoreless { Player::First } else { mover }
    }
}

/// The bits that a search's entries need, and the memory that it can use beside them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EntryBits {
    /// As [`Game::key_bits`](crate::Game::key_bits).
    pub key: u32,
    /// At most 48.
    pub payload: u32,
    /// What the keys are.
    pub keying: Keying,
    /// The most that is of use to it for learning a move order.
    pub learning_bytes: usize,
}

impl EntryBits {
    /// For a canonical key and a payload of so many bits.
    pub const fn new(key: u32, payload: u32) -> Self {
        Self { key, payload, keying: Keying::Canonical, learning_bytes: 0 }
    }
}

/// What one walk from the root asks, such as "is the margin at least 6?". The number means the same
/// to every search with the same method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pass(pub u64);

/// A position that a search has open, or could open next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node {
    /// A hash of the key and the mover of its entry.
    pub fingerprint: u64,
    /// Whether the table now answers what this pass asks of it. Never so for the root.
    pub is_settled: bool,
}

/// How far a search has got with the moves of an open position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Headway {
    /// Those that it has searched, and that have not settled the position.
    pub failed: u16,
    /// Those that it has yet to begin.
    pub untried: u16,
}

/// A key as a [`SharedTable`] takes it.
#[doc(hidden)]
#[inline]
pub fn key_words(key: &impl Key) -> impl AsRef<[u64]> {
    key.words()
}

/// As [`Node::fingerprint`], of any key.
#[doc(hidden)]
#[inline]
pub fn fingerprint(key: &[u64], mover: Player) -> u64 {
    let mix = |hash: u64, word: &u64| {
        let product = (hash ^ word).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        product ^ product >> 29
    };
    let seed = 0x9E37_79B9_7F4A_7C15_u64 << mover as u32;
    key.iter().fold(seed, mix)
}

/// The candidates of an open position, in the order in which the search takes them.
#[derive(Clone, Copy, Debug)]
pub struct OpenMoves<'a, M> {
    pub(crate) slots: &'a [Slot<M>],
    pub(crate) done: usize,
    pub(crate) ceiling: Option<Verdict>,
}

impl<M: Copy> OpenMoves<'_, M> {
    /// Those that this pass has searched. Some that took no search may be missing.
    pub fn done(&self) -> impl Iterator<Item = M> + '_ {
        self.slots.iter().take(self.done).filter_map(|slot| slot.mv)
    }

    /// The rest. Unless this is the last open position, the first of them is being searched.
    pub fn left(&self) -> impl Iterator<Item = M> + '_ {
        self.slots.iter().skip(self.done).filter_map(|slot| slot.mv)
    }

    /// If it is proved, a ceiling on all other moves: the mover's verdict is no better than the best
    /// of this and the verdicts of the moves that are [`left`](Self::left).
    pub fn others_at_most(&self) -> Option<Verdict> {
        self.ceiling
    }
}

/// Control of a paused search. It cannot be implemented outside this crate.
pub trait Steering: Sealed {
    /// What a [`SharedTable`] must have room for. `None` if the method forgets its table as it goes,
    /// and so must not be given one.
    fn entry_bits(&self) -> Option<EntryBits>;

    /// The root's [fingerprint](Node::fingerprint).
    fn fingerprint(&mut self) -> u64;

    /// The pass in hand.
    fn pass(&self) -> Pass;

    /// What a search for verdicts has proved of the root in this iteration, if the keys are exact.
    fn verdicts(&self) -> Bounds;

    /// Starts again on the root with another search's pass, to fill the table for it. From then on
    /// its own counts start from zero, and it may stop without an answer.
    fn join(&mut self, pass: Pass);

    /// Has a search that is yet to take a step leave out the iterations before `pass`, as far as
    /// its answer does not need them.
    fn skip_to(&mut self, pass: Pass);

    /// Whether it searches for a move to play. Its passes are then short and selective, so others
    /// do not join them, but run searches of their own on its table.
    fn plays(&self) -> bool;

    /// Whether it is still to go back to the root, to choose its first moves by what it has learned.
    fn is_warming_up(&self) -> bool;

    /// The weights of its move order, if they mean the same to every search of the game with as
    /// much memory. Any values will do.
    fn learned(&mut self) -> &mut [i16];

    /// Hands `each` the open positions from the root on.
    fn open_nodes(&mut self, each: &mut dyn FnMut(Node, Headway));

    /// Goes back to the position that is open at `ply`, and puts the move that it was searching
    /// there back among the untried ones. The first of those whose position has the least `rank`
    /// is tried next, and that position is returned.
    fn redirect(&mut self, ply: usize, rank: &mut dyn FnMut(Node) -> u32) -> Option<Node>;
}
