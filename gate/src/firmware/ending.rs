//! How a check ends on the board.

#[derive(Clone, Copy)]
pub enum Ending {
    Returned,
    Panicked,
    Faulted,
    StartedTwice,
}
