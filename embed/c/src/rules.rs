//! Checks a `plybound_game`, and reads the copy that a search keeps.

use core::{ptr, slice};

use plybound::Limits;

use crate::{
    arguments::{Versioned, input, require},
    callbacks::Key,
    types::*,
};

impl Rules {
    /// Becomes a copy of the caller's game, if that makes sense. Its `size` then ends at the last
    /// new field that is set, so that a buffer pays only for the fields that its game uses.
    ///
    /// # Safety
    /// As [`input`].
    pub(crate) unsafe fn read(&mut self, game: *const Self) -> Result<(), Code> {
        // SAFETY: by the contract; and the struct has no padding, and is aligned as its pointers are.
        let words = unsafe {
            input(game, self)?;
            let count = size_of::<Self>() / size_of::<usize>();
            slice::from_raw_parts(ptr::from_ref(self).cast::<usize>(), count)
        };
        let used = words.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
        self.size = Self::FIRST_SIZE.max(used * size_of::<usize>()) as u32;
        self.check()
    }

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
        let in_range = self.flags & !(PLYBOUND_HASHED | PLYBOUND_ENDLESS) == 0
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
}

/// A game that has passed [`Rules::read`], of which only the first `size` bytes need be there.
#[derive(Clone, Copy)]
pub struct Stored(pub *const Rules);

/// A field of a [`Stored`] game. One beyond its end is zero.
macro_rules! rule {
    ($stored:expr, $field:ident) => {{
        use $crate::{arguments::Versioned, types::Rules};
        let (rules, offset) = ($stored.0, core::mem::offset_of!(Rules, $field));
        // SAFETY: the field is read only if it is there.
        #[allow(unused_unsafe, reason = "some callers are in an unsafe block")]
        unsafe {
            if offset < Rules::FIRST_SIZE || offset < (*rules).size as usize {
                (*rules).$field
            } else {
                Default::default()
            }
        }
    }};
}
pub(crate) use rule;

impl Stored {
    pub fn is_endless(self) -> bool {
        rule!(self, flags) & PLYBOUND_ENDLESS != 0
    }

    pub fn limits(self) -> Limits {
        let (plies, moves) = (rule!(self, max_plies) as u16, rule!(self, max_moves) as u16);
        let limits = if self.is_endless() {
            Limits::endless(plies, moves)
        } else {
            Limits::new(plies, moves)
        };
        match rule!(self, stacked_moves) {
            0 => limits,
            total => limits.with_stacked_moves(total),
        }
    }

    /// The size of what is kept to take a move back: the game's record, or else the whole position.
    pub fn record_bytes(self) -> usize {
        match rule!(self, undo) {
            Some(_) => rule!(self, undo_bytes) as usize,
            None => rule!(self, position_bytes) as usize,
        }
    }

    /// # Safety
    /// `position` is one of this game's, and `record` has [`record_bytes`](Self::record_bytes).
    pub unsafe fn play(self, position: *mut u8, mv: u32, record: *mut u8) {
        // SAFETY: by the contract.
        unsafe {
            if rule!(self, undo).is_none() {
                ptr::copy_nonoverlapping(position, record, self.record_bytes());
            }
            if let Some(play) = rule!(self, play) {
                play(position.cast(), mv, record.cast());
            }
        }
    }

    /// # Safety
    /// The arguments are those of the last [`play`](Self::play).
    pub unsafe fn undo(self, position: *mut u8, mv: u32, record: *const u8) {
        // SAFETY: by the contract.
        unsafe {
            match rule!(self, undo) {
                Some(undo) => undo(position.cast(), mv, record.cast()),
                None => ptr::copy_nonoverlapping(record, position, self.record_bytes()),
            }
        }
    }
}
