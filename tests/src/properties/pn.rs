//! The properties of the proof-number search.

use arbitrary::{Result, Unstructured};
use plybound::{Game, Player, PnFrame, PnOptions, PnSolver, Status, Verdict};

use super::{Case, Trial};
use crate::{legal_moves, oracle::Oracle, scratch::Scratch};

type Subject<G> = PnSolver<G, Scratch<PnFrame<G>, <G as Game>::Move>>;

pub(super) fn check<G: Game + Clone>(
    case: &Case<G>,
    oracle: &Oracle<G>,
    trial: &Trial,
    settings: &mut Unstructured<'_>,
) -> Result<()> {
    let attacker = *settings.choose(&[None, None, Some(Player::First), Some(Player::Second)])?;
    let options = PnOptions::new().nodes(trial.budget);
    let options = attacker.map_or(options, |player| options.attacker(player));
    let exact_keys = case.game.key_is_exact();

    let needs = PnSolver::<G, _>::needs(trial.limits(&case.game));
    let mut solver =
        PnSolver::new(case.game.clone(), Scratch::new(needs, trial.table_words), options);
    let search = |solver: &mut Subject<G>, root: &G| {
        let status = trial.run_sliced(solver, |solver| {
            let report = solver.report();
            assert!(report.best_move.is_none_or(|mv| legal_moves(root).contains(&mv)), "illegal");
            if exact_keys {
                assert_claims_hold(solver, root, oracle);
            } else {
                assert_eq!(report.answer.proved(), None, "a proof from hashed keys");
            }
            report.stats
        });
        assert!(!exact_keys || solver.game().key() == root.key(), "not back at the root");
        if exact_keys && status != Status::OutOfNodes && trial.cramped.is_none() {
            assert_eq!(status, Status::Finished, "{options:?}");
        }
        if exact_keys && status == Status::Finished {
            let bounds = solver.bounds();
            let is_answered = match attacker.map(|player| player == root.mover()) {
                None => bounds.verdict().is_some(),
                Some(true) => bounds.verdict().is_some() || !bounds.contains(Verdict::Win),
                Some(false) => bounds.verdict().is_some() || !bounds.contains(Verdict::Loss),
            };
            assert!(is_answered, "finished with {bounds:?}, {options:?}");
        }
    };
    search(&mut solver, &case.exact);
    let sliced = solver.report();

    trial.run_sequel(&case.exact, &mut solver, PnSolver::play, PnSolver::undo, search);

    // In one piece, on portable code, and in memory that has been used.
    let whole = PnSolver::new(case.game.clone(), solver.into_parts().1, options).run();
    assert!(whole == sliced, "slicing or old memory changed the result");
    Ok(())
}

fn assert_claims_hold<G: Game + Clone>(solver: &mut Subject<G>, root: &G, oracle: &Oracle<G>) {
    let (truth, bounds, report) = (oracle.verdict(root), solver.bounds(), solver.report());
    assert!(bounds.contains(truth), "{bounds:?}, but it is a {truth}");
    assert_eq!(report.answer.proved(), bounds.verdict());
    if bounds.lower() > Verdict::Loss || report.status == Status::Finished {
        let achieved = report.best_move.map(|mv| oracle.verdict_of_move(root, mv));
        assert!(achieved.or(root.outcome()) >= Some(bounds.lower()), "the move falls short");
    }
    if let Some(mv) = solver.winning_move() {
        assert_eq!(oracle.verdict_of_move(solver.game(), mv), Verdict::Win, "it does not win");
    }
}
