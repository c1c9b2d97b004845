//! Walks one player's strategy depth first, and lists the moves that the checker cannot do without.

use hashbrown::HashMap;
use plybound::{Game, Notation, Verdict, endgame::Probe};
use plybound_host::{Hosted, Tables, legal_moves};

use super::{
    Adviser, Part, Text, WriteError,
    ledger::{Fingerprint, Ledger},
    means::{NodeBudget, Room},
};
use crate::{
    Summary,
    verify::{
        aim::Aim,
        allowance::{Allowance, Shortage},
        identity::Identity,
    },
};

pub(super) type Watcher<'a> = dyn FnMut(&Summary) -> bool + 'a;

pub(super) struct Strategy<'a, 'p, 'w, 'o, G: Notation> {
    pub game: &'a mut Hosted<G>,
    /// The claim of the whole proof.
    pub verdict: Verdict,
    pub margin: Option<i32>,
    pub aim: Aim,
    pub adviser: &'a mut Adviser<'p, Hosted<G>>,
    /// The aim, as the adviser counts.
    pub needed: i32,
    pub tables: Option<&'a Tables<G>>,
    pub text: &'a mut Text<'o>,
    pub watcher: &'a mut Watcher<'w>,
    pub room: &'a Room,
    pub nodes: &'a NodeBudget,
    /// What it is a part of a proof for, and the parts that it has cited.
    pub part: Option<&'a Part>,
    pub cited: &'a mut Vec<Part>,
    pub listed: Listed<G::Key>,
}

/// The positions whose moves are listed.
pub(super) struct Listed<K> {
    /// Those of the line in hand. The flag is there to be counted, as the checker's is.
    open: HashMap<Identity<K>, bool>,
    /// The memory of that line.
    open_bytes: usize,
    whole: Ledger,
    count: usize,
}

impl<K> Listed<K> {
    pub fn new(room: &Room) -> Self {
        Self { open: HashMap::new(), open_bytes: 0, whole: room.listed(), count: 0 }
    }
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
    /// The memory of the line before it.
    bytes_before: usize,
    /// The moves still to follow, last first.
    moves: Vec<G::Move>,
    /// The move being followed, and how the writer's game and the adviser's take it back.
    taken: Option<(G::Move, G::Undo, G::Undo)>,
}

impl<G: Notation> Strategy<'_, '_, '_, '_, G> {
    pub fn write(mut self) -> Result<(), WriteError> {
        let (mut path, mut memory) = (Vec::new(), Allowance::new(self.room.max_memory));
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
                self.listed.open_bytes = frame.bytes_before;
                self.close()?;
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
        self.nodes.take(1)?;
        let bytes_before = self.listed.open_bytes;
        self.admit(path, memory)?;
        self.text.summary.positions += 1;

        let mut moves = legal_moves(self.game);
        if self.game.mover() == self.aim.prover {
            moves = vec![self.choose(&moves)?];
            self.text.list(self.game, moves[0], path.len(), false)?;
        }
        moves.reverse();
        moves.shrink_to_fit();
        // With room for the line to double, and for the allocator's own word.
        self.listed.open_bytes += 2 * size_of::<Frame<G>>() + size_of_val(&*moves) + 16;
        if self.listed.open_bytes > self.room.line_bytes() {
            return Err(WriteError::LineTooLong(path.len()));
        }
        path.push(Frame { listed_before: self.listed.count, bytes_before, moves, taken: None });
        Ok(())
    }

    /// Counts the position in hand as proved.
    fn close(&mut self) -> Result<(), WriteError> {
        let identity = Identity::of(self.game);
        self.listed.open.remove(&identity);
        Ok(self.listed.whole.insert(Fingerprint::of(&identity), 0)?)
    }

    fn admit(
        &mut self,
        path: &mut Vec<Frame<G>>,
        memory: &mut Allowance,
    ) -> Result<(), WriteError> {
        let identity = Identity::of(self.game);
        let admitted = memory.admit::<G, _>(&identity, &mut self.listed.open, path);
        self.listed.open_bytes += admitted.map_err(|short| match short {
            Shortage::Limit => WriteError::TooManyPositions(self.room.max_memory),
            Shortage::Machine => WriteError::OutOfMemory,
        })?;
        self.listed.open.insert(identity, false);
        self.listed.count += 1;
        Ok(())
    }

    /// Whether the moves left in `frame` go to other parts. A position that has taken little so far
    /// is finished here, since its moves would make very small parts.
    fn is_full(&self, part: &Part, frame: &Frame<G>) -> bool {
        let (listed, size) = (self.listed.count, part.positions);
        listed / 2 >= size || (listed >= size && listed - frame.listed_before >= size / 4)
    }

    /// Leaves the position in hand to a part of its own.
    fn cite(&mut self, part: &Part, memory: &mut Allowance) -> Result<(), WriteError> {
        let bytes_before = self.listed.open_bytes;
        self.admit(&mut Vec::new(), memory)?;
        self.listed.open_bytes = bytes_before;
        self.close()?;
        let cited = part.showing(self.game, self.aim);
        self.text.cite(&cited)?;
        self.cited.push(cited);
        Ok(())
    }

    /// The prover's move: one that ends the line if there is one, else the search's.
    fn choose(&mut self, moves: &[G::Move]) -> Result<G::Move, WriteError> {
        let mut best = (Standing::Unproved, None);
        for &mv in moves {
            match self.after(mv, Self::standing)? {
                Standing::Proved => return Ok(mv),
                standing if standing < best.0 => best = (standing, Some(mv)),
                _ => {}
            }
        }
        if let (_, Some(mv)) = best {
            return Ok(mv);
        }
        let keep_going = || (self.watcher)(&self.text.summary);
        let advice = self.adviser.advise(self.game, self.needed, self.nodes, keep_going)?;
        advice.ok_or_else(|| self.refuted())
    }

    /// Whether the line may end here. Counts the step if it rests on knowledge or on tables.
    fn is_settled(&mut self) -> Result<bool, WriteError> {
        match self.standing()? {
            Standing::Failed => Err(self.refuted()),
            standing => {
                self.text.summary.knowledge_steps += u64::from(standing == Standing::Known);
                self.text.summary.table_steps += u64::from(standing == Standing::InTables);
                Ok(standing != Standing::Unproved)
            }
        }
    }

    fn standing(&mut self) -> Result<Standing, WriteError> {
        Ok(if let Some(outcome) = self.game.outcome() {
            if self.aim.is_met_by(self.game, outcome) { Standing::Proved } else { Standing::Failed }
        } else if self.aim.is_met_in_tables(self.game, self.tables.verdict(self.game.game())) {
            Standing::InTables
        } else if self.aim.is_known_at(self.game) {
            Standing::Known
        } else {
            let identity = Identity::of(self.game);
            if self.listed.open.contains_key(&identity) {
                if self.aim.allows_cycles() { Standing::Proved } else { Standing::Failed }
            } else {
                let is_whole = self.listed.whole.get(Fingerprint::of(&identity))?.is_some();
                if is_whole { Standing::Proved } else { Standing::Unproved }
            }
        })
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
