//! The micro:bit's serial port and display, by the registers of its nRF51.

#[path = "../../../../firmware/src/board/copies.rs"]
mod copies;

use core::panic::PanicInfo;

const UART: usize = 0x4000_2000;
const START_RECEIVING: usize = UART;
const START_SENDING: usize = UART + 0x008;
const HAS_RECEIVED: usize = UART + 0x108;
const HAS_SENT: usize = UART + 0x11C;
const ENABLE: usize = UART + 0x500;
const SENDING_PIN: usize = UART + 0x50C;
const RECEIVING_PIN: usize = UART + 0x514;
const RECEIVED: usize = UART + 0x518;
const TO_SEND: usize = UART + 0x51C;
const BAUD_RATE: usize = UART + 0x524;
const BAUD_115200: u32 = 0x01D7_E000;

const PINS: usize = 0x5000_0504;
const OUTPUT_PINS: usize = 0x5000_0518;
/// A light is on where its row is high and its column low.
const COLUMNS: u32 = 0x1FF << 4;
const ROWS: u32 = 0b111 << 13;
const START_TIMER: usize = 0x4000_8000;
const RESET_CONTROL: usize = 0xE000_ED0C;

fn set(register: usize, value: u32) {
    // SAFETY: it is given only the registers above, which nothing else uses.
    unsafe { (register as *mut u32).write_volatile(value) }
}

fn get(register: usize) -> u32 {
    // SAFETY: as in `set`.
    unsafe { (register as *const u32).read_volatile() }
}

pub fn start() {
    set(OUTPUT_PINS, COLUMNS | ROWS);
    set(SENDING_PIN, 24);
    set(RECEIVING_PIN, 25);
    set(BAUD_RATE, BAUD_115200);
    set(ENABLE, 4);
    set(START_RECEIVING, 1);
    set(START_SENDING, 1);
    // QEMU sees that the port is open only when something, such as a timer, next wakes it.
    set(START_TIMER, 1);
}

/// Lights one of eight places in turn as the frames go by, or none.
pub fn show(frame: Option<u32>) {
    set(PINS, frame.map_or(0, |frame| 1 << 13 | (COLUMNS ^ (1 << (4 + frame / 4 % 8)))));
}

pub fn print(text: &[u8]) {
    for &byte in text {
        set(TO_SEND, byte.into());
        while get(HAS_SENT) == 0 {}
        set(HAS_SENT, 0);
    }
}

/// Waits for a byte.
pub fn read() -> u8 {
    while get(HAS_RECEIVED) == 0 {}
    set(HAS_RECEIVED, 0);
    get(RECEIVED) as u8
}

pub fn reset() -> ! {
    loop {
        set(RESET_CONTROL, 0x05FA_0004);
    }
}

#[panic_handler]
fn panic(_: &PanicInfo) -> ! {
    reset()
}
