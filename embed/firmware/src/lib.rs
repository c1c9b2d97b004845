//! The game and its opponent, which the firmware and the gate share.
#![no_std]

mod nim;

pub use nim::Nim;
use plybound::{Driver, EngineOptions, Level};

/// All that the engine may have, itself and its copy of the game included.
pub type Memory = plybound::memory!(Engine<Nim>, Nim::LIMITS, 10 * 1024);

pub const OPTIONS: EngineOptions =
    EngineOptions::new(Driver::Aspiration).level(Level::FULL).nodes(50_000);
