//! The properties of the search for a verdict.

use arbitrary::{Result, Unstructured};
use plybound::{Game, Method, Solution, Solver, SolverOptions, Status};

use super::{Case, Trial};
use crate::{legal_moves, naive, oracle::Oracle, scratch::Scratch};

pub(super) fn check<G: Game + Clone>(
    case: &Case<G>,
    oracle: &Oracle<G>,
    trial: &Trial,
    settings: &mut Unstructured<'_>,
) -> Result<()> {
    let depth = settings.int_in_range(0..=9)?;
    let method = *settings.choose(&case.methods(depth))?;
    let (keep, capped) = (settings.arbitrary()?, settings.ratio(1, 4)?);
    let options = SolverOptions::new(method).keep(keep).nodes(trial.budget);
    let options = if capped { options.max_depth(depth) } else { options };
    let options = options.learning(trial.learns);
    let exact_keys = case.game.key_is_exact();
    let finite = !case.game.limits().is_endless();
    let learns = trial.learns && case.game.wants_learning();
    let look_ups =
        if learns { case.game.limits().moves() } else { case.game.moves_to_look_up().into() };
    let roomy = trial.cramped.is_none();

    let needs = Solver::<G, _>::needs(trial.limits(&case.game));
    let mut solver =
        Solver::new(case.game.clone(), Scratch::new(needs, trial.table_words), options);
    let search = |solver: &mut Solver<G, _>, root: &G| {
        let mut checked_depth = None;
        let status = trial.run_looking_ahead(solver, look_ups.into(), |solver| {
            let solution = solver.solution();
            assert_claims_hold(&solution, root, oracle, exact_keys);
            let as_defined = case.rules_only && exact_keys && finite && roomy && !keep;
            if as_defined && solution.depth != checked_depth {
                checked_depth = solution.depth;
                assert_iteration_is_as_defined(&solution, root, method);
            }
            solution.stats
        });
        assert!(
            solver.game().mover() == root.mover()
                && (!exact_keys || solver.game().key() == root.key())
        );
        let complete = match method {
            Method::Exact => true,
            Method::Cut { .. } => false,
            _ => !capped && (finite || oracle.score(root).decision().is_some()),
        };
        if complete && exact_keys && roomy && status != Status::OutOfNodes {
            assert!(solver.solution().answer.proved().is_some(), "no proof: {status}, {options:?}");
        }
    };
    search(&mut solver, &case.exact);
    let sliced = solver.solution();

    trial.run_sequel(&case.exact, &mut solver, Solver::play, Solver::undo, search);

    // In one piece, on portable code, and in memory that has been used.
    let whole = Solver::new(case.game.clone(), solver.into_parts().1, options).run();
    assert!(whole == sliced, "slicing or old memory changed the result");
    Ok(())
}

fn assert_claims_hold<G: Game + Clone>(
    solution: &Solution<G::Move>,
    root: &G,
    oracle: &Oracle<G>,
    exact_keys: bool,
) {
    let truth = oracle.verdict(root);
    assert!(
        solution.certificate.bounds().contains(truth),
        "{:?}, but it is a {truth}",
        solution.certificate
    );
    assert!(solution.best_move.is_none_or(|mv| legal_moves(root).contains(&mv)), "illegal move");
    if let Some(proved) = solution.answer.proved() {
        assert!(exact_keys, "a proof from hashed keys");
        assert_eq!(proved, truth, "a wrong proof");
        let achieved = solution.best_move.map(|mv| oracle.verdict_of_move(root, mv));
        assert_eq!(
            achieved.or(root.outcome()),
            Some(truth),
            "the move does not achieve the verdict"
        );
    }
}

fn assert_iteration_is_as_defined<G: Game + Clone>(
    solution: &Solution<G::Move>,
    root: &G,
    method: Method<G>,
) {
    let depth = solution.depth.expect("an iteration has finished");
    let favoured = if depth.is_multiple_of(2) { root.mover() } else { root.mover().other() };
    let defined = naive::verdict(root, method, depth, favoured);
    // A certificate may combine this iteration with an earlier one.
    if solution.answer.proved().is_none() {
        assert_eq!(solution.answer.verdict(), Some(defined), "{method:?} at depth {depth}");
    }
    if !matches!(method, Method::Cut { .. }) {
        let bounds = solution.certificate.bounds();
        let certified = if favoured == root.mover() {
            bounds.upper() <= defined
        } else {
            bounds.lower() >= defined
        };
        assert!(certified, "{bounds:?} ignores the {defined} at depth {depth}");
    }
}
