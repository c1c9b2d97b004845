//! QEMU's micro:bit, and its MPS2 with a Cortex-M4. Under `-icount` their timers count instructions.

use core::arch::{asm, global_asm};

const IS_MPS2: bool = cfg!(target_abi = "eabihf");
const MPS2_TIMER: usize = 0x4000_0000;
const NRF51_TIMER: usize = 0x4000_8000;
const COPROCESSOR_ACCESS: usize = 0xE000_ED88;

global_asm!(
    ".section .vectors, \"ax\"",
    ".word __stack_start, {reset}, {faulted}, {faulted}",
    ".global plybound_gate_panic",
    ".thumb_func",
    "plybound_gate_panic: bl {panicked}",
    reset = sym super::reset,
    faulted = sym super::faulted,
    panicked = sym super::panicked,
);

#[inline(always)]
fn set(register: usize, value: u32) {
    // SAFETY: it is given only registers that nothing else uses.
    unsafe { (register as *mut u32).write_volatile(value) }
}

#[inline(always)]
fn get(register: usize) -> u32 {
    // SAFETY: as in `set`.
    unsafe { (register as *const u32).read_volatile() }
}

#[inline(always)]
pub fn start() {
    if IS_MPS2 {
        // Floating point; then the timer's reload value, and its switch.
        set(COPROCESSOR_ACCESS, 0xF << 20);
        set(MPS2_TIMER + 8, u32::MAX);
        set(MPS2_TIMER, 1);
    } else {
        // 32 bits, no prescaler, and start.
        set(NRF51_TIMER + 0x508, 3);
        set(NRF51_TIMER + 0x510, 0);
        set(NRF51_TIMER, 1);
    }
}

#[inline(always)]
pub fn ticks() -> u32 {
    super::fence();
    if IS_MPS2 {
        !get(MPS2_TIMER + 4)
    } else {
        // Captures the count, and reads that.
        set(NRF51_TIMER + 0x040, 1);
        get(NRF51_TIMER + 0x540)
    }
}

#[inline(always)]
pub fn stack_pointer() -> *mut u32 {
    let pointer;
    // SAFETY: it only reads a register.
    unsafe { asm!("mov {}, sp", out(reg) pointer) };
    pointer
}

/// # Safety
/// The argument is what the operation takes.
#[inline(always)]
pub unsafe fn semihost(operation: usize, argument: usize) {
    // SAFETY: by the contract.
    unsafe { asm!("bkpt 0xAB", inout("r0") operation => _, in("r1") argument) };
}
