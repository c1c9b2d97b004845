//! The verdict walk. One pass answers one question: can the attacker force a win?
//!
//! So the attacker needs a move that wins and the defender one that at least draws, and either
//! stops at the first. Every result says whether it rests on a guess. Nothing else decides what is
//! proved, so no guess and no horizon policy can make a proof wrong.

use super::{Method, SolverOptions, entry::Payload};
use crate::{
    Bounds, Candidates, Game, Goal, Limits, Player, Slices, Slot, Status, Verdict,
    line::{self, Link, NEVER},
    search::Pause,
    table::{Entry, Growth, Table},
};

/// One ply of a [`Solver`](crate::Solver)'s memory.
pub struct SolverFrame<G: Game> {
    link: Link<G>,
    /// Proved before any move was tried.
    known: Bounds,
    /// The best that a move has achieved.
    best: Verdict,
    guessed: bool,
    depth: u8,
}

impl<G: Game> Default for SolverFrame<G> {
    fn default() -> Self {
        let link = Link::default();
        Self { link, known: Bounds::UNKNOWN, best: Verdict::Loss, guessed: false, depth: 0 }
    }
}

impl<G: Game> AsRef<Link<G>> for SolverFrame<G> {
    fn as_ref(&self) -> &Link<G> {
        &self.link
    }
}

impl<G: Game> AsMut<Link<G>> for SolverFrame<G> {
    fn as_mut(&mut self) -> &mut Link<G> {
        &mut self.link
    }
}

/// What one pass asks.
#[derive(Clone, Copy, Default)]
pub(super) struct Question {
    pub attacker: Player,
    /// Who gets the guesses of a bracket or a window.
    pub favoured: Player,
    pub depth: u8,
}

/// The result of a position, for its mover.
#[derive(Clone, Copy)]
pub(super) struct Finding {
    /// A lower bound if it is what the mover needs, else an upper bound.
    pub verdict: Verdict,
    pub guessed: bool,
    repeated: u16,
}

impl Finding {
    #[inline(always)]
    fn new(verdict: Verdict, guessed: bool) -> Self {
        Self { verdict, guessed, repeated: NEVER }
    }

    #[inline(always)]
    pub fn bounds(self, needed: Verdict) -> Bounds {
        if self.verdict >= needed {
            Bounds::at_least(self.verdict)
        } else {
            Bounds::at_most(self.verdict)
        }
    }
}

/// A position that is done with, and what to tell the table about it.
struct Settled<K> {
    finding: Finding,
    mover: Player,
    note: Option<Note<K>>,
}

struct Note<K> {
    key: K,
    known: Bounds,
    depth: u8,
    nodes: u32,
}

enum Visit<K> {
    Settled(Settled<K>),
    Opened,
    Stopped(Status),
}

pub(super) struct Walk<G: Game> {
    pub options: SolverOptions<G>,
    pub table: Table<G::Key>,
    pub question: Question,
    pub nodes: u64,
    pub table_hits: u64,
    /// Whether any guess was made since the driver last cleared this.
    pub consulted_guess: bool,
    /// Whether a line outran the frames or the move stack.
    pub ran_out: bool,
    /// The root move being searched; after the pass, the one that succeeded or else the first.
    pub root_move: Option<G::Move>,
    open: usize,
    stacked: usize,
}

impl<G: Game> Walk<G> {
    pub fn new(game: &G, table_words: usize, options: SolverOptions<G>) -> Self {
        Self {
            table: Self::empty_table(game, table_words, &options),
            options,
            question: Question::default(),
            nodes: 0,
            table_hits: 0,
            consulted_guess: false,
            ran_out: false,
            root_move: None,
            open: 0,
            stacked: 0,
        }
    }

    pub fn empty_table(game: &G, words: usize, options: &SolverOptions<G>) -> Table<G::Key> {
        let exact = matches!(options.method, Method::Exact);
        Table::new(
            words,
            game.key_bits(),
            if exact { Payload::EXACT_BITS } else { Payload::BITS },
            Growth::Lossless,
        )
    }

    /// The verdict that `mover` needs for the answer to go its way.
    #[inline(always)]
    pub fn needed(&self, mover: Player) -> Verdict {
        if mover == self.question.attacker { Verdict::Win } else { Verdict::Draw }
    }

    /// Abandons the pass and puts the game back at the root.
    pub fn rewind(&mut self, game: &mut G, memory: &mut Slices<'_, SolverFrame<G>, G::Move>) {
        let open = memory.frames.get_mut(..self.open).unwrap_or_default();
        line::rewind(game, open, memory.moves, self.stacked);
        (self.open, self.stacked) = (0, 0);
    }

    /// Goes on with the pass, or starts it if no frame is open.
    #[inline(always)]
    pub fn run(
        &mut self,
        game: &mut G,
        memory: &mut Slices<'_, SolverFrame<G>, G::Move>,
        visits: &mut u32,
    ) -> Pause<Finding> {
        loop {
            if self.table.is_busy() {
                *visits = self.table.upkeep(memory.table, *visits);
            }
            if *visits == 0 {
                return Pause::Sliced;
            }

            // Close the top frame if it has its answer; otherwise visit its next child.
            let top = memory.frames.get_mut(self.open.wrapping_sub(1));
            let settled = match top {
                Some(frame) if frame.link.tried == frame.link.moves => {
                    self.close(frame, memory.moves)
                }
                _ => {
                    *visits -= 1;
                    let depth = match top {
                        Some(parent) => {
                            let mv = parent.link.advance(game, memory.moves, self.stacked);
                            if self.open == 1 {
                                self.root_move = mv;
                            }
                            // Depth 0 is open only where a window searches on two plies.
                            parent.depth.checked_sub(1).unwrap_or(1)
                        }
                        None => self.question.depth,
                    };
                    match self.visit(game, memory, depth) {
                        Visit::Settled(settled) => settled,
                        Visit::Opened => continue,
                        Visit::Stopped(status) => return Pause::Stopped(status),
                    }
                }
            };
            self.remember(memory.table, &settled);

            match memory.frames.get_mut(self.open.wrapping_sub(1)) {
                Some(parent) => {
                    parent.link.retreat(game, memory.moves, self.stacked);
                    self.absorb(parent, &settled);
                }
                None => return Pause::Done(settled.finding),
            }
        }
    }

    /// Settles the position in hand if it can be, else opens a frame for it.
    #[inline(always)]
    fn visit(
        &mut self,
        game: &mut G,
        memory: &mut Slices<'_, SolverFrame<G>, G::Move>,
        depth: u8,
    ) -> Visit<G::Key> {
        let (key, mover) = (game.canonical_key(), game.mover());
        let needed = self.needed(mover);
        // The root must name a move, so it takes no success on trust.
        let is_root = self.open == 0;
        let unnoted = |finding| Visit::Settled(Settled { finding, mover, note: None });
        let leaf = |verdict, guessed, known| {
            let note = Some(Note { key, known, depth, nodes: 1 });
            Visit::Settled(Settled { finding: Finding::new(verdict, guessed), mover, note })
        };

        // Step 1. The table, which is free.
        let mut known = Bounds::UNKNOWN;
        if !is_root {
            let stored = Payload::unpack(self.table.probe(memory.table, &key, mover));
            let guessed;
            (known, guessed) = self.usable(stored, depth);
            let proof = decides(known, needed).map(|verdict| Finding::new(verdict, false));
            let guess = || decides(guessed, needed).map(|verdict| Finding::new(verdict, true));
            if let Some(finding) = proof.or_else(guess) {
                self.table_hits += 1;
                return unnoted(finding);
            }
        }

        // Step 2. Everything from here on is paid for.
        if self.nodes >= self.options.nodes {
            return Visit::Stopped(Status::OutOfNodes);
        }
        self.nodes += 1;

        // Step 3. The end of the game, or static knowledge.
        known = match game.outcome() {
            Some(verdict) => return leaf(verdict, false, Bounds::exactly(verdict)),
            None => known.and(game.bounds()),
        };
        if let Some(verdict) = decides(known, needed)
            && !(is_root && verdict >= needed)
        {
            return leaf(verdict, false, known);
        }

        // Step 4. A repetition: the shortest win never needs one, so the attacker has failed.
        let may_repeat = game.may_repeat() && self.looks_for_repetitions();
        if may_repeat
            && let Some(open) = memory.frames.get(..self.open)
            && let Some(repeated) = line::repetition(open, &key, mover)
        {
            return unnoted(Finding { verdict: Verdict::Draw, guessed: false, repeated });
        }

        // Step 5. The moves, unless this is the horizon.
        if depth > 0 || self.searches_past_the_cut(game) {
            let free = memory.moves.get_mut(self.stacked..).unwrap_or_default();
            // On a cycle, moves that only keep a win in hand could lead round it for ever.
            let goal = if game.may_repeat() { Goal::Distance } else { Goal::Verdict };
            let mut list = Candidates::new(free, goal);
            game.candidates(&mut list);
            if let Some(winner) = list.winner() {
                if is_root {
                    self.root_move = Some(winner);
                }
                return leaf(Verdict::Win, false, known);
            }
            match memory.frames.get_mut(self.open) {
                Some(frame) if !list.overflowed() && self.open < Limits::MAX_PLIES.into() => {
                    if list.is_empty() {
                        return Visit::Stopped(Status::NoMoves);
                    }
                    let link = Link::new(key, mover, may_repeat, self.nodes, list.len());
                    *frame =
                        SolverFrame { link, known, best: Verdict::Loss, guessed: false, depth };
                    self.open += 1;
                    self.stacked += list.len();
                    return Visit::Opened;
                }
                _ => self.ran_out = true,
            }
        }

        // Step 6. A guess.
        self.consulted_guess = true;
        leaf(self.guess(game, mover), true, known)
    }

    /// The proved and the guessed bounds of a table entry that apply with `depth` plies left.
    #[inline(always)]
    fn usable(&self, stored: Payload, depth: u8) -> (Bounds, Bounds) {
        if matches!(self.options.method, Method::Exact) {
            return (stored.proved, Bounds::UNKNOWN);
        }
        let keeps = self.options.keeps();
        let deep_enough = if keeps { stored.depth >= depth } else { stored.depth == depth };
        let same_guesses = deep_enough && stored.favoured == self.question.favoured;
        (
            if keeps || deep_enough { stored.proved } else { Bounds::UNKNOWN },
            if same_guesses { stored.guessed } else { Bounds::UNKNOWN },
        )
    }

    /// Where the guesses go against the attacker, the horizon already ends every cycle that way.
    #[inline(always)]
    fn looks_for_repetitions(&self) -> bool {
        match self.options.method {
            Method::Exact => true,
            Method::Cut { .. } => false,
            _ => self.question.attacker == self.question.favoured,
        }
    }

    #[inline(always)]
    fn searches_past_the_cut(&self, game: &G) -> bool {
        match self.options.method {
            Method::Exact => true,
            Method::Window { declines } => declines(game),
            _ => false,
        }
    }

    #[inline(always)]
    fn guess(&self, game: &G, mover: Player) -> Verdict {
        match self.options.method {
            // Out of plies: the attacker gets no further here, but may win some other way.
            Method::Exact => Verdict::Draw,
            Method::Cut { guess, .. } => guess(game),
            _ if mover == self.question.favoured => Verdict::Win,
            _ => Verdict::Loss,
        }
    }

    /// Takes in a child's result. A success rests on that child alone, a failure on all of them.
    #[inline(always)]
    fn absorb(&self, parent: &mut SolverFrame<G>, child: &Settled<G::Key>) {
        let Finding { verdict, guessed, repeated } = child.finding;
        let verdict = if child.mover == parent.link.mover { verdict } else { -verdict };
        if verdict >= self.needed(parent.link.mover) {
            (parent.best, parent.guessed, parent.link.repeated) = (verdict, guessed, repeated);
            parent.link.tried = parent.link.moves;
        } else {
            parent.best = parent.best.max(verdict);
            parent.guessed |= guessed;
            parent.link.repeated = parent.link.repeated.min(repeated);
        }
    }

    #[inline(always)]
    fn close(&mut self, frame: &SolverFrame<G>, moves: &[Slot<G::Move>]) -> Settled<G::Key> {
        let SolverFrame { ref link, known, best, guessed, depth } = *frame;
        if self.open == 1 && best < self.needed(link.mover) {
            self.root_move = moves.first().and_then(|slot| slot.mv);
        }
        self.open -= 1;
        self.stacked -= usize::from(link.moves);
        Settled {
            finding: Finding { verdict: best, guessed, repeated: link.repeated_below(self.open) },
            mover: link.mover,
            note: Some(Note { key: link.key, known, depth, nodes: link.cost(self.nodes) }),
        }
    }

    #[inline(always)]
    fn remember(&mut self, words: &mut [u64], settled: &Settled<G::Key>) {
        let Settled { finding, mover, note: Some(Note { key, known, depth, nodes }) } = *settled
        else {
            return;
        };
        let exact = matches!(self.options.method, Method::Exact);
        // A result that depends on the path says nothing about the position alone.
        if finding.repeated != NEVER || (exact && finding.guessed) {
            return;
        }
        let found = finding.bounds(self.needed(mover));
        let (proved, guessed) =
            if finding.guessed { (known, found) } else { (known.and(found), Bounds::UNKNOWN) };
        let payload = if exact {
            proved.to_bits()
        } else {
            Payload { proved, guessed, favoured: self.question.favoured, depth }.pack()
        };
        self.table.store(words, &Entry { key, mover, payload, nodes });
    }
}

/// The bound that says whether the mover gets what it needs, if either does.
#[inline(always)]
fn decides(bounds: Bounds, needed: Verdict) -> Option<Verdict> {
    if bounds.lower() >= needed {
        Some(bounds.lower())
    } else if bounds.upper() < needed {
        Some(bounds.upper())
    } else {
        None
    }
}
