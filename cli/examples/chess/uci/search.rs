//! Thinks until one of the limits of a `go` is reached.

use cozy_chess::Color;
use plybound::{Choice, Driver, EngineOptions, Score, Stability};

use super::{
    follower::{ChessEngine, HISTORY, OPTIONS},
    go::Go,
    inbox::Inbox,
    output,
    progress::{self, Progress},
    record::Record,
    settings::Settings,
};

/// The visits between two looks at the clock and the input.
const SLICE: u64 = 256;
/// However little time there is, it takes up to so many slices to have a searched move.
const SLICES_FOR_A_MOVE: u64 = 64;
/// Proving that a mate is the shortest deepens nothing, so a search to a depth gives it so many nodes.
const NODES_TO_SHORTEN_A_MATE: u64 = 1_000_000;
/// Of the search that chooses a move when `go mate` finds no mate.
const DEPTH_WITH_NO_MATE: u16 = 4;

/// The move to play, and the play that is expected to follow.
pub fn best_line(
    engine: &mut ChessEngine,
    record: &Record,
    go: &mut Go,
    settings: &Settings,
    inbox: &mut Inbox,
) -> Vec<String> {
    let (side, is_forced) = (record.board.side_to_move(), record.legal_moves().len() == 1);
    let mut depth = go.depth;
    let mut search = Search { engine, go, settings, inbox, side, is_forced, earlier_nodes: 0 };
    if let Some(moves) = search.go.mate {
        let plies = moves.saturating_mul(2).saturating_sub(1).min(depth.unwrap_or(u16::MAX));
        if let Some(line) = search.find_a_mate(plies) {
            return line;
        }
        depth = depth.or(Some(DEPTH_WITH_NO_MATE));
    }
    search.choose(depth)
}

/// The engine is given no limit of its own: a depth would stop its pruning and empty its table, and
/// a budget would have it hurry a move that only `searchmoves` forces.
struct Search<'s, 'm> {
    engine: &'s mut ChessEngine<'m>,
    go: &'s mut Go,
    settings: &'s Settings,
    inbox: &'s mut Inbox,
    side: Color,
    is_forced: bool,
    /// Those of a search for a mate that found none.
    earlier_nodes: u64,
}

impl Search<'_, '_> {
    fn find_a_mate(&mut self, plies: u16) -> Option<Vec<String>> {
        self.engine.restart(EngineOptions::new(Driver::ProveWin).history(HISTORY));
        let mut progress = Progress::new(self.engine, 1);
        while progress.step(self.engine, self.slice()).is_running()
            && progress.depth < plies
            && !self.is_out_of_nodes()
            && !self.must_stop(Stability::Changing)
        {}
        if self.engine.choice().score >= Some(Score::SLOW_WIN) {
            progress.read(self.engine);
            return Some(self.conclude(progress));
        }
        self.earlier_nodes = self.nodes();
        None
    }

    fn choose(&mut self, depth: Option<u16>) -> Vec<String> {
        self.engine.restart(OPTIONS.level(self.settings.level));
        let mut progress = Progress::new(self.engine, self.settings.lines);
        let mut mate_seen_at = None;
        for slices in 1.. {
            let is_running = progress.step(self.engine, self.slice()).is_running();
            let Choice { score, plies, stability, .. } = self.engine.choice();
            let stability = if progress.is_ranked() { Stability::Changing } else { stability };
            if score.and_then(Score::decision).is_some() {
                mate_seen_at.get_or_insert(self.nodes());
            }
            let has_shortened = plies.is_none()
                && mate_seen_at.is_some_and(|nodes| self.nodes() - nodes > NODES_TO_SHORTEN_A_MATE);
            let is_renewed = progress.renew(self.engine);
            let is_deep_enough = depth.is_some_and(|depth| progress.depth >= depth.max(1));
            if is_deep_enough && progress.is_ranked() && !progress.lines.is_empty() {
                // The ranking may have begun its next round, and the lines are those of the last.
                return self.conclude(progress);
            }
            let has_a_move = !progress.lines.is_empty() || slices >= SLICES_FOR_A_MOVE;
            if !is_running
                || is_deep_enough
                || (depth.is_some() && has_shortened)
                || self.is_out_of_nodes()
                || (self.must_stop(stability) && has_a_move)
            {
                break;
            } else if is_renewed {
                self.report(&progress);
            }
        }
        progress.read(self.engine);
        self.conclude(progress)
    }

    fn conclude(&mut self, progress: Progress) -> Vec<String> {
        self.report(&progress);
        let best = progress.lines.into_iter().next();
        best.map_or_else(|| progress::variation(self.engine), |line| line.moves)
    }

    fn report(&self, progress: &Progress) {
        output::lines(&progress.lines, self.nodes(), self.go.started.elapsed());
    }

    fn nodes(&self) -> u64 {
        self.earlier_nodes + self.engine.choice().stats.nodes
    }

    /// A visit expands at most one position, so the nodes are never exceeded.
    fn slice(&self) -> u32 {
        self.go.nodes.map_or(SLICE, |nodes| nodes.saturating_sub(self.nodes()).min(SLICE)) as u32
    }

    fn is_out_of_nodes(&self) -> bool {
        self.slice() == 0
    }

    /// By the interface's word or by the clock, on which pondering counts as thought already done.
    fn must_stop(&mut self, stability: Stability) -> bool {
        self.inbox.poll(self.go);
        let go = &*self.go;
        let allowed = go.time.thinking_time(self.side, self.settings.overhead, stability);
        let is_due = allowed.is_some_and(|time| self.is_forced || go.started.elapsed() >= time);
        go.is_stopped || (is_due && !go.must_wait())
    }
}
