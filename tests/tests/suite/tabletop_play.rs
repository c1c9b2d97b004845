//! How well a `TabletopSearch` plays games whose best moves are known.

use plybound::{MonteCarloOptions, Random, Tabletop};
use plybound_host::Size;

/// The positions in which a player is judged.
const SAMPLES: usize = 150;

/// Roll as often as you dare: a 1 loses the turn's points. The first to the goal wins.
#[derive(Clone, Hash)]
struct Pig {
    goal: usize,
    banked: [usize; 2],
    turn: usize,
    mover: usize,
    /// The rewards of the loser and of the winner.
    stakes: [i32; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Move {
    Roll,
    Hold,
}

impl Tabletop for Pig {
    type Move = Move;
    type View = Self;

    fn view(&self) -> Self {
        self.clone()
    }

    fn deal(view: &Self, _: &mut Random) -> Self {
        view.clone()
    }

    fn players(&self) -> u8 {
        2
    }

    fn mover(&self) -> u8 {
        self.mover as u8
    }

    fn moves(&self, add: impl FnMut(Move)) {
        [Move::Roll, Move::Hold].into_iter().for_each(add);
    }

    fn play(&mut self, mv: Move, random: &mut Random) {
        match mv {
            Move::Hold => self.banked[self.mover] += self.turn,
            Move::Roll => match 1 + random.below(6) as usize {
                1 => {}
                pips => return self.turn += pips,
            },
        }
        (self.turn, self.mover) = (0, 1 - self.mover);
    }

    fn is_over(&self) -> bool {
        self.banked[self.mover] + self.turn >= self.goal
    }

    fn reward(&self, player: u8) -> i32 {
        self.stakes[usize::from(self.is_over() && usize::from(player) == self.mover)]
    }
}

/// The mover's points, the opponent's, and those of the turn.
type Points = [usize; 3];

/// The mover's chance of winning Pig under best play.
struct Chances {
    goal: usize,
    /// Every position that is not over, the latest first.
    positions: Vec<Points>,
    /// By the mover's points, the opponent's and the turn's.
    table: Vec<Vec<Vec<f64>>>,
}

impl Chances {
    fn by_value_iteration(goal: usize) -> Self {
        let all = (0..goal.pow(3)).rev().map(|at| [at / goal / goal, at / goal % goal, at % goal]);
        let positions = all.filter(|[own, _, turn]| own + turn < goal).collect();
        let mut chances = Self { goal, positions, table: vec![vec![vec![0.0; goal]; goal]; goal] };
        let mut change = 1.0;
        while change > 1e-9 {
            change = 0.0;
            for &points @ [own, other, turn] in &chances.positions {
                let best = chances.after(points, Move::Roll).max(chances.after(points, Move::Hold));
                let old = std::mem::replace(&mut chances.table[own][other][turn], best);
                change = (best - old).abs().max(change);
            }
        }
        chances
    }

    fn of(&self, [own, other, turn]: Points) -> f64 {
        if own + turn >= self.goal { 1.0 } else { self.table[own][other][turn] }
    }

    fn after(&self, [own, other, turn]: Points, mv: Move) -> f64 {
        let on_banking = |points| 1.0 - self.of([other, own + points, 0]);
        let on_rolling = |pips| self.of([own, other, turn + pips]);
        match mv {
            Move::Hold => on_banking(turn),
            Move::Roll => (on_banking(0) + (2..=6).map(on_rolling).sum::<f64>()) / 6.0,
        }
    }

    /// The chance of winning, in points of a hundred, that a move of `choose` gives away in the mean.
    fn mean_loss(&self, mut choose: impl FnMut(Points) -> Move) -> f64 {
        let mut random = Random::new(0);
        let losses = (0..SAMPLES).map(|_| {
            let points = self.positions[random.below(self.positions.len() as u32) as usize];
            self.of(points) - self.after(points, choose(points))
        });
        100.0 * losses.sum::<f64>() / SAMPLES as f64
    }

    fn loss_of_search(&self, playouts: u32, stakes: [i32; 2]) -> f64 {
        let mut seeds = Random::new(1);
        let loss = self.mean_loss(|[own, other, turn]| {
            let game = Pig { goal: self.goal, banked: [own, other], turn, mover: 0, stakes };
            choose(game, playouts, seeds.next_u64())
        });
        println!("Pig to {} for {stakes:?}: {playouts} playouts lose {loss:.3}", self.goal);
        loss
    }
}

fn choose<T: Tabletop>(game: T, playouts: u32, seed: u64) -> T::Move {
    let options = MonteCarloOptions::new().playouts(playouts).seed(seed);
    let search = plybound_host::tabletop_search::<T>(game.view(), Size::Table(256 << 10), options);
    search.unwrap().run().best_move.unwrap()
}

#[test]
fn in_pig_its_moves_approach_the_best_as_the_budget_grows() {
    // To 20 it is never right to hold, so only the longer game asks for judgement.
    for (goal, most_loss) in [(20, 0.5), (50, 2.5)] {
        let chances = Chances::by_value_iteration(goal);
        println!("Pig to {goal}: never holding loses {:.3}", chances.mean_loss(|_| Move::Roll));
        let [few, some, many] = [4, 40, 2_500].map(|it| chances.loss_of_search(it, [0, 1]));
        assert!(few > some && some > many && many < most_loss);
    }
}

#[test]
fn the_scale_of_the_rewards_does_not_matter() {
    let chances = Chances::by_value_iteration(20);
    let most = 1 << 28;
    for stakes in [[-1, 1], [-9, -7], [0, 1000], [100, 101], [most - 1, most], [-most, most]] {
        assert!(chances.loss_of_search(400, stakes) < 2.0);
    }
}

/// One player takes a sure point or a bet. To win the bet they must call each of some coins, which
/// they have seen. It then pays a point, and now and then a prize on top.
#[derive(Clone, Hash)]
struct Bet {
    coins: u8,
    prize: i32,
    /// The prize comes once in so many times.
    odds: u32,
    coin: bool,
    /// What calling the coin wrongly, or declining the bet, would pay.
    fallback: i32,
    winnings: Option<i32>,
}

impl Tabletop for Bet {
    /// Whether to take the bet, and then the side that is called.
    type Move = bool;
    type View = Self;

    fn view(&self) -> Self {
        self.clone()
    }

    fn deal(view: &Self, _: &mut Random) -> Self {
        view.clone()
    }

    fn players(&self) -> u8 {
        1
    }

    fn mover(&self) -> u8 {
        0
    }

    fn moves(&self, add: impl FnMut(bool)) {
        [false, true].into_iter().for_each(add);
    }

    fn play(&mut self, call: bool, random: &mut Random) {
        if call != self.coin {
            self.winnings = Some(self.fallback);
        } else if self.coins == 0 {
            self.winnings = Some(1 + if random.below(self.odds) == 0 { self.prize } else { 0 });
        } else {
            (self.coins, self.coin, self.fallback) = (self.coins - 1, random.below(2) == 0, 0);
        }
    }

    fn is_over(&self) -> bool {
        self.winnings.is_some()
    }

    fn reward(&self, _: u8) -> i32 {
        self.winnings.unwrap_or(0)
    }
}

/// With how many of 20 seeds the search takes the bet.
fn takers(coins: u8, prize: i32, odds: u32) -> usize {
    let bet = Bet { coins, prize, odds, coin: true, fallback: 1, winnings: None };
    let takers = (0..20).filter(|&seed| choose(bet.clone(), 5_000, seed)).count();
    println!("{coins} coins for {prize} once in {odds}: {takers} of 20 take the bet");
    takers
}

#[test]
fn a_rare_prize_or_penalty_of_any_size_decides() {
    for size in [3, 200, 100_000_000] {
        assert!(takers(0, size, 100) >= 17);
        assert!(takers(0, -size, 100) <= 3);
    }
}

#[test]
fn it_plans_for_what_it_will_have_seen() {
    // The bet pays 3, but only 3/4 in the mean to one who does not look at the coins.
    assert!(takers(2, 2, 1) >= 10);
}
