//! Turns the walk's passes into iterations, and iterations into an answer.
//!
//! An iteration first asks whether the root's mover wins. If the best it can do is a draw, a second
//! pass asks whether the opponent wins.

use super::{Method, frame::Question, walk::Walk};
use crate::{
    Bounds, Certificate, Game, Player, Status, Verdict, Witness, line::VerdictBound, search::Next,
};

/// A verdict, and the move behind it.
#[derive(Clone, Copy)]
pub(super) struct Iteration<M> {
    pub depth: u8,
    pub verdict: Verdict,
    pub mv: Option<M>,
}

pub(super) struct Iterations<M> {
    root: Player,
    pub certificate: Certificate,
    /// Achieves the certificate's lower bound.
    pub secured_move: Option<M>,
    pub last: Option<Iteration<M>>,
    /// What the passes of this iteration have proved, and the move for its lower bound.
    pub proved: Bounds,
    proved_move: Option<M>,
}

impl<M: Copy> Iterations<M> {
    pub const fn new(root: Player) -> Self {
        Self {
            root,
            certificate: Certificate { lower: None, upper: None },
            secured_move: None,
            last: None,
            proved: Bounds::UNKNOWN,
            proved_move: None,
        }
    }

    pub fn begin<G: Game<Move = M>>(&mut self, walk: &mut Walk<G>, depth: u8) {
        let favours_root = depth.is_multiple_of(2) || !walk.options.method.deepens();
        let favoured = if favours_root { self.root } else { self.root.other() };
        walk.question = Question { attacker: self.root, favoured, depth };
        walk.consulted_guess = false;
        walk.root_move = None;
        (self.proved, self.proved_move) = (Bounds::UNKNOWN, None);
    }

    /// Takes in a finished pass and sets the walk up for the next. `plies` is the number of frames.
    pub fn absorb<G: Game<Move = M>>(
        &mut self,
        walk: &mut Walk<G>,
        bound: VerdictBound,
        plies: usize,
    ) -> Next {
        let needed = walk.needed(self.root);
        if !bound.guessed {
            self.proved = self.proved.and(bound.bounds(needed));
            if bound.verdict >= needed {
                self.proved_move = walk.root_move;
            }
        }
        if walk.question.attacker == self.root && bound.verdict == Verdict::Draw {
            walk.question.attacker = self.root.other();
            return Next::Pass;
        }

        let depth = walk.question.depth;
        let ceiling =
            if walk.question.attacker == self.root { Verdict::Win } else { Verdict::Draw };
        let verdict = self.proved.verdict().unwrap_or(bound.verdict.min(ceiling));
        self.last = Some(Iteration { depth, verdict, mv: walk.root_move });

        // By definition a bracket that starts afresh takes one bound from each iteration, and ends
        // on two that agree or one that made no guess.
        let options = walk.options;
        let one_sided = options.method.deepens() && !options.keep && walk.consulted_guess;
        let favours_root = walk.question.favoured == self.root;
        self.certify(depth, !(one_sided && favours_root), !one_sided || favours_root);
        let (met, ran_out) = (self.certificate.bounds().verdict().is_some(), walk.overruns.any());

        if met && !(one_sided && depth == 0) {
            Next::Stop(Status::Finished)
        } else if let Method::Exact | Method::Cut { .. } = options.method {
            Next::Stop(if ran_out { Status::OutOfPlies } else { Status::Finished })
        } else if options.max_depth == Some(depth) {
            Next::Stop(if ran_out && !met { Status::OutOfPlies } else { Status::Finished })
        } else if depth == u8::MAX || usize::from(depth) > plies {
            Next::Stop(Status::OutOfPlies)
        } else {
            self.begin(walk, depth + 1);
            Next::Iteration
        }
    }

    /// Enters this iteration's lower bound, upper bound or both, where they are no worse.
    fn certify(&mut self, depth: u8, lower: bool, upper: bool) {
        let before = self.certificate.bounds();
        if lower && self.proved.lower() >= before.lower() {
            self.certificate.lower = Some(Witness { depth, verdict: self.proved.lower() });
            self.secured_move = self.proved_move;
        }
        if upper && self.proved.upper() <= before.upper() {
            self.certificate.upper = Some(Witness { depth, verdict: self.proved.upper() });
        }
    }
}
