//! What is known of one position of a game.

use std::time::Duration;

use plybound::{Answer, Bounds, MarginBounds, Score, Verdict};

use crate::{Assessment, Position, solve::margins::tighten};

pub struct Stand {
    pub position: Position,
    /// Whether it has only one move.
    pub is_forced: bool,
    /// Proofs alone. Even in a game with no score they are bounds on a margin, of which only the sign
    /// counts there. The move achieves the lower bound, and the length if there is one.
    pub proved: Assessment,
    /// A move and its score, from the search that plays.
    pub guess: Assessment,
    /// What it has used of its budget.
    pub nodes: u64,
    pub time: Duration,
}

impl Stand {
    pub fn new(position: Position) -> Self {
        let (mut proved, guess) = Default::default();
        tighten(&mut proved, bounds_of(position.outcome()), None);
        let is_forced = position.moves().len() == 1;
        Self { position, is_forced, proved, guess, nodes: 0, time: Duration::ZERO }
    }

    pub fn has_its_margin(&self) -> bool {
        self.proved.margin.and_then(MarginBounds::exact).is_some()
    }

    /// Takes in what a search has proved. Only the search for margins has a move that goes with any
    /// lower bound, so the others give their verdict, or an exact margin.
    pub fn absorb(&mut self, found: &Assessment, is_for_margins: bool) {
        let margin = found.margin.filter(|margin| is_for_margins || margin.exact().is_some());
        let bounds = margin.unwrap_or_else(|| bounds_of(found.answer.proved()));
        if found.best_move.is_some() || self.position.outcome().is_some() {
            tighten(&mut self.proved, bounds, found.best_move.clone());
        }
        if found.is_proved() && found.plies.is_some() {
            (self.proved.plies, self.proved.best_move) = (found.plies, found.best_move.clone());
        }
    }

    /// A position is worth at least what the move `played` in it is, and exactly that if it has no other.
    pub fn learn_from(&mut self, played: &str, next: &Self) {
        let worth = self.worth_of_reaching(next, &next.proved).margin;
        let bounds = match worth.filter(|_| self.is_forced) {
            Some(bounds) => bounds,
            None => {
                worth.and_then(MarginBounds::lower).map_or(bounds_of(None), MarginBounds::at_least)
            }
        };
        let quickest = self.proved.best_move.clone().filter(|_| self.proved.plies.is_some());
        tighten(&mut self.proved, bounds, quickest.or_else(|| Some(played.into())));
    }

    /// What is `found` of the `next` position, as the player who moves there from this one sees it.
    pub fn worth_of_reaching(&self, next: &Self, found: &Assessment) -> Assessment {
        let plies = found.plies.or(next.position.outcome().map(|_| 0)).map(|plies| plies + 1);
        let is_decided = matches!(found.answer.proved(), Some(Verdict::Win | Verdict::Loss));
        let worth = Assessment {
            answer: found.answer,
            margin: found.margin,
            plies: plies.filter(|_| is_decided),
            score: found.score.map(a_ply_earlier),
            ..Assessment::default()
        };
        if next.position.mover() == self.position.mover() {
            return worth;
        }
        let answer = match worth.answer {
            Answer::Proved(verdict) => Answer::Proved(-verdict),
            Answer::Guess(verdict) => Answer::Guess(-verdict),
            unknown => unknown,
        };
        let (margin, score) = (worth.margin.map(|it| -it), worth.score.map(|it| -it));
        Assessment { answer, margin, score, ..worth }
    }
}

fn a_ply_earlier(score: Score) -> Score {
    match score.plies() {
        Some(plies) if score > Score::DRAW => Score::win_in(plies + 1),
        Some(plies) => Score::loss_in(plies + 1),
        None => score,
    }
}

fn bounds_of(verdict: Option<Verdict>) -> MarginBounds {
    verdict.map_or(Bounds::UNKNOWN, Bounds::exactly).into()
}
