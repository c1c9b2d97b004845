//! A node's figures, in five words of the table. Those of a move are for the player who makes it.

use super::{
    average::{Average, moved},
    proof::Proof,
};
use crate::Bounds;

/// No node has this number, and it masks one.
pub const NO_NODE: u32 = (1 << 24) - 1;

pub type Node = [u32; 5];
const _: () = assert!(size_of::<Node>() == 20);

/// With the flags in its high byte.
pub const CHILD: usize = 0;
/// With the number of the position's legal moves, up to 255, in its high byte.
pub const SIBLING: usize = 1;
/// In a node that is free, the next that is.
pub const VISITS: usize = 2;
pub const MEAN: usize = 3;
/// An open move's results wherever it was played later, a solved one's plies, or an observation's hash.
const DETAIL: usize = 4;

const BOUNDS_SHIFT: u32 = 24;
/// Every legal move has a child.
pub const COMPLETE: u32 = 1 << 27;
/// Every legal move has been tried for a win at once.
pub const EXAMINED: u32 = 1 << 28;
/// Something may be proved of a child.
pub const HAS_PROOFS: u32 = 1 << 29;
/// Its bounds have met.
const SOLVED: u32 = 1 << 30;

pub trait Fields {
    fn child(&self) -> u32;
    fn sibling(&self) -> u32;
    fn visits(&self) -> u32;
    fn mean(&self) -> i32;
    fn bounds(&self) -> Bounds;
    fn proof(&self) -> Proof;
    fn later(&self) -> Average;
    fn observation(&self) -> u32;
    fn width(&self) -> u32;
    fn is_complete(&self) -> bool;
    fn is_examined(&self) -> bool;
    fn has_proofs(&self) -> bool;
    fn is_solved(&self) -> bool;

    fn visit(&mut self, reward: i32);
    fn set_later(&mut self, later: Average);
    fn set_proof(&mut self, proof: Proof);
    fn set_width(&mut self, width: u32, is_complete: bool);
}

impl Fields for Node {
    #[inline(always)]
    fn child(&self) -> u32 {
        self[CHILD] & NO_NODE
    }

    #[inline(always)]
    fn sibling(&self) -> u32 {
        self[SIBLING] & NO_NODE
    }

    #[inline(always)]
    fn visits(&self) -> u32 {
        self[VISITS]
    }

    #[inline(always)]
    fn mean(&self) -> i32 {
        self[MEAN] as i32
    }

    #[inline(always)]
    fn bounds(&self) -> Bounds {
        Bounds::from_bits((self[CHILD] >> BOUNDS_SHIFT).into())
    }

    #[inline]
    fn proof(&self) -> Proof {
        Proof { bounds: self.bounds(), plies: self[DETAIL].min(Proof::SLOW.into()) as u16 }
    }

    #[inline(always)]
    fn later(&self) -> Average {
        Average(self[DETAIL])
    }

    #[inline(always)]
    fn observation(&self) -> u32 {
        self[DETAIL]
    }

    #[inline(always)]
    fn width(&self) -> u32 {
        self[SIBLING] >> 24
    }

    #[inline(always)]
    fn is_complete(&self) -> bool {
        self[CHILD] & COMPLETE != 0
    }

    #[inline(always)]
    fn is_examined(&self) -> bool {
        self[CHILD] & EXAMINED != 0
    }

    #[inline(always)]
    fn has_proofs(&self) -> bool {
        self[CHILD] & HAS_PROOFS != 0
    }

    #[inline(always)]
    fn is_solved(&self) -> bool {
        self[CHILD] & SOLVED != 0
    }

    #[inline]
    fn visit(&mut self, reward: i32) {
        self[VISITS] = self[VISITS].saturating_add(1);
        self[MEAN] = moved(self.mean(), reward, self[VISITS]) as u32;
    }

    #[inline(always)]
    fn set_later(&mut self, later: Average) {
        self[DETAIL] = later.0;
    }

    #[inline]
    fn set_proof(&mut self, proof: Proof) {
        let bits = (proof.bounds.to_bits() as u32) << BOUNDS_SHIFT;
        self[CHILD] = self[CHILD] & !(7 << BOUNDS_SHIFT) | bits;
        if proof.is_solved() {
            self[CHILD] |= SOLVED;
            self[DETAIL] = proof.plies.into();
        }
    }

    #[inline]
    fn set_width(&mut self, width: u32, is_complete: bool) {
        self[SIBLING] = self.sibling() | width.min(255) << 24;
        self[CHILD] |= if is_complete { COMPLETE } else { 0 };
    }
}
