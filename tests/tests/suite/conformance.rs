//! The conformance check passes the bundled games, and catches each fault planted in a small one.

use std::{
    cell::Cell,
    fmt::{self, Write},
    ops::RangeInclusive,
};

use arbitrary::Unstructured;
use plybound::{
    Bounds, Candidates, FeatureLayout, Features, Game, Goal, Limits, Notation, Plain, Player,
    PnOptions, Random, Score, SolverOptions, Verdict,
    games::{checkers::Checkers, connect4::Connect4, domineering::Domineering},
};
use plybound_check::{Conformance, Coverage, Fault, Violation};
use plybound_host::{Hosted, Size};
use plybound_tests::graph::Graph;

fn conforms<G: Notation + Clone>(position: &str, positions: usize) -> Coverage {
    let game = G::parse(position).unwrap_or_else(|error| panic!("{position}: {error}"));
    let result = Conformance::with_notation(game).positions(positions).run();
    result.unwrap_or_else(|violation| panic!("{position}: {violation:?}"))
}

#[test]
fn domineering_conforms() {
    for position in ["4x4 L", "4x5 R", "3x6 L", "2x9 R", "1x7 R", ".#.../...../...#./#.... L"] {
        assert!(conforms::<Domineering>(position, 50_000).is_exhaustive);
    }
    assert!(conforms::<Plain<Domineering>>("4x4 R", 50_000).is_exhaustive);
    assert!(conforms::<Domineering>("8x8", 10_000).solved > 1_000);
    assert!(conforms::<Domineering<u128>>("7x11 R", 3_000).solved > 500);
    assert!(conforms::<plybound_bundled::Forecast>("9x10", 2_000).solved > 200);
}

#[test]
fn connect4_conforms() {
    assert!(conforms::<Connect4>("start", 50_000).solved > 10_000);
    assert!(conforms::<Connect4>("1111112222225555556666663333337", 1_000).is_exhaustive);
}

#[test]
fn checkers_conforms() {
    assert!(conforms::<Checkers>("start", 10_000).solved > 0);
    assert!(conforms::<Checkers>("W:WK14:B1", 10_000).is_exhaustive);
    assert!(conforms::<Checkers>("W:WK14,K15:BK6", 10_000).solved > 100);
}

#[test]
#[ignore = "takes a minute"]
fn the_bundled_games_conform_at_length() {
    for position in ["5x5", "6x6 R", "7x7", "8x8", "4x16", "16x4"] {
        println!("{position}: {:?}", conforms::<Domineering>(position, 150_000));
    }
    println!("{:?}", conforms::<Domineering<u128>>("11x11", 50_000));
    println!("{:?}", conforms::<Connect4>("start", 500_000));
    println!("{:?}", conforms::<Checkers>("start", 100_000));
    println!("{:?}", conforms::<Checkers>("W:WK14,K15:BK6", 100_000));
}

#[test]
fn sound_knowledge_raises_no_alarm_however_little_is_walked() {
    let mut random = Random::new(4);
    for case in 0..300 {
        let bytes: Vec<u8> = (0..600).map(|_| random.next_u64() as u8).collect();
        let graph = Graph::arbitrary(&mut Unstructured::new(&bytes)).unwrap();
        let test = Conformance::new(graph.clone()).positions(case % 20).seed(case as u64);
        test.run().unwrap_or_else(|violation| panic!("{graph}: {violation:?}"));
    }
}

/// Take one to three stones, and win by taking the last: multiples of four are lost.
#[derive(Clone, Copy, Debug)]
struct Pile {
    stones: u16,
    mover: Player,
    last_take: u16,
    /// Whether three have been taken an odd number of times.
    was_greedy: bool,
    has_skipped: bool,
    flaw: &'static str,
}

/// Each flaw of [`Pile`], and how it is reported.
const FLAWS: [(&str, Fault); 45] = [
    ("the key drops a bit", Fault::Key),
    ("the key omits what decides the end", Fault::Key),
    ("a wide key", Fault::KeyBits),
    ("a wide canonical key", Fault::KeyBits),
    ("key_bits shrinks", Fault::KeyBits),
    ("learning stops", Fault::Learning),
    ("the features grow", Fault::Features),
    ("a stray feature", Fault::Features),
    ("too many features", Fault::Features),
    ("pruning stops", Fault::Pruning),
    ("the null move is legal", Fault::NullMove),
    ("the null move keeps the turn", Fault::NullMove),
    ("the null move widens the key", Fault::KeyBits),
    ("the null move is not undone", Fault::Undo),
    ("the null move is undone only at once", Fault::Undo),
    ("the null move leaves a late trace", Fault::Undo),
    ("no key repeats itself", Fault::Repetition),
    ("undo keeps the mover", Fault::Undo),
    ("undo knows only the last move", Fault::Undo),
    ("candidates plays a move", Fault::Undo),
    ("symmetry joins distances", Fault::CanonicalKey),
    ("symmetry joins evaluations", Fault::CanonicalKey),
    ("the book key joins distances", Fault::BookKey),
    ("the verdict key joins verdicts", Fault::VerdictKey),
    ("no verdict key at the end", Fault::VerdictKey),
    ("a scoreless key with no score", Fault::ScorelessKey),
    ("a bound off by one", Fault::Bounds),
    ("a distance off by one", Fault::ScoreBounds),
    ("no win by the deadline", Fault::ScoreBounds),
    ("an estimate as a bound", Fault::ScoreBounds),
    ("a winner that loses", Fault::Wins),
    ("prunes the only win", Fault::Pruning),
    ("prunes the shortest win", Fault::Pruning),
    ("an illegal candidate", Fault::Candidates),
    ("an illegal noisy move", Fault::Candidates),
    ("no candidates", Fault::Candidates),
    ("no outcome", Fault::NoMoves),
    ("miscounts", Fault::MoveCount),
    ("passes deny repeating", Fault::Repetition),
    ("passes in a finite game", Fault::Repetition),
    ("too few moves", Fault::Limits),
    ("too few plies", Fault::Limits),
    ("too few stacked moves", Fault::Limits),
    ("forgets the mover", Fault::Notation),
    ("two moves, one name", Fault::Notation),
];

/// The null move of [`Pile`], which takes no stone.
const SKIP: u16 = 9;

impl Pile {
    fn new(stones: u16, flaw: &'static str) -> Self {
        Self {
            stones,
            mover: Player::First,
            last_take: 0,
            was_greedy: false,
            has_skipped: false,
            flaw,
        }
    }

    fn test(self, positions: usize) -> Result<Coverage, Violation> {
        let is_notational = FLAWS.contains(&(self.flaw, Fault::Notation)) || self.flaw.is_empty();
        let test = if is_notational { Conformance::with_notation } else { Conformance::new };
        test(self).positions(positions).run()
    }
}

impl Game for Pile {
    type Move = u16;
    type Undo = Self;
    type Key = u16;

    fn mover(&self) -> Player {
        self.mover
    }

    fn moves(&self, add: impl FnMut(u16)) {
        let least = if self.flaw.starts_with("passes") && self.stones == 5 { 0 } else { 1 };
        // Where only one of two stones may be taken, three can also be won slowly.
        let most = if self.flaw == "prunes the shortest win" && self.stones == 2 { 1 } else { 3 };
        (least..=self.stones.min(most)).for_each(add);
    }

    fn play(&mut self, take: u16) -> Self {
        if take == SKIP {
            let keeps_the_turn = self.flaw == "the null move keeps the turn";
            let mover = if keeps_the_turn { self.mover } else { self.mover.other() };
            return std::mem::replace(
                self,
                Self { mover, last_take: take, has_skipped: true, ..*self },
            );
        }
        let (stones, mover) = (self.stones - take, self.mover.other());
        let was_greedy = self.was_greedy ^ (take == 3);
        std::mem::replace(self, Self { stones, mover, last_take: take, was_greedy, ..*self })
    }

    fn undo(&mut self, take: u16, before: Self) {
        *self = match self.flaw {
            "the null move is not undone" if take == SKIP => *self,
            "the null move is undone only at once" if take == SKIP && self.last_take != SKIP => {
                *self
            }
            "the null move is undone only at once" => Self { last_take: self.last_take, ..before },
            "the null move leaves a late trace" => Self { has_skipped: self.has_skipped, ..before },
            "undo keeps the mover" => Self { mover: self.mover, ..before },
            "undo knows only the last move" => {
                Self { stones: self.stones + self.last_take, mover: before.mover, ..*self }
            }
            _ => before,
        };
    }

    fn outcome(&self) -> Option<Verdict> {
        let draws = match self.flaw {
            "the key omits what decides the end" => self.was_greedy,
            "the null move leaves a late trace" => self.has_skipped,
            _ => false,
        };
        let is_over = self.stones == 0 && self.flaw != "no outcome";
        is_over.then_some(if draws { Verdict::Draw } else { Verdict::Loss })
    }

    fn key(&self) -> u16 {
        match self.flaw {
            "the key drops a bit" => self.stones & !8,
            "a wide key" if self.stones == 2 => 1 << 10,
            "the null move widens the key" if self.has_skipped => 1 << 10,
            _ => self.stones,
        }
    }

    fn limits(&self) -> Limits {
        match self.flaw {
            "too few moves" => Limits::new(self.stones, 2).with_stacked_moves(9_999),
            "too few plies" => Limits::new(self.stones.saturating_sub(1), 99),
            "too few stacked moves" => Limits::new(self.stones, 3).with_stacked_moves(8),
            "passes deny repeating" => Limits::endless(99, 4),
            _ => Limits::new(self.stones, 4),
        }
    }

    fn key_bits(&self) -> u32 {
        if self.flaw == "key_bits shrinks" && self.stones < 3 { 2 } else { 10 }
    }

    fn wants_learning(&self) -> bool {
        self.flaw != "learning stops" || self.stones > 3
    }

    fn feature_layout(&self) -> FeatureLayout {
        FeatureLayout::new(match self.flaw {
            "the features grow" if self.stones < 3 => 5,
            "too many features" => FeatureLayout::MAX_FEATURES + 1,
            _ => 4,
        })
    }

    fn features(&self, features: &mut Features<'_>) {
        features.add(u32::from(self.stones) % if self.flaw == "a stray feature" { 5 } else { 4 });
    }

    fn wants_pruning(&self) -> bool {
        self.flaw != "pruning stops" || self.stones > 3
    }

    fn null_move(&self) -> Option<u16> {
        match self.flaw {
            "the null move is legal" => Some(3),
            flaw => (flaw.is_empty() || flaw.starts_with("the null move")).then_some(SKIP),
        }
    }

    fn is_repetition(&self, key: &u16, earlier: &u16) -> bool {
        key == earlier && self.flaw != "no key repeats itself"
    }

    fn book_key(&self) -> Option<u16> {
        (self.flaw == "the book key joins distances").then_some(self.stones % 4)
    }

    fn verdict_key(&self) -> Option<u16> {
        match self.flaw {
            "" => Some(self.stones % 4),
            "the verdict key joins verdicts" => Some(self.stones % 2),
            "no verdict key at the end" if self.stones > 0 => Some(self.stones % 4),
            _ => None,
        }
    }

    fn scoreless_key(&self) -> Option<u16> {
        (self.flaw == "a scoreless key with no score").then_some(self.stones)
    }

    fn canonical_key(&self) -> u16 {
        match (self.flaw, self.stones) {
            ("a wide canonical key", 2) => 1 << 10,
            ("symmetry joins distances", 8) => 4,
            ("" | "symmetry joins evaluations", 1..=3) => 1,
            _ => self.stones,
        }
    }

    fn may_repeat(&self) -> bool {
        self.flaw == "passes in a finite game"
    }

    fn bounds(&self) -> Bounds {
        let within_reach = match self.flaw {
            "a bound off by one" => 4,
            "prunes the shortest win" => 1,
            _ => 3,
        };
        if self.stones <= within_reach { Bounds::exactly(Verdict::Win) } else { Bounds::UNKNOWN }
    }

    fn score_bounds(&self) -> RangeInclusive<Score> {
        match (self.flaw, self.stones) {
            ("a distance off by one", 5) => Score::DRAW..=Score::win_in(4),
            ("an estimate as a bound", 5) => Score::estimate(7)..=Score::win_in(3),
            ("", 5) => Score::DRAW..=Score::win_in(3),
            _ => Score::span(Bounds::UNKNOWN),
        }
    }

    fn soonest_win(&self, deadline: u16) -> u16 {
        let is_late = self.flaw == "no win by the deadline" && deadline == 3;
        self.stones / 4 * 2 + 1 + u16::from(is_late)
    }

    fn candidates(&mut self, list: &mut Candidates<'_, u16>) {
        match (self.flaw, self.stones, list.goal()) {
            ("candidates plays a move", 6, _) => drop(self.play(1)),
            ("a winner that loses", 3, Goal::Verdict) => list.wins(2),
            ("prunes the only win", 6, Goal::Verdict) => list.add(1, 0),
            ("prunes the shortest win", 3, Goal::Distance) => list.add(1, 0),
            ("an illegal candidate", 2, _) => list.add(3, 0),
            ("no candidates", 4, Goal::Verdict) => {}
            ("", 1..=3, Goal::Verdict) => list.wins(self.stones),
            _ => self.moves(|take| list.add(take, 0)),
        }
    }

    fn evaluate(&self) -> i32 {
        if self.flaw == "symmetry joins evaluations" { self.stones.into() } else { 0 }
    }

    fn noisy_moves(&mut self, list: &mut Candidates<'_, u16>) {
        list.add(if self.flaw == "an illegal noisy move" { 2 } else { 1 }, 0);
    }

    fn move_count(&self) -> u32 {
        let mut count = u32::from(self.flaw == "miscounts" && self.stones == 0);
        self.moves(|_| count += 1);
        count
    }
}

impl fmt::Display for Pile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let marks = self.mover == Player::Second && self.flaw != "forgets the mover";
        write!(f, "{}{}", self.stones, if marks { "'" } else { "" })
    }
}

impl Notation for Pile {
    const NAME: &'static str = "pile";
    const START: &'static str = "13";
    type Error = std::num::ParseIntError;

    fn parse(text: &str) -> Result<Self, Self::Error> {
        let mover = if text.ends_with('\'') { Player::Second } else { Player::First };
        Ok(Self { mover, ..Self::new(text.trim_end_matches('\'').parse()?, "") })
    }

    fn write_move(&self, take: u16, out: &mut dyn Write) -> fmt::Result {
        assert_ne!(take, SKIP, "a notation need know only legal moves");
        write!(out, "{}", if self.flaw == "two moves, one name" { take.min(2) } else { take })
    }
}

#[test]
fn a_sound_game_is_solved_whole() {
    let coverage = Pile::new(13, "").test(100).unwrap();
    // Either player can face any pile but the two largest.
    assert_eq!((coverage.positions, coverage.solved, coverage.is_exhaustive), (26, 24, true));
}

#[test]
fn each_fault_is_caught_by_walking_and_by_sampling() {
    for (flaw, fault) in FLAWS {
        for (stones, positions) in [(13, 100), (300, 100)] {
            let found = Pile::new(stones, flaw).test(positions).map_err(|found| found.fault());
            assert_eq!(found, Err(fault), "{flaw}, with {stones} stones");
        }
    }
    assert!(!Pile::new(300, "").test(100).unwrap().is_exhaustive);
}

/// An endless walk round 100 places, which counts the moves played. After so many plies as its
/// `cap`, which its key leaves out, it is a draw.
#[derive(Clone)]
struct Ring<'p> {
    place: u8,
    plies: u16,
    cap: u16,
    plays: &'p Cell<u32>,
}

impl Game for Ring<'_> {
    type Move = u8;
    type Undo = ();
    type Key = u16;

    fn mover(&self) -> Player {
        if self.plies.is_multiple_of(2) { Player::First } else { Player::Second }
    }

    fn moves(&self, add: impl FnMut(u8)) {
        (1..=5).for_each(add);
    }

    fn play(&mut self, step: u8) {
        self.plays.set(self.plays.get() + 1);
        (self.place, self.plies) = ((self.place + step) % 100, self.plies + 1);
    }

    fn undo(&mut self, step: u8, (): ()) {
        (self.place, self.plies) = ((self.place + 100 - step) % 100, self.plies - 1);
    }

    fn outcome(&self) -> Option<Verdict> {
        (self.plies == self.cap).then_some(Verdict::Draw)
    }

    fn key(&self) -> u16 {
        self.place.into()
    }

    fn limits(&self) -> Limits {
        Limits::endless(99, 5)
    }

    fn may_repeat(&self) -> bool {
        true
    }
}

#[test]
fn an_endless_game_costs_a_few_plays_for_each_move_and_its_long_lines_are_still_tried() {
    let plays = Cell::new(0);
    let test = |cap| Conformance::new(Ring { place: 0, plies: 0, cap, plays: &plays }).run();
    assert_eq!(test(u16::MAX).unwrap().positions, 200);
    assert!(plays.get() < 20 * 200 * 5, "{plays:?}");
    assert_eq!(test(300).unwrap_err().fault(), Fault::Key);
}

#[test]
fn a_counter_example_is_a_shortest_line_and_a_sentence() {
    let violation = Pile::new(7, "a bound off by one").test(100).unwrap_err();
    assert_eq!(violation.line(), ["3"]);
    assert_eq!(violation.to_string(), "after 3: bounds says Win..=Win, but it is a loss in 2");
}

#[test]
fn a_fault_of_the_null_move_is_named_as_such() {
    for (flaw, detail) in [
        ("the null move is legal", "the null move is the legal move 3"),
        (
            "the null move keeps the turn",
            "the null move does not hand the turn to the other player",
        ),
        (
            "the null move widens the key",
            "once the null move is played, the key has 11 bits, and key_bits is 10",
        ),
        ("the null move is not undone", "undoing the null move gives another position"),
    ] {
        let violation = Pile::new(7, flaw).test(100).unwrap_err();
        assert_eq!(violation.to_string(), format!("at the root: {detail}"));
    }
}

/// Kayles: knock down one pin or two neighbours, and win by taking the last.
#[derive(Clone, Copy)]
struct Kayles {
    pins: u64,
    mover: Player,
    cancels: bool,
}

impl Kayles {
    /// The rows of pins, shortest first, with so many of each length as `kept` leaves.
    fn sorted(&self, kept: fn(u32) -> u32) -> u64 {
        let (mut counts, mut rest) = ([0; 64], self.pins);
        while rest != 0 {
            rest >>= rest.trailing_zeros();
            counts[rest.trailing_ones() as usize] += 1;
            rest >>= rest.trailing_ones();
        }
        let rows =
            (0..).zip(counts).flat_map(|(length, count)| (0..kept(count)).map(move |_| length));
        rows.fold(0, |key, length: u32| key << (length + 1) | ((1 << length) - 1))
    }
}

impl Game for Kayles {
    type Move = u64;
    type Key = u64;

    plybound::copy_make!(|game, hit| {
        (game.pins, game.mover) = (game.pins ^ hit, game.mover.other());
    });

    fn mover(&self) -> Player {
        self.mover
    }

    fn moves(&self, add: impl FnMut(u64)) {
        let hits = (0..63).flat_map(|pin| [1 << pin, 3 << pin]);
        hits.filter(|hit| self.pins & hit == *hit).for_each(add);
    }

    fn outcome(&self) -> Option<Verdict> {
        (self.pins == 0).then_some(Verdict::Loss)
    }

    fn key(&self) -> u64 {
        self.pins
    }

    fn canonical_key(&self) -> u64 {
        self.sorted(|count| count)
    }

    /// Two equal rows cancel, since either player can copy the other's moves there.
    fn verdict_key(&self) -> Option<u64> {
        self.cancels.then(|| self.sorted(|count| count % 2))
    }
}

#[test]
fn a_verdict_key_shortens_the_exact_searches_unless_the_game_is_plain() {
    fn costs<G: Game + Clone>(game: G) -> [u64; 2] {
        let size = Size::Table(1 << 20);
        let first =
            plybound_host::solver(game.clone(), size, SolverOptions::default()).unwrap().run();
        let second = plybound_host::pn_solver(game, size, PnOptions::new()).unwrap().run();
        assert_eq!([first.answer.proved(), second.answer.proved()], [Some(Verdict::Win); 2]);
        [first.stats.nodes, second.stats.nodes]
    }
    let row = |pins: u32, cancels| Kayles { pins: (1 << pins) - 1, mover: Player::First, cancels };
    assert!(Conformance::new(row(10, true)).run().unwrap().is_exhaustive);
    let (keyed, unkeyed) = (costs(Hosted::new(row(24, true))), costs(row(24, false)));
    assert!(keyed[0] < unkeyed[0] / 2 && keyed[1] < unkeyed[1] / 2, "{keyed:?}, {unkeyed:?}");
    let plain = costs(Plain(row(10, false)));
    assert_eq!(
        [costs(Plain(row(10, true))), costs(Hosted::new(row(10, true)).plain(true))],
        [plain; 2]
    );
}
