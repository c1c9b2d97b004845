//! The largest values that options take, in every front end.

/// Of a search, in plies.
pub const MAX_DEPTH: u8 = 250;
/// On one position, or on as many.
pub const MAX_THREADS: u16 = 1024;
/// Of [`Budget::frames`](crate::Budget::frames).
pub const MAX_FRAMES: u16 = 4000;
/// Of [`Budget::move_slots`](crate::Budget::move_slots).
pub const MAX_MOVE_SLOTS: u32 = 1 << 24;
/// The positions of an audit.
pub const MAX_SAMPLE: u64 = 1_000_000;
