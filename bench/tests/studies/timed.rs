//! The commands that go by the clock. Only what cannot depend on it is asserted.

use crate::{Run, words};

#[test]
fn a_match_has_a_line_for_each_game_and_their_mean() {
    let run = Run::ok(&words("match engine ab,uct --games 3 --ms 0.1 --turn-cap 6"));
    let games = ["ultimate", "hex", "breakthrough", "chess", "mean"];
    assert_eq!(run.column("game", &[]), games.repeat(2));
    assert_eq!(run.column("unfinished", &[("game", "hex")]), ["4"; 2]);
    assert_eq!(run.column("score", &[("game", "ultimate")]), ["50.0"; 2]);
    let is_blank = |name| {
        run.column(name, &[("game", "hex")]).iter().map(String::is_empty).collect::<Vec<_>>()
    };
    assert_eq!(is_blank("baseline_depth"), [false, true]);
    assert_eq!([is_blank("ms"), is_blank("decision")], [[false; 2], [true; 2]]);
}

#[test]
fn every_player_plays_every_game_that_it_can() {
    let own = "ultimate,hex,breakthrough,chess,amazons,lines-of-action";
    let common = "engine,engine-unpruned,engine-unlearned,ab,ab-pruned,uct,rave,minimax,\
                  monte-carlo,monte-carlo-indexed,monte-carlo-six";
    for (games, players, lines) in [
        (own, format!("{common},engine-no-null,rules"), 7 * 13),
        ("checkers,connect4,domineering,reversi", common.into(), 5 * 11),
        ("territory", "monte-carlo,selective".into(), 2 * 2),
    ] {
        let line =
            format!("match random {players} --game {games} --games 2 --ms 0.01 --turn-cap 4");
        assert_eq!(Run::ok(&words(&line)).records().len(), lines);
    }
}

#[test]
fn a_sequential_test_stops_when_it_knows() {
    // A player is exactly even with itself.
    let test = |options| {
        let run = Run::ok(&words(&format!("match random random --game hex {options}")));
        let column = |name| run.column(name, &[("game", "hex")]).remove(0);
        format!("{} after {}", column("decision"), column("wins"))
    };
    assert_eq!(test("--sprt 0,100"), "H0 after 9");
    assert_eq!(test("--sprt 0,100 --beta 0.2"), "H0 after 5");
    assert_eq!(test("--sprt -100,0"), "H1 after 9");
    assert_eq!(test("--sprt -100,0 --alpha 0.2"), "H1 after 5");
    assert_eq!(test("--sprt 0,100 --games 8"), "undecided after 4");
}

#[test]
fn the_race_counts_both_sides_nodes() {
    let race =
        |depth| Run::ok(&words(&format!("race ab --depth {depth} --positions 2 --rounds 1")));
    let [shallow, deep] = [1, 2].map(race);
    assert_eq!(
        deep.column("game", &[]),
        ["ultimate", "hex", "breakthrough", "chess", "geometric mean"]
    );
    for column in ["nodes", "textbook_nodes"] {
        let nodes = |run: &Run| run.column(column, &[("game", "hex")])[0].parse::<u64>().unwrap();
        assert!(0 < nodes(&shallow) && nodes(&shallow) < nodes(&deep), "{column}");
    }
}

#[test]
fn senseless_matches_are_refused_with_their_cause() {
    for (arguments, cause) in [
        ("match engine stockfish", "possible values: engine,"),
        ("match engine ab --game go", "possible values: ultimate,"),
        ("match engine ab --ms 0", "milliseconds from 0.001"),
        ("match engine ab --ms nan", "milliseconds from 0.001"),
        ("match engine ab --sprt 5", "two leads in Elo"),
        ("match engine ab --sprt 5,5", "elo0 must be less than elo1"),
        ("match engine ab --sprt nan,5", "elo0 must be less than elo1"),
        ("match engine ab --sprt 0,5 --alpha 0", "alpha and beta must be"),
        ("match engine ab --beta 0.1", "--sprt"),
        ("match rules ab --game hex,reversi", "rules does not play the bundled games"),
        ("match monte-carlo uct --game territory", "uct does not play territory"),
        ("match selective uct", "selective plays only territory"),
        ("match monte-carlo uct --table 1e18", "memory too large"),
        ("race ab --game territory", "territory has hidden tiles"),
        ("race ab --positions 0", "--positions"),
    ] {
        Run::assert_refuses(arguments, cause);
    }
}
