//! The properties of the scored search.

use arbitrary::{Result, Unstructured};
use plybound::{
    Answer, Choice, Driver, Engine, EngineOptions, Game, Level, Score, Status, Verdict,
};

use super::{Case, TestEngine, Trial, ranking};
use crate::{DRIVERS, legal_moves, naive, oracle::Oracle, scratch::Scratch};

/// So much table that these games never fill a bucket.
const AMPLE_WORDS: usize = 4000;

pub(super) fn check<G: Game + Clone>(
    case: &Case<G>,
    oracle: &Oracle<G>,
    trial: &Trial,
    settings: &mut Unstructured<'_>,
) -> Result<()> {
    let driver = *settings.choose(&DRIVERS)?;
    let limit = Some(settings.int_in_range(0..=9)?).filter(|&depth| depth <= 5);
    let level = Level::new(settings.int_in_range(1..=20)?).unwrap_or(Level::FULL);
    let history = settings.int_in_range(0..=3)?;
    let options = EngineOptions::new(driver).nodes(trial.budget).level(level).history(history);
    let [seed, top, pruning] =
        settings.arbitrary::<u8>().map(|bits| [bits % 4, bits / 4 % 8, bits / 32])?;
    let prunes = pruning < 5 && case.game.wants_pruning();
    let options = if seed == 0 { options } else { options.seed(seed.into()) };
    let options = options.first_depth(settings.int_in_range(1..=2)?);
    let options = limit.map_or(options, |depth| options.max_depth(depth));
    let options = options.learning(trial.learns).pruning(prunes);
    let exact_keys = case.game.key_is_exact();
    let finite = !case.game.limits().is_endless();
    let roomy = exact_keys && trial.cramped.is_none();
    let faithful = roomy && level == Level::FULL;
    let reach = limit.into_iter().chain(level.depth()).min();
    // Noisy lines are cut short where the memory ends, but the lowest levels follow none.
    let has_room_for_its_depth = roomy || level.number() <= 3;
    let computes_scores = !matches!(driver, Driver::ProveWin | Driver::Distance);

    // An engine that has proved a win keeps it, however shallow its later searches. So it does for
    // the opponent, and then knows the length of its loss.
    let may_recall = |root: &G, choice: &Choice<G::Move>| {
        let is_beyond = choice.plies.zip(limit).is_some_and(|(plies, depth)| plies > depth.into());
        let is_kept = choice.answer.proved() == Some(Verdict::Win) || is_beyond;
        !std::ptr::eq(root, &case.exact) && is_kept
    };

    let needs = Engine::<G, _>::needs(trial.limits(&case.game), &options);
    let mut engine =
        Engine::new(case.game.clone(), Scratch::new(needs, trial.table_words), options);
    let search = |engine: &mut Engine<G, _>, root: &G| {
        let (mut judged, mut incumbent) = (None, None);
        let status = trial.run_sliced(engine, |engine| {
            let choice = engine.choice();
            let claim = Some((choice.best_move, choice.score, choice.depth));
            if exact_keys && claim != std::mem::replace(&mut judged, claim) {
                assert_result_is_earned(&choice, root, oracle);
                if finite && reach.is_some() && has_room_for_its_depth {
                    assert_estimate_is_earned(&choice, root, level);
                } else if finite
                    && roomy
                    && trial.table_words == 0
                    && case.rules_only
                    && !(prunes && computes_scores)
                {
                    assert_estimate_is_reached(&choice, root, incumbent.filter(|_| seed == 0));
                }
                incumbent = choice.best_move;
            }
            assert_claims_hold(&choice, root, oracle, exact_keys);
            assert_variation_holds(engine, root, oracle);
            assert!(engine.with_root(Game::key) == root.key() || !exact_keys, "not the root");
            choice.stats
        });
        let choice = engine.choice();
        if let Some(depth) = reach.filter(|_| roomy && computes_scores)
            && status == Status::Finished
        {
            assert_sees_results_within(depth, &choice, root, oracle);
        }
        let is_forced = legal_moves(root).len() == 1 && limit.is_none() && computes_scores;
        assert!(!is_forced || choice.depth <= Some(2), "thought long about a forced move");
        if !faithful || is_forced || status == Status::OutOfNodes || root.outcome().is_some() {
            return;
        }
        let truth = oracle.score(root);
        match limit {
            Some(depth @ 1..) if computes_scores && finite && !may_recall(root, &choice) => {
                assert_eq!(choice.score, Some(naive::negamax(root, depth)), "{options:?}");
            }
            Some(depth) if !computes_scores && truth >= Score::win_in(depth.into()) => {
                assert_eq!(choice.plies, truth.plies(), "missed a win within the limit");
            }
            None if finite || (driver != Driver::ProveWin && truth.decision().is_some()) => {
                assert_eq!(
                    (choice.score, choice.plies),
                    (Some(truth), truth.plies()),
                    "{options:?}"
                );
                assert!(choice.answer.proved().is_some());
            }
            _ => {}
        }
    };
    search(&mut engine, &case.exact);
    let sliced = engine.choice();

    trial.run_sequel(&case.exact, &mut engine, Engine::play, Engine::undo, search);

    // In one piece, on portable code, and in memory that has been used.
    let mut engine = Engine::new(case.game.clone(), engine.into_parts().1, options);
    assert!(engine.run() == sliced, "slicing or old memory changed the result");

    if let Some(depth) = reach.filter(|_| roomy && computes_scores && prunes) {
        // What a search that pruned has left in the table hides nothing from one that does not.
        let earlier = EngineOptions::new(driver)
            .learning(trial.learns)
            .history(history)
            .nodes(2 * u64::from(trial.slices[0]));
        let mut other =
            Engine::new(case.game.clone(), Scratch::new(needs, trial.table_words), earlier);
        let has_a_win = other.run().score.and_then(Score::decision).is_some();
        other.restart(options);
        let choice = other.run();
        if choice.status == Status::Finished {
            assert_sees_results_within(depth, &choice, &case.exact, oracle);
        }
        if finite && limit.is_some() && !has_a_win {
            assert_estimate_is_earned(&choice, &case.exact, level);
        }
    }

    if computes_scores && roomy && (1..=4).contains(&top) {
        let mut engine = Engine::new(case.game.clone(), engine.into_parts().1, options);
        let depth = reach.filter(|_| finite && level.number() > 3 && case.rules_only);
        ranking::check(&mut engine, top.into(), depth, oracle, trial);
    } else if computes_scores && roomy && trial.table_words >= AMPLE_WORDS && case.rules_only {
        assert_keeps_its_win(&mut engine, &case.exact, oracle, options, trial);
    }
    Ok(())
}

/// Once it has proved a win, it plays it out with no search at all, at any level.
fn assert_keeps_its_win<G: Game + Clone>(
    engine: &mut TestEngine<G>,
    root: &G,
    oracle: &Oracle<G>,
    options: EngineOptions,
    trial: &Trial,
) {
    let Choice { answer: Answer::Proved(Verdict::Win), score: Some(score), .. } = engine.choice()
    else {
        return;
    };
    let (mut game, mut choices) = (root.clone(), trial.slices.iter().cycle());
    for _ in 0..score.plies().expect("the rules alone give every win a length") {
        let (moves, choice) = (legal_moves(&game), *choices.next().expect("it never ends"));
        let mv = match engine.choice().best_move {
            None => break,
            Some(mv) if game.mover() == root.mover() => mv,
            Some(_) => moves[usize::from(choice) % moves.len()],
        };
        game.play(mv);
        engine.play(mv).expect("the move is legal");
        let level = Level::new(choice % 11).unwrap_or(Level::FULL);
        engine.restart(options.level(level).nodes((choice / 64).into()));
        engine.run();
    }
    let verdict = if game.mover() == root.mover() { Verdict::Win } else { Verdict::Loss };
    assert_eq!((game.outcome(), oracle.verdict(&game)), (Some(verdict), verdict), "lost its win");
}

fn assert_claims_hold<G: Game + Clone>(
    choice: &Choice<G::Move>,
    root: &G,
    oracle: &Oracle<G>,
    exact_keys: bool,
) {
    let moves = legal_moves(root);
    assert!(
        choice.best_move.map_or(moves.is_empty(), |mv| moves.contains(&mv)),
        "no legal move held"
    );
    let Some(proved) = choice.answer.proved() else {
        assert_eq!(choice.plies, None, "a distance without a proof");
        return;
    };
    assert!(exact_keys, "a proof from hashed keys");
    assert_eq!(proved, oracle.verdict(root), "a wrong proof");
    assert!(
        choice.plies.is_none() || choice.plies == oracle.score(root).plies(),
        "a wrong distance"
    );
    if let Some(mv) = choice.best_move {
        assert_eq!(
            oracle.verdict_of_move(root, mv),
            proved,
            "the move does not achieve the verdict"
        );
        let is_best = oracle.score_of_move(root, mv) == oracle.score(root);
        assert!(choice.plies.is_none() || is_best, "not the shortest win or the longest loss");
    }
}

/// A move that comes with a win wins at least that soon, and no move outlasts a loss.
fn assert_result_is_earned<G: Game + Clone>(
    choice: &Choice<G::Move>,
    root: &G,
    oracle: &Oracle<G>,
) {
    let (Some(mv), Some(score)) = (choice.best_move, choice.score) else { return };
    match choice.answer.proved() {
        Some(Verdict::Win) => assert!(oracle.score_of_move(root, mv) >= score, "a slower win"),
        Some(Verdict::Loss) => assert!(oracle.score(root) <= score, "a longer loss"),
        _ => {}
    }
}

/// The move is worth the score at the reported depth, and falls short of the best by no more than it may.
fn assert_estimate_is_earned<G: Game + Clone>(choice: &Choice<G::Move>, root: &G, level: Level) {
    let (Some(mv), Some(score), Some(depth), Answer::Unknown) =
        (choice.best_move, choice.score, choice.depth, choice.answer)
    else {
        return;
    };
    let (depth, noise) = (depth as u8, i32::from(level.noise()));
    let (worth, best) = if level.number() > 3 {
        let ceiling = *root.score_bounds().end();
        (naive::score_of_move(root, mv, depth).min(ceiling), naive::negamax(root, depth))
    } else {
        let worth = |mv| naive::bare_score_of_move(root, mv, depth);
        (worth(mv), legal_moves(root).into_iter().map(worth).max().expect("it has a move"))
    };
    assert_eq!(score, worth, "the score is not the move's");
    assert!(best.value() - worth.value() <= 2 * noise, "a move worth {worth}, not {best}");
}

/// With no depth limit, and no table to see further by, the move is worth at least the score, and no
/// less than the `incumbent` that it has replaced.
fn assert_estimate_is_reached<G: Game + Clone>(
    choice: &Choice<G::Move>,
    root: &G,
    incumbent: Option<G::Move>,
) {
    if let (Some(mv), Some(score), Some(depth @ ..=5), Answer::Unknown) =
        (choice.best_move, choice.score, choice.depth, choice.answer)
    {
        let worth = |mv| naive::score_of_move(root, mv, depth as u8);
        assert!(worth(mv) >= score, "the move falls short");
        assert!(Some(worth(mv)) >= incumbent.map(worth), "a worse move took over");
    }
}

/// It takes a win, and avoids a loss, that lies within `depth`.
fn assert_sees_results_within<G: Game + Clone>(
    depth: u8,
    choice: &Choice<G::Move>,
    root: &G,
    oracle: &Oracle<G>,
) {
    let Some(mv) = choice.best_move.filter(|_| depth > 0) else { return };
    let (truth, worth) = (oracle.score(root), oracle.score_of_move(root, mv));
    if truth >= Score::win_in(depth.into()) || worth <= Score::loss_in(depth.into()) {
        assert_eq!(worth, truth, "missed a result within {depth} plies");
    }
}

/// The variation is legal, and best play if the distance is proved.
fn assert_variation_holds<G: Game + Clone>(
    engine: &mut TestEngine<G>,
    root: &G,
    oracle: &Oracle<G>,
) {
    let proved = engine.choice().plies.is_some();
    let mut game = root.clone();
    engine.variation(|_, mv| {
        let is_best = oracle.score_of_move(&game, mv) == oracle.score(&game);
        assert!(!proved || is_best, "the variation strays from best play");
        game.play(mv);
    });
}
