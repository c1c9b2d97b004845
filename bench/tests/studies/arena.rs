//! The studies that play matches, and the order of the difficulty levels.

use plybound::{
    EngineOptions, Level, Notation,
    games::{checkers::Checkers, connect4::Connect4},
};
use plybound_bench::arena::{Arena, EnginePlayer, Open};
use plybound_host::Size;

use crate::{Run, words};

/// Asserts that each higher level wins more games than it loses against the lower.
fn assert_ordered<G: Notation + Clone>(pairs: u32, matches: &[[u8; 2]]) {
    let deal = |_| Open::new(G::parse(G::START).ok().unwrap());
    for levels in matches {
        let [mut higher, mut lower] = levels.map(|number| {
            let options = EngineOptions::default().level(Level::new(number).unwrap());
            EnginePlayer::new(options.nodes(10_000), Size::Table(64 << 10))
        });
        let results = Arena::new(pairs, 1).opening(4).play(deal, &mut higher, &mut lower).unwrap();
        let net = results.net_wins();
        assert!(net.value > 0.0, "{} levels {levels:?}: {net:+.2}", G::NAME);
    }
}

// Neighbouring high levels take hundreds of slow games to tell apart, which `levels` plays.
#[test]
fn the_levels_are_ordered() {
    assert_ordered::<Connect4>(100, &[[2, 1], [3, 2], [4, 3], [5, 4], [6, 5], [7, 6]]);
    assert_ordered::<Connect4>(30, &[[8, 6], [9, 7], [10, 8]]);
    assert_ordered::<Checkers>(15, &[[2, 1], [3, 2], [4, 3], [5, 4], [6, 5]]);
    assert_ordered::<Checkers>(8, &[[7, 5], [8, 5], [9, 6], [10, 7]]);
}

#[test]
fn a_seed_fixes_the_matches() {
    let run = |seed| Run::ok(&words(&format!("replies --games 9 --seed {seed}")));
    let first = run(1);
    assert_eq!(first.column("challenger", &[]), ["selective", "rational", "spite"]);
    for record in first.records() {
        let endings = ["wins", "losses", "draws", "unfinished"];
        assert_eq!(endings.map(|end| record[end].parse::<u32>().unwrap()).iter().sum::<u32>(), 10);
    }
    assert_eq!(first.stdout, run(1).stdout);
    assert_ne!(first.stdout, run(2).stdout);
}

#[test]
fn with_one_near_tie_every_challenger_is_one_ply() {
    let run = Run::ok(&words("replies --games 6 --near-ties 1"));
    run.assert_prints(
        "spite one-ply +0.00 (+0.00 to +0.00) +0.0 (+0.0 to +0.0) 1.00 (1.00 to 1.00)",
    );
}

#[test]
fn capped_games_are_reported_as_unfinished() {
    let run = Run::ok(&words("levels start --game checkers --games 2 --turn-cap 3 --nodes 100"));
    assert_eq!(run.column("unfinished", &[]), ["2"; 10]);
    assert_eq!(run.column("baseline", &[("challenger", "level 1")]), ["random"]);
}

#[test]
fn the_levels_of_monte_carlo_are_measured_too() {
    let line = "levels start --game connect4 --games 60 --nodes 600 --player monte-carlo";
    let run = Run::ok(&words(line));
    let nets = run.column("net", &[]).into_iter().map(|net| net.parse::<f64>().unwrap());
    assert!(nets.take(4).sum::<f64>() > 40.0, "{}", run.stdout);
    // Neither has the nodes for all its playouts, where the engine's level 9 differs from its 10.
    assert_eq!(run.column("net", &[("challenger", "level 10")]), ["0.0"]);
}

#[test]
fn strength_varies_the_nodes_or_the_table() {
    let run = |vary| {
        Run::ok(&words(&format!("strength start --game connect4 --games 40 --nodes 160 {vary}")))
    };
    let by_nodes = run("");
    let net = |name| by_nodes.column("net", &[("challenger", name)])[0].parse::<f64>().unwrap();
    assert!(net("10 nodes") < 0.0 && net("2560 nodes") > 0.0, "{}", by_nodes.stdout);
    assert_eq!(run("--vary memory").column("baseline", &[]), ["0 B table"; 4]);
}

#[test]
fn bad_terms_are_refused_with_their_cause() {
    for (arguments, cause) in [
        ("replies --games 0", "a match has from 1"),
        ("replies --sample 2000", "`sample` must be from 1 to 1024"),
        ("replies --margin 101", "must be from 0 to 100"),
        ("levels 2x2", "always over by the end of the opening"),
    ] {
        Run::assert_refuses(arguments, cause);
    }
}
