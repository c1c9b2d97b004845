//! Numbers for the moves of a game that has no `move_index`.
//!
//! All that can be done with such a move is to compare it. Games list their moves in much the same
//! order everywhere, so each is kept about as far through the dictionary as it was through its list,
//! and is looked for outwards from there.

use crate::Slot;

/// With more, looking for a move costs more than its number is worth.
const MOST_ENTRIES: u16 = 1024;

#[derive(Clone, Copy)]
pub struct Dictionary {
    len: u16,
    /// Whether the game has more moves than it can hold. They then all have the number 0.
    pub has_given_up: bool,
}

impl Dictionary {
    pub const EMPTY: Self = Self { len: 0, has_given_up: false };

    /// The number of `mv`, which lies so many 65,536ths through its list.
    #[inline]
    pub fn number<M: Copy + Eq>(&mut self, slots: &mut [Slot<M>], mv: M, through: u32) -> u32 {
        let entries = slots.get(..self.len.into()).unwrap_or_default();
        let start = (through as usize * entries.len()) >> 16;
        for distance in 0..start.max(entries.len().wrapping_sub(start)) {
            for place in [start + distance, start.wrapping_sub(distance + 1)] {
                if let Some(entry) = entries.get(place)
                    && entry.mv == Some(mv)
                {
                    return entry.priority() as u32;
                }
            }
        }
        self.enter(slots, mv, start)
    }

    #[cold]
    fn enter<M: Copy>(&mut self, slots: &mut [Slot<M>], mv: M, place: usize) -> u32 {
        let number = self.len;
        match slots.get_mut(place..=number.into()) {
            Some(moved) if number < MOST_ENTRIES && !self.has_given_up => {
                let mut carried = Slot::new(mv, number as i16);
                moved.iter_mut().for_each(|entry| core::mem::swap(entry, &mut carried));
                self.len += 1;
                number.into()
            }
            _ => {
                *self = Self { len: 0, has_given_up: true };
                0
            }
        }
    }
}
