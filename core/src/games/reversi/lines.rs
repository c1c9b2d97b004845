//! Flips by looking up each of the four lines through a square, gathered into a byte.

const COLUMN_A: u64 = 0x0101_0101_0101_0101;

/// Something about a move, for each of its places on a line and each set of that line's squares.
type ByLine = [[u8; 256]; 8];

struct Tables {
    /// Given the opponent's discs: the squares that end their runs from the move.
    anchors: ByLine,
    /// Given those of the anchors that are the mover's: the squares between them and the move.
    flips: ByLine,
    /// Given the mover's discs, on a line that is otherwise full: how many it turns over.
    counts: ByLine,
    /// For each square.
    diagonals: [[u64; 2]; 64],
}

static TABLES: Tables = {
    let lines = [[0; 256]; 8];
    let mut all = Tables { anchors: lines, flips: lines, counts: lines, diagonals: [[0; 2]; 64] };
    let mut at = 0;
    while at < 8 * 256 {
        let (place, set) = (at / 256, at % 256);
        let [anchors, _] = runs(place, set as u8);
        let [_, between] = runs(place, !set as u8);
        all.anchors[place][set] = anchors;
        all.flips[place][set] = between;
        all.counts[place][set] = between.count_ones() as u8;
        at += 1;
    }
    at = 0;
    while at < 64 * 64 {
        let (one, other) = (at / 64, at % 64);
        all.diagonals[one][0] |= ((one / 8 + other % 8 == other / 8 + one % 8) as u64) << other;
        all.diagonals[one][1] |= ((one / 8 + one % 8 == other / 8 + other % 8) as u64) << other;
        at += 1;
    }
    all
};

/// Follows `set` both ways from `place`. Gives the squares at which it ends before the line does, and
/// the squares on the way to those.
const fn runs(place: usize, set: u8) -> [u8; 2] {
    let (mut found, mut way) = ([0; 2], 0);
    while way < 2 {
        let (mut square, mut run) = (1u8 << place, 0);
        loop {
            square = if way == 0 { square << 1 } else { square >> 1 };
            if square & set == 0 {
                break;
            }
            run |= square;
        }
        if square != 0 {
            found = [found[0] | square, found[1] | run];
        }
        way += 1;
    }
    found
}

/// A square's place on a line, and one player's discs there.
type Line = (usize, usize);

/// The row, the column and the two diagonals through `square`.
#[inline(always)]
fn gather(discs: u64, square: u32) -> [Line; 4] {
    let (column, row) = (square as usize % 8, square as usize / 8 % 8);
    let top_byte = |word: u64| (word >> 56) as usize;
    let [falling, rising] = TABLES.diagonals[square as usize % 64];
    [
        (column, (discs >> (8 * row)) as usize % 256),
        (row, top_byte((discs >> column & COLUMN_A).wrapping_mul(0x0102_0408_1020_4080))),
        (column, top_byte((discs & falling).wrapping_mul(COLUMN_A))),
        (column, top_byte((discs & rising).wrapping_mul(COLUMN_A))),
    ]
}

/// The discs that a move to `square` turns over.
#[inline(always)]
pub fn flips(mine: u64, theirs: u64, square: u32) -> u64 {
    let (mine, theirs) = (gather(mine, square), gather(theirs, square));
    let [falling, rising] = TABLES.diagonals[square as usize % 64];
    flips_on(mine[0], theirs[0]) << (square & 56)
        | ((flips_on(mine[1], theirs[1]) * 0x0002_0408_1020_4081) & COLUMN_A) << (square % 8)
        | (flips_on(mine[2], theirs[2]) * COLUMN_A) & falling
        | (flips_on(mine[3], theirs[3]) * COLUMN_A) & rising
}

#[inline(always)]
fn flips_on((_, mine): Line, (place, theirs): Line) -> u64 {
    let anchors = usize::from(TABLES.anchors[place][theirs]) & mine;
    u64::from(TABLES.flips[place][anchors])
}

/// How many it turns over, if it is the last empty square.
#[inline(always)]
pub fn last_flips(mine: u64, square: u32) -> i32 {
    let [row, column, falling, rising] = gather(mine, square);
    last_flips_on(row) + last_flips_on(column) + last_flips_on(falling) + last_flips_on(rising)
}

#[inline(always)]
fn last_flips_on((place, mine): Line) -> i32 {
    TABLES.counts[place][mine].into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Random,
        games::reversi::board::{Board, count, squares},
    };

    #[test]
    fn a_microcontroller_finds_the_same_flips_without_the_tables() {
        let mut random = Random::new(1);
        let mut word = || (0..4).fold(0, |word, _| word << 16 | u64::from(random.below(1 << 16)));
        for _ in 0..2000 {
            let (mine, empty) = (word() & word(), word() & word() & word());
            let board = Board { mine: mine & !empty, theirs: !mine & !empty, empty };
            for square in squares(empty) {
                assert_eq!(flips(board.mine, board.theirs, square), board.flips_by_rays(square));
                let full = Board { theirs: !board.mine ^ 1 << square, empty: 1 << square, ..board };
                assert_eq!(last_flips(full.mine, square), count(full.flips_by_rays(square)));
            }
        }
    }
}
