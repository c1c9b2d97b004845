//! Any of the core's searches as an [`AnySearch`].

use plybound::{
    Game, MoveError, Notation, Player, Ranking, Searcher, Slot, Stability, Stats, Status,
    sharing::Steering,
};
use plybound_host::{Heap, Pages};

use super::{
    AnySearch, Limit, Setup, Stepper, WithHistory, move_named, name_of,
    particulars::{AnyRanking, Particulars},
};
use crate::{Assessment, Error, RankedLine, Result, Step};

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
    S: Searcher<Storage = BorrowedHeap<'m, <S as Searcher>::Frame, G>> + Particulars<S::Game> + 'm,
    S::Game: Notation<Move = G::Move>,
{
    let limit = Limit { nodes: u64::MAX, depth: None };
    let needs = |limits| S::needs_for(limits, &options(limit));
    let mut needs = needs(S::limits(setup.share, &view(root.game.clone()), &needs));
    needs.frames = setup.frames.map_or(needs.frames, usize::from);
    needs.moves = setup.move_slots.map_or(needs.moves, |slots| slots as usize);
    needs.bytes = needs.frames * size_of::<S::Frame>() + needs.moves * size_of::<Slot<G::Move>>();
    let heap = Heap::within(pages, needs, setup.size_beside(needs.bytes))?;
    let bytes = heap.bytes();

    let shown = &root.past[root.past.len().saturating_sub(setup.history.into())..];
    let first = shown.first().map_or(&root.game, |(game, _)| game);
    let mut searcher = S::new(view(first.clone()), heap, options(limit));
    for &(_, mv) in shown {
        // It was legal when it was played.
        let _ = searcher.play(mv);
    }
    let root = WithHistory { tables: root.tables.clone(), ..WithHistory::new(root.game.clone()) };
    Ok(Box::new(Session {
        searcher,
        options: Box::new(options),
        limit,
        root,
        undos: Vec::new(),
        ranking: None,
        top: 0,
        bytes,
    }))
}

struct Session<'m, G: Notation, S: Searcher> {
    searcher: S,
    options: Box<dyn Fn(Limit) -> S::Options + 'm>,
    limit: Limit,
    /// A paused search is somewhere down a line, and moves are named from the root.
    root: WithHistory<G>,
    undos: Vec<<S::Game as Game>::Undo>,
    ranking: Option<AnyRanking<<S::Game as Game>::Move>>,
    /// The length of that ranking.
    top: usize,
    bytes: usize,
}

impl<G: Notation, S: Searcher + Particulars<S::Game>> Stepper for Session<'_, G, S> {
    fn step(&mut self, visits: u32) -> Status {
        let status = plybound_host::step(&mut self.searcher, visits);
        self.ranking.as_mut().and_then(|ranking| self.searcher.follow(ranking)).unwrap_or(status)
    }

    fn check_files(&self) -> Result<()> {
        self.root.tables.iter().try_for_each(|tables| tables.check_files())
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
    S: Searcher<Game: Notation<Move = G::Move>> + Particulars<S::Game>,
{
    fn start(&mut self, limit: Limit) {
        (self.limit, self.ranking) = (limit, None);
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
            playouts: self.searcher.finished_playouts(),
            certificate: report.certificate,
            is_forced: report.answer.proved().is_some() || report.score.is_some() || ended_early,
        }
    }

    fn variation(&mut self) -> Vec<String> {
        let mut line = Vec::new();
        self.searcher.variation(|game, mv| line.push(name_of(game, mv)));
        line
    }

    fn rank(&mut self, count: usize) {
        self.top = count.min(self.root.game.move_count() as usize);
        self.ranking = Some(Ranking::new(vec![None; self.top]));
    }

    fn ranking(&mut self) -> Vec<RankedLine> {
        let Some(ranking) = &self.ranking else { return Vec::new() };
        let mut lines = self.searcher.ranked_lines(ranking, self.top);
        if self.root.game.margin().is_none() {
            lines.iter_mut().for_each(|line| line.found.margin = None);
        }
        lines
    }

    fn stability(&self) -> Stability {
        self.searcher.report().stability
    }

    fn open_steps(&mut self) -> Vec<Step> {
        let (mut game, mut steps) = (self.root.game.clone(), Vec::new());
        self.searcher.open_moves(|moves| {
            let (mut left, name) = (moves.left(), |mv| name_of(&game, mv));
            let Some(mv) = left.next() else { return };
            steps.push(Step {
                r#move: name(mv),
                nodes: 0,
                settled: moves.done().map(name).collect(),
                waiting: left.map(name).collect(),
                others_at_most: moves.others_at_most(),
            });
            game.play(mv);
        });
        steps
    }

    fn steering(&mut self) -> Option<&mut dyn Steering> {
        self.searcher.steering()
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
