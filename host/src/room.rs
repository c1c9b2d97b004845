//! Asking for memory before work that could only abort for want of it.

use std::io;

use memmap2::MmapMut;

/// A thread's stack, and what the runtime and the allocator take as it starts.
pub const THREAD_BYTES: usize = 3 << 20;

/// Fails unless `count` more threads could start. One that gets its stack and no more would abort.
///
/// # Errors
/// If the operating system refuses the memory.
#[doc(hidden)]
pub fn room_for_threads(count: usize) -> io::Result<()> {
    check(std::iter::repeat_n(THREAD_BYTES, count))
}

/// Fails unless blocks of all these `sizes` can be had at once. It touches none, and keeps none.
pub fn check(sizes: impl IntoIterator<Item = usize>) -> io::Result<()> {
    sizes.into_iter().map(MmapMut::map_anon).collect::<io::Result<Vec<_>>>().map(drop)
}
