#![no_main]

#[path = "../../files/tests/suite/property.rs"]
mod property;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| property::files(bytes));
