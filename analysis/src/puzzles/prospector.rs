//! Looking through one game for a puzzle.

use std::collections::BTreeSet;

use plybound_host::Pages;

use super::{
    Puzzle, Puzzles,
    difficulty::difficulty,
    examination::{Examiner, Finding, holds_by_the_rules},
    self_play::{PlayedGame, Players},
    taken::Taken,
};
use crate::{
    Budget, Observer, Position, Result,
    erased::{Identity, Setup},
    meter::Meter,
    solve::LENGTHS,
};

/// Forced wins gather at the end of a game, and ruling one out costs most at its start. So the look goes
/// backwards, and ends once it has spent both of these since the last win that it saw.
const BARREN_PLIES: usize = 4;
const BARREN_NODES: u64 = 20_000;

/// What one game gave. It gives one puzzle at most, since its others would be much the same.
#[derive(Default)]
pub struct Prospect {
    /// The last position that qualifies and is not taken. It has no puzzle if the budget ended first.
    pub candidate: Option<(Identity, Option<Puzzle>)>,
    /// The lengths of the forced wins that were seen.
    pub lengths: BTreeSet<u8>,
    pub unsettled: u64,
    /// Those of playing the game and of looking through it.
    pub nodes: u64,
}

impl Prospect {
    pub fn stopped_at_one_of(&self, taken: &Taken) -> bool {
        self.candidate.as_ref().is_some_and(|(identity, _)| taken.contains(identity))
    }
}

struct Candidate {
    ply: usize,
    identity: Identity,
    solution: Option<Vec<String>>,
}

pub struct Prospector<'p> {
    start: Position,
    question: &'p Puzzles,
    budget: &'p Budget,
    taken: &'p Taken,
    players: Players,
    pages: Pages,
}

impl<'p> Prospector<'p> {
    pub fn new(
        start: Position,
        question: &'p Puzzles,
        budget: &'p Budget,
        taken: &'p Taken,
    ) -> Self {
        Self {
            start,
            question,
            budget,
            taken,
            players: Players::default(),
            pages: Pages::default(),
        }
    }

    pub fn prospect(&mut self, number: u64, observer: &mut dyn Observer) -> Result<Prospect> {
        let game = self.players.play(&self.start, self.question, number, observer)?;
        let mut prospect = Prospect { nodes: game.nodes, ..Prospect::default() };
        if let Some(Candidate { ply, identity, solution }) =
            self.look_back(&game, &mut prospect, observer)?
        {
            let puzzle = solution.map(|solution| self.complete(&game, ply, solution, observer));
            let puzzle = puzzle.transpose()?.flatten();
            prospect.unsettled += u64::from(puzzle.is_none());
            prospect.candidate = Some((identity, puzzle));
        }
        Ok(prospect)
    }

    /// What is taken decides only where this stops, so the table, and with it every count, is the same on
    /// any thread.
    fn look_back(
        &mut self,
        game: &PlayedGame,
        prospect: &mut Prospect,
        observer: &mut dyn Observer,
    ) -> Result<Option<Candidate>> {
        let depth = self.question.depth;
        let mut search = self.start.0.search(Setup::new(LENGTHS, self.budget), &mut self.pages)?;
        game.moves.iter().try_for_each(|mv| search.play(mv))?;
        let (mut last_win, mut nodes_since) = (game.moves.len(), 0);
        for (ply, position) in game.positions.iter().enumerate().rev() {
            let mut meter = Meter::new(self.budget, observer);
            let finding =
                Examiner { search: &mut *search, meter: &mut meter }.examine(position, depth)?;
            prospect.nodes += meter.cost().nodes;
            nodes_since += meter.cost().nodes;
            match finding {
                Finding::Unsettled => prospect.unsettled += 1,
                Finding::NoWin => {}
                Finding::Win { plies, .. } => {
                    prospect.lengths.insert(plies);
                    (last_win, nodes_since) = (ply, 0);
                }
            }
            if let Finding::Win { is_a_puzzle: true, .. } = finding {
                let identity = position.0.identity();
                if !self.taken.contains(&identity) {
                    let meter = &mut Meter::new(self.budget, observer);
                    let solution = Examiner { search: &mut *search, meter }.solution(depth)?;
                    return Ok(Some(Candidate { ply, identity, solution }));
                }
            }
            if last_win - ply >= BARREN_PLIES && nodes_since >= BARREN_NODES {
                break;
            }
            search.undo();
        }
        Ok(None)
    }

    fn complete(
        &mut self,
        game: &PlayedGame,
        ply: usize,
        solution: Vec<String>,
        observer: &mut dyn Observer,
    ) -> Result<Option<Puzzle>> {
        let (position, mv) = (&game.positions[ply], solution[0].clone());
        let is_proved = position.0.facts().has_exact_key
            || holds_by_the_rules(position, &solution, self.budget, observer)?;
        if !is_proved {
            return Ok(None);
        }
        let Self { question, budget, pages, .. } = self;
        Ok(Some(Puzzle {
            position: position.to_string(),
            player: position.player_name(position.mover()),
            difficulty: difficulty(position, &mv, question, budget, pages, observer)?,
            r#move: mv,
            solution,
            history: game.moves[..ply].into(),
        }))
    }
}
