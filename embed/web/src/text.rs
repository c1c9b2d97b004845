//! How text comes in and goes out.

use core::{
    cell::UnsafeCell,
    fmt::{self, Display, Write},
    ops::Range,
};

/// As long as a position that the command reads.
const INPUT_BYTES: usize = 64 << 10;

pub struct Global<T>(UnsafeCell<T>);

// SAFETY: the module's memory is not shared, so there is only one thread.
unsafe impl<T> Sync for Global<T> {}

impl<T> Global<T> {
    pub const fn new(value: T) -> Self {
        Self(UnsafeCell::new(value))
    }

    /// No export calls this within another call on the same global.
    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        // SAFETY: a module with no imports cannot be entered again while an export runs.
        work(unsafe { &mut *self.0.get() })
    }
}

static INPUT: Global<[u8; INPUT_BYTES]> = Global::new([0; INPUT_BYTES]);
static OUTPUT: Global<Text> = Global::new(Text::new());

/// Where to put up to 65,536 bytes of UTF-8 for the next call.
#[unsafe(no_mangle)]
pub extern "C" fn input() -> *mut u8 {
    INPUT.0.get().cast()
}

/// Where the last call's answer is, in UTF-8.
#[unsafe(no_mangle)]
pub extern "C" fn output() -> *const u8 {
    OUTPUT.with(|out| out.as_bytes().as_ptr())
}

/// The length of that answer in bytes.
#[unsafe(no_mangle)]
pub extern "C" fn output_length() -> usize {
    OUTPUT.with(|out| out.as_bytes().len())
}

/// Parses a part of the input, unless it is out of bounds or not UTF-8.
pub fn read<T>(part: Range<usize>, parse: impl FnOnce(&str) -> T) -> Option<T> {
    INPUT.with(|input| str::from_utf8(input.get(part)?).ok().map(parse))
}

/// Replaces the output with what `work` writes, and says whether it succeeded.
pub fn answer(work: impl FnOnce(&mut Text) -> Result<(), Refused>) -> bool {
    OUTPUT.with(|out| {
        out.clear();
        work(out).is_ok()
    })
}

/// The output says why.
pub struct Refused;

/// Twice the longest answer, which is an empty Domineering board's of 128 squares.
const CAPACITY: usize = 12 << 10;

/// The latest answer.
pub struct Text {
    bytes: [u8; CAPACITY],
    length: usize,
}

impl Text {
    const fn new() -> Self {
        Self { bytes: [0; CAPACITY], length: 0 }
    }

    pub fn clear(&mut self) {
        self.length = 0;
    }

    pub fn as_bytes(&self) -> &[u8] {
        self.bytes.get(..self.length).unwrap_or_default()
    }

    pub fn push(&mut self, byte: u8) -> fmt::Result {
        *self.bytes.get_mut(self.length).ok_or(fmt::Error)? = byte;
        self.length += 1;
        Ok(())
    }

    /// Replaces the text with why a call did nothing.
    pub fn refuse(&mut self, reason: &dyn Display) -> Refused {
        self.clear();
        // Every reason fits.
        let _ = write!(self, "{reason}");
        Refused
    }
}

impl Write for Text {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.bytes().try_for_each(|byte| self.push(byte))
    }
}
