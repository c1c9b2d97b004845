//! What a buffer needs to know of a game, of either kind.

use plybound::Limits;

use crate::{
    arguments::{self, Versioned},
    board::Board,
    types::Code,
};

/// A game as C describes it.
pub trait Description: Versioned {
    fn check(&self) -> Result<(), Code>;
    fn limits(&self) -> Limits;
    /// Whether its frames and moves give way to the size of the buffer.
    fn must_fit(&self) -> bool {
        false
    }
    /// The size of what C hands over to be searched.
    fn root_bytes(&self) -> u32;
    /// What it keeps beside that, for a search with so many frames.
    fn scratch_bytes(&self, frames: usize) -> usize;
    /// # Safety
    /// The pointers are aligned, and to as many bytes as it has asked for, which nothing else uses.
    unsafe fn board(&self, root: *mut u8, scratch: *mut u8, frames: usize) -> Board;

    /// Becomes a copy of the caller's game, if that makes sense.
    ///
    /// # Safety
    /// As [`arguments::input`].
    unsafe fn read(&mut self, game: *const Self) -> Result<(), Code> {
        // SAFETY: by the contract.
        unsafe { arguments::input(game, self) }?;
        self.check()
    }
}
