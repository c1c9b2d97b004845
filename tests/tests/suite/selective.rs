//! The selective search against a naive twin, on random two-ply trees.

use std::{cell::Cell, cmp::Reverse};

use plybound::{
    Player, Random, Status,
    selective::{Reason, Selective, Settings, View},
};

const CASES: u64 = 2000;
/// No tree has more replies to a move, so a sample this large holds them all.
const MOST_REPLIES: u32 = 12;

/// A random game that ends after a reply, and counts the calls made of it.
#[derive(Clone, Copy)]
struct Tree<'a> {
    id: u64,
    depth: u8,
    mover: Player,
    /// The least evaluation, and how many there are from it up.
    evaluations: (i32, u32),
    calls: &'a Cell<u32>,
}

impl<'a> Tree<'a> {
    fn new(seed: u64, calls: &'a Cell<u32>) -> Self {
        let scales = [(95, 12), (-3, 4), (-110, 15), (0, 1), (i32::MIN, 3), (i32::MIN, u32::MAX)];
        let mover = if seed % 5 < 2 { Player::Second } else { Player::First };
        Self { id: seed, depth: 0, mover, evaluations: scales[seed as usize % scales.len()], calls }
    }

    fn roll(&self, salt: u64, bound: u32) -> u32 {
        Random::new(self.id ^ salt << 56).below(bound)
    }

    fn move_count(&self) -> u32 {
        // More moves than the search has room to list at once.
        self.roll(0, [150, MOST_REPLIES + 1, 0][usize::from(self.depth)])
    }
}

impl View for Tree<'_> {
    type Move = u32;

    fn mover(&self) -> Player {
        self.mover
    }

    fn moves(&self, add: impl FnMut(u32)) {
        (0..self.move_count()).for_each(add);
    }

    fn after(&self, mv: u32) -> Self {
        assert!(mv < self.move_count());
        self.calls.set(self.calls.get() + 1);
        let id = Random::new(self.id.rotate_left(20) ^ u64::from(mv)).next_u64();
        let extra_turn = id.is_multiple_of(8);
        let mover = if extra_turn { self.mover } else { self.mover.other() };
        Self { id, depth: self.depth + 1, mover, ..*self }
    }

    fn evaluate(&self, player: Player) -> i32 {
        let (least, count) = self.evaluations;
        least.wrapping_add_unsigned(self.roll(1 + player as u64, count))
    }
}

/// The near-ties and their scores after replies, straight from the definition.
fn naive(root: Tree<'_>, settings: Settings) -> Vec<(u32, i32)> {
    let us = root.mover;
    let mut moves: Vec<_> = (0..root.move_count()).map(|mv| (mv, root.after(mv))).collect();
    moves.sort_by_key(|(_, position)| Reverse(position.evaluate(us)));
    let best = moves.first().map_or(0, |(_, position)| i64::from(position.evaluate(us)));
    let percentage = best.abs() * i64::from(settings.margin_percent) / 100;
    let margin = percentage.max(settings.least_margin.into());
    moves.retain(|(_, position)| i64::from(position.evaluate(us)) >= best - margin);
    moves.truncate(settings.near_ties.into());

    let score = |position: &Tree<'_>| {
        let has_replies = moves.len() > 1 && position.mover != us;
        let replies =
            (0..position.move_count()).filter(|_| has_replies).map(|mv| position.after(mv));
        let mut replies: Vec<_> =
            replies.map(|end| (Reverse(end.evaluate(us.other())), end.evaluate(us))).collect();
        replies.sort();
        replies.truncate(settings.strongest.into());
        replies.iter().map(|&(_, ours)| ours).min().unwrap_or(position.evaluate(us))
    };
    moves.iter().map(|(mv, position)| (*mv, score(position))).collect()
}

fn settings_for(seed: u64) -> Settings {
    let mut random = Random::new(!seed);
    let mut varied = Settings::SELECTIVE;
    varied.near_ties = 1 + random.below(8) as u16;
    varied.margin_percent = random.below(101) as u16;
    varied.least_margin = random.below(3);
    varied.strongest = 1 + random.below(6) as u16;
    let all = [Settings::SELECTIVE, Settings::ONE_PLY, Settings::RATIONAL, Settings::SPITE, varied];
    all[random.below(5) as usize]
}

fn started<V: View>(view: V, settings: Settings, seed: u64) -> Selective<V> {
    let mut search = Selective::new();
    search.start(view, settings, seed).unwrap();
    search
}

#[test]
fn agrees_with_the_definition() {
    let mut overruled = 0;
    for seed in 0..CASES {
        let (calls, settings) = (Cell::new(0), settings_for(seed));
        let tree = Tree::new(seed, &calls);
        let mut search = started(tree, settings, seed);
        let choice = search.run();
        assert_eq!(choice.calls, calls.get(), "seed {seed}");

        let expected = naive(tree, settings);
        let found: Vec<_> = choice.near_ties.iter().map(|tie| (tie.mv, tie.score())).collect();
        assert_eq!(found, expected, "seed {seed}");
        let best = expected.iter().min_by_key(|&&(_, score)| Reverse(score)).map(|&(mv, _)| mv);
        assert_eq!(choice.best, best, "seed {seed}");
        let reason = [Reason::NoMove, Reason::ClearBest, Reason::Replies][expected.len().min(2)];
        assert_eq!(choice.reason, reason, "seed {seed}");
        overruled += u32::from(choice.overruled());
    }
    assert!(overruled > 300, "only {overruled} cases turned on a reply");
}

#[test]
fn the_deciding_reply_is_real_and_sinks_a_move_that_was_not_chosen() {
    let mut checked = 0;
    for seed in 0..CASES {
        let calls = Cell::new(0);
        let tree = Tree::new(seed, &calls);
        let mut search = started(tree, settings_for(seed), seed);
        let choice = search.run();
        let Some(reply) = choice.deciding_reply() else { continue };
        let mut losers: Vec<_> =
            choice.near_ties.iter().filter(|tie| Some(tie.mv) != choice.best).collect();
        if !choice.overruled() {
            losers.sort_by_key(|tie| Reverse(tie.score()));
        }
        let end = tree.after(losers[0].mv).after(reply.mv);
        let evaluations = (end.evaluate(tree.mover), end.evaluate(tree.mover.other()));
        assert_eq!((reply.ours, reply.theirs), evaluations, "seed {seed}");
        checked += 1;
    }
    assert!(checked > 500, "{checked}");
}

#[test]
fn every_ceiling_is_hard_and_keeps_the_one_ply_choice() {
    for seed in 0..60 {
        let calls = Cell::new(0);
        let (tree, mut settings) = (Tree::new(seed, &calls), settings_for(seed));
        let one_ply = naive(tree, Settings::ONE_PLY).first().map(|&(mv, _)| mv);
        let mut unlimited = started(tree, settings, seed);
        let unlimited = unlimited.run();

        for ceiling in 0..unlimited.calls {
            settings.ceiling = ceiling;
            calls.set(0);
            let mut search = started(tree, settings, seed);
            assert_eq!(search.step(u32::MAX), Status::OutOfNodes);
            let choice = search.choice();
            assert_eq!((choice.calls, calls.get()), (ceiling, ceiling));
            assert_eq!(choice.deciding_reply(), None);
            if ceiling >= tree.move_count() {
                assert_eq!((choice.reason, choice.best), (Reason::Ceiling, one_ply));
            } else {
                let evaluation = |&mv: &u32| Reverse(tree.after(mv).evaluate(tree.mover));
                let so_far = (0..ceiling).min_by_key(evaluation).or(Some(0));
                assert_eq!((choice.reason, choice.best), (Reason::CeilingInFirstPly, so_far));
            }
        }
        settings.ceiling = unlimited.calls;
        assert_eq!(started(tree, settings, seed).run(), unlimited, "just enough calls");
    }
}

#[test]
fn slicing_and_earlier_searches_change_nothing() {
    let calls = Cell::new(0);
    let mut reused = Selective::<Tree<'_>>::new();
    for seed in 0..CASES {
        let (tree, mut settings) = (Tree::new(seed, &calls), settings_for(seed));
        settings.sample = 1 + (seed % u64::from(MOST_REPLIES)) as u16;
        reused.start(Tree::new(!seed, &calls), Settings::SPITE, !seed).unwrap();
        reused.step(seed as u32 % 200);

        reused.start(tree, settings, seed).unwrap();
        let mut slices = Random::new(seed);
        loop {
            let (visits, before) = (slices.below(5), calls.get());
            let status = reused.step(visits);
            assert!(calls.get() - before <= visits);
            assert_eq!(reused.choice().best.is_some(), tree.move_count() > 0);
            assert_eq!(reused.choice().reason == Reason::Unfinished, status.is_running());
            if !status.is_running() {
                break;
            }
        }
        assert_eq!(reused.choice(), started(tree, settings, seed).run(), "seed {seed}");
    }
}

#[test]
fn replies_are_sampled_evenly() {
    let calls = Cell::new(0);
    let mut settings = Settings::SPITE;
    settings.sample = 3;
    // All evaluations are zero, so the favourite is move 0 and its reply is the first one listed.
    let is_wide = |tree: &Tree<'_>| {
        tree.move_count() > 1 && {
            let position = tree.after(0);
            position.mover != tree.mover && position.move_count() == MOST_REPLIES
        }
    };
    let trees = (0..).map(|seed| Tree { evaluations: (0, 1), ..Tree::new(seed, &calls) });
    let tree = trees.into_iter().find(is_wide).unwrap();

    let mut counts = [0; MOST_REPLIES as usize];
    for seed in 0..6000 {
        let reply = started(tree, settings, seed).run().near_ties[0].reply.unwrap();
        counts[reply.mv as usize] += 1;
    }
    // The first place keeps reply 0 one time in four, and otherwise holds one of the last nine.
    assert!((1400..1600).contains(&counts[0]), "{counts:?}");
    assert!(counts[3..].iter().all(|count| (430..570).contains(count)), "{counts:?}");
}

#[test]
fn the_margin_is_a_share_of_the_magnitude() {
    let near = |evaluation, best| Settings::SELECTIVE.is_near(evaluation, best);
    assert!(near(97, 100) && !near(96, 100));
    assert!(near(-103, -100) && !near(-104, -100));
    assert!(near(0, 0) && !near(-1, 0));
    assert!(!near(i32::MIN, i32::MAX) && Settings::SPITE.is_near(i32::MIN, i32::MAX));
}

#[test]
fn settings_out_of_range_are_refused_and_more_room_can_be_had() {
    let calls = Cell::new(0);
    let tree = Tree::new(3, &calls);
    let refusal = |change: fn(&mut Settings)| {
        let mut settings = Settings::SELECTIVE;
        change(&mut settings);
        Selective::<Tree<'_>>::new().start(tree, settings, 0).unwrap_err().to_string()
    };
    assert_eq!(refusal(|it| it.near_ties = 9), "`near_ties` must be from 1 to 8");
    assert_eq!(refusal(|it| it.sample = 0), "`sample` must be from 1 to 60");
    assert_eq!(refusal(|it| it.strongest = 0), "`strongest` must be from 1 to 65535");
    assert_eq!(refusal(|it| it.margin_percent = 101), "`margin_percent` must be from 0 to 100");

    let mut settings = Settings::RATIONAL;
    settings.near_ties = 150;
    let mut roomy = Selective::<Tree<'_>, 150, 60>::new();
    assert_eq!(roomy.run().reason, Reason::NoMove, "not started");
    roomy.start(tree, settings, 0).unwrap();
    assert!(tree.move_count() > 8);
    assert_eq!(roomy.run().near_ties.len(), tree.move_count() as usize);
}
