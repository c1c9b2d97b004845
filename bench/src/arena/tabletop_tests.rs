//! Territory as a [`Tabletop`], and such games in the arena.

use std::collections::{BTreeSet, HashMap};

use plybound::{
    MonteCarloOptions, Player, Random, Tabletop, Verdict,
    games::territory::{Move, Territory},
};
use plybound_host::Size;

use super::*;

fn some_move(game: &Territory, random: &mut Random) -> Move {
    crate::board::pick(&Contest::moves(game), random).unwrap()
}

/// Every position of a game of random moves, the last included, as the game's own seed deals it.
fn random_game(seed: u64) -> Vec<Territory> {
    let mut random = Random::new(!seed);
    let next = |game: &Territory| {
        (!game.is_over()).then(|| {
            let mut next = game.clone();
            next.play(some_move(game, &mut random));
            next
        })
    };
    std::iter::successors(Some(Territory::new(seed)), next).collect()
}

/// The mover's hand and the opponent's, as a player reads them off the screen.
fn hands(game: &Territory) -> [BTreeSet<char>; 2] {
    let text = game.view().to_string();
    let mut hands = text.lines().filter_map(|line| line.split_once("hand"));
    [(); 2].map(|()| hands.next().unwrap().1.replace(' ', "").chars().collect())
}

fn player(playouts: u32) -> TabletopPlayer<Territory> {
    let options = MonteCarloOptions::default().playouts(playouts).playout_plies(0);
    TabletopPlayer::new(options, Size::Table(64 << 10))
}

fn territory(seed: u64) -> Dealt<Territory> {
    Dealt::new(Territory::new(seed), seed)
}

#[test]
fn territory_conforms() {
    assert!(plybound_check::check_tabletop(Territory::new(1), 1000, 2).unwrap() > 10);
}

#[test]
fn a_deal_has_the_odds_that_counting_the_tiles_gives() {
    const EACH: u32 = 100;
    let (all, random) = (BTreeSet::from_iter("123VIOTSL".chars()), &mut Random::new(3));
    for (turn, game) in random_game(1)[..6].iter().enumerate() {
        // The face-down hand is the third of its bag, or the first, or the second.
        let ([own, other], mv) = (hands(game), some_move(game, random));
        let (unseen, ways) = [(&(&all - &own) - &other, 1), (all.clone(), 84), (&all - &other, 20)]
            [turn % 3]
            .clone();
        let mut counts = HashMap::<_, u32>::new();
        for _ in 0..ways * EACH {
            let mut dealt = Territory::deal(&Tabletop::view(game), random);
            Tabletop::play(&mut dealt, mv, random);
            let [_, turned_up] = hands(&dealt);
            *counts.entry(turned_up).or_default() += 1;
        }
        assert_eq!(counts.len() as u32, ways, "turn {turn}");
        for (hand, count) in counts {
            assert!(hand.len() == 3 && hand.is_subset(&unseen), "turn {turn}: {hand:?}");
            assert!((EACH / 2..EACH * 2).contains(&count), "turn {turn}: {hand:?} {count} times");
        }
    }
}

#[test]
fn changing_everything_hidden_changes_no_move() {
    let mut player = player(20);
    for (seed, game) in (0..).zip(random_game(2)).filter(|(_, game)| !game.is_over()) {
        let mut other = game.clone();
        other.redeal(seed);
        assert_ne!(game, other);
        let views = [&game, &other].map(Tabletop::view);
        let turns = views.map(|view| {
            player.begin(seed);
            player.choose(view).unwrap()
        });
        assert_eq!((views[0], turns[0]), (views[1], turns[1]));
    }
}

#[test]
fn the_reward_is_the_final_margin_and_foretells_it() {
    let mut foretold = 0;
    for positions in (0..40).map(random_game) {
        let end = positions.last().unwrap();
        let margin = 100 * end.lead() as i32;
        assert_eq!([end.reward(0), end.reward(1)], [margin, -margin]);
        foretold += u32::from(positions[positions.len() * 2 / 3].reward(0) * margin > 0);
    }
    assert!(foretold > 28, "{foretold} of 40");
}

#[test]
fn the_search_beats_random_moves_and_goes_by_the_seed_alone() {
    let (search, random) = (&mut player(100), &mut RandomPlayer::default());
    let all = [1, 2, 1].map(|seed| Arena::new(3, seed).play(territory, search, random).unwrap());
    assert!(all.iter().all(|results| results.lead().value > 0.0), "{all:?}");
    assert_eq!(all[0], all[2]);
    assert_ne!(all[0], all[1]);
}

#[test]
fn a_search_with_no_limit_or_no_memory_is_refused() {
    let (endless, brief) = (MonteCarloOptions::default(), MonteCarloOptions::default().nodes(9));
    for (options, bytes, cause) in [(endless, 4096, "no time limit"), (brief, 1, "too small")] {
        let search = &mut TabletopPlayer::new(options, Size::Memory(bytes));
        let result = Arena::new(1, 0).play(territory, search, &mut RandomPlayer::default());
        assert!(result.unwrap_err().to_string().contains(cause), "{cause}");
    }
}

/// Three players each name a number, which is their reward.
#[derive(Clone, Hash)]
struct Bids(Vec<i32>);

impl Tabletop for Bids {
    type Move = i32;
    type View = Self;

    fn view(&self) -> Self {
        self.clone()
    }
    fn deal(view: &Self, _: &mut Random) -> Self {
        view.clone()
    }
    fn players(&self) -> u8 {
        3
    }
    fn mover(&self) -> u8 {
        self.0.len() as u8 % 3
    }
    fn moves(&self, add: impl FnMut(i32)) {
        (0..10).for_each(add);
    }
    fn play(&mut self, bid: i32, _: &mut Random) {
        self.0.push(bid);
    }
    fn is_over(&self) -> bool {
        self.0.len() == 3
    }
    fn reward(&self, player: u8) -> i32 {
        self.0.get(usize::from(player)).copied().unwrap_or(0)
    }
}

#[test]
fn the_first_seat_plays_against_the_best_of_the_others() {
    let mut game = Dealt::new(Bids(Vec::new()), 0);
    for (bid, mover) in [(5, Player::First), (1, Player::Second), (7, Player::Second)] {
        assert_eq!((game.mover(), game.outcome()), (mover, None));
        game.play(bid);
    }
    assert_eq!((game.lead(), game.outcome()), (-2, Some(Verdict::Loss)));
}
