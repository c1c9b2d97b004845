//! The board: starting, printing and stopping. Replace this with your own support crate.
//!
//! Output goes to the debugger or the emulator by semihosting, and avoids `core::fmt`, which is
//! large and can panic.

#[cfg(target_arch = "arm")]
mod copies;

use core::panic::PanicInfo;

#[cfg(target_arch = "arm")]
pub use cortex_m_rt::entry;
#[cfg(target_arch = "riscv32")]
pub use riscv_rt::entry;
pub use semihosting::process::exit;
use semihosting::sys::arm_compat::sys_writec;

/// Prints text.
#[inline(never)]
pub fn print(text: &str) {
    text.bytes().for_each(sys_writec);
}

/// Prints a label and a number.
#[inline(never)]
pub fn print_number(label: &str, number: u32) {
    print(label);
    let mut place = 1_000_000_000;
    while let Some(digits) = number.checked_div(place) {
        if digits != 0 || place == 1 {
            sys_writec(b'0' + (digits % 10) as u8);
        }
        place /= 10;
    }
}

/// Halts. `cargo gate` lists the places in your game that can come here.
#[panic_handler]
fn panic(_: &PanicInfo) -> ! {
    print("panic\n");
    exit(1)
}
