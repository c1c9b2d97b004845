//! What runs on the board around a check: it starts the clock, and prints the figures. It all lies in the
//! section `.gauges`, which does not count as flash. QEMU loads the statics.
#![allow(unsafe_code, reason = "there is no operating system")]

#[cfg(target_arch = "arm")]
mod arm;
#[cfg(target_arch = "arm")]
mod copies;
#[cfg(target_arch = "riscv32")]
mod riscv;

use core::{arch::asm, mem::MaybeUninit, panic::PanicInfo};

#[cfg(target_arch = "arm")]
use arm as processor;
pub use processor::ticks;
#[cfg(target_arch = "riscv32")]
use riscv as processor;

use super::{Gauge, ending::Ending};

const PAINT: u32 = 0xC5C5_C5C5;
const WRITE_CHARACTER: usize = 0x03;
const EXIT: usize = 0x18;
const APPLICATION_EXIT: usize = 0x20026;

unsafe extern "C" {
    // The addresses of these are set in `link.x`, and the last two stand for sizes.
    static mut __stack_end: u32;
    static __stack_start: u32;
    static __flash_bytes: u8;
    static __ram_bytes: u8;
    fn plybound_gate_check(gauge: &mut Gauge);
    /// Goes to `panicked`. Only assembly defines it, so each call of it stays in sight.
    safe fn plybound_gate_panic() -> !;
}

#[unsafe(link_section = ".gauge_data")]
static mut GAUGE: MaybeUninit<Gauge> = MaybeUninit::zeroed();

#[unsafe(link_section = ".gauges")]
extern "C" fn reset() -> ! {
    // SAFETY: nothing lives below the stack pointer, and this is the only use of the gauge so far.
    unsafe {
        let mut word = &raw mut __stack_end;
        while word < processor::stack_pointer() {
            word.write_volatile(PAINT);
            word = word.wrapping_add(1);
        }
        processor::start();
        plybound_gate_check(&mut *(&raw mut GAUGE).cast());
    }
    end(Ending::Returned)
}

#[panic_handler]
fn panic(_: &PanicInfo) -> ! {
    plybound_gate_panic()
}

#[unsafe(link_section = ".gauges")]
extern "C" fn panicked() -> ! {
    end(Ending::Panicked)
}

#[unsafe(link_section = ".gauges")]
extern "C" fn faulted() -> ! {
    end(Ending::Faulted)
}

#[inline(never)]
#[unsafe(link_section = ".gauges")]
pub fn started_twice() -> ! {
    end(Ending::StartedTwice)
}

/// Prints a line of the figures that `emulator` reads, and stops.
#[inline(never)]
#[unsafe(link_section = ".gauges")]
fn end(ending: Ending) -> ! {
    let mut deepest = &raw const __stack_end;
    // SAFETY: the scan ends at the latest on this function's caller. The check will not go on.
    let gauge = unsafe {
        while deepest.read_volatile() == PAINT {
            deepest = deepest.wrapping_add(1);
        }
        &*(&raw const GAUGE).cast::<Gauge>()
    };
    put(b'=');
    print(ending as u64);
    print(gauge.unmet.into());
    print((&raw const __flash_bytes).addr() as u64);
    print((&raw const __ram_bytes).addr() as u64);
    print(((&raw const __stack_start).addr() - deepest.addr()) as u64);
    print(gauge.ticks);
    print(gauge.worst[0].into());
    print(gauge.worst[1].into());
    print(gauge.positions);
    put(b'\n');
    loop {
        // SAFETY: this call takes no pointer.
        unsafe { processor::semihost(EXIT, APPLICATION_EXIT) };
    }
}

/// In binary, which needs no routine that would count as flash.
#[inline(never)]
#[unsafe(link_section = ".gauges")]
fn print(mut number: u64) {
    put(b' ');
    for _ in 0..u64::BITS {
        put(b'0' + (number >> 63) as u8);
        number <<= 1;
    }
}

#[inline(always)]
fn put(character: u8) {
    // SAFETY: the call reads one byte.
    unsafe { processor::semihost(WRITE_CHARACTER, (&raw const character).expose_provenance()) };
}

/// Keeps the optimiser from moving work past a reading of the clock.
#[inline(always)]
fn fence() {
    // SAFETY: it does nothing.
    unsafe { asm!("", options(nostack, preserves_flags)) };
}

pub const fn is_named(wanted: &str, name: &str) -> bool {
    let (mut wanted, mut name) = (wanted.as_bytes(), name.as_bytes());
    while let ([one, wanted_rest @ ..], [other, rest @ ..]) = (wanted, name)
        && *one == *other
    {
        (wanted, name) = (wanted_rest, rest);
    }
    wanted.is_empty() && name.is_empty()
}
