//! Clearing, growing and ageing the table, a few buckets at a time so that a search can pause.

use core::ops::Range;

use super::{Chore, Plane, Shared, Table, WAYS, layout::can_grow, planes};
use crate::Key;

/// Clearing this many buckets costs about as much as one visit.
const CLEARED_PER_VISIT: u32 = 4;

impl<K: Key> Table<K> {
    /// Whether [`upkeep`](Self::upkeep) must run before the next probe or store.
    #[inline(always)]
    pub fn is_busy(&self) -> bool {
        self.chore != Chore::None
    }

    /// Cheapens every entry if the table is crowded, so that the expensive results of positions
    /// that play has left behind do not hold their places for ever.
    pub fn age(&mut self) {
        let crowded =
            self.layout.doublings_left == 0 && self.recent_evictions > self.layout.buckets;
        if crowded && !self.is_busy() {
            self.recent_evictions = 0;
            self.chore = Chore::Age { left: self.layout.buckets };
        }
    }

    /// Works until the table is ready or `visits` are spent, and returns those left.
    #[inline(always)]
    pub fn upkeep(&mut self, words: &mut [u64], visits: u32) -> u32 {
        match self.chore {
            Chore::Split { left } if can_grow(words) => self.grow(words, visits, left),
            _ => self.tidy(words.as_chunks_mut().0, visits),
        }
    }

    #[cold]
    #[inline(never)]
    fn tidy(&mut self, planes: &mut [Plane], visits: u32) -> u32 {
        match self.chore {
            Chore::Clear { next } => {
                let left = self.layout.buckets.saturating_sub(next);
                let count = visits.saturating_mul(CLEARED_PER_VISIT).min(left);
                let [start, end] = [next, next + count].map(|at| self.planes(at as usize).start);
                planes.get_mut(start..end).unwrap_or_default().fill([0; WAYS]);
                self.chore =
                    if count < left { Chore::Clear { next: next + count } } else { Chore::None };
                visits - count.div_ceil(CLEARED_PER_VISIT)
            }
            Chore::Age { left } => {
                let count = visits.min(left);
                for bucket in left - count..left {
                    self.cheapen(planes, bucket as usize);
                }
                self.chore =
                    if count < left { Chore::Age { left: left - count } } else { Chore::None };
                visits - count
            }
            _ => visits,
        }
    }

    /// Splits the buckets that are `left`. The entry that was waiting may make the table grow again.
    #[cold]
    #[inline(never)]
    fn grow(&mut self, words: &mut [u64], mut visits: u32, mut left: u32) -> u32 {
        loop {
            let count = visits.min(left);
            for bucket in (left - count..left).rev() {
                self.split(words.as_chunks_mut().0, bucket as usize);
            }
            (visits, self.chore) = (visits - count, Chore::Split { left: left - count });
            if visits == 0 {
                return 0;
            }
            self.layout.double();
            (self.recent_evictions, self.chore) = (0, Chore::None);
            if let Some(entry) = self.waiting.take() {
                self.store(words, Shared::default(), &entry);
            }
            let Chore::Split { left: again } = self.chore else { return visits };
            left = again;
        }
    }

    /// Sets `bits` in every payload of a bucket, and says whether there is such a bucket. The table must
    /// not be busy.
    pub fn stamp(&self, words: &mut [u64], bucket: u32, bits: u64) -> bool {
        let last = self.planes(bucket as usize).end.wrapping_sub(1);
        let values = words.as_chunks_mut::<WAYS>().0.get_mut(last);
        let Some(values) = values.filter(|_| bucket < self.layout.buckets) else { return false };
        for word in values {
            if *word & self.layout.value_mask != 0 {
                *word |= bits;
            }
        }
        true
    }

    fn planes(&self, bucket: usize) -> Range<usize> {
        planes(bucket, self.layout.width.into())
    }

    /// Deals bucket `n` out to buckets `2n` and `2n + 1` by the top bit of each tag.
    #[inline(never)]
    fn split(&self, planes: &mut [Plane], bucket: usize) {
        let layout = &self.layout;
        let width = usize::from(layout.width);
        let Some(old) = planes.get(self.planes(bucket)) else { return };
        let (Some(tags), Some(values)) = (old.first(), old.last()) else { return };

        // Each way's place among the sixteen new ones. Entries are packed from way 0, so an empty
        // way takes the next free place and leaves it free.
        let mut places = [0u8; WAYS];
        let mut next_free = [0, WAYS as u8];
        for ((place, tag), value) in places.iter_mut().zip(tags).zip(values) {
            let next = &mut next_free[((tag & layout.tag_mask) >> 63) as usize];
            *place = *next;
            *next += u8::from(value & layout.value_mask != 0);
        }

        for index in 0..width {
            let moving = if index == 0 { layout.tag_mask } else { 0 };
            let mut halves = [[0; WAYS]; 2];
            for (place, word) in
                places.iter().zip(planes.get(bucket * width + index).into_iter().flatten())
            {
                let place = usize::from(*place);
                halves[place / WAYS % 2][place % WAYS] = (word & moving) << 1 | word & !moving;
            }
            for (half, plane) in halves.iter().enumerate() {
                if let Some(target) = planes.get_mut((2 * bucket + half) * width + index) {
                    *target = *plane;
                }
            }
        }
    }

    /// Takes one level off the work of each entry in a bucket.
    fn cheapen(&self, planes: &mut [Plane], bucket: usize) {
        let one_level = self.layout.payload_mask() + 1;
        let Some(values) = planes.get_mut(self.planes(bucket).end - 1) else { return };
        for word in values {
            if *word & self.layout.value_mask >= one_level {
                *word -= one_level;
            }
        }
    }
}
