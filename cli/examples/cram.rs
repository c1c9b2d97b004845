//! A game that falls into parts, with the whole command: Cram, on up to 128 squares.
//!
//! ```sh
//! cargo run --release --example cram -- solve 3x13 --nimber
//! cargo run --release --example cram -- solve "..#../...../#...." --proof cram.proof
//! ```
//!
//! Either player lays a domino either way, and whoever cannot loses. Boards and moves are spelled as in
//! Domineering.

use std::{fmt, process::ExitCode};

use plybound::{
    Game, Grid, Limits, Notation, Player, Symmetry, Verdict,
    games::domineering::{self, Domineering, NoStrips},
    sum::Sum,
};

type Diagram = Domineering<u128, NoStrips>;

#[derive(Clone, Copy)]
pub(crate) struct Cram {
    grid: Grid,
    free: u128,
    mover: Player,
}

impl Cram {
    /// The top squares of the upright dominoes, and the left squares of the flat ones.
    fn dominoes(&self) -> [u128; 2] {
        [self.free & self.grid.north(self.free), self.free & self.grid.west(self.free)]
    }

    /// The free squares that matter. Of several dead ends off one square, only one can ever be covered.
    #[inline(always)]
    fn live_squares(&self) -> u128 {
        let Self { grid, mut free, .. } = *self;
        let steps = [Grid::north, Grid::south, Grid::west, Grid::east];
        let (mut joined, mut joined_twice, mut has_a_dead_end) = (0, 0, 0);
        for neighbours in steps.map(|step| step(&grid, free)) {
            joined_twice |= joined & neighbours;
            joined |= neighbours;
        }
        free &= joined;
        for (index, step) in steps.into_iter().enumerate() {
            let entrances = step(&grid, free & !joined_twice) & free;
            free ^= steps[index ^ 1](&grid, entrances & has_a_dead_end);
            has_a_dead_end |= entrances;
        }
        free
    }

    /// Whether the second player can answer every move with its image after half a turn.
    #[inline(always)]
    fn can_be_mirrored(&self) -> bool {
        let ends = self.free.trailing_zeros() + self.free.ilog2();
        let is_mirrored = |(heads, step): (u128, u32)| {
            // Shifted so that the image of a domino's first square is the first square of its image.
            let image = match (ends - step).checked_sub(u128::BITS - 1) {
                Some(up) => heads.reverse_bits() << up,
                None => heads.reverse_bits() >> (u128::BITS - 1 + step - ends),
            };
            image == heads && ((ends - step) % 2 == 1 || heads >> ((ends - step) / 2) & 1 == 0)
        };
        let shapes = self.dominoes().into_iter().zip([self.grid.columns(), 1]);
        self.free.count_ones().is_multiple_of(2)
            && shapes.filter(|&(heads, _)| heads != 0).all(is_mirrored)
    }

    /// The same board in Domineering, with `mover` to move.
    fn diagram(&self, mover: Player) -> Diagram {
        let (grid, covered) = (self.grid, self.grid.all() ^ self.free);
        Diagram::from_covered(grid.rows(), grid.columns(), covered, mover).expect("a grid fits")
    }

    /// The same move in Domineering, and the board on which it is legal.
    fn in_domineering(&self, [head, tail]: [u8; 2]) -> (Diagram, Option<domineering::Move>) {
        let columns = self.grid.columns();
        let is_upright = u32::from(tail - head) == columns;
        let board = self.diagram(if is_upright { Player::First } else { Player::Second });
        let (head, mut same) = ((u32::from(head) / columns, u32::from(head) % columns), None);
        board.moves(|mv| same = same.or((board.squares(mv)[0] == head).then_some(mv)));
        (board, same)
    }
}

impl Game for Cram {
    /// The two squares, in order.
    type Move = [u8; 2];
    type Undo = ();
    type Key = u128;

    fn mover(&self) -> Player {
        self.mover
    }

    fn moves(&self, mut add: impl FnMut([u8; 2])) {
        for (heads, step) in self.dominoes().into_iter().zip([self.grid.columns() as u8, 1]) {
            Grid::each(heads).for_each(|head| add([head, head + step]));
        }
    }

    fn play(&mut self, [head, tail]: [u8; 2]) {
        self.free ^= 1 << head | 1 << tail;
        self.mover = self.mover.other();
    }

    fn undo(&mut self, mv: [u8; 2], (): ()) {
        self.play(mv);
    }

    fn outcome(&self) -> Option<Verdict> {
        (self.dominoes() == [0; 2]).then_some(Verdict::Loss)
    }

    fn key(&self) -> u128 {
        self.free
    }

    fn limits(&self) -> Limits {
        Limits::new(self.free.count_ones() as u16 / 2, self.move_count() as u16)
    }

    fn key_bits(&self) -> u32 {
        self.grid.all().count_ones()
    }

    fn move_count(&self) -> u32 {
        self.dominoes().iter().map(|heads| heads.count_ones()).sum()
    }

    fn move_index(&self, [head, tail]: [u8; 2]) -> Option<u32> {
        Some(2 * u32::from(head) + u32::from(tail - head == 1))
    }
}

impl Sum for Cram {
    type PartKey = [u64; 3];

    /// A region that the second player wins adds nothing to a sum.
    #[inline(always)]
    fn parts(&self, mut add: impl FnMut(Self)) {
        for free in self.grid.regions(self.live_squares(), |squares| self.grid.beside(squares)) {
            let part = Self { free, ..*self };
            if !part.can_be_mirrored() {
                add(part);
            }
        }
    }

    #[inline(always)]
    fn part_key(&self) -> [u64; 3] {
        self.grid.shape([self.free], Symmetry::All)
    }

    fn set_mover(&mut self, mover: Player) {
        self.mover = mover;
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn part_key_bits(&self) -> u32 {
        self.grid.shape_bits(1)
    }
}

impl fmt::Display for Cram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.diagram(self.mover).fmt(f)
    }
}

impl Notation for Cram {
    const NAME: &'static str = "cram";
    const START: &'static str = "5x5";
    const FILE_FORMAT: &'static str = Diagram::FILE_FORMAT;
    type Error = domineering::Error;

    fn parse(text: &str) -> Result<Self, Self::Error> {
        let board = Diagram::parse(text)?;
        let grid = Grid::new(board.rows(), board.columns()).expect("a diagram fits");
        Ok(Self { grid, free: grid.all() ^ board.covered(), mover: board.mover() })
    }

    fn write_move(&self, mv: [u8; 2], out: &mut dyn fmt::Write) -> fmt::Result {
        let (board, mv) = self.in_domineering(mv);
        board.write_move(mv.ok_or(fmt::Error)?, out)
    }

    fn draw(&self, marked: Option<[u8; 2]>, out: &mut dyn fmt::Write) -> fmt::Result {
        let (board, mv) =
            marked.map_or((self.diagram(self.mover), None), |it| self.in_domineering(it));
        board.draw(mv, out)
    }

    fn player_name(player: Player) -> &'static str {
        Diagram::player_name(player)
    }
}

pub(crate) fn main() -> ExitCode {
    plybound_cli::Command::new("cram", "1.0").sum_game::<Cram>().run()
}
