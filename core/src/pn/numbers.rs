//! Proof and disproof numbers: where they start, how they add up, and how they are kept.
//!
//! They only choose what is searched next. No verdict is ever read from them.

use crate::Slot;

/// The number of a position that one look might settle.
const UNIT: u32 = 16;
/// Numbers stop growing here, so a threshold above it is never reached.
const MOST: u32 = 1 << 30;
const MANTISSA_BITS: u32 = 11;
/// In place of the proof number of a move that has failed.
const FAILED: u16 = u16::MAX;

/// Estimates of the work to show that a player gets what they need, and that they do not.
#[derive(Clone, Copy)]
pub(super) struct Numbers {
    pub proof: u32,
    pub disproof: u32,
}

impl Numbers {
    /// As thresholds: search until the position is settled.
    pub const UNLIMITED: Self = Self { proof: u32::MAX, disproof: u32::MAX };
    pub const ZERO: Self = Self { proof: 0, disproof: 0 };

    /// For the mover of a position that has not been searched. One move may do, and all must fail.
    #[inline(always)]
    pub fn initial(moves: u32, evaluation: i32) -> Self {
        // A lead of about fourteen pawns halves one number and doubles the other.
        let lead = evaluation.clamp(-2048, 2048) * 3 / 256;
        let unit = |sixteenths: i32| {
            let exponent = (32 + sixteenths) as u32;
            (UNIT + exponent % 16) << (exponent / 16) >> 2
        };
        Self { proof: unit(-lead), disproof: unit(lead) * moves.clamp(1, u16::MAX.into()) }
    }

    /// For the player who needs a move that the game puts behind `rank` better priorities.
    #[inline(always)]
    pub fn ranked(self, rank: u8) -> Self {
        Self { proof: self.proof + self.proof / 4 * u32::from(rank), ..self }
    }

    /// The other player's numbers, if the turn `passes`.
    #[inline(always)]
    pub fn turned(self, passes: bool) -> Self {
        if passes { Self { proof: self.disproof, disproof: self.proof } } else { self }
    }

    #[inline(always)]
    pub fn pack(self) -> Packed {
        Packed { proof: compress(self.proof), disproof: compress(self.disproof) }
    }
}

/// [`Numbers`] in sixteen bits each: an exponent and a mantissa, which sort as the numbers do.
#[derive(Clone, Copy)]
pub(super) struct Packed {
    pub proof: u16,
    pub disproof: u16,
}

impl Packed {
    pub const FAILED: Self = Self { proof: FAILED, disproof: 0 };

    #[inline(always)]
    pub fn turned(self, passes: bool) -> Self {
        if passes { Self { proof: self.disproof, disproof: self.proof } } else { self }
    }
}

/// Rounds up, so that a number which has reached a threshold is not kept below it.
#[inline(always)]
fn compress(number: u32) -> u16 {
    let number = number.min(MOST);
    let shift = (number >> MANTISSA_BITS | 1).ilog2();
    ((shift << MANTISSA_BITS) + ((number + (1 << shift) - 1) >> shift)) as u16
}

#[inline(always)]
fn expand(code: u16) -> u32 {
    let shift = (u32::from(code) >> MANTISSA_BITS).saturating_sub(1);
    (u32::from(code) - (shift << MANTISSA_BITS)) << shift
}

/// The moves of one position with their numbers, which no eviction from the table can take away.
///
/// The move stack is cut in two halves. A slot in the first holds a move, and its proof number in
/// place of its priority. The slot at the same place in the second holds its disproof number.
pub(super) struct Children<'a, M> {
    moves: &'a mut [Slot<M>],
    twins: &'a mut [Slot<M>],
}

/// What an open position does next.
pub(super) enum Plan {
    /// Every move has failed.
    Fail,
    /// Its numbers have reached a threshold, so another position is more promising.
    Leave(Numbers),
    /// Search this move up to these thresholds.
    Descend(u16, Numbers),
}

impl<'a, M> Children<'a, M> {
    /// The last `count` of the `stacked` moves.
    #[inline(always)]
    pub fn of(stack: &'a mut [Slot<M>], stacked: usize, count: u16) -> Self {
        let places = stacked.wrapping_sub(count.into())..stacked;
        let (moves, twins) = stack.split_at_mut_checked(stack.len() / 2).unwrap_or_default();
        Self {
            moves: moves.get_mut(places.clone()).unwrap_or_default(),
            twins: twins.get_mut(places).unwrap_or_default(),
        }
    }

    /// The game's priority for a move that has no numbers yet.
    #[inline(always)]
    pub fn priority(&self, index: u16) -> i16 {
        self.moves.get(usize::from(index)).map_or(0, Slot::priority)
    }

    #[inline(always)]
    pub fn set(&mut self, index: u16, numbers: Packed) {
        let index = usize::from(index);
        if let (Some(slot), Some(twin)) = (self.moves.get_mut(index), self.twins.get_mut(index)) {
            slot.set_priority(numbers.proof as i16);
            twin.set_priority(numbers.disproof as i16);
        }
    }

    /// A move comes back settled, or with a larger proof number, or with a disproof number that
    /// makes this position leave. So the search ends, whatever the table forgets.
    #[inline(always)]
    pub fn plan(&self, thresholds: Numbers, attacks: bool) -> Plan {
        let (mut best, mut least, mut second) = (0, FAILED, FAILED);
        let (mut own, mut largest, mut sum, mut open) = (0, 0, 0u32, 0);
        for (index, (slot, twin)) in self.moves.iter().zip(&*self.twins).enumerate() {
            let (proof, disproof) = (slot.priority() as u16, expand(twin.priority() as u16));
            second = second.min(proof.max(least));
            if proof < least {
                (best, least, own) = (index as u16, proof, disproof);
            }
            (largest, sum) = (largest.max(disproof), sum.saturating_add(disproof));
            open += u32::from(proof != FAILED);
        }
        if open == 0 {
            return Plan::Fail;
        }

        // The attacker's tries transpose so often that a sum would count one defence many times.
        // A weak number counts the hardest, and a unit for each of the others.
        let others = if attacks { UNIT * (open - 1) } else { sum - own };
        let disproof = others + if attacks { largest } else { own };
        let numbers = Numbers { proof: expand(least), disproof: disproof.min(MOST) };
        if numbers.proof >= thresholds.proof || numbers.disproof >= thresholds.disproof {
            return Plan::Leave(numbers);
        }

        // Staying until the move is well past its rival, not just past it, saves coming back.
        let rival = if second == FAILED { u32::MAX } else { expand(second) };
        let slack = if attacks { rival / 4 } else { rival };
        let proof = rival.saturating_add(slack).saturating_add(UNIT);
        let disproof =
            if thresholds.disproof > MOST { u32::MAX } else { thresholds.disproof - others };
        Plan::Descend(best, Numbers { proof: proof.min(thresholds.proof), disproof })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packing_rounds_up_to_the_nearest_code_and_keeps_the_order() {
        for code in 1..=compress(MOST) {
            let (below, number) = (expand(code - 1), expand(code));
            assert!(below < number && number - below <= 1 + (number >> MANTISSA_BITS));
            assert_eq!([compress(below + 1), compress(number)], [code; 2]);
        }
        assert_eq!(expand(compress(u32::MAX)), MOST);
    }
}
