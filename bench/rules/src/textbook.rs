//! The solver that a competent programmer would write for one game: recursive alpha-beta with a
//! transposition table, enhanced transposition cut-offs, and history and counter-move ordering.

use plybound::{Game, Verdict};

const WAYS: usize = 4;
const INDICES: usize = 1 << 12;
const COUNTER_BITS: u32 = 16;
const SCRAMBLE: u64 = 0x9E37_79B9_7F4A_7C15;

/// The key, then `| work 32 | mover 1 | upper 2 | lower 2 |`. No work marks an empty entry.
type Entry = [u64; 2];

#[derive(Clone)]
#[repr(align(64))]
struct Bucket([Entry; WAYS]);

/// The solver, with all that it remembers.
pub struct Textbook<G: Game> {
    /// The move lists along the line.
    stack: Vec<Listed<G::Move>>,
    table: Vec<Bucket>,
    history: Vec<[i32; 2]>,
    counter: Vec<i32>,
    /// Leaves out the children that were only looked at.
    pub nodes: u64,
}

/// A move's index, its merit, and the move.
type Listed<M> = (usize, i32, M);

impl<G: Game<Key = u64>> Textbook<G> {
    /// Touches all of the table, so that a search does not wait for the system to supply it.
    /// `None` if the system cannot.
    pub fn new(table_bytes: usize) -> Option<Self> {
        let buckets = (table_bytes / size_of::<Bucket>()).max(1);
        let (history, counter) = (vec![[0; 2]; INDICES], vec![0; 1 << COUNTER_BITS]);
        let mut table = Vec::new();
        table.try_reserve_exact(buckets).ok()?;
        table.resize(buckets, Bucket([[0; 2]; WAYS]));
        Some(Self { stack: Vec::new(), table, history, counter, nodes: 0 })
    }

    /// The verdict of a finite game that is not over, and whose turns alternate.
    pub fn solve(&mut self, game: &mut G) -> Verdict {
        match self.search(game, -1, 1, 0) {
            ..0 => Verdict::Loss,
            0 => Verdict::Draw,
            1.. => Verdict::Win,
        }
    }

    fn search(&mut self, game: &mut G, alpha: i8, beta: i8, last: usize) -> i8 {
        let (lower, upper) = self.probe(game);
        if lower >= beta || lower == upper {
            return lower;
        } else if upper <= alpha {
            return upper;
        }
        let (alpha, beta, before) = (alpha.max(lower), beta.min(upper), self.nodes);
        self.nodes += 1;

        let first = self.stack.len();
        self.list_moves(game, last);
        let mut best = self.look_at_children(game, first, beta);
        for place in first..self.stack.len() {
            if best >= beta {
                break;
            }
            let (index, _, mv) = self.stack[place];
            let undo = game.play(mv);
            best = best.max(match game.outcome() {
                Some(end) => -(end as i8),
                None => -self.search(game, -beta, -alpha.max(best), index),
            });
            game.undo(mv, undo);
            if best >= beta {
                let bits = (self.nodes - before).ilog2() as i32 + 1;
                let (bonus, side) = ((4 * bits * bits).min(4096), game.mover() as usize);
                (first..place).for_each(|at| self.reward(last, self.stack[at].0, side, -bonus));
                self.reward(last, index, side, bonus);
            }
        }
        self.stack.truncate(first);
        let lower = if best > alpha { best } else { lower };
        self.store(game, lower, if best < beta { best } else { upper }, self.nodes - before);
        best
    }

    fn list_moves(&mut self, game: &G, last: usize) {
        let (first, side) = (self.stack.len(), game.mover() as usize);
        game.moves(|mv| {
            let index = game.move_index(mv).unwrap_or(0) as usize % INDICES;
            let merit = self.history[index][side] + 16 * self.counter[counter(last, index, side)];
            self.stack.push((index, merit, mv));
        });
        self.stack[first..].sort_by_key(|&(_, merit, _)| -merit);
    }

    /// The best that the endings and the table show of the moves from `first` on.
    fn look_at_children(&self, game: &mut G, first: usize, beta: i8) -> i8 {
        let mut best = -1;
        for &(_, _, mv) in &self.stack[first..] {
            let undo = game.play(mv);
            best = best.max(-game.outcome().map_or_else(|| self.probe(game).1, |end| end as i8));
            game.undo(mv, undo);
            if best >= beta {
                break;
            }
        }
        best
    }

    fn reward(&mut self, last: usize, index: usize, side: usize, bonus: i32) {
        let history = &mut self.history[index][side];
        *history += 16 * bonus - *history * bonus.abs() / 16384;
        let counter = &mut self.counter[counter(last, index, side)];
        *counter += bonus - *counter * bonus.abs() / 16384;
    }

    fn bucket(&self, key: u64) -> usize {
        let hash = (key ^ key >> 31).wrapping_mul(SCRAMBLE);
        ((u128::from(hash) * self.table.len() as u128) >> 64) as usize
    }

    fn probe(&self, game: &G) -> (i8, i8) {
        let found = self.table[self.bucket(game.key())].0.iter().find(|entry| holds(entry, game));
        found.map_or((-1, 1), |&[_, bits]| ((bits & 3) as i8 - 1, (bits >> 2 & 3) as i8 - 1))
    }

    fn store(&mut self, game: &G, lower: i8, upper: i8, work: u64) {
        let bucket = self.bucket(game.key());
        let bounds = (lower + 1) as u64 | ((upper + 1) as u64) << 2;
        let worth = |entry: &&mut Entry| if holds(entry, game) { 0 } else { 1 + (entry[1] >> 5) };
        if let Some(entry) = self.table[bucket].0.iter_mut().min_by_key(worth) {
            *entry = [game.key(), work << 5 | (game.mover() as u64) << 4 | bounds];
        }
    }
}

fn holds<G: Game<Key = u64>>(&[key, bits]: &Entry, game: &G) -> bool {
    key == game.key() && bits != 0 && bits >> 4 & 1 == game.mover() as u64
}

fn counter(last: usize, index: usize, side: usize) -> usize {
    let triple = (last * INDICES + index) * 2 + side;
    ((triple as u64).wrapping_mul(SCRAMBLE) >> (u64::BITS - COUNTER_BITS)) as usize
}
