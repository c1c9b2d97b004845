//! Measures the call stack and counts instructions.

use core::arch::asm;

const PAINT: u32 = 0xC5C5_C5C5;

unsafe extern "C" {
    /// The end of the statics, down to which the stack may grow.
    static mut __ebss: u32;
    static mut _stack_start: u32;
}

/// Fills the unused stack with a pattern.
#[inline(never)]
pub fn paint_stack() {
    let in_use: *mut u32;
    // SAFETY: nothing lives between the statics and the stack pointer, and no interrupt is enabled.
    unsafe {
        #[cfg(target_arch = "arm")]
        asm!("mov {}, sp", out(reg) in_use);
        #[cfg(target_arch = "riscv32")]
        asm!("mv {}, sp", out(reg) in_use);
        let mut word = &raw mut __ebss;
        while word < in_use {
            word.write_volatile(PAINT);
            word = word.wrapping_add(1);
        }
    }
}

/// The most bytes of stack in use since it was painted, counted from reset.
#[inline(never)]
pub fn stack_used() -> u32 {
    let mut word = &raw const __ebss;
    // SAFETY: the scan stays in RAM, since it ends at the latest on this function's callers.
    while unsafe { word.read_volatile() } == PAINT {
        word = word.wrapping_add(1);
    }
    ((&raw const _stack_start).addr() - word.addr()) as u32
}

/// Runs `work`, and counts its instructions under the runner's `-icount`.
#[cfg(target_arch = "arm")]
#[inline(always)]
pub fn instructions<T>(work: impl FnOnce() -> T) -> (T, u32) {
    const START: usize = 0x000;
    const CLEAR: usize = 0x00C;
    const CAPTURE: usize = 0x040;
    const BIT_MODE: usize = 0x508;
    const PRESCALER: usize = 0x510;
    const CAPTURED: usize = 0x540;
    let timer0 = |register: usize| (0x4000_8000 + register) as *mut u32;
    // SAFETY: these are the nRF51's TIMER0 registers, which nothing else uses.
    let set = |register, value| unsafe { timer0(register).write_volatile(value) };

    set(BIT_MODE, 3);
    set(PRESCALER, 0);
    set(START, 1);
    set(CLEAR, 1);
    let result = work();
    set(CAPTURE, 1);
    // SAFETY: as above.
    let ticks = unsafe { timer0(CAPTURED).read_volatile() };
    // A tick is 62.5 ns and an instruction 64.
    (result, ticks - ticks * 3 / 128)
}

/// Runs `work`, and counts its instructions.
#[cfg(target_arch = "riscv32")]
#[inline(always)]
pub fn instructions<T>(work: impl FnOnce() -> T) -> (T, u32) {
    let retired = || {
        let count: u32;
        // SAFETY: it only reads a counter.
        unsafe { asm!("csrr {}, minstret", out(reg) count) };
        count
    };
    let before = retired();
    (work(), retired().wrapping_sub(before))
}
