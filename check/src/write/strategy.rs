//! Walks one player's strategy depth first, and lists the moves that the checker cannot do without.

use std::io::{Seek, Write};

use hashbrown::HashMap;
use plybound::{Notation, Verdict, endgame::Probe};

use super::{Adviser, Part, Text, Watcher};
use crate::{
    WriteError,
    aim::Aim,
    allowance::{Allowance, Shortage},
    verify::{Identity, legal_moves},
};

pub(super) struct Strategy<'a, 'p, 'w, G: Notation, W: Write> {
    pub game: &'a mut G,
    /// The claim of the whole proof.
    pub verdict: Verdict,
    pub margin: Option<i32>,
    pub aim: Aim,
    pub adviser: &'a mut Adviser<'p, G>,
    pub tables: Option<&'a dyn Probe<G>>,
    pub text: &'a mut Text<W>,
    pub watcher: &'a mut Watcher<'w>,
    pub max_memory: usize,
    /// What it is a part of a proof for, and the parts that it has cited.
    pub part: Option<&'a Part>,
    pub cited: &'a mut Vec<Part>,
    /// The positions whose moves are listed, and whether all of them are.
    pub listed: HashMap<Identity<G::Key>, bool>,
}

/// What the checker would make of a position at this point in the file, the most welcome first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Proved,
    InTables,
    Known,
    Unproved,
    /// Lost for the prover, or a repetition in a win.
    Failed,
}

struct Frame<G: Notation> {
    /// How many positions were listed before this one.
    listed_before: usize,
    /// The moves still to follow, last first.
    moves: Vec<G::Move>,
    /// The move being followed, and how the writer's game and the adviser's take it back.
    taken: Option<(G::Move, G::Undo, G::Undo)>,
}

impl<G: Notation, W: Write + Seek> Strategy<'_, '_, '_, G, W> {
    pub fn write(mut self) -> Result<(), WriteError> {
        let (mut path, mut memory) = (Vec::new(), Allowance::new(self.max_memory));
        if !self.is_settled()? {
            self.open(&mut path, &mut memory)?;
        }
        while let Some(ply) = path.len().checked_sub(1) {
            let frame = &mut path[ply];
            if let Some((mv, undo, advisers_undo)) = frame.taken.take() {
                self.game.undo(mv, undo);
                self.adviser.undo(mv, advisers_undo);
            }
            let Some(mv) = frame.moves.pop() else {
                self.listed.entry(Identity::of(self.game)).and_modify(|whole| *whole = true);
                path.pop();
                continue;
            };
            self.text.summary.steps += 1;
            if self.after(mv, Self::is_settled)? {
                continue;
            }
            if self.game.mover() != self.aim.prover {
                self.text.list(self.game, mv, ply, true)?;
            }
            if let Some(part) = self.part.filter(|part| self.is_full(part, frame)) {
                self.after(mv, |strategy| strategy.cite(part, &mut memory))?;
                continue;
            }
            let advisers_undo = self.adviser.play(mv).ok_or_else(|| self.refuted())?;
            frame.taken = Some((mv, self.game.play(mv), advisers_undo));
            self.open(&mut path, &mut memory)?;
        }
        Ok(())
    }

    /// Starts on a position that is not settled.
    fn open(&mut self, path: &mut Vec<Frame<G>>, memory: &mut Allowance) -> Result<(), WriteError> {
        if !(self.watcher)(&self.text.summary) {
            return Err(WriteError::Interrupted);
        }
        self.admit(false, path, memory)?;
        self.text.summary.positions += 1;

        let mut moves = legal_moves(self.game);
        if self.game.mover() == self.aim.prover {
            moves = vec![self.choose(&moves)?];
            self.text.list(self.game, moves[0], path.len(), false)?;
        }
        moves.reverse();
        path.push(Frame { listed_before: self.listed.len(), moves, taken: None });
        Ok(())
    }

    fn admit(
        &mut self,
        is_whole: bool,
        path: &mut Vec<Frame<G>>,
        memory: &mut Allowance,
    ) -> Result<(), WriteError> {
        let identity = Identity::of(self.game);
        memory.admit::<G, _>(&identity, &mut self.listed, path).map_err(|short| match short {
            Shortage::Limit => WriteError::TooManyPositions(self.max_memory),
            Shortage::Machine => WriteError::OutOfMemory,
        })?;
        self.listed.insert(identity, is_whole);
        Ok(())
    }

    /// Whether the moves left in `frame` go to other parts. A position that has taken little so far
    /// is finished here, since its moves would make very small parts.
    fn is_full(&self, part: &Part, frame: &Frame<G>) -> bool {
        let (listed, size) = (self.listed.len(), part.positions);
        listed / 2 >= size || (listed >= size && listed - frame.listed_before >= size / 4)
    }

    /// Leaves the position in hand to a part of its own.
    fn cite(&mut self, part: &Part, memory: &mut Allowance) -> Result<(), WriteError> {
        self.admit(true, &mut Vec::new(), memory)?;
        let cited = part.showing(self.game, self.aim);
        self.text.cite(&cited)?;
        self.cited.push(cited);
        Ok(())
    }

    /// The prover's move: one that ends the line if there is one, else the search's.
    fn choose(&mut self, moves: &[G::Move]) -> Result<G::Move, WriteError> {
        let standings = moves.iter().map(|&mv| (self.standing_after(mv), mv));
        if let Some((Standing::Proved | Standing::InTables | Standing::Known, mv)) =
            standings.min_by_key(|pair| pair.0)
        {
            return Ok(mv);
        }
        let keep_going = || (self.watcher)(&self.text.summary);
        self.adviser.advise(self.game, self.aim.least, keep_going)?.ok_or_else(|| self.refuted())
    }

    /// Whether the line may end here. Counts the step if it rests on knowledge or on tables.
    fn is_settled(&mut self) -> Result<bool, WriteError> {
        match self.standing() {
            Standing::Failed => Err(self.refuted()),
            standing => {
                self.text.summary.knowledge_steps += u64::from(standing == Standing::Known);
                self.text.summary.table_steps += u64::from(standing == Standing::InTables);
                Ok(standing != Standing::Unproved)
            }
        }
    }

    fn standing(&self) -> Standing {
        if let Some(outcome) = self.game.outcome() {
            let is_met = self.aim.is_met_by(self.game, outcome);
            return if is_met { Standing::Proved } else { Standing::Failed };
        } else if self.aim.is_in(self.tables, self.game) {
            return Standing::InTables;
        } else if self.aim.is_known_at(self.game) {
            return Standing::Known;
        }
        match self.listed.get(&Identity::of(self.game)) {
            None => Standing::Unproved,
            Some(false) if !self.aim.allows_cycles() => Standing::Failed,
            Some(_) => Standing::Proved,
        }
    }

    fn standing_after(&mut self, mv: G::Move) -> Standing {
        self.after(mv, |strategy| strategy.standing())
    }

    fn after<T>(&mut self, mv: G::Move, look: impl FnOnce(&mut Self) -> T) -> T {
        let undo = self.game.play(mv);
        let seen = look(self);
        self.game.undo(mv, undo);
        seen
    }

    fn refuted(&self) -> WriteError {
        let position = self.game.to_string();
        match self.margin {
            Some(margin) => WriteError::MarginRefuted { margin, position },
            None => WriteError::Refuted { verdict: self.verdict, position },
        }
    }
}
