//! From what is known of the positions to what can be said of the moves.

use plybound::{Answer, Bounds, MarginBounds, Score, Verdict};

use super::{Change, MoveReview, stand::Stand};
use crate::{Assessment, solve::margins};

/// `stands` has one more than `moves`.
pub fn of_moves(stands: &[Stand], moves: Vec<String>, decisive_lead: i32) -> Vec<MoveReview> {
    let mut reviews = Vec::new();
    let mut next_worth = stands.last().map(worth_of).unwrap_or_default();
    for (ply, mv) in moves.into_iter().enumerate().rev() {
        let (stand, position) = (&stands[ply], &stands[ply].position);
        let mut played = stand.worth_of_reaching(&stands[ply + 1], &next_worth);
        margins::inherit(Some(&mv), &mut played, &stand.proved);
        if stand.proved.best_move.as_ref() == Some(&mv) {
            played.plies = played.plies.or(stand.proved.plies);
        }
        let (mut played, mut best) = (within_its_bounds(played), worth_of(stand));
        let is_the_choice = best.best_move.as_ref() == Some(&mv);
        // Two searches of one move differ, and that is no error of the player's.
        if is_the_choice && best.score.is_some() && !played.is_proved() {
            (played.answer, played.score) = (best.answer, best.score);
        }
        if stand.is_forced || is_the_choice || is_as_good(&played, &best) {
            best.best_move = Some(mv.clone());
            if !best.is_proved() {
                best.score = score_of(&played);
                best.answer = if played.is_proved() { Answer::Unknown } else { played.answer };
            }
        }
        next_worth = best.clone();

        let change = change(&played, &best, stand.is_forced, decisive_lead);
        for worth in [&mut played, &mut best] {
            // A game with a score is played for that, and not for speed.
            if position.0.facts().has_margin { worth.plies = None } else { worth.margin = None }
        }
        reviews.push(MoveReview {
            position: position.to_string(),
            player: position.player_name(position.mover()),
            r#move: mv,
            is_forced: stand.is_forced,
            played,
            best,
            change,
        });
    }
    reviews.reverse();
    reviews
}

/// The proof if there is one, and otherwise the guess.
fn worth_of(Stand { proved, guess, .. }: &Stand) -> Assessment {
    if proved.is_proved() {
        return proved.clone();
    }
    let has_better = verdicts(proved).lower() == Verdict::Draw && guess.score <= Some(Score::DRAW);
    let best_move = if has_better { &proved.best_move } else { &guess.best_move }.clone();
    // A guess may be the proof of a move that is not the best, which proves nothing of the position.
    let answer = guess.answer.verdict().map_or(Answer::Unknown, Answer::Guess);
    let score = guess.score.or(has_better.then_some(Score::DRAW));
    within_its_bounds(Assessment { answer, best_move, score, ..proved.clone() })
}

/// Drops whatever part of a guess the proofs have overtaken.
fn within_its_bounds(worth: Assessment) -> Assessment {
    if worth.is_proved() {
        return Assessment { score: None, ..worth };
    }
    let (possible, scores) = (verdicts(&worth), Score::span(verdicts(&worth)));
    let guess = worth.answer.verdict().filter(|&verdict| possible.contains(verdict));
    Assessment {
        answer: guess.map_or(Answer::Unknown, Answer::Guess),
        score: worth.score.map(|score| score.clamp(*scores.start(), *scores.end())),
        ..worth
    }
}

fn verdicts(worth: &Assessment) -> Bounds {
    worth.margin.map_or(Bounds::UNKNOWN, MarginBounds::verdicts)
}

fn score_of(worth: &Assessment) -> Option<Score> {
    let of_verdict = |verdict| match verdict {
        Verdict::Win => Score::SLOW_WIN,
        Verdict::Draw => Score::DRAW,
        Verdict::Loss => -Score::SLOW_WIN,
    };
    worth.answer.proved().map(of_verdict).or(worth.score)
}

/// Whether nothing shows the best move to be better than the one played.
fn is_as_good(played: &Assessment, best: &Assessment) -> bool {
    let lower = |worth: &Assessment| worth.margin.and_then(MarginBounds::lower);
    match best.is_proved() {
        true => {
            played.answer == best.answer
                && lower(played) >= lower(best)
                && best.plies.is_none_or(|plies| played.plies == Some(plies))
        }
        false if played.answer.proved() == Some(Verdict::Loss) => false,
        false => best.score.is_some() && score_of(played) >= best.score,
    }
}

fn change(played: &Assessment, best: &Assessment, is_forced: bool, decisive_lead: i32) -> Change {
    // More than a decisive lead changes the result no further.
    let standing = |worth| Some(score_of(worth)?.value().clamp(-decisive_lead, decisive_lead));
    let fall = standing(best).zip(standing(played)).map(|(best, played)| best - played);
    match (best.answer.proved(), played.answer.proved()) {
        (Some(from), Some(to)) if from != to => Change::Proved { from, to },
        (Some(_), Some(_)) => Change::Kept,
        _ if is_forced => Change::Kept,
        _ if fall.is_some_and(|fall| fall > 0 && 2 * fall >= decisive_lead) => Change::Suspected,
        _ => Change::Unknown,
    }
}
