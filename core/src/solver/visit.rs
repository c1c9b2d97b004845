//! One visit of the verdict walk, and the horizon policies that it consults.

use super::{
    Method,
    entry::Payload,
    frame::{Note, Settled, SolverFrame, Tally, Visit},
    walk::Walk,
};
use crate::{
    Bounds, Candidates, Game, Goal, Limits, Player, Slices, Status, Verdict,
    line::{self, Link, VerdictBound},
    sharing::Keying,
};

impl<G: Game> Walk<G> {
    /// Settles the position in hand if it can be, else opens a frame for it.
    #[inline(always)]
    pub fn visit(
        &mut self,
        game: &mut G,
        memory: &mut Slices<'_, SolverFrame<G>, G::Move>,
        weights: &[i16],
        (depth, previous): (u8, u16),
    ) -> Visit<G::Key> {
        let (key, mover) = self.keying().key_of(game);
        let needed = self.needed(mover);
        // The root must name a move, so it takes no success on trust.
        let is_root = self.open == 0;
        let unnoted = |bound| Visit::Settled(Settled { bound, mover, note: None });
        let leaf = |verdict, guessed, known| {
            let note = Some(Note { key, known, depth, nodes: 1 });
            Visit::Settled(Settled { bound: VerdictBound::new(verdict, guessed), mover, note })
        };

        // Step 1. The table, which is free.
        let mut known = Bounds::UNKNOWN;
        if !is_root {
            let stored =
                Payload::unpack(self.table.probe(memory.table, memory.shared, &key, mover));
            let answer;
            (known, answer) = self.recall(stored, mover, depth);
            if let Some(bound) = answer {
                self.table_hits += 1;
                return unnoted(bound);
            }
        }

        // Step 2. Everything from here on is paid for.
        if self.nodes >= self.node_limit {
            return Visit::Stopped(Status::OutOfNodes);
        }
        self.nodes += 1;

        // Step 3. The end of the game, or static knowledge.
        let was_looked_at = self.learner.is_on(game) && !is_root;
        known = match if was_looked_at { None } else { game.outcome() } {
            Some(verdict) => return leaf(verdict, false, Bounds::exactly(verdict)),
            None => known.and(game.bounds()),
        };
        if let Some(verdict) = known.decides(needed)
            && !(is_root && verdict >= needed)
        {
            return leaf(verdict, false, known);
        }

        // Step 4. A repetition: the shortest win never needs one, so the attacker has failed.
        let may_repeat = line::may_repeat(game, self.keying()) && self.looks_for_repetitions();
        if may_repeat
            && let Some(open) = memory.frames.get(..self.open)
            && let Some(repeated) = line::repetition(open, &key, mover)
        {
            return unnoted(VerdictBound { verdict: Verdict::Draw, guessed: false, repeated });
        }

        // Step 5. The moves, unless this is the horizon.
        if depth > 0 || self.searches_past_the_cut(game) {
            let free = memory.moves.get_mut(self.stacked..).unwrap_or_default();
            // On a cycle, moves that only keep a win in hand could lead round it for ever.
            let goal = if game.may_repeat() { Goal::Distance } else { Goal::Verdict };
            let mut list = Candidates::new(free, goal);
            game.candidates(&mut list);
            if game.is_still_ordering() {
                self.take_back_visit(game, memory);
                return Visit::Stopped(Status::Running);
            }
            let (moves, fits, winner) = (list.len(), !list.overflowed(), list.winner());
            if self.learner.is_on(game) {
                self.learner.note_spare_slots(free.len().saturating_sub(moves));
            }
            if let Some(winner) = winner {
                if is_root {
                    self.root_move = Some(winner);
                }
                return leaf(Verdict::Win, false, known);
            }
            match memory.frames.get_mut(self.open) {
                Some(frame) if fits && self.open < Limits::MAX_PLIES.into() => {
                    if moves == 0 {
                        return Visit::Stopped(Status::NoMoves);
                    }
                    let link = Link::new(key, mover, may_repeat, self.nodes, moves);
                    (frame.link, frame.tally) =
                        (Link { previous, depth, ..link }, Tally::new(known));
                    if self.learner.is_on(game) {
                        self.order_moves(game, (memory.table, memory.shared), weights, frame, free);
                    } else if game.moves_to_look_up() > 0 && moves > 1 && !is_root {
                        self.look_up(game, (memory.table, memory.shared), frame, free);
                    }
                    self.open += 1;
                    self.stacked += usize::from(frame.link.moves);
                    return Visit::Opened;
                }
                _ if self.overruns.is_one_too_many(game, self.open)
                    && matches!(self.options.method, Method::Exact) =>
                {
                    return Visit::Stopped(Status::OutOfPlies);
                }
                _ => {}
            }
        }

        // Step 6. A guess.
        self.consulted_guess = true;
        leaf(self.guess(game, mover), true, known)
    }

    /// What is found within a depth limit depends on the length of play, which a verdict key does not keep.
    #[inline(always)]
    pub fn keying(&self) -> Keying {
        if matches!(self.options.method, Method::Exact) {
            Keying::Verdict
        } else {
            Keying::Canonical
        }
    }

    #[inline(always)]
    fn take_back_visit(&mut self, game: &mut G, memory: &mut Slices<'_, SolverFrame<G>, G::Move>) {
        self.nodes -= 1;
        if let Some(parent) = memory.frames.get_mut(self.open.wrapping_sub(1)) {
            parent.link.retreat(game, memory.moves, self.stacked);
            parent.link.tried = parent.link.tried.wrapping_sub(1);
        }
    }

    /// What a table entry proves with `depth` plies left, and its answer if it has one.
    #[inline(always)]
    pub fn recall(
        &self,
        stored: Payload,
        mover: Player,
        depth: u8,
    ) -> (Bounds, Option<VerdictBound>) {
        let (needed, (known, guessed)) = (self.needed(mover), self.usable(stored, depth));
        let proof = known.decides(needed).map(|verdict| VerdictBound::new(verdict, false));
        let guess = || guessed.decides(needed).map(|verdict| VerdictBound::new(verdict, true));
        (known, proof.or_else(guess))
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
}
