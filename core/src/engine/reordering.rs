//! Brings one move forward in a list, and remembers where each stood in the game's own order.

use super::entry::{NO_HINT, hint_at};
use crate::{Slot, learning::bring_forward};

/// The one move that was brought forward in a list, so that a place in it can be told in the game's own order.
#[derive(Clone, Copy, Default)]
pub(super) struct Reordering {
    pub from: u8,
    to: u8,
}

impl Reordering {
    /// Each move is tagged with its hint, so they may be in any order.
    pub const IN_TAGS: Self = Self { from: 0, to: NO_HINT };

    #[inline(always)]
    pub fn of<M: Copy>(list: &mut [Slot<M>], from: usize, to: usize) -> Self {
        bring_forward(list.get_mut(to..).unwrap_or_default(), from.wrapping_sub(to));
        Self { from: hint_at(from), to: to as u8 }
    }

    /// Rearranges `list`, to begin with the move at place `first` if that is given.
    #[inline(always)]
    pub fn apply<M: Copy + Eq>(
        list: &mut [Slot<M>],
        first: Option<usize>,
        killer: Option<M>,
    ) -> Self {
        let (mut from, mut to) = (first.unwrap_or(0), 0);
        if let (None, Some(killer)) = (first, killer) {
            let mut place = list.len().min(NO_HINT.into()).saturating_sub(1);
            // Most often the killer is absent or already first among its equals.
            while place > 0
                && !matches!(list.get(place), Some(Slot { mv: Some(mv), .. }) if *mv == killer)
            {
                place -= 1;
            }
            (from, to) = (place, place);
            while to > 0
                && list.get(to - 1).map(Slot::priority) == list.get(from).map(Slot::priority)
            {
                to -= 1;
            }
        }
        if from == to { Self::default() } else { Self::of(list, from, to) }
    }

    /// Tags each move with its hint, so that `list` can be put in any order.
    #[cfg(feature = "sharing")]
    pub fn hand_over_to_tags<M: Copy>(&mut self, list: &mut [Slot<M>]) {
        if self.is_in_tags() {
            return;
        }
        for (place, slot) in list.iter_mut().enumerate() {
            let hint = self.hint_for(hint_at(place));
            *slot = slot
                .mv
                .map_or(*slot, |mv| crate::learning::WalkKind::Scored.slot(mv, 0, hint.into()));
        }
        self.to = NO_HINT;
    }

    #[inline(always)]
    pub fn is_in_tags(self) -> bool {
        self.to == NO_HINT
    }

    /// The hint that names the move now at `place`.
    #[inline(always)]
    pub fn hint_for(self, place: u8) -> u8 {
        if place == NO_HINT {
            NO_HINT
        } else if place == self.to {
            self.from
        } else {
            place - u8::from(place > self.to && place <= self.from)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Candidates, Goal};

    #[test]
    fn every_place_maps_back_to_the_games_order() {
        for (hint, killer) in (0..8u8).flat_map(|hint| (0..8).map(move |killer| (hint, killer))) {
            let mut slots = [Slot::default(); 7];
            let mut list = Candidates::new(&mut slots, Goal::Distance);
            (0..7u8).for_each(|mv| list.add(mv, -i16::from(mv / 3)));
            let order =
                Reordering::apply(&mut slots, (hint < 7).then_some(hint.into()), Some(killer));
            for (place, slot) in (0..).zip(slots) {
                assert_eq!(Some(order.hint_for(place)), slot.mv);
            }
            assert!(hint == 7 || slots[0].mv == Some(hint));
            assert!(
                hint != 7 || killer == 7 || slots[usize::from(killer / 3 * 3)].mv == Some(killer)
            );
        }
    }
}
