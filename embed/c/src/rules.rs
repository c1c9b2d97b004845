//! Checks a `plybound_game`, and works out what follows from its fields.

use core::ptr;

use plybound::Limits;

use crate::{
    arguments::{aligned, require},
    board::Board,
    callbacks,
    description::Description,
    types::*,
    values::Key,
};

impl Description for Rules {
    fn check(&self) -> Result<(), Code> {
        let Self {
            mover: Some(_),
            moves: Some(_),
            play: Some(_),
            outcome: Some(_),
            key: Some(_),
            ..
        } = self
        else {
            return Err(PLYBOUND_ERROR_NULL);
        };
        let in_range = self.flags & !(PLYBOUND_HASHED | PLYBOUND_ENDLESS | PLYBOUND_FIT) == 0
            && self.position_bytes > 0
            && (self.undo.is_some() || self.undo_bytes == 0)
            && (1..=<Key as plybound::Key>::BITS).contains(&self.key_bits)
            && (1..=Limits::MAX_PLIES.into()).contains(&self.max_plies)
            && (1..=u16::MAX.into()).contains(&self.max_moves)
            && (self.stacked_moves == 0 || self.stacked_moves >= self.max_moves)
            && (self.margin.is_none() || cfg!(feature = "margins"))
            && (self.margin_bounds.is_none() || self.margin.is_some())
            && self.take_backs.max(self.decisive_lead) <= u16::MAX.into();
        require(in_range, PLYBOUND_ERROR_RANGE)
    }

    fn limits(&self) -> Limits {
        callbacks::limits(self)
    }

    fn must_fit(&self) -> bool {
        self.flags & PLYBOUND_FIT != 0
    }

    fn root_bytes(&self) -> u32 {
        self.position_bytes
    }

    fn scratch_bytes(&self, frames: usize) -> usize {
        let records = self.record_count(frames).saturating_mul(aligned(self.record_bytes()));
        records.saturating_add(self.take_backs * size_of::<u32>())
    }

    unsafe fn board(&self, root: *mut u8, scratch: *mut u8, frames: usize) -> Board {
        // SAFETY: by the contract.
        unsafe { Board::new(*self, root, scratch, self.record_count(frames) as u32) }
    }
}

impl Rules {
    pub(crate) fn is_endless(&self) -> bool {
        self.flags & PLYBOUND_ENDLESS != 0
    }

    /// A record for each open frame, and one for a look at the moves beyond the last.
    fn record_count(&self, frames: usize) -> usize {
        frames + 1 + self.take_backs
    }

    /// The size of what is kept to take a move back: the game's record, or else the whole position.
    pub(crate) fn record_bytes(&self) -> usize {
        match self.undo {
            Some(_) => self.undo_bytes as usize,
            None => self.position_bytes as usize,
        }
    }

    /// # Safety
    /// `position` is one of this game's, and `record` has [`record_bytes`](Self::record_bytes).
    pub(crate) unsafe fn play(&self, position: *mut u8, mv: u32, record: *mut u8) {
        // SAFETY: by the contract.
        unsafe {
            if self.undo.is_none() {
                ptr::copy_nonoverlapping(position, record, self.record_bytes());
            }
            if let Some(play) = self.play {
                play(position.cast(), mv, record.cast());
            }
        }
    }

    /// # Safety
    /// The arguments are those of the last [`play`](Self::play).
    pub(crate) unsafe fn undo(&self, position: *mut u8, mv: u32, record: *const u8) {
        // SAFETY: by the contract.
        unsafe {
            match self.undo {
                Some(undo) => undo(position.cast(), mv, record.cast()),
                None => ptr::copy_nonoverlapping(record, position, self.record_bytes()),
            }
        }
    }
}
