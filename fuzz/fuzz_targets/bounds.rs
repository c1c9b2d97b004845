#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    plybound_tests::properties::bounds(bytes);
    plybound_tests::properties::symmetries(bytes);
});
