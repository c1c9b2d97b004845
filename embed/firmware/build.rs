//! Hands the linker the board's `memory.x`.

use std::env;

fn main() -> Result<(), env::VarError> {
    let board = if env::var("CARGO_CFG_TARGET_ARCH")? == "arm" { "microbit" } else { "riscv" };
    println!("cargo::rustc-link-search={}/memory/{board}", env::var("CARGO_MANIFEST_DIR")?);
    if board == "riscv" {
        // cortex-m-rt includes it by itself.
        println!("cargo::rustc-link-arg-bins=-Tmemory.x");
    }
    println!("cargo::rustc-link-arg-bins=-Tlink.x");
    println!("cargo::rerun-if-changed=memory");
    Ok(())
}
