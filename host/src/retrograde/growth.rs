//! How the lists of a retrograde analysis grow.

/// Lists grow by one part in this many. Doubling would leave half the budget unused.
pub(super) const SLACK: usize = 16;

#[inline(always)]
pub(super) fn reserve<T>(list: &mut Vec<T>, more: usize) -> bool {
    list.capacity() - list.len() >= more
        || list.try_reserve_exact(more.max(list.len() / SLACK)).is_ok()
}
