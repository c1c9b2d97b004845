//! Advice from the proof-number search.
//!
//! Its wins need not be the shortest, so where positions repeat, fresh advice at every turn could
//! lead round in a circle. But the first win found for a position rests only on wins found before
//! it. So the adviser keeps those moves, whatever the table forgets, and play along them must end.

use hashbrown::HashMap;
use plybound::{
    Bounds, Candidates, Game, Limits, Notation, Player, PnFrame, PnOptions, PnSolver, Status,
    Verdict,
};
use plybound_host::{Heap, Pages, Size};

use super::adviser::{Advice, SLICE};
use crate::{WriteError, allowance::Allowance, verify::Identity};

type Storage<'a, G> = Heap<PnFrame<Unpruned<G>>, <G as Game>::Move, &'a mut Pages>;

pub(super) struct ProofNumbers<'a, G: Notation> {
    search: PnSolver<Unpruned<G>, Storage<'a, G>>,
    /// The first winning move found in each position, if the proof could go round in a circle.
    wins: Option<HashMap<Identity<G::Key>, G::Move>>,
    memory: Allowance,
    /// That move, for the position that was last asked about.
    kept: Option<G::Move>,
}

impl<'a, G: Notation> ProofNumbers<'a, G> {
    pub fn new(
        game: G,
        verdict: Verdict,
        size: Size,
        max_memory: usize,
        pages: &'a mut Pages,
    ) -> Result<Self, WriteError> {
        let heap = Heap::within(pages, PnSolver::<Unpruned<G>, _>::needs(game.limits()), size)?;
        let loser = if verdict == Verdict::Loss { game.mover() } else { game.mover().other() };
        let loser = (game.limits().is_endless() && verdict != Verdict::Draw).then_some(loser);
        Ok(Self {
            search: PnSolver::new(Unpruned { game, loser }, heap, PnOptions::new()),
            wins: loser.map(|_| HashMap::new()),
            memory: Allowance::new(max_memory),
            kept: None,
        })
    }

    fn search_a_slice(&mut self) -> Status {
        let Some(wins) = &mut self.wins else {
            return plybound_host::step(&mut self.search, SLICE);
        };
        for _ in 0..SLICE {
            let status = plybound_host::step(&mut self.search, 1);
            if let Some(mv) = self.search.winning_move()
                && let identity = Identity::of(&self.search.game().game)
                && !wins.contains_key(&identity)
            {
                if self.memory.admit::<G, _>(&identity, wins, &mut Vec::<()>::new()).is_err() {
                    return Status::OutOfMemory;
                }
                wins.insert(identity, mv);
            } else if !status.is_running() {
                return status;
            }
        }
        Status::Running
    }
}

impl<G: Notation, Asker: Game<Move = G::Move, Undo = G::Undo>> Advice<Asker>
    for ProofNumbers<'_, G>
{
    fn play(&mut self, mv: G::Move) -> Option<G::Undo> {
        self.search.play(mv).ok()
    }

    fn undo(&mut self, mv: G::Move, undo: G::Undo) {
        self.search.undo(mv, undo);
    }

    fn aim_at(&mut self, needed: i32) {
        let mover = self.search.game().mover();
        let attacker = if needed > 0 { mover } else { mover.other() };
        self.search.restart(PnOptions::new().attacker(attacker));
        let root = &self.search.game().game;
        self.kept = self.wins.as_ref().and_then(|wins| wins.get(&Identity::of(root))).copied();
    }

    fn step(&mut self, needed: i32) -> (Status, Option<bool>, Option<G::Move>) {
        if self.kept.is_some() {
            return (Status::Finished, Some(true), self.kept);
        }
        let status = self.search_a_slice();
        if status != Status::Finished {
            return (status, None, None);
        }
        let mv = self.search.report().best_move;
        (status, Some(self.search.bounds().lower() as i32 >= needed), mv)
    }
}

/// A game in which every move of the `loser` is searched, and no position stands for another. Each
/// win then rests on all that a proof of it must list.
struct Unpruned<G> {
    game: G,
    loser: Option<Player>,
}

impl<G: Game> Game for Unpruned<G> {
    type Move = G::Move;
    type Undo = G::Undo;
    type Key = G::Key;

    #[inline(always)]
    fn canonical_key(&self) -> G::Key {
        if self.loser.is_some() { self.game.key() } else { self.game.canonical_key() }
    }

    #[inline(always)]
    fn candidates(&mut self, list: &mut Candidates<'_, G::Move>) {
        self.game.candidates(list);
        if self.loser == Some(self.mover()) && list.winner().is_none() {
            self.game.moves(|mv| {
                if !list.iter().any(|listed| listed == mv) {
                    list.add(mv, i16::MIN);
                }
            });
        }
    }

    forward! {
        fn mover(&self) -> Player;
        fn outcome(&self) -> Option<Verdict>;
        fn key(&self) -> G::Key;
        fn limits(&self) -> Limits;
        fn key_bits(&self) -> u32;
        fn key_is_exact(&self) -> bool;
        fn may_repeat(&self) -> bool;
        fn bounds(&self) -> Bounds;
        fn evaluate(&self) -> i32;
        fn move_count(&self) -> u32;
    }

    #[inline(always)]
    fn moves(&self, add: impl FnMut(G::Move)) {
        self.game.moves(add);
    }

    #[inline(always)]
    fn play(&mut self, mv: G::Move) -> G::Undo {
        self.game.play(mv)
    }

    #[inline(always)]
    fn undo(&mut self, mv: G::Move, undo: G::Undo) {
        self.game.undo(mv, undo);
    }
}

macro_rules! forward {
    ($(fn $name:ident(&self) -> $result:ty;)*) => {$(
        #[inline(always)]
        fn $name(&self) -> $result {
            self.game.$name()
        }
    )*};
}
use forward;
