//! What the scored walk asks of a position, keeps while searching it, and hands back.

use super::{
    bounds::{SLOW_WIN, ScoreBounds, WON},
    entry::NO_HINT,
    order::Reordering,
};
use crate::{
    Game, Player, Slices, Slot,
    learning::{Learner, Ply, PlyMemory, WalkKind},
    line::{Link, NEVER},
};

/// The depth of a pass with no horizon, which proves all that it finds. A window that only a short
/// win or loss can enter limits such a pass by itself.
pub(super) const UNLIMITED: u8 = u8::MAX;

pub(super) type EngineSlices<'a, G> = Slices<'a, EngineFrame<G>, <G as Game>::Move>;

/// One ply of an [`Engine`](crate::Engine)'s memory.
pub struct EngineFrame<G: Game> {
    pub(super) link: Link<G>,
    pub(super) learned: PlyMemory,
    /// The move that last caused a cut-off at this ply.
    pub(super) killer: Option<G::Move>,
    pub(super) window: AlphaBeta,
    /// Before any move was tried.
    pub(super) known: ScoreBounds,
    /// From the moves tried so far.
    pub(super) found: ScoreBounds,
    pub(super) order: Reordering,
    /// The place of the move that raised alpha, before any learned order.
    pub(super) best: u8,
    /// Whether the next move is only asked if it beats alpha, which most after the first do not.
    pub(super) scouts: bool,
}

impl<G: Game> EngineFrame<G> {
    /// What to ask of the position after the next move, where `mover` is to move.
    #[inline(always)]
    pub(super) fn child_window(&self, mover: Player) -> AlphaBeta {
        let AlphaBeta { alpha, beta, depth } = self.window;
        let beta = if self.scouts { alpha + 1 } else { beta };
        let (alpha, beta) = if mover == self.link.mover { (alpha, beta) } else { (-beta, -alpha) };
        let depth = if depth == UNLIMITED { UNLIMITED } else { depth.saturating_sub(1) };
        AlphaBeta { alpha, beta, depth }
    }

    #[inline(always)]
    pub(super) fn ply<'a>(&'a mut self, slots: &'a mut [Slot<G::Move>]) -> Ply<'a, G> {
        Ply {
            link: &mut self.link,
            learned: &mut self.learned,
            killer: self.killer,
            slots,
            walk: WalkKind::Scored,
        }
    }
}

impl<G: Game> Default for EngineFrame<G> {
    fn default() -> Self {
        Self {
            link: Link::default(),
            learned: PlyMemory::NEW,
            killer: None,
            window: AlphaBeta::default(),
            known: ScoreBounds::ANY,
            found: ScoreBounds::ANY,
            order: Reordering::default(),
            best: NO_HINT,
            scouts: false,
        }
    }
}

impl<G: Game> AsRef<Link<G>> for EngineFrame<G> {
    fn as_ref(&self) -> &Link<G> {
        &self.link
    }
}

impl<G: Game> AsMut<Link<G>> for EngineFrame<G> {
    fn as_mut(&mut self) -> &mut Link<G> {
        &mut self.link
    }
}

impl<G: Game> AsMut<PlyMemory> for EngineFrame<G> {
    fn as_mut(&mut self) -> &mut PlyMemory {
        &mut self.learned
    }
}

/// What a position is asked: its score at `depth`, exactly if it lies between `alpha` and `beta`.
#[derive(Clone, Copy, Default)]
pub(super) struct AlphaBeta {
    pub alpha: i16,
    pub beta: i16,
    pub depth: u8,
}

impl AlphaBeta {
    /// Whether the moves are put in a learned order. Next to the horizon that would take longer
    /// than trying them.
    #[inline(always)]
    pub fn learns(self, learner: &Learner, game: &impl Game) -> bool {
        learner.is_on(game) && self.depth > 1
    }

    /// The plies within which a position at `ply` must win, if nothing less can beat alpha.
    #[inline(always)]
    pub fn deadline(self, ply: i16) -> Option<u16> {
        (self.alpha >= SLOW_WIN).then_some((WON - 1 - ply - self.alpha).max(0) as u16)
    }
}

/// The result of a position, for its mover.
#[derive(Clone, Copy)]
pub(super) struct BackedUp {
    pub range: ScoreBounds,
    pub mover: Player,
    pub repeated: u16,
}

impl BackedUp {
    /// The range, with nothing marked proved that depends on how the position was reached.
    #[inline(always)]
    pub fn of_the_position(self) -> ScoreBounds {
        if self.repeated == NEVER { self.range } else { self.range.doubted() }
    }
}
