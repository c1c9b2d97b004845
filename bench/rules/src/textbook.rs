//! The solver that a competent programmer would write for one game: recursive alpha-beta with a
//! transposition table, enhanced transposition cut-offs, and history and counter-move ordering.

use plybound::{Game, Player, Verdict};

const WAYS: usize = 4;
const INDICES: usize = 1 << 10;
const COUNTER_BITS: u32 = 16;
const EXTRA_TURN_MERIT: i32 = 1 << 20;
const SCRAMBLE: u64 = 0x9E37_79B9_7F4A_7C15;

/// No work marks an empty entry.
#[derive(Clone, Copy, Default)]
struct Entry<K> {
    key: K,
    work: u32,
    mover: Player,
    lower: i8,
    upper: i8,
}

#[derive(Clone)]
#[repr(align(64))]
struct Bucket<K>([Entry<K>; WAYS]);

/// A move, and the position that it leads to.
#[derive(Clone, Copy)]
struct Child<M, K> {
    mv: M,
    index: usize,
    merit: i32,
    key: K,
    mover: Player,
}

/// The solver, with all that it remembers.
pub struct Textbook<G: Game> {
    /// The move lists along the line.
    stack: Vec<Child<G::Move, G::Key>>,
    table: Vec<Bucket<G::Key>>,
    history: Vec<[i32; 2]>,
    counter: Vec<i32>,
    /// Leaves out the children that were only looked at.
    pub nodes: u64,
}

impl<G: Game<Key: Default + Into<u128>>> Textbook<G> {
    /// Touches all of the table, so that a search does not wait for the system to supply it.
    /// `None` if the system cannot.
    pub fn new(table_bytes: usize) -> Option<Self> {
        let buckets = (table_bytes / size_of::<Bucket<G::Key>>()).max(1);
        let (history, counter) = (vec![[0; 2]; INDICES], vec![0; 1 << COUNTER_BITS]);
        let mut table = Vec::new();
        table.try_reserve_exact(buckets).ok()?;
        table.resize(buckets, Bucket([Entry::default(); WAYS]));
        Some(Self { stack: Vec::new(), table, history, counter, nodes: 0 })
    }

    /// The verdict of a finite game that is not over.
    pub fn solve(&mut self, game: &mut G) -> Verdict {
        Verdict::of_margin(self.search(game, -1, 1, 0).into())
    }

    fn search(&mut self, game: &mut G, alpha: i8, beta: i8, last: usize) -> i8 {
        let (key, mover) = (game.key(), game.mover());
        let (lower, upper) = self.probe(key, mover);
        if lower >= beta || lower == upper {
            return lower;
        } else if upper <= alpha {
            return upper;
        }
        let (alpha, beta, before) = (alpha.max(lower), beta.min(upper), self.nodes);
        self.nodes += 1;

        let first = self.stack.len();
        let mut best = self.list_children(game, beta);
        if best < beta {
            best = best.max(self.look_up_children(first, mover, alpha.max(best), beta, last));
        }
        for place in first..self.stack.len() {
            if best >= beta {
                break;
            }
            let Child { mv, index, mover: next, .. } = self.select(place);
            let undo = game.play(mv);
            best = best.max(if next == mover {
                self.search(game, alpha.max(best), beta, index)
            } else {
                -self.search(game, -beta, -alpha.max(best), index)
            });
            game.undo(mv, undo);
            if best >= beta {
                let bits = (self.nodes - before).ilog2() as i32 + 1;
                let (bonus, side) = ((4 * bits * bits).min(4096), mover as usize);
                (first..place).for_each(|at| self.reward(last, self.stack[at].index, side, -bonus));
                self.reward(last, index, side, bonus);
            }
        }
        self.stack.truncate(first);
        let (lower, upper) =
            (if best > alpha { best } else { lower }, if best < beta { best } else { upper });
        let work = (self.nodes - before).try_into().unwrap_or(u32::MAX);
        self.store(Entry { key, work, mover, lower, upper });
        best
    }

    /// Stacks the moves that do not end the game, and returns the best of those that do.
    fn list_children(&mut self, game: &mut G, beta: i8) -> i8 {
        let (first, key, mover) = (self.stack.len(), game.key(), game.mover());
        game.moves(|mv| {
            let index = game.move_index(mv).unwrap_or(0) as usize % INDICES;
            self.stack.push(Child { mv, index, merit: 0, key, mover });
        });
        let (mut best, mut kept) = (-1, first);
        for place in first..self.stack.len() {
            let child = self.stack[place];
            let undo = game.play(child.mv);
            match game.outcome() {
                Some(end) => best = best.max(if game.mover() == mover { end } else { -end } as i8),
                None => {
                    self.stack[kept] = Child { key: game.key(), mover: game.mover(), ..child };
                    kept += 1;
                }
            }
            game.undo(child.mv, undo);
            if best >= beta {
                break;
            }
        }
        self.stack.truncate(kept);
        best
    }

    /// Rates the children from `first` on, and drops those that the table has an answer for. Returns
    /// the best of those answers. The probes do not depend on each other, so their waits overlap.
    fn look_up_children(
        &mut self,
        first: usize,
        mover: Player,
        alpha: i8,
        beta: i8,
        last: usize,
    ) -> i8 {
        let (mut best, mut kept, side) = (-1, first, mover as usize);
        for place in first..self.stack.len() {
            let child @ Child { index, .. } = self.stack[place];
            let (lower, upper) = self.probe(child.key, child.mover);
            let (lower, upper) =
                if child.mover == mover { (lower, upper) } else { (-upper, -lower) };
            if lower >= beta {
                return lower;
            } else if upper <= alpha || lower == upper {
                best = best.max(upper);
            } else {
                let learned =
                    self.history[index][side] + 16 * self.counter[counter(last, index, side)];
                let merit = learned + EXTRA_TURN_MERIT * i32::from(child.mover == mover);
                self.stack[kept] = Child { merit, ..child };
                kept += 1;
            }
        }
        self.stack.truncate(kept);
        best
    }

    /// Brings the best of the moves from `place` on to that place. Most positions need only one.
    fn select(&mut self, place: usize) -> Child<G::Move, G::Key> {
        let untried = &mut self.stack[place..];
        let best = (0..untried.len()).min_by_key(|&at| -untried[at].merit).unwrap_or(0);
        untried.swap(0, best);
        untried[0]
    }

    fn reward(&mut self, last: usize, index: usize, side: usize, bonus: i32) {
        let history = &mut self.history[index][side];
        *history += 16 * bonus - *history * bonus.abs() / 16384;
        let counter = &mut self.counter[counter(last, index, side)];
        *counter += bonus - *counter * bonus.abs() / 16384;
    }

    fn bucket(&self, key: G::Key) -> usize {
        let key: u128 = key.into();
        let folded = key as u64 ^ ((key >> 64) as u64).wrapping_mul(SCRAMBLE);
        let hash = (folded ^ folded >> 31).wrapping_mul(SCRAMBLE);
        ((u128::from(hash) * self.table.len() as u128) >> 64) as usize
    }

    fn probe(&self, key: G::Key, mover: Player) -> (i8, i8) {
        let holds = |it: &&Entry<_>| it.key == key && it.mover == mover && it.work > 0;
        self.table[self.bucket(key)].0.iter().find(holds).map_or((-1, 1), |it| (it.lower, it.upper))
    }

    fn store(&mut self, new: Entry<G::Key>) {
        let bucket = self.bucket(new.key);
        let worth = |it: &&mut Entry<_>| (it.key != new.key || it.mover != new.mover, it.work);
        if let Some(entry) = self.table[bucket].0.iter_mut().min_by_key(worth) {
            *entry = new;
        }
    }
}

fn counter(last: usize, index: usize, side: usize) -> usize {
    (last * 2 + side).wrapping_mul((SCRAMBLE >> 32) as usize).wrapping_add(index)
        % (1 << COUNTER_BITS)
}
