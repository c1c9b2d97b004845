//! A game whose larger methods are called, and not compiled again into every search.

use std::{fmt, ops::RangeInclusive};

use plybound::{Bounds, Candidates, Game, MarginBounds, Score, Verdict, endgame::Probe, wrap};

use crate::{Tables, cpu::Cpu};

/// Each of those methods has a portable copy, and one with the features that [`step`](crate::step) uses.
#[derive(Clone)]
pub struct Outlined<G> {
    pub game: G,
    pub(crate) cpu: Cpu,
}

impl<G: Game> wrap::Wrapper for Outlined<G> {
    type Inner = G;

    #[inline(always)]
    fn inner(&self) -> &G {
        &self.game
    }

    #[inline(always)]
    fn inner_mut(&mut self) -> &mut G {
        &mut self.game
    }

    #[inline(always)]
    fn bounds(&self) -> Bounds {
        self.cpu.run(
            &self.game,
            #[inline(always)]
            move |game| game.bounds(),
        )
    }

    #[inline(always)]
    fn score_bounds(&self) -> RangeInclusive<Score> {
        self.cpu.run(
            &self.game,
            #[inline(always)]
            move |game| game.score_bounds(),
        )
    }

    #[inline(always)]
    fn soonest_win(&self, deadline: u16) -> u16 {
        self.cpu.run(
            &self.game,
            #[inline(always)]
            move |game| game.soonest_win(deadline),
        )
    }

    #[inline(always)]
    fn margin_bounds(&self) -> MarginBounds {
        self.cpu.run(
            &self.game,
            #[inline(always)]
            move |game| game.margin_bounds(),
        )
    }

    #[inline(always)]
    fn margin_bounds_for(&self, target: i32) -> MarginBounds {
        self.cpu.run(
            &self.game,
            #[inline(always)]
            move |game| game.margin_bounds_for(target),
        )
    }

    #[inline(always)]
    fn candidates(&mut self, list: &mut Candidates<'_, G::Move>) {
        self.cpu.run(
            (&mut self.game, list),
            #[inline(always)]
            |(game, list)| game.candidates(list),
        );
    }
}

impl<G: Game> wrap::FromInner for Outlined<G> {
    fn from_inner(game: G) -> Self {
        Self { game, cpu: Cpu::detect() }
    }
}

impl<G: fmt::Display> fmt::Display for Outlined<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.game.fmt(f)
    }
}

/// The tables of the game inside.
#[derive(Clone)]
pub struct InnerTables<G>(pub Tables<G>);

impl<G> Probe<Outlined<G>> for InnerTables<G> {
    #[inline(always)]
    fn probe(&self, outlined: &Outlined<G>) -> Option<Score> {
        self.0.probe(&outlined.game)
    }

    #[inline(always)]
    fn verdict(&self, outlined: &Outlined<G>) -> Option<Verdict> {
        self.0.verdict(&outlined.game)
    }
}
