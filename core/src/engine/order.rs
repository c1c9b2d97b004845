//! The move order of a game that wants no learning: the table's hint goes first, and the ply's
//! killer goes ahead of the moves that the game ranks equal to it.

use super::entry::NO_HINT;
use crate::{Slot, learning::bring_forward};

/// One move brought forward in a list.
#[derive(Clone, Copy, Default)]
struct Promotion {
    from: u8,
    to: u8,
}

impl Promotion {
    #[inline(always)]
    fn apply<M: Copy>(self, list: &mut [Slot<M>]) {
        let span = list.get_mut(self.to.into()..).unwrap_or_default();
        bring_forward(span, self.from.wrapping_sub(self.to).into());
    }

    #[inline(always)]
    fn place_after(self, before: u8) -> u8 {
        if before == self.from {
            self.to
        } else {
            before + u8::from((self.to..self.from).contains(&before))
        }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn place_before(self, after: u8) -> u8 {
        if after == self.to {
            self.from
        } else {
            after - u8::from(after > self.to && after <= self.from)
        }
    }
}

/// How a list was rearranged, so that a place in it can be told in the game's own order.
#[derive(Clone, Copy, Default)]
pub(super) struct Reordering {
    killer: Promotion,
    hint: Promotion,
}

impl Reordering {
    /// Rearranges `list`.
    #[inline(always)]
    pub fn apply<M: Copy + Eq>(list: &mut [Slot<M>], hint: u8, killer: Option<M>) -> Self {
        let mut order = Self::default();
        // Most often the killer is absent or already first among its equals.
        let mut from = 0;
        for (place, pair) in (1..NO_HINT).zip(list.array_windows()) {
            let [before, slot] = pair;
            if (slot.mv == killer) & (slot.priority() == before.priority()) {
                from = place;
            }
        }
        if from > 0 {
            let priority = list.get(usize::from(from)).map(Slot::priority);
            let to = list.iter().position(|slot| Some(slot.priority()) == priority);
            order.killer = Promotion { from, to: to.unwrap_or(0) as u8 };
            order.killer.apply(list);
        }
        if hint != NO_HINT && usize::from(hint) < list.len() {
            order.hint = Promotion { from: order.killer.place_after(hint), to: 0 };
            order.hint.apply(list);
        }
        order
    }

    /// Tags each move with its hint, so that `list` can be put in any order.
    #[cfg(feature = "sharing")]
    pub fn hand_over_to_tags<M: Copy>(&mut self, list: &mut [Slot<M>]) {
        if self.is_in_tags() {
            return;
        }
        for (place, slot) in list.iter_mut().enumerate() {
            let hint = self.hint_for(u8::try_from(place).unwrap_or(NO_HINT));
            *slot = slot
                .mv
                .map_or(*slot, |mv| crate::learning::WalkKind::Scored.slot(mv, 0, hint.into()));
        }
        self.hint.to = NO_HINT;
    }

    #[inline(always)]
    pub fn is_in_tags(self) -> bool {
        self.hint.to == NO_HINT
    }

    /// The hint that names the move now at `place`.
    #[inline(always)]
    pub fn hint_for(self, place: u8) -> u8 {
        if place == NO_HINT {
            NO_HINT
        } else {
            self.killer.place_before(self.hint.place_before(place))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Candidates, Goal};

    #[test]
    fn every_place_maps_back_to_the_games_order() {
        for (hint, killer) in (0..8).flat_map(|hint| (0..8).map(move |killer| (hint, killer))) {
            let mut slots = [Slot::default(); 7];
            let mut list = Candidates::new(&mut slots, Goal::Distance);
            (0..7u8).for_each(|mv| list.add(mv, -i16::from(mv / 3)));
            let order = Reordering::apply(&mut slots, hint, Some(killer));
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
