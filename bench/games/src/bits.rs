//! Hashes, and sets of squares as the bits of a word.

/// Scrambles a number; no two give the same result.
#[inline]
pub const fn mix(x: u64) -> u64 {
    let x = (x ^ x >> 31).wrapping_add(0x9E37_79B9_7F4A_7C15).wrapping_mul(0xD6E8_FEB8_6659_FD93);
    let x = (x ^ x >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93);
    x ^ x >> 32
}

/// Zobrist numbers.
pub const fn zobrist<const N: usize>(salt: u64) -> [u64; N] {
    let (mut table, mut at) = ([0; N], 0);
    while at < N {
        table[at] = mix(mix(salt) ^ at as u64);
        at += 1;
    }
    table
}

/// The places of the set bits, lowest first.
#[inline(always)]
pub fn bits(mut set: u64) -> impl Iterator<Item = u8> {
    core::iter::from_fn(move || {
        let at = (set != 0).then(|| set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        at
    })
}

/// The first and the last column of an 8×8 board, which is numbered row by row.
pub const FILE_A: u64 = 0x0101_0101_0101_0101;
pub const FILE_H: u64 = FILE_A << 7;

/// The squares of an 8×8 board, and those a king's move from them.
#[inline]
pub fn with_neighbours(set: u64) -> u64 {
    let row = set | (set & !FILE_H) << 1 | (set & !FILE_A) >> 1;
    row | row << 8 | row >> 8
}
