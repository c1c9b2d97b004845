//! A review as scripts see it. The names and meanings of these fields are a promise.

use plybound::Score;
use serde::{Serialize, Serializer};

use super::{Change, GameReview, MoveReview};
use crate::{
    Assessment, Chooser, Cost, Stop,
    json::{Margin, verdict_name},
};

#[derive(Serialize)]
struct Game<'r> {
    start: &'r str,
    position: &'r str,
    moves: Vec<Move<'r>>,
    search: Chooser,
    #[serde(flatten)]
    cost: Cost,
    stopped: Option<Stop>,
}

#[derive(Serialize)]
struct Move<'r> {
    ply: usize,
    position: &'r str,
    player: &'r str,
    #[serde(flatten)]
    played: Worth<'r>,
    forced: bool,
    best: Worth<'r>,
    changed: Option<bool>,
    suspect: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    points_lost: Option<Option<i32>>,
}

#[derive(Serialize)]
struct Worth<'r> {
    r#move: Option<&'r str>,
    verdict: String,
    proved: bool,
    plies: Option<u16>,
    #[serde(flatten)]
    margin: Option<Margin>,
    score: Option<i32>,
}

impl<'r> Worth<'r> {
    fn new(mv: Option<&'r str>, found: &Assessment) -> Self {
        Self {
            r#move: mv,
            verdict: verdict_name(found.answer),
            proved: found.is_proved(),
            plies: found.plies,
            margin: found.margin.map(Margin::from),
            score: found.score.map(Score::value),
        }
    }
}

impl<'r> Move<'r> {
    fn new((ply, review): (usize, &'r MoveReview)) -> Self {
        Self {
            ply,
            position: &review.position,
            player: review.player,
            played: Worth::new(Some(&review.r#move), &review.played),
            forced: review.is_forced,
            best: Worth::new(review.best.best_move.as_deref(), &review.best),
            changed: match review.change {
                Change::Kept => Some(false),
                Change::Proved { .. } => Some(true),
                Change::Suspected | Change::Unknown => None,
            },
            suspect: review.change == Change::Suspected,
            points_lost: review.played.margin.map(|_| review.points_lost()),
        }
    }
}

impl Serialize for GameReview {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { start, position, cost, stopped, .. } = self;
        let moves = (1..).zip(&self.moves).map(Move::new).collect();
        let search = if self.by_monte_carlo { Chooser::MonteCarlo } else { Chooser::Engine };
        Game { start, position, moves, search, cost: *cost, stopped: *stopped }
            .serialize(serializer)
    }
}
