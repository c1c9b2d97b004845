//! The memory limit. The writer and the checker count alike, so what one allows the other does.

use hashbrown::HashMap;
use plybound::Game;

use crate::verify::Identity;

/// Small allocations abort if they fail, so this much must be there to be had for them.
const HEADROOM: usize = 1 << 20;

/// Why one more position does not fit.
pub(crate) enum Shortage {
    Limit,
    Machine,
}

pub(crate) struct Allowance {
    left: usize,
    deepest: usize,
    /// What has been paid since the headroom was last seen to be there.
    unchecked: usize,
}

impl Allowance {
    pub const DEFAULT_BYTES: usize = 1 << 30;

    pub fn new(bytes: usize) -> Self {
        Self { left: bytes, deepest: 0, unchecked: 0 }
    }

    pub fn pay(&mut self, bytes: usize) -> Result<(), Shortage> {
        self.left = self.left.checked_sub(bytes).ok_or(Shortage::Limit)?;
        Ok(())
    }

    /// Pays for one more position at the end of `path`, and makes room for it there and in `seen`.
    pub fn admit<G: Game, V>(
        &mut self,
        identity: &Identity<G::Key>,
        seen: &mut HashMap<Identity<G::Key>, V>,
        path: &mut Vec<impl Sized>,
    ) -> Result<(), Shortage> {
        // As they grow, a hash table peaks at 3.5 slots an entry and a vector at 3.
        let entry = (size_of::<(Identity<G::Key>, V)>() + 1) * 7 / 2;
        let frame = 3 * size_of::<([u64; 2], G::Move, G::Undo)>();
        let text = if let Identity::Text(text, _) = identity { text.len() + 32 } else { 0 };
        let cost = entry + text + if path.len() >= self.deepest { frame } else { 0 };
        self.deepest = self.deepest.max(path.len() + 1);
        self.pay(cost)?;

        let grows = seen.len() == seen.capacity() || path.len() == path.capacity();
        seen.try_reserve(1).map_err(|_| Shortage::Machine)?;
        path.try_reserve(1).map_err(|_| Shortage::Machine)?;
        self.unchecked += cost;
        if grows || self.unchecked > HEADROOM / 8 {
            self.unchecked = 0;
            let mut headroom = Vec::<u8>::new();
            headroom.try_reserve_exact(HEADROOM).map_err(|_| Shortage::Machine)?;
            std::hint::black_box(headroom);
        }
        Ok(())
    }
}
