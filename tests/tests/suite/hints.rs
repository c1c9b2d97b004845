//! Wrapped games: what `Hosted` hides, and what a game's pauses change.

use plybound::{
    Candidates, Game, Goal, Notation, Plain, Random, Slot, SolverOptions,
    games::{connect4::Connect4, domineering::Domineering, reversi::Reversi},
};
use plybound_host::{Hosted, Size, legal_moves};

/// Breaks off each list so many times before it is done.
struct Hesitant {
    game: Domineering,
    pauses: u8,
    paused: u8,
    learns: bool,
}

impl plybound::wrap::Wrapper for Hesitant {
    type Inner = Domineering;

    fn inner(&self) -> &Domineering {
        &self.game
    }

    fn inner_mut(&mut self) -> &mut Domineering {
        &mut self.game
    }

    fn candidates(&mut self, list: &mut Candidates<'_, <Domineering as Game>::Move>) {
        self.paused = (self.paused + 1) % (self.pauses + 1);
        self.game.candidates(list);
    }

    fn is_still_ordering(&self) -> bool {
        self.paused > 0
    }

    fn wants_learning(&self) -> bool {
        self.learns
    }
}

#[test]
fn a_game_that_is_still_ordering_ends_the_step_and_changes_nothing_else() {
    for (learns, nodes) in [(false, u64::MAX), (true, u64::MAX), (false, 100)] {
        let [(steps, solution), (paused_steps, paused_solution)] = [0, 3].map(|pauses| {
            let game =
                Hesitant { game: Domineering::parse("6x6").unwrap(), pauses, paused: 0, learns };
            let options = SolverOptions::default().nodes(nodes);
            let mut solver = plybound_host::solver(game, Size::Table(1 << 16), options).unwrap();
            let steps = (1..).find(|_| !solver.step(u32::MAX).is_running()).unwrap();
            assert_eq!(solver.game().game.to_string(), "6x6 L");
            (steps, solver.solution())
        });
        assert_eq!(paused_solution, solution);
        assert!(steps == 1 && paused_steps > 50, "{steps}, {paused_steps}");
    }
}

/// All that a search can ask of a position that is not over, beyond its rules.
fn knowledge<G: Game>(mut game: G) -> (String, Vec<G::Move>) {
    let mut slots = vec![Slot::default(); 64];
    let mut list = Candidates::new(&mut slots, Goal::Distance);
    game.candidates(&mut list);
    let claims = (game.canonical_key(), game.bounds(), game.score_bounds(), game.soonest_win(5));
    let margins = (game.margin_bounds(), game.margin_bounds_for(0));
    let index = list.iter().next().and_then(|mv| game.move_index(mv));
    let hints = (game.evaluate(), index, game.wants_learning());
    (format!("{claims:?} {margins:?} {hints:?}"), list.iter().collect())
}

#[test]
fn a_hosted_game_knows_what_the_game_does_unless_it_is_plain() {
    fn compare<G: Game + Copy>(mut game: G) {
        let (mut random, mut differences) = (Random::new(1), 0);
        while let moves @ [_, ..] = &legal_moves(&game)[..] {
            assert!(knowledge(Hosted::new(game)) == knowledge(game));
            assert!(knowledge(Hosted::new(game).plain(true)) == knowledge(Plain(game)));
            differences += usize::from(knowledge(game) != knowledge(Plain(game)));
            game.play(moves[random.below(moves.len() as u32) as usize]);
        }
        assert!(differences > 5);
    }
    compare(Connect4::START);
    compare(Reversi::START);
}
