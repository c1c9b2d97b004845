//! A position's moves, in a list that may be too short for them.

use super::world::World;
use crate::Slot;

/// Counts in a field of its own, which can stay in a register though the game's `moves` is not inlined.
struct Filler<'a, M> {
    list: &'a mut [Slot<M>],
    count: usize,
    total: &'a mut usize,
}

impl<M> Filler<'_, M> {
    #[inline(always)]
    fn add(&mut self, mv: M) {
        if let Some(slot) = self.list.get_mut(self.count) {
            slot.mv = Some(mv);
        }
        self.count = self.count.wrapping_add(1);
    }
}

impl<M> Drop for Filler<'_, M> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.total = self.count;
    }
}

/// Lists as many moves as there is room for, and returns how many are legal.
#[inline(always)]
pub fn from_the_first<W: World>(world: &W, list: &mut [Slot<W::Move>]) -> u32 {
    if cfg!(target_os = "none") {
        return starting_at(world, 0, list);
    }
    let mut total = 0;
    let mut filler = Filler { list, count: 0, total: &mut total };
    world.moves(
        #[inline(always)]
        move |mv| filler.add(mv),
    );
    total as u32
}

/// The same, from the move at `first` on.
pub fn starting_at<W: World>(world: &W, first: u32, list: &mut [Slot<W::Move>]) -> u32 {
    round_from(world, first, 1 << 30, list)
}

/// The same, and round again after the last of `width` moves.
pub fn round_from<W: World>(world: &W, first: u32, width: u32, list: &mut [Slot<W::Move>]) -> u32 {
    let mut count = 0u32;
    each(world, &mut |mv| {
        let place = count.wrapping_sub(first).wrapping_add(if count < first { width } else { 0 });
        if let Some(slot) = list.get_mut(place as usize) {
            slot.mv = Some(mv);
        }
        count = count.wrapping_add(1);
    });
    count
}

/// Whether `mv` may be played now.
pub fn has<W: World>(world: &W, mv: W::Move) -> bool {
    let mut is_legal = false;
    if !world.is_over() {
        each(world, &mut |legal| is_legal |= legal == mv);
    }
    is_legal
}

/// One copy of the game's move generator serves all but the playouts.
#[inline(never)]
fn each<W: World>(world: &W, add: &mut dyn FnMut(W::Move)) {
    world.moves(add);
}
