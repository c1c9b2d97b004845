//! The memory limit. The writer and the checker count alike, so what one allows the other does.

use plybound::Game;

use crate::verify::Identity;

pub(crate) struct Allowance {
    left: usize,
    deepest: usize,
}

impl Allowance {
    pub const DEFAULT_BYTES: usize = 1 << 30;

    pub fn new(bytes: usize) -> Self {
        Self { left: bytes, deepest: 0 }
    }

    /// Pays for one more position, `ply` moves from the root, if there is enough left.
    pub fn admits<G: Game>(&mut self, identity: &Identity<G::Key>, ply: usize) -> bool {
        // As they grow, a hash table peaks at 3.5 slots an entry and a vector at 3.
        let entry = (size_of::<(Identity<G::Key>, bool)>() + 1) * 7 / 2;
        let frame = 3 * size_of::<([u64; 2], G::Move, G::Undo)>();
        let text = if let Identity::Text(text, _) = identity { text.len() + 32 } else { 0 };
        let cost = entry + text + if ply >= self.deepest { frame } else { 0 };
        self.deepest = self.deepest.max(ply + 1);
        self.left.checked_sub(cost).inspect(|&left| self.left = left).is_some()
    }
}
