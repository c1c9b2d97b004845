//! The verdict walk's part in being steered.

use super::{Method, SolverFrame, algorithm::VerdictSearch, entry::Payload, frame::Question};
use crate::{
    Bounds, Game, Player, Verdict,
    learning::{Learner, WalkKind},
    line::NEVER,
    sharing::{Keying, Pass},
    steering::{Child, DepthFirst, Span},
    table::Table,
};

impl<G: Game> DepthFirst<G> for VerdictSearch<G> {
    const WALK: WalkKind = WalkKind::Verdict;

    fn lasting_table(&self) -> Option<&Table<G::Key>> {
        let options = self.walk.options;
        (options.keeps() || matches!(options.method, Method::Exact)).then_some(&self.walk.table)
    }

    fn keying(&self, _: &G) -> Keying {
        self.walk.keying()
    }

    fn learner(&self) -> &Learner {
        &self.walk.learner
    }

    fn is_warming_up(&self) -> bool {
        self.walk.node_limit < self.walk.options.nodes
    }

    fn span(&self) -> Span {
        Span { root: 0, top: self.walk.open, stacked: self.walk.stacked }
    }

    fn shorten(&mut self, span: Span) {
        (self.walk.open, self.walk.stacked) = (span.top, span.stacked);
    }

    fn pass(&self) -> Pass {
        let Question { attacker, depth, .. } = self.walk.question;
        Pass((attacker as u64) << 8 | u64::from(depth))
    }

    fn verdicts(&self) -> Bounds {
        self.iterations.proved
    }

    fn join(&mut self, pass: Pass) {
        self.walk.node_limit = self.walk.options.nodes;
        self.iterations.begin(&mut self.walk, pass.0 as u8);
        self.walk.question.attacker = if pass.0 >> 8 == 0 { Player::First } else { Player::Second };
    }

    fn skip_to(&mut self, _: &G, pass: Pass) {
        let (options, depth) = (self.walk.options, pass.0 as u8);
        if options.keeps() && options.max_depth.is_none_or(|limit| depth <= limit) {
            self.iterations.begin(&mut self.walk, depth);
        }
    }

    fn ceiling(&self, frame: &SolverFrame<G>) -> Option<Verdict> {
        let has_failed = frame.tally.best() < self.walk.needed(frame.link.mover);
        (has_failed && !frame.tally.is_guessed() && frame.link.repeated == NEVER)
            .then_some(frame.tally.best())
    }

    fn answers(&self, _: &G, parent: &SolverFrame<G>, child: Child, bits: u64) -> bool {
        self.walk.recall(Payload::unpack(bits), child.mover, parent.child_depth()).1.is_some()
    }
}
