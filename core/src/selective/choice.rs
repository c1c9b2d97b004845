//! The search's answer, with its reasons.

use core::fmt;

/// The move to play, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice<'a, M> {
    /// A legal move, whenever there is one.
    pub best: Option<M>,
    /// What settled it.
    pub reason: Reason,
    /// The moves within the margin, from the one-ply choice down.
    pub near_ties: &'a [NearTie<M>],
    /// The calls of [`View::after`](super::View::after) made so far.
    pub calls: u32,
}

impl<M: Copy + Eq> Choice<'_, M> {
    /// Whether the replies changed the one-ply choice.
    pub fn overruled(&self) -> bool {
        self.near_ties.first().is_some_and(|first| Some(first.mv) != self.best)
    }

    /// The reply that decided among the near-ties: the one that sank the one-ply choice or, where
    /// that choice held, the one that sank the runner-up. `None` unless the reason is
    /// [`Reason::Replies`], or if that move has no reply.
    pub fn deciding_reply(&self) -> Option<Reply<M>> {
        let loser = match (self.reason, self.near_ties) {
            (Reason::Replies, [first, ..]) if self.overruled() => first,
            (Reason::Replies, [_, others @ ..]) => best_of(others)?,
            _ => return None,
        };
        loser.reply
    }
}

/// The first of the moves that score best after their replies.
pub(super) fn best_of<M>(near_ties: &[NearTie<M>]) -> Option<&NearTie<M>> {
    near_ties.iter().rev().max_by_key(|tie| tie.score())
}

/// What settled a [`Choice`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// Nothing yet: the search is paused, and the move is the best at one ply so far.
    Unfinished,
    /// There is no move.
    NoMove,
    /// No other move was a near-tie, so the one-ply choice stands.
    ClearBest,
    /// The replies to every near-tie were examined.
    Replies,
    /// The ceiling was hit among the replies, so the finished one-ply choice stands.
    Ceiling,
    /// The ceiling was hit before every move had been evaluated once. The move is the best of
    /// those that were.
    CeilingInFirstPly,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Unfinished => "unfinished",
            Self::NoMove => "no move",
            Self::ClearBest => "clearly best",
            Self::Replies => "decided by replies",
            Self::Ceiling => "ceiling hit, one-ply choice stands",
            Self::CeilingInFirstPly => "ceiling hit before the first ply was finished",
        })
    }
}

/// A move that one ply could not tell from the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NearTie<M> {
    /// The move.
    pub mv: M,
    /// Our evaluation just after it.
    pub one_ply: i32,
    /// The least favourable of the opponent's strongest replies. `None` if the replies were not
    /// examined to the end, or none is known: the game is over, the hand is hidden or we move again.
    pub reply: Option<Reply<M>>,
}

impl<M> NearTie<M> {
    /// Our evaluation after the reply, or just after the move if there is none.
    pub fn score(&self) -> i32 {
        self.reply.as_ref().map_or(self.one_ply, |reply| reply.ours)
    }
}

/// An opponent's move, and how the position after it looks to each player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reply<M> {
    /// The move.
    pub mv: M,
    /// Our evaluation.
    pub ours: i32,
    /// The opponent's own evaluation.
    pub theirs: i32,
}
