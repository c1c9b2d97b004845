//! Learned move ordering, for the verdict walk and the scored walk. It chooses only the order of a
//! list, so it can cost time but never truth.
//!
//! A move's *merit* is a sum: its history weight, its counter-move weight after the last move, its
//! weights in this [`context`], a bonus if it is the ply's killer, and three weighted features: its rank in the game's own order,
//! the replies that it leaves, and the evaluation after it. A merit is read as the logarithm of the
//! odds that the move causes the cut-off, and each cut-off moves every weight one step towards
//! predicting it. So a feature that misleads in some game, its own order included, soon counts for
//! nothing there.

mod context;
mod dictionary;
mod features;
mod ply;
mod priority;
pub(crate) mod quick;
#[cfg(feature = "sharing")]
mod shared;
pub(crate) mod tally;
mod weights;

pub(crate) use ply::{Ply, PlyMemory, Trial};
pub(crate) use priority::{WalkKind, bring_forward};

use crate::{Game, Slices, Slot, line::Link};
use context::Context;
use dictionary::Dictionary;
use features::{FeatureWeights, Look, Sway};
use priority::DOUBLING;
use weights::{Rows, Weights};

/// Odds and probabilities are out of this.
const CERTAIN: i32 = 256;
/// A less likely rival is not worth the time that it takes to lower its weights.
const LEAST_RIVAL: i32 = 12;
/// The game's order beyond so many distinct priorities is taken as level.
const MOST_RANK: usize = 7;

pub(crate) struct Learner {
    weights: Weights,
    dictionary: Dictionary,
    features: FeatureWeights,
    sway: Sway,
    is_on: bool,
    /// Whether the frames still hold what an earlier learner left.
    is_new: bool,
}

impl Learner {
    /// Stands in until [`new`](Self::new) is called.
    pub const NONE: Self = Self {
        weights: Weights::NONE,
        dictionary: Dictionary::new(0),
        features: FeatureWeights::new(WalkKind::Verdict),
        sway: Sway::NEW,
        is_on: false,
        is_new: false,
    };

    /// Knows nothing yet, and takes its share of `table_words` if the game wants learning.
    #[inline(always)]
    pub fn new<G: Game>(game: &G, table_words: usize, walk: WalkKind, is_allowed: bool) -> Self {
        let is_on = is_allowed && game.wants_learning();
        let room = if is_on { table_words } else { 0 };
        let context = if walk == WalkKind::Verdict { context::words::<G::Key>(room) } else { 0 };
        Self {
            weights: Weights::new(room, context),
            // A position of the scored walk is the cheaper, and so can afford less looking up.
            dictionary: Dictionary::new(if walk == WalkKind::Verdict { 200 } else { 100 }),
            is_on,
            is_new: true,
            features: FeatureWeights::new(walk),
            sway: Sway::NEW,
        }
    }

    /// Asks the game again so that, where it always declines, all that depends on this is dead code.
    #[inline(always)]
    pub fn is_on<G: Game>(&self, game: &G) -> bool {
        game.wants_learning() && self.is_on
    }

    /// The words at the start of the table's memory that are not the table's.
    #[inline(always)]
    pub fn words<G: Game>(&self, game: &G) -> usize {
        if self.is_on(game) { self.weights.words() } else { 0 }
    }

    /// What is left of `memory` beside all that has been learned.
    #[inline(always)]
    pub fn unused<'a, G: Game, F>(
        &self,
        game: &G,
        memory: &'a mut Slices<'_, F, G::Move>,
    ) -> Slices<'a, F, G::Move> {
        let taken = if self.is_on(game) { self.dictionary.len() } else { 0 };
        let (_, table) = memory.table.split_at_mut_checked(self.words(game)).unwrap_or_default();
        let slots = memory.moves.len().saturating_sub(taken);
        let moves = memory.moves.get_mut(..slots).unwrap_or_default();
        Slices::beside(memory.shared, table, memory.frames, moves)
    }

    /// Takes the weights' words off the front of `memory`'s table. If all is forgotten, it first
    /// clears them, and each ply's memory, as far as `visits` reach.
    #[inline(always)]
    pub fn divide<'a, G: Game, F: AsMut<PlyMemory>>(
        &mut self,
        game: &G,
        memory: &'a mut Slices<'_, F, G::Move>,
        visits: &mut u32,
    ) -> (&'a mut [i16], Slices<'a, F, G::Move>) {
        let (weights, table) =
            memory.table.split_at_mut_checked(self.words(game)).unwrap_or_default();
        if self.is_on(game) {
            if core::mem::take(&mut self.is_new) {
                memory.frames.iter_mut().for_each(|frame| *frame.as_mut() = PlyMemory::NEW);
            }
            *visits = self.weights.clear(weights, *visits);
        }
        let weights = bytemuck::must_cast_slice_mut(weights);
        (weights, Slices::beside(memory.shared, table, memory.frames, memory.moves))
    }

    /// The index of the move that the top frame, whose list ends the `stacked` moves, plays next.
    #[inline(always)]
    pub fn next_index<G: Game>(
        &mut self,
        game: &G,
        link: &Link<G>,
        stack: &mut [Slot<G::Move>],
        stacked: usize,
    ) -> u16 {
        let Some(mv) = link.next(stack, stacked).filter(|_| self.is_on(game)) else {
            return 0;
        };
        self.index(game, stack.get_mut(stacked..).unwrap_or_default(), mv, &mut 0).unwrap_or(0)
    }

    /// Due whenever the game has listed moves, which left `spare` slots.
    #[inline(always)]
    pub fn note_spare_slots(&mut self, spare: usize) {
        self.dictionary.shrink_to(spare);
    }

    /// The number under which a legal move is learned.
    #[inline(always)]
    pub fn index<G: Game>(
        &mut self,
        game: &G,
        spare: &mut [Slot<G::Move>],
        mv: G::Move,
        cursor: &mut usize,
    ) -> Option<u16> {
        match game.move_index(mv) {
            Some(index) => Some(weights::fold(index)),
            None => self.dictionary.number(spare, mv, cursor),
        }
    }

    /// The move with this index, which need not be among `moves` if the game gives no indices.
    #[inline(always)]
    pub fn move_with_index<G: Game>(
        &self,
        game: &G,
        moves: &[Slot<G::Move>],
        spare: &[Slot<G::Move>],
        index: u16,
    ) -> Option<G::Move> {
        for mv in moves.iter().filter_map(|slot| slot.mv) {
            match game.move_index(mv) {
                Some(own) if weights::fold(own) == index => return Some(mv),
                Some(_) => {}
                None => return self.dictionary.move_numbered(spare, index),
            }
        }
        None
    }

    /// Turns the priorities of a new list into merits, closes the gaps where moves were struck out,
    /// and puts the move at place `first` in front, or else the best.
    #[inline(always)]
    pub fn order<G: Game>(
        &mut self,
        game: &mut G,
        weights: &[i16],
        ply: Ply<'_, G>,
        first: Option<usize>,
    ) {
        let (scrutiny, context) = (ply.scrutiny(self.sway), ply.context(game, weights));
        let Ply { link, learned, killer, slots, walk } = ply;
        let Some((moves, spare)) = slots.split_at_mut_checked(link.moves.into()) else { return };
        let rows = self.weights.rows(game.mover(), link.previous);
        let killer_merit = if walk == WalkKind::Verdict { DOUBLING / 7 } else { DOUBLING };
        let (mut kept, mut cursor, mut rank) = (0, 0, 0);
        let (mut last_priority, mut first_look, mut worst, mut best) = (None, None, 0, 0);
        for place in 0..moves.len() {
            let Some(slot @ &Slot { mv: Some(mv), .. }) = moves.get(place) else { continue };
            if last_priority.replace(slot.priority()).is_some_and(|last| last != slot.priority()) {
                rank = MOST_RANK.min(rank + 1);
            }
            let mut merit = self.features.merit_of_rank(rank);
            let index = self.index(game, spare, mv, &mut cursor);
            let is_killer = match walk {
                WalkKind::Verdict => index == Some(learned.killer),
                WalkKind::Scored => killer == Some(mv),
            };
            merit += killer_merit * i32::from(is_killer);
            if let Some(index) = index {
                merit += rows.merit(weights, index);
                if let Some(context) = &context {
                    merit += context.merit(game, weights::of_context(weights), index);
                }
            }
            if let Some(scrutiny) = scrutiny {
                // Only differences count, and a priority has few bits.
                let look = self.features.merit_of_look(Look::at(game, mv, scrutiny));
                let lead = look - *first_look.get_or_insert(look);
                (merit, worst, best) = (merit + lead, lead.min(worst), lead.max(best));
            }
            if let Some(slot) = moves.get_mut(kept) {
                *slot = walk.slot(mv, merit, if walk == WalkKind::Verdict { rank } else { place });
            }
            kept += 1;
        }
        if walk == WalkKind::Verdict && scrutiny.is_some() && kept > 1 {
            self.sway.record(best - worst);
        }
        link.moves = kept as u16;
        let moves = moves.get_mut(..kept).unwrap_or_default();
        match first {
            Some(place) => bring_forward(moves, place),
            None => walk.select(moves, None),
        }
    }

    /// Learns from the move just taken back: from a cut-off, for later positions, and from a
    /// failure, for the next move here.
    #[inline(always)]
    pub fn learn<G: Game>(
        &mut self,
        game: &mut G,
        weights: &mut [i16],
        ply: Ply<'_, G>,
        trial: Trial<G::Move>,
    ) {
        if trial.cut_off {
            self.reward(game, weights, ply, trial);
        } else if let Some((moves, spare)) = ply.slots.split_at_mut_checked(ply.link.moves.into())
            && let Some(untried) = moves.get_mut(trial.place + 1..)
        {
            let refutation = match trial.child.filter(|_| ply.walk == WalkKind::Verdict) {
                Some((child, _)) => self.move_with_index(game, untried, spare, child.killer),
                None => trial.refutation,
            };
            ply.walk.select(untried, refutation);
        }
    }

    /// The move that cut off gains what its rivals lose, each by the odds that it had.
    #[inline(always)]
    fn reward<G: Game>(
        &mut self,
        game: &mut G,
        weights: &mut [i16],
        ply: Ply<'_, G>,
        cut: Trial<G::Move>,
    ) {
        let (scrutiny, context) = (ply.scrutiny(self.sway), ply.context(game, weights));
        let Ply { link, learned, slots, walk, .. } = ply;
        let Some((moves, spare)) = slots.split_at_mut_checked(link.moves.into()) else { return };
        let Some(&best @ Slot { mv: Some(best_move), .. }) = moves.get(cut.place) else { return };
        let rows = self.weights.rows(game.mover(), link.previous);
        // A larger search is rarer, and its lesson worth more.
        let bits = (link.cost(cut.nodes).saturating_add(1) | 1).ilog2() as i32 + 1;
        // The weights of context learn the lesson too.
        let rate =
            if walk == WalkKind::Verdict && weights::have_context(weights) { 12 } else { 20 };
        let step = (rate * bits * bits).min(2 * DOUBLING);

        let top = moves.iter().fold(i32::MIN, |top, slot| top.max(walk.merit(slot)));
        let total: i32 = moves.iter().map(|slot| odds(top - walk.merit(slot))).sum();
        // The nearest power of two will do, and spares a division.
        let total_bits = ((total + total / 2) as u32 | 1).ilog2();

        let (mut gain, mut best_look) = (0, None);
        for (place, rival) in moves.iter().enumerate() {
            let probability = (odds(top - walk.merit(rival)) * CERTAIN) >> total_bits;
            let is_rival = probability >= LEAST_RIVAL && place != cut.place;
            let Some(mv) = rival.mv.filter(|_| is_rival) else { continue };
            let loss = step * probability / CERTAIN;
            gain += loss;
            if let Some(index) = self.index(game, spare, mv, &mut 0) {
                adjust(game, weights, (rows, &context), index, -loss);
            }
            let (look, rivals_look) = if let Some(scrutiny) = scrutiny {
                let look = *best_look.get_or_insert_with(|| Look::at(game, best_move, scrutiny));
                (look, Look::at(game, mv, scrutiny))
            } else {
                Default::default()
            };
            let ranks_ahead = walk.tag(rival).cmp(&walk.tag(&best)) as i32;
            self.features.prefer(ranks_ahead, look, rivals_look, loss);
        }
        if let Some(index) = self.index(game, spare, best_move, &mut 0) {
            learned.killer = index;
            // Of two moves that would cut off, the cheaper is the one to learn.
            let saving = cut.child.map_or(0, |(learned, nodes)| learned.saving(nodes));
            adjust(game, weights, (rows, &context), index, gain + step * saving / 2);
        }
    }
}

#[inline(always)]
fn adjust(
    game: &impl Game,
    weights: &mut [i16],
    (rows, context): (Rows, &Option<Context>),
    index: u16,
    bonus: i32,
) {
    rows.adjust(weights, index, bonus);
    if let Some(context) = context {
        context.adjust(game, weights::of_context_mut(weights), index, bonus);
    }
}

/// The odds of a move whose merit is `deficit` below the best: a power of two, in straight pieces.
#[inline(always)]
fn odds(deficit: i32) -> i32 {
    let (halvings, rest) = (deficit as u32 / DOUBLING as u32, deficit & (DOUBLING - 1));
    (CERTAIN - rest * CERTAIN / (2 * DOUBLING)) >> halvings.min(31)
}
