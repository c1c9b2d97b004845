//! A game that may give any answer, so that no part of a search is optimised away: a bundled game
//! turns learning off, for example.

use core::{hint::black_box, ops::RangeInclusive};

use plybound::{
    Bounds, Candidates, FeatureLayout, Features, Game, Limits, MarginBounds, Player, Random, Score,
    Tabletop, Verdict, sum::Sum,
};

use crate::any;

#[derive(Clone)]
pub struct Arbitrary;

macro_rules! answers {
    ($($method:ident($($argument:ty),*) -> $result:ty),* $(,)?) => {$(
        fn $method(&self, $(_: $argument),*) -> $result {
            any()
        }
    )*};
}

#[deny(clippy::missing_trait_methods)]
impl Game for Arbitrary {
    type Move = u16;
    type Undo = u8;
    type Key = [u64; 3];

    answers! {
        mover() -> Player,
        outcome() -> Option<Verdict>,
        key() -> Self::Key,
        margin() -> Option<i32>,
        limits() -> Limits,
        key_bits() -> u32,
        key_is_exact() -> bool,
        canonical_key() -> Self::Key,
        verdict_key() -> Option<Self::Key>,
        book_key() -> Option<Self::Key>,
        scoreless_key() -> Option<Self::Key>,
        may_repeat() -> bool,
        is_repetition(&Self::Key, &Self::Key) -> bool,
        bounds() -> Bounds,
        score_bounds() -> RangeInclusive<Score>,
        soonest_win(u16) -> u16,
        margin_bounds() -> MarginBounds,
        margin_bounds_for(i32) -> MarginBounds,
        move_index(u16) -> Option<u32>,
        wants_learning() -> bool,
        evaluate() -> i32,
        decisive_lead() -> u16,
        playout_plies() -> u16,
        feature_layout() -> FeatureLayout,
        must_respond() -> bool,
        null_move() -> Option<u16>,
        wants_pruning() -> bool,
        moves_to_look_up() -> u8,
        is_still_ordering() -> bool,
        move_count() -> u32,
        waiting_move_count() -> Option<u32>,
    }

    fn moves(&self, mut add: impl FnMut(u16)) {
        while let Some(mv) = any() {
            add(mv);
        }
    }

    fn play(&mut self, _: u16) -> u8 {
        any()
    }

    fn undo(&mut self, _: u16, _: u8) {}

    fn candidates(&mut self, list: &mut Candidates<'_, u16>) {
        Game::moves(self, |mv| if any() { list.add(mv, any()) } else { list.wins(mv) });
    }

    fn features(&self, features: &mut Features<'_>) {
        features.add(any());
        features.add_bits(any(), any::<u128>());
    }

    fn noisy_moves(&mut self, list: &mut Candidates<'_, u16>) {
        self.candidates(list);
    }
}

#[deny(clippy::missing_trait_methods)]
impl Sum for Arbitrary {
    type PartKey = [u64; 2];

    answers! {
        part_key() -> Self::PartKey,
        is_impartial() -> bool,
        negative() -> Option<Self>,
        cut(Player, u16) -> Option<[Self; 2]>,
        part_key_bits() -> u32,
        wants_splitting() -> bool,
    }

    fn parts(&self, mut add: impl FnMut(Self)) {
        while any() {
            add(Self);
        }
    }

    fn set_mover(&mut self, _: Player) {}
}

#[deny(clippy::missing_trait_methods)]
impl Tabletop for Arbitrary {
    type Move = u16;
    type View = (usize, &'static [u8]);

    answers! {
        view() -> Self::View,
        players() -> u8,
        mover() -> u8,
        is_over() -> bool,
        reward(u8) -> i32,
        move_index(u16) -> Option<u32>,
    }

    fn deal(_: &Self::View, random: &mut Random) -> Self {
        *random = any();
        Self
    }

    fn moves(&self, add: impl FnMut(u16)) {
        Game::moves(self, add);
    }

    fn play(&mut self, _: u16, random: &mut Random) {
        black_box(random.below(any()));
    }
}
