//! The trainer, on a game of a user's own.

use std::{fs, num::NonZeroUsize, time::Duration};

use plybound::{
    EngineOptions, FeatureLayout, Features, Game, Level, MonteCarloOptions, Player, Random,
    Verdict,
    weights::{Weights, WeightsError},
};
use plybound_host::{Hosted, SharedWeights, Size, legal_moves, monte_carlo, with_weights};
use plybound_train::{FileFault, Origin, TrainError, Trained, Trainer};

/// Hex on 6×6, with one thing wrong or different.
#[derive(Clone, Copy, Default)]
struct Hex {
    /// The mover's and the opponent's.
    stones: [u64; 2],
    mover: Player,
    quirk: Quirk,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Quirk {
    #[default]
    None,
    MovesBackwards,
    Misere,
    PlanesSwapped,
    Count(u32),
    LayoutChanges,
    NoMoves,
}

const ALL: u64 = (1 << 36) - 1;
const TOP: u64 = 0b11_1111;
const LEFT: u64 = ALL / TOP;

fn hex(quirk: Quirk) -> Hex {
    Hex { quirk, ..Hex::default() }
}

impl Game for Hex {
    type Move = u8;
    type Undo = Self;
    type Key = [u64; 2];

    fn mover(&self) -> Player {
        self.mover
    }

    fn moves(&self, add: impl FnMut(u8)) {
        let taken = self.stones[0] | self.stones[1];
        let is_stuck = self.quirk == Quirk::NoMoves && taken.count_ones() == 9;
        let cells =
            (0..36).map(|at| if self.quirk == Quirk::MovesBackwards { 35 - at } else { at });
        cells.filter(|at| taken >> at & 1 == 0 && !is_stuck).for_each(add);
    }

    fn play(&mut self, cell: u8) -> Self {
        let stones = [self.stones[1], self.stones[0] | 1 << cell];
        std::mem::replace(self, Self { stones, mover: self.mover.other(), ..*self })
    }

    fn undo(&mut self, _: u8, before: Self) {
        *self = before;
    }

    fn outcome(&self) -> Option<Verdict> {
        let [from, to] =
            if self.mover == Player::Second { [TOP, TOP << 30] } else { [LEFT, LEFT << 5] };
        let (mut joined, mut before) = (from & self.stones[1], 0);
        while joined != before {
            let (east, west) =
                (joined | (joined & !(LEFT << 5)) << 1, joined | (joined & !LEFT) >> 1);
            (before, joined) = (joined, (east | west | east >> 6 | west << 6) & self.stones[1]);
        }
        (joined & to != 0).then_some(if self.quirk == Quirk::Misere {
            Verdict::Win
        } else {
            Verdict::Loss
        })
    }

    fn key(&self) -> [u64; 2] {
        self.stones
    }

    fn feature_layout(&self) -> FeatureLayout {
        match self.quirk {
            Quirk::Count(count) => FeatureLayout::new(count),
            Quirk::LayoutChanges => FeatureLayout::new(72 + self.mover as u32),
            _ => FeatureLayout::board(6, 6, 2),
        }
    }

    fn features(&self, features: &mut Features) {
        let first = usize::from(self.quirk == Quirk::PlanesSwapped);
        features.add_bits(0, self.stones[first]);
        features.add_bits(36, self.stones[1 - first]);
    }
}

fn trainer(quirk: Quirk) -> Trainer<'static> {
    Trainer::new(hex(quirk)).games(100).match_time(Duration::ZERO)
}

fn train(trainer: Trainer) -> Trained {
    trainer.run(|_| true).unwrap()
}

/// The first side's wins in 100 games.
fn wins(sides: [(Option<&SharedWeights>, EngineOptions); 2]) -> usize {
    let (mut random, mut pages) = (Random::new(1), plybound_host::Pages::default());
    let mut first_wins = |seat: usize| {
        let mut game = Hex::default();
        while game.outcome().is_none() {
            let (weights, options) = sides[game.mover as usize ^ seat];
            let seen = weights.map_or(Hosted::new(game), |it| with_weights(game, it).unwrap());
            let needs = plybound::Engine::<Hosted<Hex>, _>::needs(game.limits(), &options);
            let memory =
                plybound_host::Heap::within(&mut pages, needs, plybound_host::Size::Table(0));
            let mut engine =
                plybound::Engine::new(seen, memory.unwrap(), options.seed(random.next_u64()));
            plybound_host::finish(&mut engine);
            let is_opening = game.stones[0] == 0;
            game.play(match is_opening {
                true => legal_moves(&game)[random.below(35) as usize],
                false => engine.choice().best_move.unwrap(),
            });
        }
        game.mover as usize != seat
    };
    (0..100).filter(|game| first_wins(game % 2)).count()
}

#[test]
fn the_weights_beat_a_deeper_search_and_their_own_lower_levels() {
    let trained = train(trainer(Quirk::None).games(4096));
    let (weights, depth) =
        (Some(&trained.weights), |plies| EngineOptions::default().max_depth(plies));
    assert!(wins([(weights, depth(1)), (None, depth(3))]) > 85);
    let level = |number| (weights, EngineOptions::default().level(Level::new(number).unwrap()));
    assert!(wins([level(4), level(2)]) > 65);

    let ratings = &trained.progress.ratings;
    assert_eq!(Vec::from_iter(ratings.iter().map(|it| it.games)), [512, 1024, 2048, 4096]);
    assert!(ratings[0].models.len() > 1, "there is a play-off: {ratings:?}");
    assert_eq!(ratings[3].models[0].0, trained.model);
}

#[test]
fn playouts_go_by_the_weights_after_one_ply_unless_an_option_says_otherwise() {
    let weights = train(trainer(Quirk::None).games(200)).weights;
    let nodes = |options: MonteCarloOptions| {
        let game = with_weights(Hex::default(), &weights).unwrap();
        monte_carlo(game, Size::Table(1 << 16), options.playouts(300)).unwrap().run().stats.nodes
    };
    let usual = MonteCarloOptions::default();
    assert_eq!(nodes(usual), nodes(usual.playout_plies(1)));
    assert!(nodes(usual) < nodes(usual.playout_plies(4)));
    assert_eq!(Hosted::new(Hex::default()).playout_plies(), Hex::default().playout_plies());
}

#[test]
fn a_seed_and_a_count_of_games_repeat_a_run_on_any_threads() {
    let weights = |seed, threads| {
        let threads = NonZeroUsize::new(threads).unwrap();
        train(trainer(Quirk::None).games(600).seed(seed).threads(threads)).weights.bytes().to_vec()
    };
    assert!(weights(1, 1) == weights(1, 3));
    assert!(weights(1, 1) != weights(2, 1));
}

#[test]
fn wherever_the_clock_stops_a_run_its_count_of_games_repeats_it() {
    let timed = train(trainer(Quirk::None).games(2000).time(Duration::from_millis(150)));
    let counted = train(trainer(Quirk::None).games(timed.progress.games));
    assert!(timed.weights.bytes() == counted.weights.bytes());
}

#[test]
fn the_weights_fit_any_size_that_is_not_refused() {
    let refusal = trainer(Quirk::None).bytes(100).run(|_| true);
    let Err(TrainError::TooFewBytes { given: 100, least }) = refusal else { panic!("{refusal:?}") };
    assert!(trainer(Quirk::None).bytes(least - 1).run(|_| true).is_err());
    for bytes in [least, 1000, 2000, 5000] {
        let made = train(trainer(Quirk::None).games(16).bytes(bytes)).weights.bytes().len();
        assert!((least..=bytes).contains(&made), "{made} for {bytes}");
    }
}

#[test]
fn a_cancelled_run_keeps_its_weights_and_the_next_goes_on_from_them() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hex.weights");
    let trainer = || trainer(Quirk::None).games(900).file(&path).named("hex", "6x6");
    assert!(matches!(trainer().run(|_| false), Err(TrainError::Cancelled)));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    fs::write(&path, "").unwrap();

    let first = trainer().run(|progress| progress.games < 600).unwrap();
    assert!(first.is_cancelled && fs::read(&path).unwrap() == first.weights.bytes());
    let origin = Origin::of(&first.weights);
    assert_eq!((&*origin.game, &*origin.start, origin.games), ("hex", "6x6", 608));

    // With no games left to play, the model goes to floating point and back unchanged.
    assert!(train(trainer().games(608)).weights.bytes() == first.weights.bytes());
    let second = train(trainer());
    assert_eq!((second.progress.earlier_games, second.progress.games), (608, 900));
    assert!(!second.is_cancelled && fs::read(&path).unwrap() == second.weights.bytes());
}

#[test]
fn a_file_that_cannot_be_gone_on_from_is_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hex.weights");
    let refusal = |trainer: Trainer| {
        let before = fs::read(&path).unwrap();
        let result = trainer.games(200).file(&path).run(|_| true);
        assert_eq!(fs::read(&path).unwrap(), before);
        let Err(TrainError::File(_, fault)) = result else { panic!("{result:?}") };
        fault
    };
    train(trainer(Quirk::None).named("hex", "").file(&path));
    assert!(matches!(refusal(trainer(Quirk::None).named("go", "")), FileFault::OtherGame(..)));
    assert!(matches!(refusal(trainer(Quirk::None).bytes(1000)), FileFault::TooLarge(_)));
    assert!(matches!(refusal(trainer(Quirk::Misere)), FileFault::Refused(WeightsError::OtherGame)));
    fs::write(&path, "my notes").unwrap();
    assert!(matches!(refusal(trainer(Quirk::None)), FileFault::Refused(WeightsError::NotWeights)));

    let nowhere =
        trainer(Quirk::None).file(folder.path().join("no/such")).run(|_| panic!("it began"));
    assert!(matches!(nowhere, Err(TrainError::File(_, FileFault::Unwritable(_)))));
}

#[test]
fn weights_know_their_rules_and_features_but_not_the_order_of_moves() {
    let weights = train(trainer(Quirk::None).games(16)).weights;
    let check = |quirk| weights.check(hex(quirk));
    assert_eq!([Quirk::None, Quirk::MovesBackwards].map(check), [Ok(()); 2]);
    assert_eq!([Quirk::Misere, Quirk::PlanesSwapped].map(check), [Err(WeightsError::OtherGame); 2]);
    assert_eq!(check(Quirk::Count(72)), Err(WeightsError::OtherLayout));
    assert!(matches!(
        with_weights(hex(Quirk::Count(72)), &weights),
        Err(WeightsError::OtherLayout)
    ));
}

#[test]
fn every_cut_and_every_changed_byte_is_refused() {
    let file = train(trainer(Quirk::None).games(16).bytes(3000)).weights.bytes().to_vec();
    for at in 0..file.len() {
        let cut = if at == 0 { WeightsError::NotWeights } else { WeightsError::Cut };
        assert_eq!(Weights::read(&file[..at]).err(), Some(cut));
        let mut changed = file.clone();
        changed[at] ^= 1 << (at % 8);
        let error = Weights::read(changed).unwrap_err();
        assert!(at < 24 || error == WeightsError::Damaged, "byte {at}: {error}");
    }
    assert_eq!(Weights::read([&file[..], b"\n"].concat()).err(), Some(WeightsError::Damaged));
    let later = [&file[..16], &[2], &file[17..]].concat();
    assert_eq!(Weights::read(later).err(), Some(WeightsError::Version(2)));
}

#[test]
fn a_faulty_game_is_refused_with_its_fault() {
    let refusal = |quirk| trainer(quirk).run(|_| true).unwrap_err();
    assert!(matches!(refusal(Quirk::Count(0)), TrainError::NoFeatures));
    assert!(matches!(refusal(Quirk::Count(4097)), TrainError::TooManyFeatures(4097)));
    assert!(matches!(refusal(Quirk::Count(64)), TrainError::StrayFeature(64)));
    assert!(matches!(refusal(Quirk::Count(71)), TrainError::StrayFeature(71)));
    assert!(matches!(refusal(Quirk::LayoutChanges), TrainError::LayoutChanges));
    assert!(matches!(refusal(Quirk::NoMoves), TrainError::NoMove));
    let over = Hex { stones: [0, ALL], ..Hex::default() };
    assert!(matches!(Trainer::new(over).games(1).run(|_| true), Err(TrainError::GameOver)));
    assert!(matches!(Trainer::new(over).run(|_| true), Err(TrainError::NoLimit)));
}

#[test]
fn however_short_the_closing_matches_they_have_a_pair_of_games() {
    let trained = train(trainer(Quirk::None).games(16).match_time(Duration::from_nanos(1)));
    let comparison = trained.comparison.unwrap();
    assert!(comparison.own_evaluation.is_none(), "this game has none");
    let (played, [low, high]) = (&comparison.monte_carlo, comparison.monte_carlo.interval());
    assert!(played.games() >= 2 && played.count(Verdict::Draw) == 0);
    assert!(low <= played.score() && played.score() <= high && low < high);
}
