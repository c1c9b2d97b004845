//! The properties of the search of a game with dice, cards or more players.

use plybound::{Advice, Limits, PlayoutFrame, Random, SampledMove, Tabletop, TabletopSearch};

use super::Setup;
use crate::{graph::TabletopGraph, scratch::Scratch};

type Subject = TabletopSearch<TabletopGraph, Scratch<PlayoutFrame<u16>, u16>>;

const LIMITS: Limits = Limits::new(16, 144);

#[inline]
pub(super) fn check(start: &TabletopGraph, setup: &Setup) {
    let memory = || setup.memory(TabletopSearch::<TabletopGraph, _>::needs(LIMITS));
    let mut search = Subject::new(start.view(), memory(), setup.options);
    run(&mut search, start, setup);
    let sliced = findings(&mut search);

    // One search serves every seat. In its twin, the last seat held another card and thought less.
    let mut twin = Subject::new(start.with_another_card().view(), memory(), setup.options);
    let (mut game, mut seat) = (start.clone(), start.mover());
    let dice = &mut Random::new(setup.choices[0].into());
    for (&choice, &visits) in setup.trial.sequel.iter().zip(&setup.choices) {
        let legal = game.legal();
        let Some(mv) = legal.clone().cycle().nth(choice.into()) else { break };
        game.play(mv, dice);
        twin.step(visits.into());
        search.start(game.view());
        run(&mut search, &game, setup);
        if std::mem::replace(&mut seat, game.mover()) == game.mover() {
            twin.start(game.with_another_card().view());
            continue;
        }
        twin.start(game.view());
        twin.run();
        assert_eq!(findings(&mut twin), findings(&mut search), "another's card shows");
    }
    twin.restart(setup.other_options);
    let root = TabletopGraph::deal(twin.view(), dice);
    run(&mut twin, &root, setup);

    // In one piece, unread, and in memory that has been used.
    let mut whole = Subject::new(start.view(), search.into_parts().1, setup.options);
    whole.run();
    assert_eq!(findings(&mut whole), sliced, "slicing, reading or old memory changed the result");
}

#[inline]
fn findings(search: &mut Subject) -> (Advice<u16>, [Option<SampledMove<u16>>; 3]) {
    let (advice, mut ranking) = (search.advice(), [None; 3]);
    search.rank(&mut ranking);
    (advice, ranking)
}

/// Runs a search that has just begun to its end, and judges it at every pause.
#[inline]
fn run(search: &mut Subject, root: &TabletopGraph, setup: &Setup) {
    let hundredths = |reward: i32| reward.saturating_mul(100);
    let rewards = hundredths(*root.rewards().start())..=hundredths(*root.rewards().end());
    setup.run(search, |search| {
        let (advice, ranking) = findings(search);
        assert_eq!(advice.best_move.is_none(), root.is_over(), "no move held");
        assert!(advice.best_move.is_none_or(|mv| root.legal().contains(&mv)), "an illegal move");
        assert!(advice.reward.is_none_or(|mean| rewards.contains(&mean)), "{advice:?}");
        for sampled in ranking.iter().flatten() {
            assert!(root.legal().contains(&sampled.mv), "an illegal move is ranked");
            assert_eq!(sampled.answer.verdict(), None, "a verdict in a game of chance");
            assert!(sampled.playouts == 0 || rewards.contains(&sampled.reward), "{sampled:?}");
        }
        advice.stats
    });
}
