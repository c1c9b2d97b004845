//! The way on from the tree: moves drawn at random, with a leaning to those that have done well.

use core::hint::select_unpredictable;

use super::{
    node::NO_NODE,
    walk::{Memory, Phase, Walk},
    world::{Progress, World},
};
use crate::Limits;

/// A playout takes the move with the best record among so many drawn at random…
const DRAWS: u32 = 5;
/// …and one more for so many legal moves.
const MOVES_PER_DRAW: u32 = 16;
/// It draws no more than once for so many, or it would always find the same move.
const LEAST_MOVES_PER_DRAW: u32 = 5;
/// The first draw stands unless another is better by so many 512ths of the spread.
const EDGE: i32 = 12;
/// The same two figures, in a game that [fills a board](Walk::fills_a_board).
const FILLING_DRAWS: u32 = 3;
const FILLING_EDGE: i32 = 50;

impl<W: World> Walk<W> {
    pub fn leave_tree(&mut self) {
        (self.phase, self.tree_plies) = (Phase::Playout, self.plies);
    }

    /// Whether each move has lately taken away just itself, as in Hex. Every move then comes up
    /// sooner or later, so its results elsewhere say much, and a strong leaning would only blur them.
    #[inline(always)]
    pub fn fills_a_board(&self) -> bool {
        self.dwindling > 4
    }

    /// Plays one more ply, and says whether the playout goes on.
    #[inline(always)]
    pub fn play_on(&mut self, memory: &mut Memory<'_, W>) -> bool {
        let past_the_tree = self.plies - self.tree_plies;
        let has_no_frame = W::IS_CERTAIN && self.plies as usize >= memory.frames.len();
        let progress = Progress {
            plies: self.plies,
            past_the_tree,
            is_cut: has_no_frame
                || self.plies >= Limits::MAX_PLIES.into()
                || past_the_tree >= self.options.playout_plies,
            has_set_length: self.options.playout_plies != u32::MAX,
        };
        // Every playout spends a node, so that every budget runs out.
        if self.plies > 0 && self.world.ends(progress, &mut self.rewards) {
            self.conclude(memory);
            return false;
        }
        // An observation is visited when the move after it is backed up.
        let node = if !W::IS_CERTAIN && past_the_tree == 0 { self.at } else { NO_NODE };
        self.pick(memory).is_some_and(
            #[inline(always)]
            |(mv, tag)| self.advance(memory.frames, mv, tag, node),
        )
    }

    /// The next move, and its tag.
    #[inline(always)]
    fn pick(&mut self, memory: &mut Memory<'_, W>) -> Option<(W::Move, u16)> {
        let last_width = self.width;
        let listed = self.list_some(memory.list);
        let dwindles = self.width.wrapping_add(1) == last_width;
        self.dwindling =
            select_unpredictable(dwindles, self.dwindling.min(99) + 1, self.dwindling / 2);

        let (draws, edge) = match self.fills_a_board() {
            true => (FILLING_DRAWS, FILLING_EDGE),
            // Each draw is dear if its move must be looked up.
            false if self.needs_dictionary => {
                (if self.dictionary.has_given_up { 1 } else { 3 }, EDGE)
            }
            false => (DRAWS + listed / MOVES_PER_DRAW, EDGE),
        };
        let draws = draws.min(listed / LEAST_MOVES_PER_DRAW + if W::IS_CERTAIN { 1 } else { 2 });
        let mut edge = (self.world.spread() >> 9) * edge;
        let (mut best, mut best_record) = ((usize::MAX, 0), i32::MIN);
        for _ in 0..draws {
            let through = self.draw();
            let place = ((through * listed) >> 16) as usize;
            let mv = memory.list.get(place).filter(|_| listed > 0)?.mv?;
            let (tag, record) = self.tagged(memory, mv, through);
            let drawn = ((place, tag), record + core::mem::take(&mut edge));
            (best, best_record) =
                select_unpredictable(record > best_record, drawn, (best, best_record));
        }
        Some((memory.list.get(best.0)?.mv?, best.1))
    }
}
