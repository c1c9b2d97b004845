//! Chess with all its rules, written to be small and quick on a Cortex-M0. Nothing here can panic.
#![no_std]

mod attacks;
mod evaluation;
mod game;
mod moves;
mod notation;
mod position;
mod record;
mod squares;

pub use moves::Move;
use plybound::{Driver, EngineOptions, Limits};
pub use position::Chess;
pub use record::Record;

pub const LIMITS: Limits = Limits::endless(48, 218);

/// Of the micro:bit's 16 KiB, this leaves room for the game's record and the stack.
pub type Memory = plybound::memory!(Engine<Chess>, LIMITS, 14 * 1024);

/// A few seconds for each move.
pub const OPTIONS: EngineOptions = EngineOptions::new(Driver::Aspiration).nodes(10_000).history(8);
