//! One search, in memory from the arena.

use plybound::{
    Answer, Engine, EngineFrame, EngineOptions, Game, Needs, Score, Slices, Solver, SolverFrame,
    SolverOptions,
};

use crate::{
    Refusal,
    any_game::{AnyGame, AnyMove},
    arena::Lender,
};

type Lent<F> = Slices<'static, F, AnyMove>;

enum Search {
    Engine(Engine<AnyGame, Lent<EngineFrame<AnyGame>>>),
    Solver(Solver<AnyGame, Lent<SolverFrame<AnyGame>>>),
}

pub struct Session {
    /// A paused search holds the position where it paused, so its root is kept beside it.
    pub root: AnyGame,
    pub table_bytes: usize,
    search: Search,
}

/// What either search knows.
pub struct Findings {
    pub answer: Answer,
    pub best_move: Option<AnyMove>,
    pub score: Option<Score>,
    pub plies: Option<u16>,
    pub depth: Option<u16>,
    pub nodes: u64,
}

impl Session {
    /// A search for the best move.
    pub fn choosing(
        root: AnyGame,
        arena: Lender<'_>,
        memory: usize,
        options: EngineOptions,
    ) -> Result<Self, Refusal> {
        let needs = Engine::<AnyGame, _>::needs(root.limits(), &options);
        let (slices, table_bytes) = lend(arena, needs, memory)?;
        Ok(Self { root, table_bytes, search: Search::Engine(Engine::new(root, slices, options)) })
    }

    /// A search for the verdict alone.
    pub fn proving(
        root: AnyGame,
        arena: Lender<'_>,
        memory: usize,
        options: SolverOptions<AnyGame>,
    ) -> Result<Self, Refusal> {
        let (slices, table_bytes) =
            lend(arena, Solver::<AnyGame, _>::needs(root.limits()), memory)?;
        Ok(Self { root, table_bytes, search: Search::Solver(Solver::new(root, slices, options)) })
    }

    /// Plays the legal move at `index`.
    pub fn play(&mut self, index: u32) -> Result<(), Refusal> {
        let (mut count, mut found) = (0, None);
        if self.root.outcome().is_none() {
            self.root.moves(|mv| {
                found = found.or((count == index).then_some(mv));
                count += 1;
            });
        }
        let mv = found.ok_or(Refusal::NoSuchMove)?;
        let played = match &mut self.search {
            Search::Engine(engine) => engine.play(mv),
            Search::Solver(solver) => solver.play(mv),
        };
        played.or(Err(Refusal::NoSuchMove))?;
        self.root.play(mv);
        Ok(())
    }

    pub fn step(&mut self, visits: u32) -> bool {
        match &mut self.search {
            Search::Engine(engine) => engine.step(visits).is_running(),
            Search::Solver(solver) => solver.step(visits).is_running(),
        }
    }

    pub fn findings(&self) -> Findings {
        match &self.search {
            Search::Engine(engine) => {
                let plybound::Choice { answer, best_move, score, plies, depth, stats, .. } =
                    engine.choice();
                Findings { answer, best_move, score, plies, depth, nodes: stats.nodes }
            }
            Search::Solver(solver) => {
                let plybound::Solution { answer, best_move, stats, .. } = solver.solution();
                Findings {
                    answer,
                    best_move,
                    score: None,
                    plies: None,
                    depth: None,
                    nodes: stats.nodes,
                }
            }
        }
    }

    /// The line of play that the engine expects. It has one only between iterations.
    pub fn variation(&mut self, each: impl FnMut(&AnyGame, AnyMove)) {
        if let Search::Engine(engine) = &mut self.search {
            engine.variation(each);
        }
    }
}

/// Divides `memory` bytes between the three slices, and says how many the table got.
fn lend<F: Default>(
    mut arena: Lender<'_>,
    needs: Needs,
    memory: usize,
) -> Result<(Lent<F>, usize), Refusal> {
    let table = arena.words(needs.table_words(memory).ok_or(Refusal::MemoryTooSmall)?)?;
    let table_bytes = size_of_val(table);
    Ok((
        Slices::new(table, arena.defaults(needs.frames)?, arena.defaults(needs.moves)?),
        table_bytes,
    ))
}
