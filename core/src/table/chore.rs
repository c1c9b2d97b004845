//! The work that a table has in hand.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Chore {
    None,
    Clear {
        next: u32,
    },
    /// From the last bucket down, so that bucket `n` spills only over ones already moved.
    Split {
        left: u32,
    },
    Age {
        left: u32,
    },
}
