//! The memory limit. The writer and the checker count alike, so what one allows the other does.

use hashbrown::HashMap;
use plybound::Game;

use super::identity::Identity;

/// Small allocations abort if they fail, so this much must be there to be had for them.
const HEADROOM: usize = 1 << 20;

/// Whether the machine could supply `bytes`, and still have the headroom.
pub(crate) fn has_room(bytes: usize) -> bool {
    let mut room = Vec::<u8>::new();
    let is_there = room.try_reserve_exact(bytes.saturating_add(HEADROOM)).is_ok();
    std::hint::black_box(room);
    is_there
}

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
    /// Returns what it takes in `seen`.
    pub fn admit<G: Game, V>(
        &mut self,
        identity: &Identity<G::Key>,
        seen: &mut HashMap<Identity<G::Key>, V>,
        path: &mut Vec<impl Sized>,
    ) -> Result<usize, Shortage> {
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
            has_room(0).then_some(()).ok_or(Shortage::Machine)?;
        }
        Ok(entry + text)
    }
}
