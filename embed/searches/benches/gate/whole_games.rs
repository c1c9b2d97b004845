//! The default engine, through whole games of the kind that a user would bring.

use microchess::Chess;
use plybound::{Engine, EngineOptions, Limits, wrap::Wrapper};
use plybound_games::Ultimate;
use plybound_gate::{Gauge, start};

/// They ask for 31 KB.
const LIMITS: Limits = Limits::new(81, 81);

type Memory = plybound::memory!(Engine<Ultimate>, LIMITS, 12 * 1024);

pub fn chess(gauge: &mut Gauge) {
    let engine = start!(gauge, Engine<Chess, microchess::Memory>,
        Chess::start(), microchess::OPTIONS.nodes(2_000));
    gauge.play(engine, 120);
}

pub fn ultimate(gauge: &mut Gauge) {
    let engine = start!(gauge, Engine<Ultimate, Memory>,
        Ultimate::default(), EngineOptions::default().nodes(3_000));
    gauge.play(engine, 81);
}

pub fn ultimate_unlearned(gauge: &mut Gauge) {
    let engine = start!(gauge, Engine<Ultimate, Memory>,
        Ultimate::default(), EngineOptions::default().nodes(3_000).learning(false));
    gauge.play(engine, 81);
}

/// With no room for weights, it plays each move to rate it.
pub fn ultimate_tiny(gauge: &mut Gauge) {
    type Tiny = plybound::memory!(Engine<Ultimate>, LIMITS, 2 * 1024);
    let engine = start!(gauge, Engine<Ultimate, Tiny>,
        Ultimate::default(), EngineOptions::default().nodes(1_000));
    gauge.play(engine, 81);
}

#[derive(Default)]
struct Unindexed(Ultimate);

impl Wrapper for Unindexed {
    type Inner = Ultimate;

    fn inner(&self) -> &Ultimate {
        &self.0
    }

    fn inner_mut(&mut self) -> &mut Ultimate {
        &mut self.0
    }

    fn move_index(&self, _: u8) -> Option<u32> {
        None
    }
}

/// It must look each move up to rate it. Each search ends after so many visits, so the counts agree with the
/// desktop's only if the pauses do.
pub fn ultimate_unindexed(gauge: &mut Gauge) {
    type Memory = plybound::memory!(Engine<Unindexed>, LIMITS, 12 * 1024);
    let engine =
        start!(gauge, Engine<Unindexed, Memory>, Unindexed::default(), EngineOptions::default());
    loop {
        for _ in 0..3_000 {
            gauge.step(|| engine.step(1));
        }
        let choice = engine.choice();
        let Some(mv) = choice.best_move else { return };
        gauge.count(choice.stats.nodes);
        gauge.start(|| engine.play(mv).is_ok());
    }
}
