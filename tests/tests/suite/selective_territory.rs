//! Territory against a square-by-square model of its rules, and the secrecy of its deal.

use std::collections::BTreeSet;

use plybound::{
    Player, Random,
    games::territory::{Move, PublicView, Territory},
    selective::{Selective, Settings, View},
};

/// A column and a row, from 0.
type Square = (i32, i32);
type Shape = BTreeSet<Square>;

fn moves(view: &PublicView) -> Vec<Move> {
    let mut moves = Vec::new();
    view.moves(|mv| moves.push(mv));
    moves
}

/// Every position of a game of random moves, with the move played in it.
fn random_game(seed: u64) -> Vec<(Territory, Move)> {
    let (mut game, mut random) = (Territory::new(seed), Random::new(!seed));
    let mut turns = Vec::new();
    while !game.view().is_over() {
        let legal = moves(&game.view());
        let mv = legal[random.below(legal.len() as u32) as usize];
        turns.push((game.clone(), mv));
        game.play(mv);
    }
    assert!(moves(&game.view()).is_empty());
    turns
}

/// The position as a player reads it off the screen.
struct Drawing {
    rows: Vec<Vec<char>>,
    mover: char,
    hands: [Vec<char>; 2],
}

impl Drawing {
    fn of(view: &PublicView) -> Self {
        let text = view.to_string();
        let lines: Vec<_> = text.lines().collect();
        let marks = |text: &str| text.replace(' ', "").chars().collect();
        Self {
            rows: lines[1..11].iter().map(|line| marks(&line[2..])).collect(),
            mover: lines[11].chars().next().unwrap(),
            hands: [11, 12].map(|line| marks(lines[line].split_once("hand").unwrap().1)),
        }
    }

    /// `x`, `o`, `.` for a free square, or `#` off the board.
    fn owner(&self, (column, row): Square) -> char {
        match self.rows.get(row as usize).and_then(|marks| marks.get(column as usize)) {
            Some('*') => '.',
            Some(mark) => mark.to_ascii_lowercase(),
            None => '#',
        }
    }

    fn touches(&self, (column, row): Square, owner: char) -> bool {
        (0..9).any(|step| self.owner((column + step % 3 - 1, row + step / 3 - 1)) == owner)
    }

    fn placements(&self) -> BTreeSet<Shape> {
        let mut found = BTreeSet::new();
        for shape in self.hands[0].iter().flat_map(|&tile| orientations(tile)) {
            for (column, row) in board() {
                let laid: Shape = shape.iter().map(|(x, y)| (column + x, row + y)).collect();
                if laid.iter().all(|&square| self.owner(square) == '.')
                    && laid.iter().any(|&square| self.touches(square, self.mover))
                {
                    found.insert(laid);
                }
            }
        }
        found
    }

    fn owner_after(&self, laid: &Shape, square @ (column, row): Square) -> char {
        let is_flanked = [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().any(|(x, y)| {
            let behind = (column - x, row - y);
            laid.contains(&(column + x, row + y))
                && (laid.contains(&behind) || self.owner(behind) == self.mover)
        });
        let is_taken = laid.contains(&square) || (is_flanked && self.owner(square) != '.');
        if is_taken { self.mover } else { self.owner(square) }
    }

    fn points(&self, counted: impl Fn(Square) -> bool) -> i32 {
        let worth =
            |(x, y): Square| if "*XO".contains(self.rows[y as usize][x as usize]) { 5 } else { 1 };
        board().filter(|&square| counted(square)).map(worth).sum()
    }
}

fn board() -> impl Iterator<Item = Square> {
    (0..100).map(|index| (index % 10, index / 10))
}

fn orientations(tile: char) -> Vec<Shape> {
    let mut squares = match tile {
        '1' | '2' | '3' => (0..tile as i32 - '0' as i32).map(|column| (column, 0)).collect(),
        'V' => vec![(0, 0), (1, 0), (0, 1)],
        'I' => vec![(0, 0), (1, 0), (2, 0), (3, 0)],
        'O' => vec![(0, 0), (1, 0), (0, 1), (1, 1)],
        'T' => vec![(0, 0), (1, 0), (2, 0), (1, 1)],
        'S' => vec![(0, 0), (1, 0), (1, 1), (2, 1)],
        'L' => vec![(0, 0), (1, 0), (2, 0), (2, 1)],
        _ => panic!("no tile is called {tile}"),
    };
    let flip_alternately = |turn| {
        squares
            .iter_mut()
            .for_each(|(x, y)| (*x, *y) = if turn % 2 == 0 { (*y, *x) } else { (-*x, *y) });
        squares.iter().copied().collect()
    };
    (0..8).map(flip_alternately).collect()
}

fn covered(mv: Move) -> Shape {
    let square =
        |name: &str| (i32::from(name.as_bytes()[0] - b'a'), name[1..].parse::<i32>().unwrap() - 1);
    mv.to_string().split('-').filter(|&name| name != "pass").map(square).collect()
}

#[test]
fn the_rules_match_a_model() {
    let mut captures = 0;
    for (mut game, mv) in (0..40).flat_map(random_game) {
        let (view, before) = (game.view(), Drawing::of(&game.view()));
        let mut legal: Vec<_> = moves(&view).into_iter().map(covered).collect();
        legal.sort();
        let mut expected = Vec::from_iter(before.placements());
        if expected.is_empty() {
            expected.push(Shape::new());
        }
        assert_eq!(legal, expected, "\n{view}");

        game.play(mv);
        let after = Drawing::of(&game.view());
        for square in board() {
            assert_eq!(
                after.owner(square),
                before.owner_after(&covered(mv), square),
                "{mv}\n{view}"
            );
            captures += u32::from(![after.owner(square), '.'].contains(&before.owner(square)));
        }
        assert_eq!((&after.hands[0], after.hands[1].len()), (&before.hands[1], 3));

        for (player, mark) in [(Player::First, 'x'), (Player::Second, 'o')] {
            let held = before.points(|square| before.owner(square) == mark);
            let in_reach = before.points(|at| before.owner(at) == '.' && before.touches(at, mark));
            assert_eq!(view.score(player) as i32, held);
            assert_eq!(view.evaluate(player), 100 * held + 25 * in_reach);
        }
    }
    assert!(captures > 50, "{captures}");
}

#[test]
fn changing_everything_hidden_changes_no_choice() {
    let (mut searches, mut futures_changed) = ([const { Selective::<PublicView>::new() }; 2], 0);
    for (seed, (game, mv)) in (0..).zip((0..10).flat_map(random_game)) {
        let mut games = [game.clone(), game];
        games[1].redeal(seed);
        assert_ne!(games[0], games[1]);
        for settings in [Settings::SELECTIVE, Settings::SPITE, Settings::RATIONAL] {
            for (search, game) in searches.iter_mut().zip(&games) {
                search.start(game.view(), settings, 5).unwrap();
                search.run();
            }
            assert_eq!(searches[0].choice(), searches[1].choice());
        }
        games.iter_mut().for_each(|game| game.play(mv));
        futures_changed += u32::from(games[0].view() != games[1].view());
    }
    assert!(futures_changed > 100, "the redeal changed only {futures_changed} next hands");
}

#[test]
fn a_view_knows_no_third_hand() {
    for (game, mv) in random_game(1) {
        let position = game.view().after(mv);
        for reply in moves(&position) {
            assert!(moves(&position.after(reply)).is_empty());
        }
    }
}

#[test]
fn a_third_of_all_turns_have_more_moves_than_a_sample() {
    let (mut search, mut widths) = (Selective::<PublicView>::new(), Vec::new());
    for mut game in (0..200).map(Territory::new) {
        while !game.view().is_over() {
            search.start(game.view(), Settings::ONE_PLY, 0).unwrap();
            game.play(search.run().best.unwrap());
            widths.push(search.choice().calls);
        }
    }
    let wide = widths.iter().filter(|&&width| width > Settings::SELECTIVE.sample.into()).count();
    assert!(3 * wide > widths.len(), "{wide} of {}", widths.len());
}
