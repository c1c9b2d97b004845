//! Boards of up to 256 squares. They are a type of their own because their moves need two bytes.

use core::{
    fmt::{self, Display, Write},
    ops::RangeInclusive,
};

use super::{Domineering, Error, FlatStrips, Knowledge, Mask, WideMove, u256::U256};
use crate::{
    Bounds, Candidates, FeatureLayout, Features, Game, Limits, Notation, Player, Score, Verdict,
};

/// A position of up to 256 squares, with the same notation and knowledge as [`Domineering`].
///
/// ```
/// use plybound::{Game, Notation, games::domineering::WideDomineering};
///
/// let board: WideDomineering = WideDomineering::parse("11x12")?;
/// assert_eq!(board.move_count(), 120);
/// assert!(board.narrow().is_none());
/// # Ok::<(), plybound::games::domineering::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WideDomineering<K = FlatStrips>(Domineering<U256, K>);

impl<K: Knowledge> WideDomineering<K> {
    /// An empty board, Left to move.
    ///
    /// # Errors
    /// If it has no squares, or more than 256.
    pub fn new(rows: u32, columns: u32) -> Result<Self, Error> {
        Domineering::checked(rows, columns, U256::NONE, Player::First).map(Self)
    }

    /// The same position on a `u128`, which is faster, if it has at most 128 squares.
    pub fn narrow(&self) -> Option<Domineering<u128, K>> {
        let covered = self.0.taken().low_half();
        Domineering::from_covered(self.rows(), self.columns(), covered, self.mover()).ok()
    }

    /// The number of rows.
    pub fn rows(&self) -> u32 {
        self.0.height()
    }

    /// The number of columns.
    pub fn columns(&self) -> u32 {
        self.0.width()
    }

    /// Whether a square, counted from 0, is on the board and covered.
    pub fn is_covered(&self, row: u32, column: u32) -> bool {
        self.0.is_taken(row, column)
    }

    /// The row and column, counted from 0, of each square that a move covers: top or left first.
    pub fn squares(&self, mv: WideMove) -> [(u32, u32); 2] {
        self.0.cells(mv)
    }
}

// Nothing here is forced inline: on sets this wide, that multiplies the time to compile.
impl<K: Knowledge> Game for WideDomineering<K> {
    type Move = WideMove;
    type Undo = ();
    type Key = [u64; 4];

    fn mover(&self) -> Player {
        self.0.mover
    }

    fn moves(&self, add: impl FnMut(WideMove)) {
        self.0.each_move(add);
    }

    #[inline(never)]
    fn play(&mut self, mv: WideMove) {
        self.0.toggle_domino(mv);
    }

    fn undo(&mut self, mv: WideMove, (): ()) {
        self.play(mv);
    }

    fn outcome(&self) -> Option<Verdict> {
        (self.move_count() == 0).then_some(Verdict::Loss)
    }

    fn key(&self) -> [u64; 4] {
        self.0.free().words()
    }

    fn limits(&self) -> Limits {
        self.0.search_limits()
    }

    fn key_bits(&self) -> u32 {
        self.rows() * self.columns()
    }

    fn may_repeat(&self) -> bool {
        false
    }

    #[inline(never)]
    fn canonical_key(&self) -> [u64; 4] {
        self.0.least_reflection().words()
    }

    #[inline(never)]
    fn bounds(&self) -> Bounds {
        self.0.static_verdict().map_or(Bounds::UNKNOWN, Bounds::exactly)
    }

    #[inline(never)]
    fn score_bounds(&self) -> RangeInclusive<Score> {
        self.0.distances()
    }

    #[inline(never)]
    fn candidates(&mut self, list: &mut Candidates<'_, WideMove>) {
        self.0.list_moves(list);
    }

    fn wants_learning(&self) -> bool {
        false
    }

    #[inline(never)]
    fn evaluate(&self) -> i32 {
        self.0.spare_moves()
    }

    fn feature_layout(&self) -> FeatureLayout {
        FeatureLayout::board(self.columns() as u16, self.rows() as u16, 1)
    }

    fn features(&self, features: &mut Features<'_>) {
        self.0.list_covered(features);
    }

    fn move_count(&self) -> u32 {
        self.0.sides().0.placements().count() as u32
    }

    fn waiting_move_count(&self) -> Option<u32> {
        Some(self.0.sides().1.placements().count() as u32)
    }
}

impl<K: Knowledge> Notation for WideDomineering<K> {
    const NAME: &'static str = <Domineering>::NAME;
    const START: &'static str = <Domineering>::START;
    type Error = Error;

    fn parse(text: &str) -> Result<Self, Error> {
        Domineering::read(text).map(Self)
    }

    fn write_move(&self, mv: WideMove, out: &mut dyn Write) -> fmt::Result {
        self.0.spell(mv, out)
    }

    fn draw(&self, marked: Option<WideMove>, out: &mut dyn Write) -> fmt::Result {
        self.0.draw_grid(marked, out)
    }

    fn player_name(player: Player) -> &'static str {
        <Domineering>::player_name(player)
    }
}

impl<K: Knowledge> Display for WideDomineering<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.write(f)
    }
}
