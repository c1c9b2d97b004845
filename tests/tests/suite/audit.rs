//! The bounds that proofs rest on, and the audit that tests them.

use std::{collections::BTreeMap, io::Cursor};

use plybound::{Notation, Random, Verdict, games::domineering::Domineering};
use plybound_check::{Audit, AuditReport, Proof, ProofWriter};
use plybound_host::Size;
use plybound_tests::properties;

const SIZE: Size = Size::Memory(1 << 20);

fn cases(count: usize) -> impl Iterator<Item = Vec<u8>> {
    let mut random = Random::new(19);
    (0..count).map(move |_| (0..640).map(|_| random.next_u64() as u8).collect())
}

#[test]
fn the_bundled_bounds_hold_on_full_size_boards() {
    let mut confirmed = BTreeMap::new();
    for (game, claims) in cases(300).map(|bytes| properties::bounds(&bytes)) {
        *confirmed.entry(game).or_insert(0) += claims;
    }
    assert!(
        confirmed.len() == 4 && confirmed.values().all(|&claims| claims > 300),
        "{confirmed:?}"
    );
}

#[test]
fn an_audit_exposes_proofs_that_rest_on_false_bounds() {
    let exposed = cases(4000).map(|bytes| properties::audit(&bytes));
    let exposed = exposed.fold([0; 2], |sum, more| [sum[0] + more[0], sum[1] + more[1]]);
    assert!(exposed.iter().all(|&proofs| proofs > 50), "{exposed:?}");
}

#[test]
fn a_sample_follows_its_seed_and_keeps_its_budget() {
    let (board, mut file) = (<Domineering>::parse("6x6").unwrap(), Cursor::new(Vec::new()));
    ProofWriter::new(SIZE).write(&board, Verdict::Win, &mut file).unwrap();
    let run = |audit: Audit, keeps_going: bool| -> AuditReport {
        let proof = Proof::read(file.get_ref().as_slice()).unwrap();
        proof.audited_by(&audit).verify::<Domineering>().unwrap();
        audit.memory(SIZE).run::<Domineering>(&mut |_| keeps_going).unwrap()
    };

    let report = run(Audit::new(8, 1), true);
    assert_eq!((report.sampled, report.confirmed), (8, 8));
    assert_eq!(run(Audit::new(8, 1).threads(3), true), report);
    assert_ne!(run(Audit::new(8, 2), true).nodes, report.nodes);
    let starved = run(Audit::new(8, 1).nodes(2), true);
    assert!(starved.unfinished > 0 && starved.refuted.is_empty() && starved.nodes <= 16);
    assert!(run(Audit::new(8, 1), false).unfinished >= 7);
}
