//! Games that fall into parts: Domineering's, the check that finds a wrong splitting, and stored proofs.

use std::fmt;

use plybound::{
    Game, Grid, Notation, Player, Random, SolverOptions, Status,
    games::domineering::{Domineering, Move, WideDomineering},
    sum::{Sum, SumOptions},
    wrap,
};
use plybound_check::{Proof, VerifyError, check_sum};
use plybound_host::Size;
use plybound_tests::properties::IMAGES;

const MEMORY: Size = Size::Memory(4 << 20);
/// Never rewrite this file. If it fails, a release has broken the proofs that users hold.
const VERSION_4: &str = include_str!("../../data/proofs/v4/domineering-sums.proof");

#[test]
fn domineering_splits_and_cuts_soundly() {
    for board in ["2x16", "16x2", "3x13", "6x6", "1x64", "64x1"] {
        let tested = check_sum(&<Domineering>::parse(board).unwrap(), 200_000, 0);
        assert!(tested.unwrap() > 100, "{board}");
    }
    assert!(check_sum(&<WideDomineering>::parse("2x128").unwrap(), 200_000, 0).unwrap() > 100);
}

#[test]
fn its_verdicts_on_long_boards_are_those_of_the_whole_search() {
    let mut random = Random::new(0);
    for (rows, columns) in [(2, 19), (19, 2), (3, 10), (10, 3)].repeat(50) {
        let covered = (0..3).fold((1 << (rows * columns)) - 1, |all, _| all & random.next_u64());
        let mover = if random.below(2) == 0 { Player::First } else { Player::Second };
        let board = <Domineering>::from_covered(rows, columns, covered, mover).unwrap();
        let whole = plybound_host::solver(board, MEMORY, SolverOptions::default()).unwrap().run();
        let by_parts = plybound_host::sum_solver(board, MEMORY, SumOptions::new()).unwrap().run();
        assert!(whole.answer.proved().is_some() && whole.answer == by_parts.answer, "{board}");
    }
}

#[test]
fn shapes_share_a_key_exactly_if_one_is_an_image_of_the_other() {
    let grid = Grid::new(3, 4).unwrap();
    for (symmetry, images) in IMAGES {
        // The least of a set's images, each as a sorted list of squares from its own corner.
        let least_image = |layers: [u128; 2]| {
            let image = |turn: u8| {
                let squares =
                    (0..2).flat_map(|layer| Grid::each(layers[layer]).map(move |it| (layer, it)));
                let mut squares = Vec::from_iter(squares.map(|(layer, square)| {
                    let flip = |at: u8, bit| if turn & bit == 0 { at } else { 9 - at };
                    let (row, column) = (flip(square / 4, 2), flip(square % 4, 1));
                    if turn & 4 == 0 { (layer, row, column) } else { (layer, column, row) }
                }));
                let corner = squares.iter().fold((9, 9), |it, at| (it.0.min(at.1), it.1.min(at.2)));
                squares.iter_mut().for_each(|at| *at = (at.0, at.1 - corner.0, at.2 - corner.1));
                squares.sort_unstable();
                squares
            };
            images.iter().copied().map(image).min().unwrap()
        };
        let sets = (0..1 << 12).flat_map(|set| [[set, 0], [0, set], [set & 0xA5A, set & 0x5A5]]);
        let mut pairs =
            Vec::from_iter(sets.map(|it| (grid.shape::<2, 5>(it, symmetry), least_image(it))));
        for by_key in [true, false] {
            pairs.sort_by(
                |one, other| if by_key { one.0.cmp(&other.0) } else { one.1.cmp(&other.1) },
            );
            assert!(pairs.windows(2).all(|it| (it[0].0 == it[1].0) == (it[0].1 == it[1].1)));
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Mistake {
    LosesAPart,
    KeysBySize,
    NegatesNothing,
    CutsForTheOpponent,
    ThinksItImpartial,
    CoversNothing,
}

#[derive(Clone)]
struct Mistaken(Domineering, Mistake);

impl wrap::Wrapper for Mistaken {
    type Inner = Domineering;

    fn inner(&self) -> &Domineering {
        &self.0
    }

    fn inner_mut(&mut self) -> &mut Domineering {
        &mut self.0
    }

    fn play(&mut self, mv: Move) {
        match self.1 {
            Mistake::CoversNothing => self.0.set_mover(self.0.mover().other()),
            _ => self.0.play(mv),
        }
    }
}

impl fmt::Display for Mistaken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Sum for Mistaken {
    type PartKey = u64;

    fn parts(&self, mut add: impl FnMut(Self)) {
        let mut is_first = true;
        self.0.parts(|part| {
            if std::mem::take(&mut is_first) || self.1 != Mistake::LosesAPart {
                add(Self(part, self.1));
            }
        });
    }

    fn part_key(&self) -> u64 {
        let key = self.0.part_key();
        if self.1 == Mistake::KeysBySize { key.count_ones().into() } else { key }
    }

    fn set_mover(&mut self, mover: Player) {
        self.0.set_mover(mover);
    }

    fn is_impartial(&self) -> bool {
        self.1 == Mistake::ThinksItImpartial
    }

    fn negative(&self) -> Option<Self> {
        (self.1 == Mistake::NegatesNothing).then(|| self.clone())
    }

    fn cut(&self, cutter: Player, index: u16) -> Option<[Self; 2]> {
        let cutter = if self.1 == Mistake::CutsForTheOpponent { cutter.other() } else { cutter };
        Some(self.0.cut(cutter, index)?.map(|piece| Self(piece, self.1)))
    }
}

#[test]
fn the_check_names_each_kind_of_mistake() {
    for (mistake, method) in [
        (Mistake::LosesAPart, "`parts`"),
        (Mistake::KeysBySize, "`part_key`"),
        (Mistake::NegatesNothing, "`negative`"),
        (Mistake::CutsForTheOpponent, "`cut`"),
        (Mistake::ThinksItImpartial, "`is_impartial`"),
        (Mistake::CoversNothing, "does not end"),
    ] {
        let game = Mistaken(Domineering::parse("2x12").unwrap(), mistake);
        let fault = check_sum(&game, 10_000, 0).unwrap_err();
        assert!(fault.reason.contains(method), "{fault}");
    }
}

#[test]
fn parts_that_promise_a_win_with_no_winning_move_prove_nothing() {
    // Left has one move and Right two, which the game leaves out.
    let game = Mistaken(Domineering::parse(".#..../.#####").unwrap(), Mistake::LosesAPart);
    let mut solver = plybound_host::sum_solver(game, MEMORY, SumOptions::new()).unwrap();
    let report = solver.run();
    assert_eq!((report.status, report.answer.proved()), (Status::NoMoves, None));
}

fn verify(text: &str) -> Result<u64, VerifyError> {
    Ok(Proof::read(text.as_bytes())?.verify_sums::<Domineering>()?.positions)
}

#[test]
fn version_4_still_passes_however_an_editor_saves_it() {
    let facts =
        VERSION_4.lines().filter(|line| line.contains(" wins ") || line.contains(" loses "));
    let (facts, windows) =
        (facts.count() as u64, format!("\u{feff}{}", VERSION_4.replace('\n', "\r\n")));
    assert!(VERSION_4.contains(" cut "));
    for saved in [VERSION_4, &windows, &VERSION_4.replace('\n', " \t\n\n  "), VERSION_4.trim_end()]
    {
        assert_eq!(verify(saved).unwrap(), facts);
    }
}

#[test]
fn a_proof_by_sums_that_is_damaged_or_misread_is_rejected() {
    let lines = Vec::from_iter(VERSION_4.lines());
    let cut = (0..VERSION_4.trim_end().len()).map(|length| VERSION_4[..length].to_owned());
    let gaps = (0..lines.len()).map(|gap| [&lines[..gap], &lines[gap + 1..]].concat().join("\n"));
    let changes = [
        ("basis", "nimber 0\nbasis"),
        ("basis sums", "basis plain"),
        ("proof 4", "proof 1"),
        ("root 0", "root 9"),
    ];
    for broken in cut.chain(gaps).chain(changes.map(|(old, new)| VERSION_4.replace(old, new))) {
        assert!(matches!(verify(&broken), Err(VerifyError::Rejected { .. })), "{broken}");
    }
    let as_a_strategy = Proof::read(VERSION_4.as_bytes()).unwrap().verify::<Domineering>();
    assert!(as_a_strategy.unwrap_err().to_string().contains("how it splits"));
    let cramped =
        Proof::read(VERSION_4.as_bytes()).unwrap().max_memory(100).verify_sums::<Domineering>();
    assert!(matches!(cramped, Err(VerifyError::TooLarge { .. })));
}
