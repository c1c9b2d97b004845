//! Any of the core's searches as an [`AnySearch`].

use plybound::{Game, MoveError, Notation, Player, Searcher, Stats, Status};
use plybound_host::{Heap, Pages};

use super::{AnySearch, Limit, Setup, Stepper, WithHistory, move_named, name_of};
use crate::{Assessment, Error, Result};

/// The proof writer's searches have this storage too, so a program holds one copy of each walk.
pub type BorrowedHeap<'m, F, G> = Heap<F, <G as Game>::Move, &'m mut Pages>;

/// A search `S` of `root` as `view` shows it, which `options` sets up for each start.
pub fn open<'m, G, S>(
    root: &WithHistory<G>,
    view: &dyn Fn(G) -> S::Game,
    options: impl Fn(Limit) -> S::Options + 'm,
    setup: Setup,
    pages: &'m mut Pages,
) -> Result<Box<dyn AnySearch + 'm>>
where
    G: Notation + Clone + 'static,
    S: Searcher<Storage = BorrowedHeap<'m, <S as Searcher>::Frame, G>> + 'm,
    S::Game: Notation<Move = G::Move>,
{
    let limit = Limit { nodes: u64::MAX, depth: None };
    let limits = view(root.game.clone()).limits();
    let heap = Heap::within(pages, S::needs_for(limits, &options(limit)), setup.size)?;
    let bytes = heap.bytes();

    let shown = &root.past[root.past.len().saturating_sub(setup.history.into())..];
    let first = shown.first().map_or(&root.game, |(game, _)| game);
    let mut searcher = S::new(view(first.clone()), heap, options(limit));
    for &(_, mv) in shown {
        // It was legal when it was played.
        let _ = searcher.play(mv);
    }
    let (root, options) = (WithHistory::new(root.game.clone()), Box::new(options));
    Ok(Box::new(Session { searcher, options, limit, root, undos: Vec::new(), bytes }))
}

struct Session<'m, G: Notation, S: Searcher> {
    searcher: S,
    options: Box<dyn Fn(Limit) -> S::Options + 'm>,
    limit: Limit,
    /// A paused search is somewhere down a line, and moves are named from the root.
    root: WithHistory<G>,
    undos: Vec<<S::Game as Game>::Undo>,
    bytes: usize,
}

impl<G: Notation, S: Searcher> Stepper for Session<'_, G, S> {
    fn step(&mut self, visits: u32) -> Status {
        plybound_host::step(&mut self.searcher, visits)
    }

    fn stats(&self) -> Stats {
        self.searcher.report().stats
    }

    fn bytes(&self) -> usize {
        self.bytes
    }
}

impl<G, S> AnySearch for Session<'_, G, S>
where
    G: Notation + Clone,
    S: Searcher<Game: Notation<Move = G::Move>>,
{
    fn start(&mut self, limit: Limit) {
        self.limit = limit;
        self.searcher.restart((self.options)(limit));
    }

    fn assessment(&self) -> Assessment {
        let report = self.searcher.report();
        let ended_early = report.status == Status::Finished
            && self.limit.depth.is_none_or(|cap| report.depth < Some(cap.into()));
        Assessment {
            answer: report.answer,
            best_move: report.best_move.map(|mv| name_of(&self.root.game, mv)),
            plies: report.plies,
            win_within: None,
            margin: self.root.game.margin().map(|_| report.margin),
            depth: report.depth,
            score: report.score,
            certificate: report.certificate,
            is_forced: report.answer.proved().is_some() || report.score.is_some() || ended_early,
        }
    }

    fn variation(&mut self) -> Vec<String> {
        let mut line = Vec::new();
        self.searcher.variation(|game, mv| line.push(name_of(game, mv)));
        line
    }

    fn mover(&self) -> Player {
        self.root.game.mover()
    }

    fn is_over(&self) -> bool {
        self.root.game.outcome().is_some()
    }

    fn play(&mut self, name: &str) -> Result<()> {
        let illegal = || Error::Move { text: name.into(), cause: MoveError::Illegal };
        let mv = move_named(&self.root.game, name).ok_or_else(illegal)?;
        self.undos.push(self.searcher.play(mv).map_err(|_| illegal())?);
        self.root.push(mv);
        Ok(())
    }

    fn undo(&mut self) {
        if let Some((mv, undo)) = self.root.pop().zip(self.undos.pop()) {
            self.searcher.undo(mv, undo);
        }
    }
}
