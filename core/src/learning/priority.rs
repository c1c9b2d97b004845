//! A rated move's priority: its merit, above a *tag*.
//!
//! In the verdict walk the tag is the move's rank in the game's own order. In the scored walk it is
//! its place in the game's list, which the table's hint needs.

use crate::Slot;

/// The merit that doubles a move's odds.
pub(super) const DOUBLING: i32 = 4096;
/// For the reply that defeated the last move tried. Where both players have the same moves, it is
/// often the one to make first.
const REFUTATION_MERIT: i32 = 2500;

/// The walk that is served.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum WalkKind {
    Verdict,
    Scored,
}

impl WalkKind {
    /// The bits of the tag, and the low bits of a merit that are dropped.
    #[inline(always)]
    const fn bits(self) -> (u32, u32) {
        match self {
            Self::Verdict => (3, 6),
            Self::Scored => (8, 10),
        }
    }

    /// Among equal merits, the lower tag has the higher priority.
    #[inline(always)]
    pub fn slot<M>(self, mv: M, merit: i32, tag: usize) -> Slot<M> {
        let (tag_bits, dropped) = self.bits();
        let (most_tag, most_merit) = ((1 << tag_bits) - 1, i32::from(i16::MAX >> tag_bits));
        let merit = (merit >> dropped).clamp(-most_merit, most_merit) << tag_bits;
        Slot::new(mv, merit as i16 | (most_tag - tag.min(most_tag)) as i16)
    }

    #[inline(always)]
    pub(super) fn merit<M>(self, slot: &Slot<M>) -> i32 {
        let (tag_bits, dropped) = self.bits();
        i32::from(slot.priority() >> tag_bits) << dropped
    }

    #[inline(always)]
    pub fn tag<M>(self, slot: &Slot<M>) -> u8 {
        (!slot.priority() & ((1 << self.bits().0) - 1)) as u8
    }

    /// Brings the best of the moves still to be tried to their front. Most positions need only the
    /// first, so sorting them all would be wasted.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn select<M: Copy + Eq>(self, untried: &mut [Slot<M>], refutation: Option<M>) {
        let mut best = (i16::MIN, 0);
        for (place, slot) in untried.iter_mut().enumerate() {
            if let Some(mv) = refutation.filter(|&mv| slot.mv == Some(mv)) {
                *slot = self.slot(mv, self.merit(slot) + REFUTATION_MERIT, self.tag(slot).into());
            }
            if slot.priority() > best.0 {
                best = (slot.priority(), place);
            }
        }
        bring_forward(untried, best.1);
    }
}

/// Moves the slot at `place` to the front, and keeps the order of the rest.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(crate) fn bring_forward<M: Copy>(slots: &mut [Slot<M>], place: usize) {
    let mut span = slots.get_mut(..=place).unwrap_or_default().iter_mut();
    let Some(mut hole) = span.next_back() else { return };
    let brought = *hole;
    while let Some(earlier) = span.next_back() {
        *hole = *earlier;
        hole = earlier;
    }
    *hole = brought;
}
