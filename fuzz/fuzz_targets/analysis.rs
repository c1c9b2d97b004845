//! One target for four properties, since each would compile every search for the same games.
#![no_main]

#[path = "../../analysis/tests/suite/properties/mod.rs"]
mod properties;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match bytes.split_first() {
    Some((kind, bytes)) => match kind % 4 {
        0 => properties::books::books(bytes),
        1 => drop(properties::reviews::reviews(bytes)),
        2 => drop(properties::puzzles::puzzles(bytes)),
        _ => drop(properties::jobs::jobs(bytes)),
    },
    None => {}
});
