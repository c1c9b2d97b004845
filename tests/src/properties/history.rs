//! The properties of an engine that has followed a game round its cycles.

use arbitrary::{Result, Unstructured};
use plybound::{Driver, Engine, EngineOptions, Game, Score, Status, Verdict};

use super::{AMPLE_NODES, TestEngine};
use crate::{
    graph::{Graph, ScoredGraph},
    legal_moves,
    oracle::{MarginOracle, Oracle},
    scratch::Scratch,
};

/// Enough to hold two rounds of the longest cycle of a graph, though only half of the frames may.
const HISTORY: u16 = 48;

/// Whatever came before, the engine's move keeps the verdict of the position, a loss is seen for what
/// it is, and a won game is played to its end.
#[inline]
pub fn histories(bytes: &[u8]) {
    decode(&mut Unstructured::new(bytes)).expect("any bytes are a case");
}

#[inline]
fn decode(bytes: &mut Unstructured<'_>) -> Result<()> {
    let driver = *bytes.choose(&[Driver::Full, Driver::Aspiration, Driver::Mtdf])?;
    let options = EngineOptions::new(driver).history(HISTORY).learning(bytes.arbitrary()?);
    let options = if bytes.ratio(1, 4)? { options.seed(7) } else { options };
    let prunes = bytes.arbitrary()?;
    let (words, past) = (*bytes.choose(&[0, 60, 2000])?, bytes.int_in_range(1..=12)?);
    let choices: [u8; 24] = bytes.arbitrary()?;
    let choices = choices.split_at(past);
    if bytes.ratio(1, 3)? {
        check(ScoredGraph::arbitrary(bytes)?, options, prunes, words, choices);
    } else {
        check(Graph::arbitrary(bytes)?, options, prunes, words, choices);
    }
    Ok(())
}

/// `past` chooses the moves so far, and `defence` those of the loser.
fn check<G: Game + Clone>(
    mut game: G,
    options: EngineOptions,
    prunes: bool,
    words: usize,
    (past, defence): (&[u8], &[u8]),
) {
    if !game.limits().is_endless() {
        return;
    }
    let oracle = Oracle::new(&game);
    let margins = game.margin().map(|_| MarginOracle::new(&game));
    let options = options.nodes(AMPLE_NODES);
    // A depth makes it search every move alike, and a forced move too.
    let options = if prunes { options } else { options.max_depth(game.limits().plies() as u8) };
    let needs = Engine::<G, _>::needs(game.limits(), &options);
    let mut engine = Engine::new(game.clone(), Scratch::new(needs, words), options);
    let chosen = |game: &G, choice: u8| {
        let moves = legal_moves(game);
        moves.get(usize::from(choice) % moves.len().max(1)).copied()
    };
    let play = |engine: &mut TestEngine<G>, game: &mut G, mv| {
        engine.play(mv).expect("the move is legal");
        game.play(mv);
    };

    for &choice in past {
        // What it thinks for one side stays in the table for the other.
        if choice >= 0xC0 {
            engine.run();
        }
        let goes_on = |&mv: &G::Move| crate::after(&game, mv).outcome().is_none();
        if let Some(mv) = chosen(&game, choice).filter(goes_on) {
            play(&mut engine, &mut game, mv);
        }
    }

    let (mover, truth) = (game.mover(), oracle.verdict(&game));
    if prunes && legal_moves(&game).len() == 1 {
        return;
    }
    let choice = engine.run();
    let Some(mv) = choice.best_move.filter(|_| choice.status != Status::OutOfNodes) else { return };
    assert_eq!(oracle.verdict_of_move(&game, mv), truth, "the move gives the game away");
    let seen = choice.score.and_then(Score::decision);
    assert!(truth != Verdict::Loss || seen == Some(truth), "a loss looks like {:?}", choice.score);
    match margins {
        Some(oracle) => assert!(choice.margin.contains(oracle.margin(&game)), "a wrong margin"),
        None => assert_eq!(choice.plies, oracle.score(&game).plies(), "not the position's length"),
    }
    if truth != Verdict::Win {
        return;
    }

    for &choice in defence.iter().cycle().take(4 * usize::from(HISTORY)) {
        let mv = if game.mover() == mover { engine.run().best_move } else { chosen(&game, choice) };
        let Some(mv) = mv else { break };
        if engine.choice().status == Status::OutOfNodes {
            return;
        }
        play(&mut engine, &mut game, mv);
    }
    let result = if game.mover() == mover { Verdict::Win } else { Verdict::Loss };
    assert_eq!(game.outcome(), Some(result), "the win was not played out");
}
