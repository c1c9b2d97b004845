//! Retrograde analysis: results flow back from the ends of the game, the shortest first. What they
//! never reach is a draw.

use plybound::{Score, Verdict, endgame::format::MAX_PLIES};

/// A result for the mover with its distance, ordered as scores are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Value(i16);

impl Value {
    pub const DRAW: Self = Self(0);
    /// Below every result.
    pub const NONE: Self = Self(-Self::WON - 1);
    /// How many values there are.
    pub const COUNT: usize = 2 * Self::WON as usize + 2;
    /// The slowest win is then 1, and stands for every distance past those of a [`Score`].
    const WON: i16 = MAX_PLIES as i16 + 2;

    /// That of a game that is over.
    #[inline(always)]
    pub fn ended(verdict: Verdict) -> Self {
        Self(verdict as i16 * Self::WON)
    }

    /// That of the move which led here, and which may have `kept_turn`.
    #[inline(always)]
    pub fn before(self, kept_turn: bool) -> Self {
        let later = self.0 - i16::from(self.0 > 1) + i16::from(self.0 < -1);
        Self(if kept_turn { later } else { -later })
    }

    #[inline(always)]
    pub fn is_win(self) -> bool {
        self.0 > 0
    }

    /// Whether it is a win or a loss too far off for its distance to be told.
    pub fn is_slow(self) -> bool {
        self.0.abs() == 1
    }

    /// A different number below [`COUNT`](Self::COUNT) for each value.
    #[inline(always)]
    pub fn ordinal(self) -> usize {
        (self.0 - Self::NONE.0) as usize
    }

    #[inline(always)]
    fn plies(self) -> u16 {
        (Self::WON - self.0.abs()) as u16
    }

    pub fn score(self) -> Score {
        match self.0 {
            0 => Score::DRAW,
            1.. => Score::win_in(self.plies()),
            _ => Score::loss_in(self.plies()),
        }
    }

    #[inline(always)]
    pub fn of(score: Score) -> Self {
        let size = score.plies().map_or(1, |plies| Self::WON - plies as i16);
        Self(score.value().signum() as i16 * size)
    }
}

/// A move, seen from where it leads.
#[derive(Clone, Copy, Default)]
pub(crate) struct Arrival(u32);

impl Arrival {
    /// The most positions that can be told apart.
    pub const MAX_POSITIONS: u32 = 1 << 31;

    #[inline(always)]
    pub fn new(from: u32, kept_turn: bool) -> Self {
        Self(from << 1 | u32::from(kept_turn))
    }

    #[inline(always)]
    pub fn from(self) -> u32 {
        self.0 >> 1
    }

    #[inline(always)]
    pub fn kept_turn(self) -> bool {
        self.0 & 1 == 1
    }
}

#[derive(Clone, Copy)]
struct Cell {
    /// The best of the moves whose values are known.
    best: Value,
    /// The moves not yet known to lose.
    open: u16,
}

/// The positions whose arrivals are gathered before any is followed, so that the waits for memory overlap.
const BATCH: usize = 32;

/// Positions, numbered in the order of adding.
#[derive(Default)]
pub(crate) struct Retrograde {
    cells: Vec<Cell>,
    /// For each distance, the positions that are won or lost in that many plies or fewer.
    decided: Vec<Vec<u32>>,
}

impl Retrograde {
    pub fn with_capacity(positions: usize) -> Option<Self> {
        let mut cells = Vec::new();
        cells.try_reserve_exact(positions).ok()?;
        Some(Self { cells, decided: vec![Vec::new(); Value::WON as usize] })
    }

    /// Adds a position with `open` moves to other positions here. `best` is the best of its other
    /// moves, or its outcome.
    #[inline(always)]
    pub fn add(&mut self, best: Value, open: u16) {
        if best.is_win() || (open == 0 && best != Value::DRAW && best != Value::NONE) {
            self.decided[usize::from(best.plies())].push(self.cells.len() as u32);
        }
        self.cells.push(Cell { best, open });
    }

    /// Settles every position, given a way to list the moves into one. Gives up, and returns false,
    /// once `keep_going` does.
    #[inline(always)]
    pub fn settle(
        &mut self,
        mut list_arrivals: impl FnMut(u32, &mut Vec<Arrival>),
        mut keep_going: impl FnMut() -> bool,
    ) -> bool {
        let mut arrivals = [Vec::new(), Vec::new()];
        for plies in 0..self.decided.len() {
            // Only the last distance, which stands for all longer ones, fills again.
            while !self.decided[plies].is_empty() {
                for batch in std::mem::take(&mut self.decided[plies]).chunks(BATCH) {
                    if !keep_going() {
                        return false;
                    }
                    for &position in batch {
                        let value = self.cells[position as usize].best;
                        // Otherwise a shorter win has been found, and followed, since.
                        if usize::from(value.plies()) == plies {
                            list_arrivals(position, &mut arrivals[usize::from(value.is_win())]);
                        }
                    }
                    let win = Value::WON - plies as i16;
                    for (arrivals, value) in arrivals.iter_mut().zip([Value(-win), Value(win)]) {
                        for arrival in arrivals.drain(..) {
                            self.learn(arrival.from(), value.before(arrival.kept_turn()));
                        }
                    }
                }
            }
        }
        true
    }

    /// Takes in the value of one of a position's open moves.
    #[inline(always)]
    fn learn(&mut self, position: u32, value: Value) {
        let cell = &mut self.cells[position as usize];
        let improves = value > cell.best;
        cell.best = cell.best.max(value);
        cell.open = cell.open.wrapping_sub(u16::from(!value.is_win()));
        if (value.is_win() & improves) | ((cell.open == 0) & (cell.best < Value::DRAW)) {
            self.decided[usize::from(cell.best.plies())].push(position);
        }
    }

    /// Each position's value, once they are settled.
    pub fn values(&self) -> impl ExactSizeIterator<Item = Value> + Clone {
        self.cells.iter().map(|cell| match cell.open {
            0 => cell.best,
            _ => cell.best.max(Value::DRAW),
        })
    }
}
