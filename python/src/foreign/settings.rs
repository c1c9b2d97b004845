//! What a game written in Python is wanted for.

pub struct Settings {
    /// The memory in which to number keys.
    pub key_bytes: usize,
    pub work: Work,
}

impl Settings {
    /// A book numbers no keys.
    pub const FOR_A_LOOK_UP: Self = Self { key_bytes: 0, work: Work::Search };
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Work {
    Search,
    /// A search whose keys and moves other processes must understand.
    Cluster,
    /// Self-play, which stops any game that goes on too long, and proves nothing.
    Train,
    /// An audit finds a position again by its moves' places, so moves come in a fixed order.
    Verify,
    /// A test of the game, in which every `undo` is checked, and not a sample.
    Check,
}
