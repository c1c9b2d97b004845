//! Games that fall into independent parts.
//!
//! A game says how it splits by implementing [`Sum`], and a [`SumSolver`] proves its verdict from what
//! it finds out about the parts. A [`Grid`](crate::Grid) does most of the work on a rectangular board.
//!
//! ```
//! use plybound::{Game, Limits, Player, Verdict};
//! use plybound::sum::{Sum, SumOptions, SumSolver};
//!
//! /// Kayles: knock down one pin, or two that stand side by side.
//! #[derive(Clone)]
//! struct Kayles { pins: u64, mover: Player }
//!
//! impl Sum for Kayles {
//!     type PartKey = u16;
//!     fn is_impartial(&self) -> bool { true }
//!     fn set_mover(&mut self, mover: Player) { self.mover = mover }
//!     fn parts(&self, mut add: impl FnMut(Self)) {
//!         let mut pins = self.pins;
//!         while pins != 0 {
//!             let row = pins & !pins.wrapping_add(pins & pins.wrapping_neg());
//!             add(Self { pins: row, ..*self });
//!             pins ^= row;
//!         }
//!     }
//!     fn part_key(&self) -> u16 { self.pins.count_ones() as u16 }
//! }
//! # impl Game for Kayles {
//! #     type Move = u64;
//! #     type Key = u64;
//! #     plybound::copy_make!(|game, fallen| { game.pins ^= fallen; game.mover = game.mover.other() });
//! #     fn mover(&self) -> Player { self.mover }
//! #     fn moves(&self, add: impl FnMut(u64)) {
//! #         (0..63).flat_map(|at| [1 << at, 3 << at]).filter(|mv| mv & !self.pins == 0).for_each(add)
//! #     }
//! #     fn outcome(&self) -> Option<Verdict> { (self.pins == 0).then_some(Verdict::Loss) }
//! #     fn key(&self) -> u64 { self.pins }
//! # }
//!
//! let row = Kayles { pins: (1 << 57) - 1, mover: Player::First };
//! let mut memory = <plybound::memory!(SumSolver<Kayles>, Limits::new(64, 128), 64 * 1024)>::new();
//! let mut solver = SumSolver::new(row, &mut memory, SumOptions::new().nimber(true));
//! assert_eq!(solver.run().answer.proved(), Some(Verdict::Win));
//! assert_eq!(solver.nimber(), Some(4));
//! ```

mod cuts;
mod frame;
mod impartial;
mod line;
mod memo;
mod moves;
mod partisan;
mod solver;
mod walk;

#[doc(hidden)]
pub use cuts::Cut;
pub use frame::SumFrame;
#[doc(hidden)]
pub use line::SumMove;
pub use solver::{SumMemory, SumOptions, SumSolver};

use crate::{Game, Key, Player};

/// A game whose positions fall into parts that do not affect each other.
///
/// The players must alternate, play must end, and the game must be over exactly when the mover has no
/// move, which is a loss. A proof rests on all of these methods, and `plybound_check::check_sum` tests
/// them against brute force.
///
/// Two positions are *equal* if either can stand for the other in any sum without changing who wins.
/// Positions with the same moves are, such as a region and its copy elsewhere on the board.
pub trait Sum: Game + Clone {
    /// A part as an integer.
    type PartKey: Key;

    /// Hands `add` each independent part, as a position of its own. Their sum must equal this position,
    /// so a part in which nobody can move may be left out. It does not matter who is to move in them,
    /// and this is also asked once the game is over.
    fn parts(&self, add: impl FnMut(Self));

    /// A key shared only by equal parts, whoever is to move. The more parts share one, the quicker the
    /// search, so leave out where the part lies on the board, and which way round if you can.
    fn part_key(&self) -> Self::PartKey;

    /// Gives the turn to `mover`, and changes nothing else. In a sum, one player may move twice running
    /// in a part.
    fn set_mover(&mut self, mover: Player);

    /// Whether both players always have the same moves; the same all through one game.
    #[inline(always)]
    fn is_impartial(&self) -> bool {
        false
    }

    /// The part with the players' roles exchanged, as by swapping the colours of its pieces. A part and
    /// its negative cancel. An impartial game is not asked.
    #[inline(always)]
    fn negative(&self) -> Option<Self> {
        None
    }

    /// The ways, numbered from 0 with no gaps, in which `cutter` can cut a part into two smaller parts by
    /// giving up some moves of their own. The sum of the two must be no better for the cutter than the
    /// whole, in any company. In Domineering, Right can cut between any two columns.
    ///
    /// Each is tried for every part that is searched, so offer only those that have a chance. An
    /// impartial game is not asked.
    #[inline(always)]
    fn cut(&self, cutter: Player, index: u16) -> Option<[Self; 2]> {
        let _ = (cutter, index);
        None
    }

    /// As [`key_bits`](Game::key_bits), for the keys of all parts that can come of this position, and of
    /// their negatives.
    fn part_key_bits(&self) -> u32 {
        Self::PartKey::BITS
    }

    /// Whether the command and Python should search this position by its parts. Return `false` where
    /// the game's [`bounds`](Game::bounds) do better. It is a hint.
    fn wants_splitting(&self) -> bool {
        true
    }
}
