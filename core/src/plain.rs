//! A game stripped of its knowledge.

use core::{
    fmt::{self, Display},
    ops::RangeInclusive,
};

use crate::{Bounds, Candidates, Game, MarginBounds, Score, wrap};

/// Any game by its rules alone: no bounds, no key but `key`, no learning and no move left out. Moves
/// are tried in the game's own order, stably sorted by fewest replies. Evaluation and quiescence,
/// on which no proof rests, are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Plain<G>(pub G);

impl<G: Game> Plain<G> {
    /// The [`candidates`](Game::candidates) of `game` by its rules alone.
    #[inline(always)]
    pub fn list_moves(game: &mut G, list: &mut Candidates<'_, G::Move>) {
        game.moves(|mv| list.add(mv, 0));
        list.rerank(
            usize::MAX,
            #[inline(always)]
            |mv, _| {
                let undo = game.play(mv);
                let replies = game.move_count();
                game.undo(mv, undo);
                -i16::try_from(replies).unwrap_or(i16::MAX)
            },
        );
    }
}

impl<G: Game> wrap::Wrapper for Plain<G> {
    type Inner = G;

    #[inline(always)]
    fn inner(&self) -> &G {
        &self.0
    }

    #[inline(always)]
    fn inner_mut(&mut self) -> &mut G {
        &mut self.0
    }

    #[inline(always)]
    fn canonical_key(&self) -> G::Key {
        self.0.key()
    }

    #[inline(always)]
    fn verdict_key(&self) -> Option<G::Key> {
        None
    }

    fn book_key(&self) -> Option<G::Key> {
        None
    }

    #[inline(always)]
    fn scoreless_key(&self) -> Option<G::Key> {
        None
    }

    #[inline(always)]
    fn bounds(&self) -> Bounds {
        Bounds::UNKNOWN
    }

    #[inline(always)]
    fn score_bounds(&self) -> RangeInclusive<Score> {
        Score::span(Bounds::UNKNOWN)
    }

    #[inline(always)]
    fn soonest_win(&self, _: u16) -> u16 {
        1
    }

    #[inline(always)]
    fn margin_bounds(&self) -> MarginBounds {
        Bounds::UNKNOWN.into()
    }

    #[inline(always)]
    fn margin_bounds_for(&self, _: i32) -> MarginBounds {
        Bounds::UNKNOWN.into()
    }

    #[inline(always)]
    fn candidates(&mut self, list: &mut Candidates<'_, G::Move>) {
        Self::list_moves(&mut self.0, list);
    }

    #[inline(always)]
    fn null_move(&self) -> Option<G::Move> {
        None
    }

    #[inline(always)]
    fn move_index(&self, _: G::Move) -> Option<u32> {
        None
    }

    #[inline(always)]
    fn wants_learning(&self) -> bool {
        false
    }

    #[inline(always)]
    fn wants_pruning(&self) -> bool {
        false
    }

    #[inline(always)]
    fn moves_to_look_up(&self) -> u8 {
        0
    }

    #[inline(always)]
    fn is_still_ordering(&self) -> bool {
        false
    }
}

impl<G: Display> Display for Plain<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<G: Game> wrap::FromInner for Plain<G> {
    fn from_inner(game: G) -> Self {
        Self(game)
    }
}
