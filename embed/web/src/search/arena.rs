//! Lends out the end of the module's memory, which grows as far as the largest search has needed.

use core::{arch::wasm32, ptr, slice};

use super::refusal::Refusal;

const PAGE: usize = 64 << 10;

pub struct Arena {
    /// Where the module's own data ends; 0 until the first [`reclaim`](Self::reclaim).
    start: usize,
    next: usize,
}

impl Arena {
    pub const fn new() -> Self {
        Self { start: 0, next: 0 }
    }

    /// Takes back all that was lent. The next loan starts on a page boundary.
    ///
    /// # Safety
    /// No earlier loan may be used again.
    pub unsafe fn reclaim(&mut self) -> Lender<'_> {
        if self.start == 0 {
            self.start = wasm32::memory_size::<0>() * PAGE;
        }
        self.next = self.start;
        Lender(&mut self.next)
    }
}

/// The address from which memory is free.
pub struct Lender<'a>(&'a mut usize);

impl Lender<'_> {
    /// Words that hold whatever they held. They are not touched, so a large table costs no time.
    pub fn words(&mut self, count: usize) -> Result<&'static mut [u64], Refusal> {
        // SAFETY: the room is ours alone, and every byte of WebAssembly memory has a value.
        Ok(unsafe { slice::from_raw_parts_mut(self.reserve(count)?, count) })
    }

    pub fn defaults<T: Default>(&mut self, count: usize) -> Result<&'static mut [T], Refusal> {
        let first = self.reserve::<T>(count)?;
        // SAFETY: the room is ours alone, and all of it is written before it is lent.
        unsafe {
            (0..count).for_each(|index| first.add(index).write(T::default()));
            Ok(slice::from_raw_parts_mut(first, count))
        }
    }

    pub fn place<T>(&mut self, value: T) -> Result<&'static mut T, Refusal> {
        let place = self.reserve::<T>(1)?;
        // SAFETY: the room is ours alone, and is written before it is lent.
        unsafe {
            place.write(value);
            Ok(&mut *place)
        }
    }

    fn reserve<T>(&mut self, count: usize) -> Result<*mut T, Refusal> {
        let bytes = count.saturating_mul(size_of::<T>());
        self.reserve_bytes(bytes, align_of::<T>()).map(ptr::with_exposed_provenance_mut)
    }

    fn reserve_bytes(&mut self, bytes: usize, align: usize) -> Result<usize, Refusal> {
        let start = (*self.0 + align - 1) & !(align - 1);
        let end = start.saturating_add(bytes);
        let missing = end.div_ceil(PAGE).saturating_sub(wasm32::memory_size::<0>());
        // No slice may be longer than `isize::MAX` bytes.
        if end > isize::MAX as usize
            || missing > 0 && wasm32::memory_grow::<0>(missing) == usize::MAX
        {
            return Err(Refusal::MemoryUnavailable);
        }
        *self.0 = end;
        Ok(start)
    }
}
