//! What the reader and the builder of table files share. It is no part of the public API.
//! `docs/endgames.md` defines the format.

use super::{Numbered, Place};
use crate::{Score, Verdict};

pub const MAGIC: &[u8; 16] = b"plybound-table\r\n";
pub const VERSION: u32 = 1;
pub const NAME_BYTES: usize = 32;
/// The magic, the version, the pieces and the name.
pub const HEADER_BYTES: usize = MAGIC.len() + 8 + NAME_BYTES;
/// A slice's number, its length and where its entries start.
pub const LISTING_BYTES: usize = 16;
/// The number of listings, the length of the file and the checksum.
pub const TRAILER_BYTES: usize = 24;
/// The entries that share a code.
pub const CHUNK: usize = 1 << 15;
/// The entries that share an offset.
pub const BLOCK: usize = 512;
/// The longest distance that a [`Score`] can hold.
pub const MAX_PLIES: u16 = 3999;

/// 0 is a draw, 1 a win, `2 + 2n` a loss in `n` plies and `3 + 2n` a win in `n`.
#[inline]
pub fn symbol(score: Score) -> u16 {
    let won = u16::from(score.decision() == Some(Verdict::Win));
    score.plies().map_or(won, |plies| 2 + 2 * plies + won)
}

#[inline(always)]
fn score(symbol: u16) -> Score {
    match symbol {
        0 => Score::DRAW,
        1 => Score::SLOW_WIN,
        _ if symbol.is_multiple_of(2) => Score::loss_in(symbol / 2 - 1),
        _ => Score::win_in(symbol / 2 - 1),
    }
}

/// The score of a win that is stored without its distance, given the `entry` at each place. Every
/// move of such a position passes the turn, so the best leads to a loss, and losses have distances.
#[inline(always)]
pub fn shortest_win<G: Numbered>(
    place: Place,
    entry: impl Fn(Place) -> Option<Score>,
) -> Option<Score> {
    let (game, mut next) = (G::at(place)?, G::at(place)?);
    if game.outcome().is_some() {
        return Some(Score::win_in(0));
    }
    let mut worst = Some(Score::DRAW);
    game.moves(
        #[inline(always)]
        |mv| {
            let undo = next.play(mv);
            let score = match (next.outcome(), next.place()) {
                (Some(Verdict::Loss), _) => Some(Score::loss_in(0)),
                (Some(_), _) => Some(Score::DRAW),
                (None, Some(place)) => entry(place),
                (None, None) => None,
            };
            next.undo(mv, undo);
            worst = worst.min(score);
        },
    );
    Some(Score::win_in(worst?.plies()? + 1))
}

/// Each step is one-to-one, so a change within one word always shows. Four lanes keep a processor busy.
pub fn checksum(bytes: &[u8]) -> u64 {
    let mix =
        |sum: u64, word: u64| (sum ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
    let (rows, rest) = bytes.as_chunks::<32>();
    let mut lanes = [1, 2, 3, 4];
    for row in rows {
        for (lane, word) in lanes.iter_mut().zip(row.as_chunks().0) {
            *lane = mix(*lane, u64::from_le_bytes(*word));
        }
    }
    lanes.into_iter().chain(rest.iter().map(|&byte| byte.into())).fold(bytes.len() as u64, mix)
}

#[inline(always)]
pub fn read<const N: usize>(bytes: &[u8], at: usize) -> Option<[u8; N]> {
    bytes.get(at..)?.first_chunk().copied()
}

/// Entry `index` of the slice of `len` entries that starts `slice`.
#[inline(always)]
pub fn entry(slice: &[u8], len: u32, index: u32) -> Option<Score> {
    let (len, index) = (len as usize, (index < len).then_some(index)? as usize);
    let chunk = slice.get(u32::from_le_bytes(read(slice, index / CHUNK * 4)?) as usize..)?;
    let short = |bytes, at: usize| read(bytes, at.wrapping_mul(2)).map(u16::from_le_bytes);
    let block = index % CHUNK / BLOCK;
    let (first, start, end) = (short(chunk, 0)?, short(chunk, block)?, short(chunk, block + 1)?);

    let blocks = (len - index / CHUNK * CHUNK).min(CHUNK).div_ceil(BLOCK);
    let (&classes, rest) = chunk.get(2 * (blocks + 1)..)?.split_first()?;
    let (widths, symbols) = rest.split_at_checked(classes.into())?;
    let entries = (len - index / BLOCK * BLOCK).min(BLOCK);
    let rank = match start == end {
        true => 0,
        false => {
            // Offsets wrap at 16 bits, but the blocks together are shorter than that.
            let start = usize::from(first) + usize::from(start.wrapping_sub(first));
            rank(chunk.get(start..)?, widths, entries, index % BLOCK)?
        }
    };
    short(symbols, rank).map(score)
}

/// Which of its chunk's symbols an entry of a block is.
///
/// The symbols fall into classes, commonest first. For each class the block has one bit for each
/// entry not yet placed, set if it is in that class, and then each member's number within the class.
/// So counting bits finds an entry without decoding the others.
#[inline(always)]
fn rank(block: &[u8], widths: &[u8], mut entries: usize, mut index: usize) -> Option<usize> {
    let (&last_width, widths) = widths.split_last()?;
    let (mut at, mut first) = (0usize, 0usize);
    for &width in widths {
        let width = usize::from(width % 16);
        let before = ones(block, at, index)?;
        let members = before + ones(block, at + index, entries - index)?;
        if bits(block, at + index, 1)? == 1 {
            return Some(first + bits(block, at + entries + before * width, width)? as usize);
        }
        at += entries + members * width;
        first += 1 << width;
        (entries, index) = (entries - members, index - before);
    }
    let width = usize::from(last_width % 16);
    Some(first + bits(block, at + index * width, width)? as usize)
}

/// Up to 56 bits. A slice is always followed by eight bytes or more, so a word can be read.
#[inline(always)]
fn bits(bytes: &[u8], at: usize, count: usize) -> Option<u64> {
    Some(u64::from_le_bytes(read(bytes, at / 8)?) >> (at % 8) & ((1 << count) - 1))
}

#[inline(always)]
fn ones(bytes: &[u8], mut at: usize, mut count: usize) -> Option<usize> {
    let mut ones = 0;
    while count > 0 {
        let taken = count.min(56);
        ones += bits(bytes, at, taken)?.count_ones() as usize;
        (at, count) = (at + taken, count - taken);
    }
    Some(ones)
}
