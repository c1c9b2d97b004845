use std::collections::HashSet;

use plybound::{
    EngineOptions, Notation, Player, Verdict,
    games::{checkers::Checkers, territory::Territory},
    selective::Settings,
};
use plybound_host::Size;

use super::*;

/// Each player in turn adds 1, 2 or 3 to their own score, until `turns_left` is zero.
#[derive(Clone)]
struct Race {
    turns_left: u32,
    mover: Player,
    lead: i64,
}

fn race(turns: u32) -> impl Fn(u64) -> Race {
    move |_| Race { turns_left: turns, mover: Player::First, lead: 0 }
}

impl Contest for Race {
    type Move = i64;
    type View = ();

    fn view(&self) {}

    fn mover(&self) -> Player {
        self.mover
    }

    fn moves(&self) -> Vec<i64> {
        vec![1, 2, 3]
    }

    fn play(&mut self, points: i64) {
        self.lead += if self.mover == Player::First { points } else { -points };
        (self.mover, self.turns_left) = (self.mover.other(), self.turns_left - 1);
    }

    fn outcome(&self) -> Option<Verdict> {
        let verdicts = [Verdict::Loss, Verdict::Draw, Verdict::Win];
        (self.turns_left == 0).then(|| verdicts[(self.lead.signum() + 1) as usize])
    }

    fn lead(&self) -> i64 {
        self.lead
    }
}

/// Always adds the same number, which is also its cost.
struct Steady(i64);

impl Contestant<Race> for Steady {
    fn begin(&mut self, _: u64) {}

    fn choose(&mut self, (): ()) -> Result<Turn<i64>, PlayerError> {
        Ok(Turn::new(self.0, self.0 as u64))
    }
}

#[test]
fn records_are_from_the_challengers_side() {
    let results = Arena::new(3, 0).play(race(4), &mut Steady(3), &mut Steady(1)).unwrap();
    let won = |area| Record {
        verdict: Some(Verdict::Win),
        lead: 4,
        area,
        turns: 4,
        cost: 6,
        baseline_cost: 2,
    };
    assert_eq!(results.pairs(), [[won(3 + 2 + 5 + 4), won(-1 + 2 + 1 + 4)]; 3]);
    assert_eq!(results.count(Some(Verdict::Win)), 6);
    let values = [results.net_wins(), results.lead(), results.area(), results.compute().unwrap()];
    assert_eq!(values.map(|estimate| estimate.value), [1.0, 4.0, 10.0, 3.0]);
}

#[test]
fn a_capped_game_is_unfinished_however_large_the_lead() {
    let play = |cap| Arena::new(2, 0).turn_cap(cap).play(race(10), &mut Steady(3), &mut Steady(1));
    let capped = play(9).unwrap();
    assert_eq!((capped.count(None), capped.count(Some(Verdict::Win))), (4, 0));
    assert_eq!((capped.net_wins().value, capped.share(None).value), (0.0, 1.0));
    assert!(capped.lead().value > 0.0);
    assert_eq!(play(10).unwrap().count(Some(Verdict::Win)), 4, "it ends on the last turn allowed");
}

#[test]
fn matches_that_cannot_be_played_say_why() {
    let error = |arena: Arena, points| {
        arena.play(race(4), &mut Steady(1), &mut Steady(points)).unwrap_err().to_string()
    };
    assert_eq!(error(Arena::new(0, 0), 1), "a match needs at least one pair of games");
    assert_eq!(
        error(Arena::new(1, 0), 4),
        "the baseline could not play pair 0: its move is not legal"
    );
    for plies in [4, 5] {
        let message = error(Arena::new(1, 0).opening(plies), 1);
        assert_eq!(message, "the game is always over by the end of the opening");
    }
    let mut cramped = EnginePlayer::new(EngineOptions::default(), Size::Memory(10));
    let result = Arena::new(1, 0).play(checkers, &mut cramped, &mut RandomPlayer::default());
    assert!(result.unwrap_err().to_string().contains("memory too small"));
}

fn checkers(_: u64) -> Open<Checkers> {
    Open::new(Checkers::parse(Checkers::START).unwrap())
}

#[test]
fn a_player_is_even_with_itself_and_openings_vary_its_games() {
    // The drivers that play would also vary by the arena's seeds.
    let options = EngineOptions::new(plybound::Driver::ProveWin).nodes(50);
    let player = || EnginePlayer::new(options, Size::Table(1024));
    for (plies, distinct) in [(0, 1..2), (6, 18..21)] {
        let arena = Arena::new(20, 1).opening(plies);
        let results = arena.play(checkers, &mut player(), &mut player()).unwrap();
        assert_eq!(
            [results.net_wins().value, results.lead().value, results.area().value],
            [0.0; 3]
        );
        let areas: HashSet<_> = results.pairs().iter().map(|[first, _]| first.area).collect();
        assert!(distinct.contains(&areas.len()), "{}", areas.len());
    }
}

#[test]
fn results_depend_on_the_seed_alone() {
    let [mut spite, mut rational] = [Settings::SPITE, Settings::RATIONAL].map(SelectivePlayer::new);
    let all = [1, 2, 1]
        .map(|seed| Arena::new(3, seed).play(Territory::new, &mut spite, &mut rational).unwrap());
    assert_eq!(all[0], all[2]);
    assert_ne!(all[0], all[1]);
}

#[test]
fn the_third_occurrence_of_a_position_is_a_draw() {
    let mut game = Open::new(Checkers::parse("W:WK32:BK1").unwrap());
    for text in ["32-27", "1-6", "27-32", "6-1"].repeat(2) {
        assert_eq!(game.outcome(), None);
        let is_it = |&mv: &_| {
            let mut written = String::new();
            game.view().write_move(mv, &mut written).is_ok() && written == text
        };
        game.play(game.moves().into_iter().find(is_it).unwrap());
    }
    assert_eq!(game.outcome(), Some(Verdict::Draw));
}
