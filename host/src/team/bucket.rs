//! Seven entries under one sequence lock.
//!
//! ```text
//!  plane 0   | version | first word of each entry  … |
//!  plane 1   | unused  | second word of each entry … |
//! ```
//!
//! The version is odd while a writer is at work. A reader that sees the same even version before
//! and after has read whole entries. Nobody waits: the holder of a lock may not be running, and a
//! table may always forget. So a reader who is disturbed finds nothing, and a writer gives up.

use std::sync::atomic::{
    self, AtomicU64,
    Ordering::{self, Acquire, Relaxed, Release},
};

/// The words of a cache line.
pub const PLANE: usize = 8;
pub const WAYS: std::ops::Range<usize> = 1..PLANE;

/// An atomic word: the machine's, or the model checker's.
pub trait Word {
    fn get(&self, order: Ordering) -> u64;
    fn set(&self, value: u64, order: Ordering);
    fn acquire_if(&self, old: u64, new: u64) -> bool;
    fn fence(order: Ordering);
}

macro_rules! word {
    ($word:ty, $fence:path) => {
        impl Word for $word {
            #[inline(always)]
            fn get(&self, order: Ordering) -> u64 {
                self.load(order)
            }

            #[inline(always)]
            fn set(&self, value: u64, order: Ordering) {
                self.store(value, order);
            }

            #[inline(always)]
            fn acquire_if(&self, old: u64, new: u64) -> bool {
                self.compare_exchange(old, new, Acquire, Relaxed).is_ok()
            }

            #[inline(always)]
            fn fence(order: Ordering) {
                $fence(order);
            }
        }
    };
}

word!(AtomicU64, atomic::fence);

/// One plane for each word of an entry.
pub struct Bucket<'b, W>(pub &'b [[W; PLANE]]);

impl<W: Word> Bucket<'_, W> {
    /// May be torn, except within [`read`](Self::read) or [`write`](Self::write).
    #[inline(always)]
    pub fn word(&self, way: usize, index: usize) -> u64 {
        self.0[index][way].get(Relaxed)
    }

    /// What `look` makes of the entries, unless a writer got in the way.
    #[inline(always)]
    pub fn read<T>(&self, look: impl FnOnce() -> Option<T>) -> Option<T> {
        let version = self.0[0][0].get(Acquire);
        let seen = look()?;
        W::fence(Acquire);
        (version.is_multiple_of(2) && self.0[0][0].get(Relaxed) == version).then_some(seen)
    }

    /// Puts an entry in the way that `choose` names, along with the entry's last word. `choose` is
    /// told how many writes came before. Returns whether it was written.
    #[inline(always)]
    pub fn write(
        &self,
        word: impl Fn(usize) -> u64,
        choose: impl FnOnce(u64) -> Option<(usize, u64)>,
    ) -> bool {
        let lock = &self.0[0][0];
        let version = lock.get(Acquire);
        let Some((way, last)) = choose(version / 2) else { return false };
        // If the version still stands, nothing has changed since the choice was made.
        if version % 2 == 1 || !lock.acquire_if(version, version + 1) {
            return false;
        }
        W::fence(Release);
        for (index, plane) in self.0.iter().enumerate() {
            plane[way].set(if index + 1 == self.0.len() { last } else { word(index) }, Relaxed);
        }
        lock.set(version + 2, Release);
        true
    }
}

#[cfg(test)]
mod tests {
    use loom::{sync::Arc, thread};

    use super::*;

    word!(loom::sync::atomic::AtomicU64, loom::sync::atomic::fence);

    type Planes = [[loom::sync::atomic::AtomicU64; PLANE]; 2];

    fn entry(planes: &Planes) -> Option<[u64; 2]> {
        let bucket = Bucket(planes);
        bucket.read(|| Some([bucket.word(1, 0), bucket.word(1, 1)]))
    }

    fn write(planes: &Planes, value: u64) -> bool {
        Bucket(planes).write(|_| value, |_| Some((1, value)))
    }

    #[test]
    fn a_reader_never_sees_half_of_a_write() {
        static SEEN: AtomicU64 = AtomicU64::new(0);
        loom::model(|| {
            let planes = Arc::new(Planes::default());
            let other = planes.clone();
            let reader = thread::spawn(move || entry(&other));
            assert!(write(&planes, 1) && write(&planes, 2));
            if let Some([first, second]) = reader.join().unwrap() {
                assert_eq!(first, second);
                SEEN.fetch_or(1 << first, Relaxed);
            }
        });
        assert_eq!(SEEN.load(Relaxed), 0b111, "the reader met each state");
    }

    #[test]
    fn two_writers_never_mix_their_words() {
        loom::model(|| {
            let planes = Arc::new(Planes::default());
            let other = planes.clone();
            let writer = thread::spawn(move || write(&other, 2));
            let wrote = [write(&planes, 1), writer.join().unwrap()];
            let [first, second] = entry(&planes).expect("the lock is free again");
            assert!(first == second && wrote[first as usize - 1]);
        });
    }
}
