//! One target for three properties, since each would compile every search for the same games.
#![no_main]

#[path = "../../analysis/tests/suite/properties/mod.rs"]
mod properties;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match bytes.split_first() {
    Some((kind, bytes)) if kind % 3 == 0 => properties::books::books(bytes),
    Some((kind, bytes)) if kind % 3 == 1 => drop(properties::reviews::reviews(bytes)),
    Some((_, bytes)) => drop(properties::puzzles::puzzles(bytes)),
    None => {}
});
