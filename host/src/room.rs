//! Asking for memory before work that could only abort for want of it.

use std::{io, thread};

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

/// The threads that can run at once.
#[doc(hidden)]
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Has `spawn` start up to `count` threads, numbered from 0, and returns their handles. If the machine
/// cannot supply them all there are fewer, so the caller must be able to do the work alone.
#[doc(hidden)]
pub fn start_threads<H>(
    mut count: usize,
    mut spawn: impl FnMut(thread::Builder, usize) -> io::Result<H>,
) -> Vec<H> {
    while room_for_threads(count).is_err() {
        count /= 2;
    }
    (0..count).map_while(|number| spawn(thread::Builder::new(), number).ok()).collect()
}

/// Fails unless blocks of all these `sizes` can be had at once. It touches none, and keeps none.
pub fn check(sizes: impl IntoIterator<Item = usize>) -> io::Result<()> {
    sizes.into_iter().map(MmapMut::map_anon).collect::<io::Result<Vec<_>>>().map(drop)
}
