//! Links with the micro:bit's memory map.

fn main() {
    println!("cargo:rustc-link-search={}/../firmware/memory/microbit", env!("CARGO_MANIFEST_DIR"));
    println!("cargo:rustc-link-arg=-Tlink.x");
}
