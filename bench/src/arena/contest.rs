//! Games as the arena referees them.

use plybound::{
    Game, Player, Verdict,
    games::territory::{self, PublicView, Territory},
    selective::View,
};

use crate::board::legal_moves;

/// A game in progress, secrets included. [`Open`] makes one of any [`Game`], and
/// [`Dealt`](super::Dealt) of any [`Tabletop`](plybound::Tabletop).
pub trait Contest: Clone {
    /// One move.
    type Move: Copy + Eq;
    /// What the player to move is shown.
    type View;

    /// Shows the mover the position.
    fn view(&self) -> Self::View;
    /// Whose turn it is.
    fn mover(&self) -> Player;
    /// The legal moves. The game is not over.
    fn moves(&self) -> Vec<Self::Move>;
    /// Plays a legal move.
    fn play(&mut self, mv: Self::Move);
    /// The result for the *first* player, if the game is over.
    fn outcome(&self) -> Option<Verdict>;
    /// The first player's score minus the second's.
    fn lead(&self) -> i64;
}

/// A game with nothing hidden. The third occurrence of a position is a draw, and the lead is the
/// evaluation of the last position that was still in play.
#[derive(Clone, Debug)]
pub struct Open<G: Game> {
    position: G,
    /// Every position so far, this one included.
    seen: Vec<(G::Key, Player)>,
    lead: i64,
}

impl<G: Game> Open<G> {
    /// A game that begins at `position`.
    pub fn new(position: G) -> Self {
        let mut game = Self { position, seen: Vec::new(), lead: 0 };
        game.note_position();
        game
    }

    fn note_position(&mut self) {
        self.seen.push((self.position.key(), self.position.mover()));
        if self.position.outcome().is_none() {
            self.lead = seen_by(self.position.mover(), self.position.evaluate().into());
        }
    }
}

impl<G: Game + Clone> Contest for Open<G> {
    type Move = G::Move;
    type View = G;

    fn view(&self) -> G {
        self.position.clone()
    }

    fn mover(&self) -> Player {
        self.position.mover()
    }

    fn moves(&self) -> Vec<G::Move> {
        legal_moves(&self.position)
    }

    fn play(&mut self, mv: G::Move) {
        self.position.play(mv);
        self.note_position();
    }

    fn outcome(&self) -> Option<Verdict> {
        let occurrences = self.seen.iter().filter(|&seen| Some(seen) == self.seen.last()).count();
        let verdict = self.position.outcome().or((occurrences >= 3).then_some(Verdict::Draw))?;
        Some(seen_by(self.mover(), verdict))
    }

    fn lead(&self) -> i64 {
        self.lead
    }
}

/// Turns the first player's verdict or lead into `player`'s, or back.
pub(super) fn seen_by<T: std::ops::Neg<Output = T>>(player: Player, value: T) -> T {
    if player == Player::First { value } else { -value }
}

/// The result for a player who ends with this `lead`.
pub(super) fn verdict_of(lead: i64) -> Verdict {
    match lead {
        ..0 => Verdict::Loss,
        0 => Verdict::Draw,
        1.. => Verdict::Win,
    }
}

impl Contest for Territory {
    type Move = territory::Move;
    type View = PublicView;

    fn view(&self) -> PublicView {
        self.view()
    }

    fn mover(&self) -> Player {
        self.view().mover()
    }

    fn moves(&self) -> Vec<Self::Move> {
        let mut moves = Vec::new();
        self.view().moves(|mv| moves.push(mv));
        moves
    }

    fn play(&mut self, mv: Self::Move) {
        self.play(mv);
    }

    fn outcome(&self) -> Option<Verdict> {
        self.view().is_over().then(|| verdict_of(self.lead()))
    }

    fn lead(&self) -> i64 {
        let score = |player| i64::from(self.view().score(player));
        score(Player::First) - score(Player::Second)
    }
}
