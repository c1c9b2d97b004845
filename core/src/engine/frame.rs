//! What the scored walk keeps of a position while searching it.

use super::{
    bounds::ScoreBounds,
    entry::NO_HINT,
    reordering::Reordering,
    selection::{NullMove, Selection},
    window::AlphaBeta,
};
use crate::{
    Game, Player, Slices, Slot,
    key::sealed::Words,
    learning::{Ply, PlyMemory, WalkKind},
    line::Link,
};

pub(super) type EngineSlices<'a, G> = Slices<'a, EngineFrame<G>, <G as Game>::Move>;

/// One ply of an [`Engine`](crate::Engine)'s memory.
// The bytes come first, since a Cortex-M0 has short instructions only for the first 32.
#[repr(C)]
pub struct EngineFrame<G: Game> {
    /// How many moves at the front of the list the game has singled out, such as captures.
    pub(super) favoured: u8,
    /// How many are tried before the rest are rated, or `u8::MAX` if they never are.
    pub(super) unrated: u8,
    /// The hint that names the move that raised alpha.
    pub(super) best: u8,
    /// Whether the next move is only asked if it beats alpha, which most after the first do not.
    pub(super) scouts: bool,
    pub(super) order: Reordering,
    pub(super) selection: Selection,
    pub(super) window: AlphaBeta,
    /// Before any move was tried.
    pub(super) known: ScoreBounds,
    /// From the moves tried so far.
    pub(super) found: ScoreBounds,
    pub(super) learned: PlyMemory,
    /// The move that last caused a cut-off at this ply.
    pub(super) killer: Option<G::Move>,
    pub(super) link: Link<G>,
}

impl<G: Game> EngineFrame<G> {
    /// Starts on the position that its link has been given, and keeps what its ply has learned.
    #[inline(always)]
    pub(super) fn open(&mut self, window: AlphaBeta, known: ScoreBounds, found: ScoreBounds) {
        (self.window, self.known, self.found) = (window, known, found);
        (self.order, self.best, self.scouts) = (Reordering::default(), NO_HINT, false);
    }

    #[inline(always)]
    pub(super) fn has_a_null_move(&self) -> bool {
        self.selection.null_move == NullMove::Listed
    }

    /// The plies left after the next move.
    #[inline(always)]
    pub(super) fn child_depth<const PRUNES: bool>(&self) -> u8 {
        if PRUNES {
            self.selection.depth.wrapping_sub(self.selection.reduction)
        } else {
            Selection::alike(self.window.depth).depth
        }
    }

    /// What to ask of the position after the next move, where `mover` is to move.
    #[inline(always)]
    pub(super) fn child_window<const PRUNES: bool>(&self, mover: Player) -> AlphaBeta {
        let AlphaBeta { alpha, beta, .. } = self.window;
        let beta = if self.scouts { alpha + 1 } else { beta };
        let (alpha, beta) = if mover == self.link.mover { (alpha, beta) } else { (-beta, -alpha) };
        AlphaBeta { alpha, beta, depth: self.child_depth::<PRUNES>() }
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
    /// A constant, which a microcontroller copies a word at a time.
    fn default() -> Self {
        const {
            Self {
                link: Link::new(G::Key::ZERO, Player::First, false, 0, 0),
                learned: PlyMemory::NEW,
                killer: None,
                window: AlphaBeta { alpha: 0, beta: 0, depth: 0 },
                known: ScoreBounds::ANY,
                found: ScoreBounds::ANY,
                order: Reordering::IN_TAGS,
                best: NO_HINT,
                scouts: false,
                selection: Selection::alike(0),
                favoured: 0,
                unrated: 0,
            }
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
