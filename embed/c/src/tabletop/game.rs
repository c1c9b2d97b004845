//! A tabletop game whose methods are C functions.

use core::{
    ffi::c_void,
    hash::{Hash, Hasher},
    ptr, slice,
};

use plybound::{Random, Tabletop};

use crate::{
    arguments::usable,
    types::*,
    values::{Move, MoveList},
};

// Each is one `u64` of any value, so a pointer to either is a pointer to the other.
const _: () = assert!(size_of::<Dice>() == size_of::<Random>());
const _: () = assert!(align_of::<Dice>() == align_of::<Random>());

/// # Safety
/// A pointer that is aligned and not null is to dice that nothing else is using.
pub unsafe fn generator<'a>(dice: *mut Dice) -> Option<&'a mut Random> {
    // SAFETY: by the contract.
    usable(dice).ok().map(|()| unsafe { &mut *dice.cast() })
}

/// Where a position or a view is kept: in a search's buffer, or on the heap for the conformance check.
///
/// # Safety
/// The address is aligned, and of as many writable bytes as the rules give a position or a view. Those
/// of a position and a view are apart. Every `unsafe` block below rests on that.
pub unsafe trait Place {
    fn rules(&self) -> &TabletopRules;
    fn address(&self) -> *mut c_void;
    fn for_position(&self) -> Self;
    fn for_view(&self) -> Self;
    /// Notes that a callback has given an impossible answer.
    fn note_fault(&self, what: &'static str);
}

pub struct Dealt<P>(pub P);

pub struct View<P>(pub P);

impl<P: Place> View<P> {
    fn bytes(&self) -> &[u8] {
        unsafe { slice::from_raw_parts(self.0.address().cast(), self.0.rules().seen_bytes()) }
    }
}

impl<P: Place> Hash for View<P> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(self.bytes());
    }
}

impl<P: Place> PartialEq for View<P> {
    fn eq(&self, other: &Self) -> bool {
        self.bytes() == other.bytes()
    }
}

impl TabletopRules {
    /// The size of a view, which may be the position itself.
    pub(crate) fn seen_bytes(&self) -> usize {
        (if self.view_bytes > 0 { self.view_bytes } else { self.position_bytes }) as usize
    }
}

impl<P: Place> Tabletop for Dealt<P> {
    type Move = Move;
    type View = View<P>;

    fn view(&self) -> View<P> {
        let (rules, seen) = (self.0.rules(), self.0.for_view());
        let (position, view) = (self.0.address(), seen.address());
        unsafe {
            if let Some(write_view) = rules.view {
                view.cast::<u8>().write_bytes(0, rules.seen_bytes());
                write_view(position, view);
            } else {
                view.cast::<u8>().copy_from_nonoverlapping(position.cast(), rules.seen_bytes());
            }
        }
        View(seen)
    }

    fn deal(View(seen): &View<P>, random: &mut Random) -> Self {
        let (rules, dealt) = (seen.rules(), seen.for_position());
        let (position, view) = (dealt.address(), seen.address());
        unsafe {
            if let Some(deal) = rules.deal {
                position.cast::<u8>().write_bytes(0, rules.position_bytes as usize);
                deal(view, position, ptr::from_mut(random).cast());
            } else {
                position.cast::<u8>().copy_from_nonoverlapping(view.cast(), rules.seen_bytes());
            }
        }
        Self(dealt)
    }

    fn players(&self) -> u8 {
        self.0.rules().players as u8
    }

    fn mover(&self) -> u8 {
        let mover = self.0.rules().mover.map_or(0, |mover| unsafe { mover(self.0.address()) });
        if mover >= self.0.rules().players {
            self.0.note_fault("mover gives a number that is no player's");
            return 0;
        }
        mover as u8
    }

    fn moves(&self, mut add: impl FnMut(Move)) {
        if let Some(moves) = self.0.rules().moves {
            unsafe { moves(self.0.address(), &mut MoveList(&mut |mv, _| add(mv))) }
        }
    }

    fn play(&mut self, mv: Move, random: &mut Random) {
        if let Some(play) = self.0.rules().play {
            unsafe { play(self.0.address(), mv.into(), ptr::from_mut(random).cast()) }
        }
    }

    fn is_over(&self) -> bool {
        self.0.rules().is_over.is_none_or(|is_over| unsafe { is_over(self.0.address()) })
    }

    fn reward(&self, player: u8) -> i32 {
        self.0.rules().reward.map_or(0, |reward| unsafe { reward(self.0.address(), player.into()) })
    }

    fn move_index(&self, mv: Move) -> Option<u32> {
        Some(match self.0.rules().move_index {
            Some(index) => unsafe { index(self.0.address(), mv.into()) },
            None => mv.into(),
        })
    }
}
