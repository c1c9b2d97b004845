//! Numbers for the moves of a game that has no [`move_index`](crate::Game::move_index).
//!
//! All that can be done with such a move is to compare it. So each one met is kept, with its number
//! for a priority, in the slots at the far end of the move stack that the line has not reached. They
//! are kept in the order in which the game lists them, so that one sweep finds a whole list.

use crate::Slot;

#[derive(Clone, Copy)]
pub(super) struct Dictionary {
    len: u8,
    /// The numbers not yet given out. A game that needs more does without.
    numbers_left: u8,
}

impl Dictionary {
    /// With more than `most_moves`, looking for a move would cost more than its number saves.
    pub const fn new(most_moves: u8) -> Self {
        Self { len: 0, numbers_left: most_moves }
    }

    /// The slots that it holds.
    #[inline(always)]
    pub fn len(self) -> usize {
        self.len.into()
    }

    #[cfg(feature = "sharing")]
    pub fn is_unused(self) -> bool {
        self.len == 0 && self.numbers_left > 0
    }

    /// Gives up the entries that a list has overwritten, leaving `spare` slots.
    #[inline(always)]
    pub fn shrink_to(&mut self, spare: usize) {
        self.len = self.len().min(spare) as u8;
    }

    /// The number of `mv`, which is looked for from `cursor` on, and entered there if it is new.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn number<M: Copy + Eq>(
        &mut self,
        spare: &mut [Slot<M>],
        mv: M,
        cursor: &mut usize,
    ) -> Option<u16> {
        let entries = spare.get(spare.len().wrapping_sub(self.len())..)?;
        let (before, after) = entries.split_at_checked(*cursor)?;
        let found = place_of(mv, after).map(|place| place + *cursor);
        let Some(place) = found.or_else(|| place_of(mv, before)) else {
            return self.enter(spare, mv, cursor);
        };
        *cursor = place + 1;
        Some(entries.get(place)?.priority() as u16)
    }

    #[inline(always)]
    pub fn move_numbered<M: Copy>(self, spare: &[Slot<M>], number: u16) -> Option<M> {
        let entries = spare.get(spare.len().wrapping_sub(self.len())..)?;
        entries.iter().find(|entry| entry.priority() as u16 == number)?.mv
    }

    #[cold]
    fn enter<M: Copy>(&mut self, spare: &mut [Slot<M>], mv: M, cursor: &mut usize) -> Option<u16> {
        let Some(number) = self.numbers_left.checked_sub(1) else {
            self.len = 0;
            return None;
        };
        let first = spare.len().checked_sub(self.len() + 1)?;
        let (mut hole, earlier) = spare.get_mut(first..first + *cursor + 1)?.split_first_mut()?;
        for entry in earlier {
            *hole = *entry;
            hole = entry;
        }
        *hole = Slot::new(mv, number.into());
        (self.len, self.numbers_left, *cursor) = (self.len + 1, number, *cursor + 1);
        Some(number.into())
    }
}

/// Spelled out, since a build for size would make a call for each entry.
#[cfg_attr(not(target_os = "none"), inline(always))]
fn place_of<M: Copy + Eq>(mv: M, entries: &[Slot<M>]) -> Option<usize> {
    let mut place = 0;
    while place < entries.len() {
        if matches!(entries[place].mv, Some(entered) if entered == mv) {
            return Some(place);
        }
        place += 1;
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_keeps_its_number_until_a_list_overwrites_it() {
        let (mut dictionary, mut spare) = (Dictionary::new(5), [Slot::default(); 4]);
        let mut number = |dictionary: &mut Dictionary, list: [char; 3]| {
            let mut cursor = 0;
            list.map(|mv| dictionary.number(&mut spare, mv, &mut cursor))
        };
        assert_eq!(number(&mut dictionary, ['a', 'c', 'd']), [Some(4), Some(3), Some(2)]);
        assert_eq!(number(&mut dictionary, ['a', 'b', 'e']), [Some(4), Some(1), None]);
        assert_eq!(number(&mut dictionary, ['d', 'b', 'c']), [Some(2), Some(1), Some(3)]);
        dictionary.shrink_to(3);
        assert_eq!(number(&mut dictionary, ['a', 'b', 'd']), [Some(0), Some(1), Some(2)]);
        assert_eq!(number(&mut dictionary, ['f', 'a', 'b']), [None; 3], "out of numbers");
    }
}
