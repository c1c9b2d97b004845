//! The searches that sample, with the games of the core's examples.

#[path = "../../../../core/examples/ludo/memory.rs"]
mod memory;
#[path = "../../../../core/examples/ludo/rules.rs"]
mod rules;

use plybound::{
    MonteCarlo, MonteCarloOptions, Player, Random, Tabletop, TabletopSearch,
    games::{
        connect4::Connect4,
        territory::{PublicView, Territory},
    },
    selective::{Selective, Settings, View},
};
use plybound_gate::{Gauge, start};
use rules::Ludo;

pub fn monte_carlo_connect4(gauge: &mut Gauge) {
    // Not by bytes, since a `Connect4` is larger on x86-64.
    type Memory = plybound::MonteCarloMemory<Connect4, 210, 42, 91>;
    let search = start!(gauge, MonteCarlo<Connect4, Memory>,
        Connect4::START, MonteCarloOptions::new().playouts(200).seed(1));
    gauge.play(search, 42);
}

pub fn tabletop_ludo(gauge: &mut Gauge) {
    let mut dice = Random::new(1);
    let mut game = Ludo::new(&mut dice);
    let search = start!(gauge, TabletopSearch<Ludo, memory::Memory>,
        game.view(), MonteCarloOptions::new().playouts(30).seed(1));
    loop {
        gauge.step_to_the_end(|| search.step(1));
        let advice = search.advice();
        let Some(piece) = advice.best_move else { return };
        gauge.count(advice.stats.nodes);
        game.play(piece, &mut dice);
        gauge.start(|| search.start(game.view()));
    }
}

pub fn selective_territory(gauge: &mut Gauge) {
    static mut SEARCH: Selective<PublicView> = Selective::new();
    // SAFETY: nothing else can name `SEARCH`, and the checks run one after another.
    let search = unsafe { (&raw mut SEARCH).as_mut_unchecked() };
    let mut game = Territory::new(1);
    for turn in 1..1000 {
        let is_first = game.view().mover() == Player::First;
        let settings = if is_first { Settings::SELECTIVE } else { Settings::ONE_PLY };
        let has_started = gauge.start(|| search.start(game.view(), settings, turn).is_ok());
        gauge.expect(has_started);
        gauge.step_to_the_end(|| search.step(1));
        let choice = search.choice();
        let Some(mv) = choice.best else { return };
        gauge.count(choice.calls.into());
        game.play(mv);
    }
}
