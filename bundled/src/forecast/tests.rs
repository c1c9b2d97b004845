//! The forecast's shortcuts against the plain ways of computing the same things.

use plybound::{Notation, Random};

use super::{
    appraisal::PROVED,
    lookahead::{Lookahead, forecast},
    *,
};

#[test]
fn a_childs_forecast_is_the_same_from_its_parent() {
    let random = &mut Random::new(1);
    for size in ["7x10", "9x8", "9x9", "10x9 R", "10x10"].iter().cycle().take(50) {
        let mut contest = Contest::new(&Board::parse(size).unwrap()).unwrap();
        while let moves @ [_, ..] = &Vec::from_iter(contest.urgent_moves())[..] {
            for contest in [contest, contest.with_roles_swapped()] {
                let cuts = contest.cuts();
                let appraisal = Appraisal::new(&Stored, &contest, &cuts);
                for &square in moves {
                    let cost = appraisal.cost_after(square);
                    assert!(cost == PROVED || cost == forecast(&contest.after(square)));
                }
            }
            contest = contest.after(moves[random.below(moves.len() as u32) as usize]);
        }
    }
}

#[test]
fn a_long_lookahead_takes_many_visits_and_keeps_only_its_own_work() {
    let [root, other] = ["9x9", "9x10"].map(|it| Contest::new(&Board::parse(it).unwrap()).unwrap());
    let refine = |root: &Contest, mut work: Option<Box<Lookahead>>, rounds, most_visits| {
        let child = root.after(root.contested_moves().next().unwrap());
        let found = (1..=most_visits).find_map(|visits| {
            let resumed = Lookahead::resume(work.take(), root);
            let cost = work.insert(resumed).refined(&child, forecast(&child), rounds);
            cost.map(|cost| (visits, cost))
        });
        (found, work)
    };
    let (Some((visits, cost)), _) = refine(&root, None, 3, 100) else { panic!("it must end") };
    assert!(visits > 1);
    let (_, shallow_work) = refine(&other, None, 1, 1);
    assert_eq!(refine(&root, shallow_work, 3, 100).0, Some((visits, cost)));
}
