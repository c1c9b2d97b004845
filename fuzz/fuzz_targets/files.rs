#![no_main]

#[path = "../../cli/tests/support/file_property.rs"]
mod file_property;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| file_property::files(bytes));
