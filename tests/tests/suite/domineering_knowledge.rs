//! Domineering's rules and knowledge against brute force.

use std::{fmt::Debug, ops::Range};

use plybound::{
    Game, Notation, Player, Random, SolverOptions, Verdict,
    games::domineering::{
        Bitboard, CompactStrips, Domineering, FlatStrips, Knowledge, NoStrips, ShortStrips,
        WideDomineering,
    },
};
use plybound_check::Conformance;
use plybound_host::Size;
use plybound_tests::{after, legal_moves};

const PLAYERS: [Player; 2] = [Player::First, Player::Second];

/// A position in no particular bitboard, with any table.
#[derive(Clone, Copy)]
struct Sketch {
    rows: u32,
    columns: u32,
    free: u128,
    mover: Player,
}

impl Sketch {
    /// Any shape up to `limit` squares, and often one of the extremes. No square is free.
    fn covered(random: &mut Random, limit: u32) -> Self {
        let most = [2, 12, 12, limit][random.below(4) as usize];
        let short = 1 + random.below(most);
        let long =
            if random.below(2) == 0 { limit / short } else { 1 + random.below(limit / short) };
        let (rows, columns) = if random.below(2) == 0 { (short, long) } else { (long, short) };
        Self { rows, columns, free: 0, mover: PLAYERS[random.below(2) as usize] }
    }

    /// Frees about `percent` of a rectangle.
    fn open(&mut self, rows: Range<u32>, columns: Range<u32>, percent: u32, random: &mut Random) {
        for row in rows {
            for column in columns.clone().filter(|_| random.below(100) < percent) {
                self.free |= 1 << (row * self.columns + column);
            }
        }
    }

    /// Frees most of a rectangle of up to `area` squares, which often touches an edge.
    fn open_somewhere(&mut self, area: u32, random: &mut Random) {
        let height = 1 + random.below(self.rows.min(area));
        let width = (area / height).min(self.columns);
        let mut place = |room: u32| [0, room, random.below(room + 1)][random.below(3) as usize];
        let (top, left) = (place(self.rows - height), place(self.columns - width));
        self.open(top..top + height, left..left + width, 90, random);
    }

    fn covered_bits(&self) -> u128 {
        (u128::MAX >> (128 - self.rows * self.columns)) ^ self.free
    }

    fn wide<K: Knowledge>(&self) -> Domineering<u128, K> {
        Domineering::from_covered(self.rows, self.columns, self.covered_bits(), self.mover).unwrap()
    }

    /// Each move's squares, by the rules as written.
    fn moves(&self, player: Player) -> Vec<[(u32, u32); 2]> {
        let is_free = |(row, column)| {
            row < self.rows
                && column < self.columns
                && self.free >> (row * self.columns + column) & 1 == 1
        };
        let (down, right) = if player == Player::First { (1, 0) } else { (0, 1) };
        let squares = (0..self.rows).flat_map(|row| (0..self.columns).map(move |at| (row, at)));
        let dominoes = squares.map(|(row, column)| [(row, column), (row + down, column + right)]);
        dominoes.filter(|domino| domino.iter().copied().all(is_free)).collect()
    }

    fn reflected(&self, flip: bool, mirror: bool) -> Self {
        let free = (0..self.rows * self.columns).filter(|square| self.free >> square & 1 == 1);
        let image = free.map(|square| {
            let (row, column) = (square / self.columns, square % self.columns);
            let row = if flip { self.rows - 1 - row } else { row };
            1 << (row * self.columns + if mirror { self.columns - 1 - column } else { column })
        });
        Self { free: image.sum(), ..*self }
    }
}

/// Checks every bound, distance, candidate list, canonical key and limit in the whole game.
fn conforms(board: impl Notation<Move: Debug> + Copy) {
    match Conformance::with_notation(board).positions(10_000_000).run() {
        Ok(coverage) => assert!(coverage.is_exhaustive, "{board}"),
        Err(violation) => panic!("{violation}"),
    }
}

fn empty_boards_conform(shapes: &[(u32, u32)]) {
    for (&(rows, columns), mover) in shapes.iter().flat_map(|shape| PLAYERS.map(|p| (shape, p))) {
        conforms(Domineering::<u64, FlatStrips>::from_covered(rows, columns, 0, mover).unwrap());
        conforms(Domineering::<u64, NoStrips>::from_covered(rows, columns, 0, mover).unwrap());
    }
}

#[test]
fn knowledge_holds_in_every_position_of_small_boards() {
    empty_boards_conform(&[(1, 1), (1, 12), (12, 1), (2, 10), (3, 6), (4, 4), (5, 4)]);
}

#[test]
fn an_unpaired_block_does_not_make_up_for_two_rich_areas() {
    conforms(<Domineering>::parse("##..../.##..#/.#...#/.#.... R").unwrap());
}

#[test]
#[ignore = "takes minutes"]
fn knowledge_holds_in_every_position_of_larger_boards() {
    empty_boards_conform(&[(5, 5), (4, 6), (6, 4), (3, 8), (8, 3)]);
}

#[test]
fn knowledge_holds_in_regions_of_every_shape_of_board() {
    let random = &mut Random::new(1);
    for case in 0..600 {
        let mut sketch = Sketch::covered(random, [64, 128][case % 2]);
        if case % 3 == 0 {
            // Symmetric, so that moves are left out.
            sketch.open_somewhere(7, random);
            let kind = 1 + random.below(3);
            sketch.free |= sketch.reflected(kind & 1 != 0, kind & 2 != 0).free;
        } else {
            sketch.open_somewhere(13, random);
            sketch.open_somewhere(3, random);
        }
        let wide = sketch.wide::<FlatStrips>();
        match wide.narrow() {
            Some(narrow) if case % 2 == 0 => conforms(narrow),
            _ => conforms(wide),
        }
    }
}

#[test]
fn knowledge_holds_in_regions_of_the_largest_boards() {
    let random = &mut Random::new(3);
    for case in 0..300 {
        let shapes = [(16, 16), (11, 12), (2, 65), (128, 2), (1, 256), (256, 1), (3, 85), (10, 10)];
        let (rows, columns): (u32, u32) = shapes[case % shapes.len()];
        let height = 1 + random.below(rows.min(12));
        let width = (14 / height).min(columns);
        // Often across the middle, where a set's two halves meet.
        let mut place = |room: u32| [0, room / 2, room][random.below(3) as usize];
        let (top, left) = (place(rows - height), place(columns - width));
        let mut text = String::new();
        for row in 0..rows {
            for column in 0..columns {
                let is_inside = row.wrapping_sub(top) < height && column.wrapping_sub(left) < width;
                text.push(if is_inside && random.below(10) > 0 { '.' } else { '#' });
            }
            text.push('/');
        }
        text.push(if random.below(2) == 0 { 'L' } else { 'R' });
        conforms(<WideDomineering>::parse(&text).unwrap());
    }
}

#[test]
fn the_largest_boards_have_as_many_moves_as_they_should() {
    for (rows, columns) in [(16, 16), (11, 12), (2, 65), (128, 2), (1, 256), (256, 1)] {
        let board = <WideDomineering>::new(rows, columns).unwrap();
        let squares = Vec::from_iter(legal_moves(&board).into_iter().map(|mv| board.squares(mv)));
        let tops = (1..rows).flat_map(|row| (0..columns).map(move |column| (row - 1, column)));
        assert_eq!(squares, Vec::from_iter(tops.map(|(row, at)| [(row, at), (row + 1, at)])));
        assert_eq!(board.waiting_move_count(), Some(rows * (columns - 1)));
    }
}

fn follows_the_rules<B: Bitboard>(
    mut board: Domineering<B>,
    mut sketch: Sketch,
    random: &mut Random,
) {
    loop {
        let moves = legal_moves(&board);
        let squares: Vec<_> = moves.iter().map(|&mv| board.squares(mv)).collect();
        assert_eq!(squares, sketch.moves(sketch.mover), "{board}");
        assert_eq!(board.move_count() as usize, moves.len());
        let replies = sketch.moves(sketch.mover.other()).len();
        assert_eq!(board.waiting_move_count(), Some(replies as u32));
        assert_eq!(board.covered().into(), sketch.covered_bits());

        let images = [0, 1, 2, 3].map(|kind| sketch.reflected(kind & 1 != 0, kind & 2 != 0).free);
        assert_eq!(Some(board.canonical_key().into()), images.into_iter().min(), "{board}");
        let compact = sketch.wide::<CompactStrips>();
        assert_eq!(compact.evaluate(), board.evaluate(), "{board}");
        assert_eq!(sketch.wide::<ShortStrips>().evaluate(), board.evaluate(), "{board}");

        let Some(&mv) = moves.get(random.below(moves.len() as u32) as usize) else { return };
        assert_eq!(compact.score_bounds(), board.score_bounds(), "{board}");
        for (row, column) in board.squares(mv) {
            sketch.free ^= 1 << (row * sketch.columns + column);
        }
        sketch.mover = sketch.mover.other();
        board.play(mv);
    }
}

#[test]
fn whole_games_follow_the_rules_in_both_widths_and_with_both_tables() {
    let random = &mut Random::new(2);
    for case in 0..2_000 {
        let mut sketch = Sketch::covered(random, [64, 128][case % 2]);
        sketch.open(0..sketch.rows, 0..sketch.columns, [100, 85, 95][case % 3], random);
        follows_the_rules(sketch.wide(), sketch, random);
        if let Some(narrow) = sketch.wide().narrow() {
            follows_the_rules(narrow, sketch, random);
        }
    }
}

#[test]
fn the_compact_table_equals_the_flat_one_on_every_strip() {
    for covered in 0..1 << 18 {
        let flat = Domineering::<u64, FlatStrips>::from_covered(2, 9, covered, Player::First);
        let compact = Domineering::<u64, CompactStrips>::from_covered(2, 9, covered, Player::First);
        assert_eq!(flat.unwrap().evaluate(), compact.unwrap().evaluate(), "{covered:018b}");
    }
    // A board of over 64 squares has longer strips.
    for free in 0..1 << 20 {
        let strip = Sketch { rows: 7, columns: 10, free, mover: Player::First };
        let (flat, compact) = (strip.wide::<FlatStrips>(), strip.wide::<CompactStrips>());
        assert_eq!(flat.evaluate(), compact.evaluate(), "{free:020b}");
    }
}

/// A search never takes a win at its root on trust, so this looks past the claim. Whatever it
/// trusts further on is a smaller position, and a smallest false claim cannot survive that.
fn assert_won(board: Domineering<u128>) {
    let options = SolverOptions::default().nodes(1_000_000);
    let mut solver = plybound_host::solver(board, Size::Table(1 << 12), options).unwrap();
    assert_eq!(solver.run().answer.proved(), Some(Verdict::Win), "{board}");
}

/// Regions too large for brute force, beside just enough spare moves for the bounds to decide: the
/// only claims that a small overestimate makes false.
fn narrowest_claims_hold(regions: u32) {
    let (random, mut claims) = (&mut Random::new(regions.into()), 0);
    for _ in 0..regions {
        let mut region = Sketch { rows: 11, columns: 11, free: 0, mover: Player::First };
        let (height, width, percent) =
            (4 + random.below(4), 4 + random.below(4), 60 + random.below(36));
        region.open(0..height, 0..width, percent, random);
        // Left's spare moves lie in two columns to its right, and Right's in two rows below it.
        let with_spare_moves = |left_ahead: i32, mover| {
            let squares = (0..2 * left_ahead.unsigned_abs()).map(|n| (8 + n / 10 * 2, n % 10));
            let spare = squares.map(|(line, at)| {
                1 << if left_ahead > 0 { at * 11 + line } else { line * 11 + at }
            });
            Sketch { free: region.free + spare.sum::<u128>(), mover, ..region }.wide::<FlatStrips>()
        };
        for (mover, sign) in [(Player::First, 1), (Player::Second, -1)] {
            let boards = || (-10..=10).map(|ahead| with_spare_moves(sign * ahead, mover));
            let says = |verdict| {
                move |board: &Domineering<u128>| {
                    board.outcome().is_none() && board.bounds().verdict() == Some(verdict)
                }
            };
            if let Some(won) = boards().find(says(Verdict::Win)) {
                assert_won(won);
                claims += 1;
            }
            if let Some(lost) = boards().rfind(says(Verdict::Loss)) {
                legal_moves(&lost).into_iter().for_each(|mv| assert_won(after(&lost, mv)));
                claims += 1;
            }
        }
    }
    assert!(claims > 3 * regions, "{claims}");
}

#[test]
fn the_narrowest_claims_hold_in_large_regions() {
    narrowest_claims_hold(2_000);
}

#[test]
#[ignore = "takes minutes"]
fn the_narrowest_claims_hold_in_many_large_regions() {
    narrowest_claims_hold(200_000);
}
