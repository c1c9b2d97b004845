//! Packs a slice's entries, as `plybound::endgame::format` reads them.

use std::cmp::Reverse;

use plybound::endgame::format::{BLOCK, CHUNK, MAX_PLIES};

/// Stands for a gap in the numbering, which may be stored as anything.
pub(super) const GAP: u16 = 2 * MAX_PLIES + 4;

/// The bytes for these symbols; `None` if they pass what a slice's offsets can reach.
pub(super) fn encode(mut symbols: impl ExactSizeIterator<Item = u16>) -> Option<Vec<u8>> {
    let chunks = symbols.len().div_ceil(CHUNK);
    let (mut bytes, mut chunk) = (vec![0; 4 * chunks], Vec::new());
    for number in 0..chunks {
        let start = u32::try_from(bytes.len()).ok()?;
        bytes[4 * number..][..4].copy_from_slice(&start.to_le_bytes());
        chunk.clear();
        chunk.extend(symbols.by_ref().take(CHUNK));
        bytes.extend(encode_chunk(&chunk));
    }
    u32::try_from(bytes.len()).is_ok().then_some(bytes)
}

fn encode_chunk(chunk: &[u16]) -> Vec<u8> {
    let mut counts = vec![0usize; usize::from(GAP) + 1];
    chunk.iter().for_each(|&symbol| counts[usize::from(symbol)] += 1);
    let mut symbols: Vec<u16> =
        (0..GAP).filter(|&symbol| counts[usize::from(symbol)] > 0).collect();
    symbols.sort_by_key(|&symbol| Reverse(counts[usize::from(symbol)]));
    if symbols.is_empty() {
        symbols.push(0);
    }
    counts[usize::from(symbols[0])] += counts[usize::from(GAP)];
    let widths = best_widths(&symbols.iter().map(|&s| counts[usize::from(s)]).collect::<Vec<_>>());
    let mut ranks = vec![0; counts.len()];
    symbols.iter().zip(0..).for_each(|(&symbol, rank)| ranks[usize::from(symbol)] = rank);

    let mut bytes = vec![0; 2 * (chunk.len().div_ceil(BLOCK) + 1)];
    bytes.push(widths.len() as u8);
    bytes.extend(&widths);
    bytes.extend(symbols.iter().flat_map(|symbol| symbol.to_le_bytes()));
    let mut offsets = vec![bytes.len()];
    for block in chunk.chunks(BLOCK) {
        let block: Vec<u16> = block.iter().map(|&symbol| ranks[usize::from(symbol)]).collect();
        if block.iter().any(|&rank| rank > 0) {
            encode_block(block, &widths, &mut bytes);
        }
        offsets.push(bytes.len());
    }
    // No code is worse than one class of 13 bits, so the blocks span less than the offsets wrap at.
    for (field, offset) in bytes.chunks_mut(2).zip(offsets) {
        field.copy_from_slice(&(offset as u16).to_le_bytes());
    }
    bytes
}

/// The widths of the classes that take the fewest bits for symbols with these falling `counts`.
fn best_widths(counts: &[usize]) -> Vec<u8> {
    let symbols = counts.len();
    // For the symbols from each on: their entries, their least cost, and its first width.
    let mut best = vec![(0, 0, 0u8); symbols + 1];
    for first in (0..symbols).rev() {
        let entries = counts[first] + best[first + 1].0;
        let cost = |width: u8| match best.get(first + (1 << width)) {
            Some(&(later, cost, _)) if later > 0 => {
                entries + (entries - later) * usize::from(width) + cost
            }
            _ => entries * usize::from(width),
        };
        let width = (0..=13).min_by_key(|&width| cost(width)).unwrap_or(13);
        best[first] = (entries, cost(width), width);
    }
    let (mut widths, mut first) = (Vec::new(), 0);
    while first < symbols {
        widths.push(best[first].2);
        first += 1 << best[first].2;
    }
    widths
}

fn encode_block(mut ranks: Vec<u16>, widths: &[u8], bytes: &mut Vec<u8>) {
    let (mut pending, mut filled) = (0u64, 0);
    let mut put = |bits: u64, width: usize| {
        pending |= bits << filled;
        filled += width;
        if filled >= 32 {
            bytes.extend((pending as u32).to_le_bytes());
            (pending, filled) = (pending >> 32, filled - 32);
        }
    };
    for (class, &width) in widths.iter().enumerate() {
        let size = 1 << width;
        if class + 1 < widths.len() {
            for group in ranks.chunks(32) {
                let flags =
                    group.iter().rfold(0, |flags, &rank| flags << 1 | u64::from(rank < size));
                put(flags, group.len());
            }
        }
        // Without a branch, which would be a toss-up.
        let mut left = 0;
        for at in 0..ranks.len() {
            let (rank, is_member) = (ranks[at], ranks[at] < size);
            put(u64::from(rank) * u64::from(is_member), usize::from(width * u8::from(is_member)));
            ranks[left] = rank.wrapping_sub(size);
            left += usize::from(!is_member);
        }
        ranks.truncate(left);
    }
    bytes.extend(&pending.to_le_bytes()[..filled.div_ceil(8)]);
}

#[cfg(test)]
mod tests {
    use plybound::endgame::format::{entry, symbol};

    use super::*;

    #[test]
    fn every_entry_reads_back_whatever_the_spread_of_symbols() {
        let spreads: [fn(u32) -> u32; 4] = [
            |_| 7,
            |n| n % u32::from(GAP + 1),
            |n| n.trailing_zeros(),
            |n| u32::from(n % 900 == 0),
        ];
        for spread in spreads {
            for len in [1, 511, 512, 513, CHUNK as u32, CHUNK as u32 + 700] {
                let scatter = |n: u32| spread(n.wrapping_mul(0x9E37_79B9) >> 8) as u16;
                let mut bytes = encode((0..len).map(scatter)).unwrap();
                bytes.extend([0; 8]);
                for index in (0..len).filter(|&index| scatter(index) != GAP) {
                    assert_eq!(entry(&bytes, len, index).map(symbol), Some(scatter(index)));
                }
                assert_eq!(entry(&bytes, len, len), None);
            }
        }
    }
}
