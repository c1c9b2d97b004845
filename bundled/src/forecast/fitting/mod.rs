//! Fits the network by self-play, with no search.
//!
//! A position that the bounds prove costs next to nothing. With the prover to move, any other costs
//! as much as its cheapest child; with the defender to move, as much as all of them. Each step of a
//! game moves the position's forecast towards that function of its children's forecasts.
//!
//! `FIT_BATCHES=300000 cargo test --release -p plybound-bundled --lib fit_the_forecast -- --ignored`
//! rewrites `weights.bin`.

mod model;

use std::{env, fs};

use plybound::{
    Player, Random,
    games::domineering::contest::{Board, Contest},
};

use super::appraisal::{Appraisal, PROVED};
use model::{Model, uniform};

/// Games played side by side, so that a batch holds unrelated positions.
const GAMES: usize = 64;
/// The areas are tried only where the forecast is below this.
const NEAR_PROOF: f32 = 4.0;
/// Keeps one wild forecast from spreading.
const MOST_COST: f32 = 70.0;
/// The cost of each move by which the prover loses. A finite one keeps the forecast smooth.
const LOSS: f32 = 8.0;

/// A board with an odd number of holes, which no game on a whole board can reach. The prover is the
/// player who looks likelier to win.
fn new_game(model: &Model, random: &mut Random) -> Contest {
    let [rows, columns] = [(); 2].map(|()| [7, 8, 8, 9, 9, 9, 10, 10][random.below(8) as usize]);
    let holes = if random.below(4) == 0 { 3 } else { 1 };
    let covered = (0..holes).fold(0, |covered, _| covered ^ 1 << random.below(rows * columns));
    let mover = if random.below(2) == 0 { Player::First } else { Player::Second };
    let board = Board::from_covered(rows, columns, covered, mover).unwrap();
    let contest = Contest::new(&board).unwrap();
    let cost = |contest: &Contest| Appraisal::new(model, contest, &contest.cuts()).cost();
    let swapped = contest.with_roles_swapped();
    if cost(&contest) < cost(&swapped) { contest } else { swapped }
}

/// The cost and the square of each move.
fn children(contest: &Contest, appraisal: &Appraisal<Model>) -> Vec<(f32, u32)> {
    let mut children = Vec::new();
    for square in contest.urgent_moves() {
        let cost = appraisal.cost_after(square);
        let proved = cost < NEAR_PROOF && contest.after(square).is_proved();
        children.push((if proved { PROVED } else { cost.clamp(0.0, MOST_COST) }, square));
    }
    children
}

fn backed_up(contest: &Contest, children: &[(f32, u32)]) -> f32 {
    let costs = children.iter().map(|child| child.0);
    if !contest.is_provers_turn() {
        return (1.0 + costs.map(|cost| f64::from(cost).exp2()).sum::<f64>()).log2() as f32;
    }
    let lost_by = 1 + contest.defenders_real_moves();
    costs.reduce(f32::min).map_or(LOSS * lost_by as f32, |least| (1.0 + least.exp2()).log2())
}

/// The prover leans to cheap children and the defender to dear ones, as the positions of a proof do.
fn choose(contest: &Contest, children: &[(f32, u32)], random: &mut Random) -> Option<u32> {
    let temperature = if random.below(10) == 0 { 4.0 } else { 1.5 };
    let lean = if contest.is_provers_turn() { -1.0 } else { 1.0 } / temperature;
    let weights = Vec::from_iter(children.iter().map(|child| (lean * child.0).exp2()));
    let mut left = uniform(random) * weights.iter().sum::<f32>();
    let chosen = weights.iter().position(|weight| {
        left -= weight;
        left <= 0.0
    });
    chosen.map(|index| children[index].1)
}

/// Learns from `contest`. Returns the error of its forecast, and where the game goes next.
fn step(model: &mut Model, contest: &Contest, random: &mut Random) -> (f32, Option<u32>) {
    let cuts = contest.cuts();
    let appraisal = Appraisal::new(model, contest, &cuts);
    let (target, next) = if contest.is_proved() {
        (PROVED / 2.0, None)
    } else {
        let children = children(contest, &appraisal);
        (backed_up(contest, &children), choose(contest, &children, random))
    };
    let (inputs, windows) = (appraisal.inputs(), appraisal.windows);
    (model.learn(contest.is_provers_turn(), &windows, &inputs, target), next)
}

/// The model, and its mean error in each tenth of the batches.
fn fit(batches: usize) -> (Model, [f32; 10]) {
    let random = &mut Random::new(1);
    let mut model = Model::new(random);
    let (mut games, mut errors) = ([None; GAMES], [0.0; 10]);
    for batch in 0..batches {
        let mut sum = 0.0;
        for game in &mut games {
            let contest = game.unwrap_or_else(|| new_game(&model, random));
            let (error, next) = step(&mut model, &contest, random);
            *game = next.map(|square| contest.after(square));
            sum += error.abs();
        }
        errors[10 * batch / batches] += 10.0 * sum / (batches * GAMES) as f32;
        model.end_batch(1.0 - batch as f32 / batches as f32);
    }
    (model, errors)
}

#[test]
#[ignore = "fits for seconds, or for minutes if asked"]
fn fit_the_forecast() {
    let asked = env::var("FIT_BATCHES").ok().map(|batches| batches.parse().unwrap());
    let (model, errors) = fit(asked.unwrap_or(2000));
    assert!(errors[9] < 0.7 * errors[0], "{errors:?}");
    if asked.is_some() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/forecast/weights.bin");
        fs::write(path, model.to_bytes()).unwrap();
    }
}
