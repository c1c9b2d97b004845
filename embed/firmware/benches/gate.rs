//! `cargo gate` measures the opponent under QEMU, and compares it with `firmware.tsv`.

use firmware::{Memory, Nim, OPTIONS};
use plybound::Engine;
use plybound_gate::Gauge;

fn opponent(gauge: &mut Gauge) {
    let engine = plybound_gate::start!(gauge, Engine<Nim, Memory>, Nim::START, OPTIONS);
    gauge.play(engine, 20);
}

// To fail if your game can panic, add `panics: 0`.
plybound_gate::firmware! {
    opponent on CortexM0, RiscV { flash: 64 * 1024, stack: 1024 }
}
