//! A game whose larger methods are called, not inlined. The games ask to be inlined everywhere, which
//! would make the modules about a fifth larger.

use core::ops::RangeInclusive;

use plybound::{Bounds, Candidates, Game, Limits, MarginBounds, Score, Verdict, wrap};

pub struct Outlined<G>(pub G);

// The rest are mostly constants, which let a search leave out what the game does not use.
impl<G: Game> wrap::Wrapper for Outlined<G> {
    type Inner = G;

    #[inline(always)]
    fn inner(&self) -> &G {
        &self.0
    }

    #[inline(always)]
    fn inner_mut(&mut self) -> &mut G {
        &mut self.0
    }

    fn moves(&self, mut add: impl FnMut(G::Move)) {
        self.each_move(&mut add);
    }

    #[inline(never)]
    fn play(&mut self, mv: G::Move) -> G::Undo {
        self.0.play(mv)
    }

    #[inline(never)]
    fn undo(&mut self, mv: G::Move, undo: G::Undo) {
        self.0.undo(mv, undo);
    }

    #[inline(never)]
    fn outcome(&self) -> Option<Verdict> {
        self.0.outcome()
    }

    #[inline(never)]
    fn key(&self) -> G::Key {
        self.0.key()
    }

    #[inline(never)]
    fn limits(&self) -> Limits {
        self.0.limits()
    }

    #[inline(never)]
    fn move_count(&self) -> u32 {
        self.0.move_count()
    }

    #[inline(never)]
    fn canonical_key(&self) -> G::Key {
        self.0.canonical_key()
    }

    #[inline(never)]
    fn bounds(&self) -> Bounds {
        self.0.bounds()
    }

    #[inline(never)]
    fn score_bounds(&self) -> RangeInclusive<Score> {
        self.0.score_bounds()
    }

    #[inline(never)]
    fn soonest_win(&self, deadline: u16) -> u16 {
        self.0.soonest_win(deadline)
    }

    #[inline(never)]
    fn margin_bounds(&self) -> MarginBounds {
        self.0.margin_bounds()
    }

    #[inline(never)]
    fn margin_bounds_for(&self, target: i32) -> MarginBounds {
        self.0.margin_bounds_for(target)
    }

    #[inline(never)]
    fn candidates(&mut self, list: &mut Candidates<'_, G::Move>) {
        self.0.candidates(list);
    }

    #[inline(never)]
    fn evaluate(&self) -> i32 {
        self.0.evaluate()
    }

    #[inline(never)]
    fn noisy_moves(&mut self, list: &mut Candidates<'_, G::Move>) {
        self.0.noisy_moves(list);
    }
}

impl<G: Game> Outlined<G> {
    #[inline(never)]
    fn each_move(&self, add: &mut dyn FnMut(G::Move)) {
        self.0.moves(add);
    }
}
