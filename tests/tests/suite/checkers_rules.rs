//! The rules of checkers, against published counts and a plain generator on an 8×8 array.

use std::collections::HashSet;

use plybound::{Candidates, Game, Goal, Notation, Random, Score, Slot, games::checkers::Checkers};
use plybound_tests::{after, legal_moves};

const PUZZLE: &str = "W:WK15,K18,K19:B3,8,12,17,20,21,25,28,K29,K30,K31,K32";

fn perft(game: &mut Checkers, depth: usize) -> u64 {
    if depth == 1 {
        return game.move_count().into();
    }
    let mut leaves = 0;
    game.clone().moves(|mv| {
        let undo = game.play(mv);
        leaves += perft(game, depth - 1);
        game.undo(mv, undo);
    });
    leaves
}

fn assert_perft(fen: &str, first_depth: usize, expected: &[u64]) {
    let mut game = Checkers::parse(fen).unwrap();
    for (depth, &leaves) in (first_depth..).zip(expected) {
        assert_eq!(perft(&mut game, depth), leaves, "{fen} at depth {depth}");
    }
}

#[test]
fn perft_matches_the_known_values() {
    assert_perft("start", 1, &[7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963680, 18391564]);
    assert_perft(PUZZLE, 1, &[8, 41, 259, 1504, 8885, 50909, 293906]);
}

#[test]
#[ignore = "takes seconds"]
fn deep_perft_matches_the_known_values() {
    assert_perft("start", 11, &[85242128, 388623673]);
}

/// Rows from Black's side. A square is `.`, a man `b` or `w`, or a king `B` or `W`.
#[derive(Clone, Copy)]
struct Mailbox {
    rows: [[char; 8]; 8],
    mover: char,
}

type Square = (i32, i32);

fn dark_squares() -> impl Iterator<Item = Square> {
    (0..64).map(|index| (index / 8, index % 8)).filter(|(row, column)| (row + column) % 2 == 1)
}

fn number((row, column): Square) -> i32 {
    (row * 8 + column) / 2 + 1
}

fn opponent(side: char) -> char {
    if side == 'b' { 'w' } else { 'b' }
}

impl Mailbox {
    fn empty(mover: char) -> Self {
        Self { rows: [['.'; 8]; 8], mover }
    }

    /// From nearly empty to nearly full, and from all men to all kings.
    fn random(random: &mut Random) -> Self {
        let mut board = Self::empty(['b', 'w'][random.below(2) as usize]);
        let (filled, black, kings) = (1 + random.below(9), 1 + random.below(9), random.below(11));
        for square in dark_squares() {
            if random.below(10) < filled {
                let man = if random.below(10) < black { 'b' } else { 'w' };
                let is_king = random.below(10) < kings;
                board.put(square, if is_king { man.to_ascii_uppercase() } else { man });
            }
        }
        board
    }

    fn get(&self, (row, column): Square) -> Option<char> {
        self.rows.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?).copied()
    }

    fn holds(&self, square: Square, side: char) -> bool {
        self.get(square).is_some_and(|piece| piece.eq_ignore_ascii_case(&side))
    }

    /// Returns whether that crowned the piece.
    fn put(&mut self, (row, column): Square, piece: char) -> bool {
        let crowned = matches!((piece, row), ('b', 7) | ('w', 0));
        self.rows[row as usize][column as usize] =
            if crowned { piece.to_ascii_uppercase() } else { piece };
        crowned
    }

    fn directions(&self, from: Square) -> &'static [Square] {
        match self.get(from) {
            Some('b') => &[(1, -1), (1, 1)],
            Some('w') => &[(-1, -1), (-1, 1)],
            _ => &[(1, -1), (1, 1), (-1, -1), (-1, 1)],
        }
    }

    /// The board with a piece moved to an empty square, and whether that crowned it.
    fn moved(mut self, from: Square, to: Square) -> Option<(Self, bool)> {
        let piece = self.get(from).filter(|_| self.get(to) == Some('.'))?;
        self.put(from, '.');
        let crowned = self.put(to, piece);
        Some((self, crowned))
    }

    fn jumps(&self, from: Square) -> Vec<(String, Self)> {
        let mut found = Vec::new();
        for (down, right) in self.directions(from) {
            let over = (from.0 + down, from.1 + right);
            let to = (over.0 + down, over.1 + right);
            if self.holds(over, opponent(self.mover))
                && let Some((mut next, crowned)) = self.moved(from, to)
            {
                next.put(over, '.');
                let mut rest = if crowned { Vec::new() } else { next.jumps(to) };
                if rest.is_empty() {
                    rest.push((number(to).to_string(), next));
                }
                found.extend(
                    rest.iter().map(|(path, end)| (format!("{}x{path}", number(from)), *end)),
                );
            }
        }
        found
    }

    fn steps(&self, from: Square) -> Vec<(String, Self)> {
        let ends =
            self.directions(from).iter().map(|(down, right)| (from.0 + down, from.1 + right));
        ends.filter_map(|to| {
            Some((format!("{}-{}", number(from), number(to)), self.moved(from, to)?.0))
        })
        .collect()
    }

    fn passed(self) -> Self {
        Self { mover: opponent(self.mover), ..self }
    }

    /// Each move with the FEN after it, sorted.
    fn moves(&self) -> Vec<(String, String)> {
        let pieces = || dark_squares().filter(|&square| self.holds(square, self.mover));
        let mut found: Vec<_> = pieces().flat_map(|from| self.jumps(from)).collect();
        if found.is_empty() {
            found = pieces().flat_map(|from| self.steps(from)).collect();
        }
        let mut moves: Vec<_> =
            found.into_iter().map(|(mv, next)| (mv, next.passed().fen())).collect();
        moves.sort();
        moves
    }

    fn fen(&self) -> String {
        let list = |side| {
            let rank = |square| if self.get(square) == Some(side) { "" } else { "K" };
            let pieces = dark_squares().filter(|&square| self.holds(square, side));
            pieces.map(|at| format!("{}{}", rank(at), number(at))).collect::<Vec<_>>().join(",")
        };
        format!("{}:W{}:B{}", self.mover.to_ascii_uppercase(), list('w'), list('b'))
    }

    /// The board turned round, with the colours swapped.
    fn flipped(&self) -> Self {
        let mut flipped = Self::empty(opponent(self.mover));
        for (row, column) in dark_squares() {
            let piece = "bwBW.".find(self.get((row, column)).unwrap()).unwrap();
            flipped.put((7 - row, 7 - column), ['w', 'b', 'W', 'B', '.'][piece]);
        }
        flipped
    }

    fn game(&self) -> Checkers {
        Checkers::parse(&self.fen()).unwrap()
    }
}

/// Each move with the FEN after it, sorted.
fn moves(mut game: Checkers) -> Vec<(String, String)> {
    let (before, mut moves) = (game, Vec::new());
    before.moves(|mv| {
        let undo = game.play(mv);
        moves.push((mv.to_string(), game.to_string()));
        assert_eq!(Checkers::parse(&game.to_string()), Ok(game), "{before} {mv}");
        game.undo(mv, undo);
        assert_eq!(game, before);
    });
    moves.sort();
    moves
}

#[test]
fn moves_match_the_mailbox_on_random_boards() {
    let mut random = Random::new(1);
    let mut longest_capture = 0;
    for _ in 0..50_000 {
        let board = Mailbox::random(&mut random);
        let (game, expected) = (board.game(), board.moves());
        assert_eq!(game.to_string(), board.fen());
        assert_eq!(moves(game), expected, "{game}");
        assert_eq!(game.move_count() as usize, expected.len(), "{game}");
        assert!(expected.len() <= game.limits().moves().into(), "{game}");
        assert_eq!(game.outcome().is_some(), expected.is_empty(), "{game}");
        assert_eq!(game.must_respond(), expected.iter().any(|(mv, _)| mv.contains('x')), "{game}");
        assert_eq!(game.waiting_move_count(), Some(board.passed().game().move_count()), "{game}");
        game.moves(|mv| longest_capture = longest_capture.max(mv.captures().count()));
    }
    assert!(longest_capture >= 6, "the boards are too tame: {longest_capture}");
}

#[test]
fn the_awkward_captures_are_right() {
    let cases: [(&str, &[(&str, &str)]); 4] = [
        // A king goes round a circle to its own square, either way.
        ("B:W14,15,22,23:BK10", &[("10x17x26x19x10", "W:W:BK10"), ("10x19x26x17x10", "W:W:BK10")]),
        // Crowning ends the move, though a king could go on.
        ("B:W26,27:B22", &[("22x31", "W:W27:BK31")]),
        // Any capture may be chosen, but it must be finished.
        ("B:W14,15,22:B10", &[("10x17x26", "W:W15:B26"), ("10x19", "W:W14,22:B19")]),
        // A man does not capture backwards.
        ("B:W14:B17", &[("17-21", "W:W14:B21"), ("17-22", "W:W14:B22")]),
    ];
    for (fen, expected) in cases {
        let found = moves(Checkers::parse(fen).unwrap());
        assert!(
            found.iter().map(|(mv, after)| (&**mv, &**after)).eq(expected.iter().copied()),
            "{found:?}"
        );
    }
}

/// A jumping piece keeps to one of four lattices, which are reflections of each other. Every filling
/// of one, and of the nine squares between, gives the bounds on a list's and a move's length.
#[test]
fn the_limit_on_moves_holds_for_every_filling_of_a_lattice() {
    let lattice: Vec<_> =
        dark_squares().filter(|(row, column)| row % 2 == 0 && (row + column) % 4 == 3).collect();
    let between: Vec<_> =
        dark_squares().filter(|&(row, column)| row % 2 == 1 && row < 7 && column > 0).collect();
    let (mut most_moves, mut most_jumps) = (0, 0);
    for filling in 0..1 << (lattice.len() + between.len()) {
        let mut board = Mailbox::empty('b');
        for (index, &square) in lattice.iter().chain(&between).enumerate() {
            if filling >> index & 1 == 1 {
                board.put(square, if index < lattice.len() { 'B' } else { 'w' });
            }
        }
        let game = board.game();
        if game.must_respond() {
            most_moves = most_moves.max(game.move_count());
            game.moves(|mv| most_jumps = most_jumps.max(mv.captures().count()));
        }
    }
    assert_eq!((most_moves, most_jumps), (17, 9));
    for pieces in 1..=12 {
        let limits = Checkers::parse(&format!("W:W32:B1-{pieces}")).unwrap().limits();
        assert_eq!(u32::from(limits.moves()), most_moves * pieces.min(4));
    }
}

/// Each bit of a key depends on just two squares, and no bit is to spare for two pairs to overlap.
#[test]
fn keys_tell_apart_all_fillings_of_any_two_squares() {
    let (mut random, mut bits_used) = (Random::new(2), 0);
    for (first, second) in dark_squares().flat_map(|a| dark_squares().map(move |b| (a, b))) {
        let mut board = Mailbox::random(&mut random);
        let (mut games, mut keys) = (HashSet::new(), HashSet::new());
        for (a, b) in "bwBW.".chars().flat_map(|a| "bwBW.".chars().map(move |b| (a, b))) {
            board.put(first, a);
            board.put(second, b);
            let game = board.game();
            bits_used |= game.key();
            games.insert(game);
            keys.insert(game.key());
        }
        assert_eq!(keys.len(), games.len(), "{}", board.fen());
    }
    assert_eq!(bits_used, (1 << Checkers::new().key_bits()) - 1);
}

#[test]
fn the_evaluation_treats_both_colours_alike() {
    let mut random = Random::new(3);
    for _ in 0..20_000 {
        let board = Mailbox::random(&mut random);
        assert_eq!(board.game().evaluate(), board.flipped().game().evaluate(), "{}", board.fen());
    }
    let a_man_up = Checkers::parse("B:W22-32:B1-12").unwrap().evaluate();
    assert!((90..=110).contains(&a_man_up), "{a_man_up}");
}

#[test]
fn the_bounds_allow_every_win_in_one_and_the_candidates_are_all_the_moves() {
    let (mut random, mut wins) = (Random::new(6), 0);
    for _ in 0..50_000 {
        let mut game = Mailbox::random(&mut random).game();
        let legal = legal_moves(&game);
        if legal.iter().any(|&mv| after(&game, mv).outcome().is_some()) {
            assert!(game.score_bounds().contains(&Score::win_in(1)), "{game}");
            wins += 1;
        }
        let mut slots = vec![Slot::default(); legal.len()];
        let mut list = Candidates::new(&mut slots, Goal::Distance);
        game.candidates(&mut list);
        assert!(!list.overflowed(), "{game}");
        assert_eq!(list.iter().collect::<HashSet<_>>(), legal.into_iter().collect(), "{game}");
    }
    assert!(wins > 1000, "{wins}");
}
