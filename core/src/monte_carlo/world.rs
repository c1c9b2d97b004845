//! What the walk asks of a position, be it a [`Game`](crate::Game) or a [`Tabletop`](crate::Tabletop).

use super::proof::Proof;

/// The most players.
pub const SEATS: usize = 8;
/// No reward is further from 0 than this, so the difference of any two fits in an `i32`.
pub const MOST_REWARD: i32 = (1 << 29) - 1;

/// What each player gets from one playout.
pub type Rewards = [i32; SEATS];

/// How far a playout has come.
#[derive(Clone, Copy)]
pub struct Progress {
    /// The plies from the root.
    pub plies: u32,
    /// The plies since it left the tree.
    pub past_the_tree: u32,
    /// Whether it can go no further.
    pub is_cut: bool,
    /// Whether the caller has chosen where to cut it.
    pub has_set_length: bool,
}

pub trait World {
    type Move: Copy + Eq;
    type Undo;
    /// Whether a line of moves always leads to one position. Only then is anything proved, and are
    /// moves taken back. Otherwise every playout starts from a new deal.
    const IS_CERTAIN: bool;

    fn mover(&self) -> u8;
    fn is_over(&self) -> bool;
    fn moves(&self, add: impl FnMut(Self::Move));
    fn move_index(&self, mv: Self::Move) -> Option<u32>;
    fn play(&mut self, mv: Self::Move) -> Self::Undo;
    fn undo(&mut self, mv: Self::Move, undo: Self::Undo);

    /// A search of the root begins. Returns its seed, which should differ from move to move.
    fn begin(&mut self, seed: u32) -> u32;
    /// A playout begins.
    fn deal(&mut self) {}
    /// A hash of what the mover knows.
    fn observation(&self) -> u32 {
        0
    }

    /// Fills in the `rewards` if the playout ends here, and says whether it does.
    fn ends(&mut self, progress: Progress, rewards: &mut Rewards) -> bool;
    /// The bits by which all earlier rewards must be shifted down, to be on the scale of the last.
    fn take_rescaling(&mut self) -> u8 {
        0
    }
    /// About how far a reward lies from the mean.
    fn spread(&self) -> i32;
    /// A mean reward as users see it.
    fn published(&self, reward: i32) -> i32;

    /// What is certain without a search, for the mover.
    fn proof(&self) -> Proof {
        Proof::NONE
    }
    /// The rewards for a position that is proved, `plies` from the root.
    fn reward_proof(&mut self, _proof: Proof, _plies: u32, _rewards: &mut Rewards) {}
    /// Whether one win can be better than another.
    fn has_margins(&self) -> bool {
        false
    }
}
