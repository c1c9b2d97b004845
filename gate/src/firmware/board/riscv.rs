//! QEMU's `virt` board, whose processor counts its own instructions.

use core::arch::{asm, global_asm};

global_asm!(
    ".section .vectors, \"ax\"",
    "la sp, __stack_start",
    "la t0, 1f",
    "csrw mtvec, t0",
    "tail {reset}",
    ".balign 4",
    "1: la sp, __stack_start",
    "tail {faulted}",
    ".global plybound_gate_panic",
    "plybound_gate_panic: tail {panicked}",
    reset = sym super::reset,
    faulted = sym super::faulted,
    panicked = sym super::panicked,
);

#[inline(always)]
pub fn start() {}

#[inline(always)]
pub fn ticks() -> u32 {
    super::fence();
    let retired;
    // SAFETY: it only reads a counter.
    unsafe { asm!("csrr {}, minstret", out(reg) retired) };
    retired
}

#[inline(always)]
pub fn stack_pointer() -> *mut u32 {
    let pointer;
    // SAFETY: it only reads a register.
    unsafe { asm!("mv {}, sp", out(reg) pointer) };
    pointer
}

/// # Safety
/// The argument is what the operation takes.
#[inline(always)]
pub unsafe fn semihost(operation: usize, argument: usize) {
    // SAFETY: by the contract. The three instructions must be whole, and on one page.
    unsafe {
        asm!(
            ".balign 16",
            ".option push",
            ".option norvc",
            "slli x0, x0, 0x1f",
            "ebreak",
            "srai x0, x0, 7",
            ".option pop",
            inout("a0") operation => _,
            in("a1") argument,
        );
    }
}
