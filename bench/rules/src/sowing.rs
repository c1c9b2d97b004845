//! Kalah for the verdict, with the stores in the key. It knows nothing of the points that are left.

use plybound::{Game, Player, Verdict};

/// A position with `RING / 2 - 1` pits a side. The first player's come first, then their store.
#[derive(Clone, Copy)]
pub struct Sowing<const RING: usize> {
    ring: [u8; RING],
    mover: Player,
}

impl<const RING: usize> Sowing<RING> {
    const PITS: usize = RING / 2 - 1;

    /// The start, with so many seeds in each pit.
    pub fn new(seeds: u8) -> Self {
        assert!(RING + 2 * Self::PITS * usize::from(seeds) <= 64, "too many seeds for the key");
        let is_store = |place: usize| place % (RING / 2) == Self::PITS;
        let ring = std::array::from_fn(|place| if is_store(place) { 0 } else { seeds });
        Self { ring, mover: Player::First }
    }

    /// A player's pits, and then their store.
    fn side(&self, player: Player) -> &[u8] {
        &self.ring[player as usize * RING / 2..][..RING / 2]
    }
}

impl<const RING: usize> Game for Sowing<RING> {
    type Move = u8;
    type Key = u64;

    plybound::copy_make!(|game, pit| {
        let first = game.mover as usize * RING / 2;
        let (store, mut at) = (first + Self::PITS, first + usize::from(pit));
        for _ in 0..std::mem::take(&mut game.ring[at]) {
            at = (at + 1) % RING;
            if at == (store + RING / 2) % RING {
                at = first;
            }
            game.ring[at] += 1;
        }
        if (first..store).contains(&at) && game.ring[at] == 1 {
            game.ring[store] += 1 + std::mem::take(&mut game.ring[RING - 2 - at]);
            game.ring[at] = 0;
        }
        if at != store {
            game.mover = game.mover.other();
        }
    });

    fn mover(&self) -> Player {
        self.mover
    }

    fn moves(&self, add: impl FnMut(u8)) {
        let side = self.side(self.mover);
        (0..Self::PITS as u8).filter(|&pit| side[usize::from(pit)] > 0).for_each(add);
    }

    fn outcome(&self) -> Option<Verdict> {
        let sides = [self.mover, self.mover.other()].map(|player| self.side(player));
        let [mine, theirs] = sides.map(|side| i32::from(side.iter().sum::<u8>()));
        let is_bare = |side: &&[u8]| side[..Self::PITS].iter().all(|&seeds| seeds == 0);
        let is_decided = sides.iter().any(|side| 2 * i32::from(side[Self::PITS]) > mine + theirs);
        (is_decided || sides.iter().any(is_bare)).then(|| Verdict::of_margin(mine - theirs))
    }

    /// The ring in unary.
    fn key(&self) -> u64 {
        self.ring.iter().fold(0, |key, seeds| (key << 1 | 1) << seeds)
    }

    fn move_index(&self, pit: u8) -> Option<u32> {
        Some(pit.into())
    }
}
