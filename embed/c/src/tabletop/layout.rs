//! Checks a `plybound_tabletop`, and finds room for it on a board.
//!
//! The board's position is the view that is searched. The place of its records holds the rest:
//!
//! ```text
//!  | rules | the position that was last dealt | a view of that |
//! ```

use core::ffi::c_void;

use plybound::Limits;

use super::game::{Place, View};
use crate::{
    arguments::{aligned, require},
    board::Board,
    description::Description,
    types::*,
};

const MOST_PLAYERS: u32 = 8;

impl Description for TabletopRules {
    fn check(&self) -> Result<(), Code> {
        let Self {
            mover: Some(_),
            moves: Some(_),
            play: Some(_),
            is_over: Some(_),
            reward: Some(_),
            ..
        } = self
        else {
            return Err(PLYBOUND_ERROR_NULL);
        };
        let hides = self.view_bytes > 0;
        require(!hides || (self.view.is_some() && self.deal.is_some()), PLYBOUND_ERROR_NULL)?;
        let in_range = (hides || (self.view.is_none() && self.deal.is_none()))
            && (1..=MOST_PLAYERS).contains(&self.players)
            && self.position_bytes > 0
            && (1..=Limits::MAX_PLIES.into()).contains(&self.max_plies)
            && (1..=u16::MAX.into()).contains(&self.max_moves);
        require(in_range, PLYBOUND_ERROR_RANGE)
    }

    fn limits(&self) -> Limits {
        Limits::new(self.max_plies as u16, self.max_moves as u16)
    }

    fn root_bytes(&self) -> u32 {
        self.seen_bytes() as u32
    }

    fn scratch_bytes(&self, _: usize) -> usize {
        let position = aligned(self.position_bytes as usize);
        aligned(size_of::<Self>()).saturating_add(position).saturating_add(self.seen_bytes())
    }

    unsafe fn board(&self, root: *mut u8, scratch: *mut u8, _: usize) -> Board {
        let rules = Rules { position_bytes: self.root_bytes(), ..Rules::default() };
        // SAFETY: by the contract. With no take-backs, the board never touches its records.
        unsafe {
            scratch.cast::<Self>().write(*self);
            Board::new(rules, root, scratch, 0)
        }
    }
}

/// One of a board's three places. A search holds one position at a time, and is done with each view
/// of it before it makes the next.
pub struct OnBoard {
    pub board: &'static Board,
    address: *mut u8,
}

impl OnBoard {
    /// # Safety
    /// The board came from [`TabletopRules`], and has been set up with one of their views.
    pub unsafe fn root(board: &'static Board) -> View<Self> {
        View(Self { board, address: board.position })
    }

    fn past_the_rules(&self, bytes: usize) -> Self {
        let offset = aligned(size_of::<TabletopRules>()) + aligned(bytes);
        Self { board: self.board, address: self.board.records.wrapping_add(offset) }
    }
}

// SAFETY: `scratch_bytes` has asked for the room.
unsafe impl Place for OnBoard {
    fn rules(&self) -> &TabletopRules {
        // SAFETY: `board` wrote them.
        unsafe { &*self.board.records.cast() }
    }

    fn address(&self) -> *mut c_void {
        self.address.cast()
    }

    fn for_position(&self) -> Self {
        self.past_the_rules(0)
    }

    fn for_view(&self) -> Self {
        self.past_the_rules(self.rules().position_bytes as usize)
    }

    #[inline(always)]
    fn note_fault(&self, _: &'static str) {
        self.board.is_faulty.set(true);
    }
}
