//! Plain Domineering, against figures from an independent model.

use crate::{Run, words};

#[test]
fn census_equals_the_reference() {
    let run = Run::ok(&words("census 3x4 4x4 3x6 4x5"));
    assert!(
        run.csv.lines().eq(include_str!("../../../tests/data/census.csv").lines()),
        "{}",
        run.csv
    );
    for summary in [
        "3x4 count 493 5 15 3",
        "3x4 any 493 5 95 4",
        "4x4 count 4,886 8 378 6",
        "4x4 any 4,886 8 2,242 6",
        "3x6 count 13,862 9 1,376 5",
        "3x6 any 13,862 9 7,695 7",
        "4x5 count 48,670 9 4,697 7",
        "4x5 any 48,670 9 28,363 8",
    ] {
        run.assert_prints(summary);
    }
}

#[test]
fn budget_equals_the_reference() {
    let run = Run::ok(&words("budget 4x4 3x6 4x5"));
    assert!(
        run.csv.lines().eq(include_str!("../../../tests/data/budget.csv").lines()),
        "{}",
        run.csv
    );
}

#[test]
fn keeping_the_table_costs_no_more_than_in_the_model() {
    let run = Run::ok(&words("budget 4x5 --keep"));
    for (method, model) in
        [("bracket-keep", 353_378), ("window-one-keep", 145_570), ("window-sym-keep", 311_137)]
    {
        let total: u64 = run.column("total", &[("method", method)])[0].parse().unwrap();
        assert!(total <= model, "{method} spends {total}");
    }
}

#[test]
fn the_openings_are_proved_within_the_known_budgets() {
    let run = Run::ok(&words("budget 4x5 --positions opening"));
    assert_eq!(run.column("positions", &[]), ["33"; 4]);
    assert_eq!(run.column("within_128", &[])[..3], ["17", "0", "10"]);
    assert_eq!(run.column("within_256", &[])[1..3], ["0", "21"]);
    run.assert_prints("4x5 window-one 0 0 0 0 0 0 0 0 0");
}

#[test]
fn the_empty_board_costs_the_same_by_ranking_and_with_ample_memory() {
    let methods = ["exact", "bracket", "window-one", "window-sym"];
    for (board, costs) in
        [("4x5 L", ["234", "2099", "280", "4367"]), ("4x5 R", ["891", "2565", "1300", "4308"])]
    {
        assert_eq!(Run::ok(&["ranking", board]).column("total", &[])[..4], costs);
        let sizes = Run::ok(&["memory", board]).records();
        assert_eq!(methods.map(|method| &*sizes[sizes.len() - 1][method]), costs);
        assert_eq!(sizes[0]["table_bytes"], "0");
        assert!(sizes[0]["exact"].parse::<u64>().unwrap() > costs[0].parse().unwrap());
    }
}

#[test]
fn trace_shows_the_horizon_effect() {
    for (position, truth, early) in [
        ("4x5 L", "win", "loss win loss"),
        ("4x5 R", "loss", "win win loss win"),
        (".#.../.#.../...../..... R", "loss", "loss win"),
    ] {
        let (run, count) = (Run::ok(&["trace", position]), [("guess", "count")]);
        let (verdicts, standings) = (run.column("verdict", &count), run.column("standing", &count));
        let (first, rest) = verdicts.split_at(words(early).len());
        assert_eq!(first, words(early));
        assert!(rest.iter().all(|verdict| verdict == truth), "{rest:?}");
        assert!(verdicts.iter().zip(&standings).all(|(v, s)| (v != truth) == (s == "WRONG")));
        assert_eq!(standings.last().unwrap(), "proved");
    }
}

#[test]
fn never_searching_on_is_the_cut_search() {
    let run = Run::ok(&words("margins 4x4"));
    let never = [("searches_on", "never")];
    assert_eq!(run.column("wrong", &never), words("1316 368 194 32 10 2 0 0 0"));
    assert_ne!(run.column("wrong", &[("searches_on", "level")]), run.column("wrong", &never));

    // The only openings of 4x4 are its two empty boards.
    let means = Run::ok(&words("margins 4x4 --positions opening")).column("mean_nodes", &never);
    let totals = Run::ok(&words("ordering 4x4")).column("plain", &[]);
    assert!(totals.len() > 5);
    for (mean, total) in means.iter().zip(&totals) {
        assert_eq!(2.0 * mean.parse::<f64>().unwrap(), total.parse::<f64>().unwrap());
    }
}

#[test]
fn accuracy_agrees_with_the_census() {
    // 399 unfinished positions, of which 134, 19, 2 and 0 are misjudged.
    let right = Run::ok(&words("accuracy 3x4 --depth 3")).column("verdict_uniform", &[]);
    assert_eq!(right, ["66.42", "95.24", "99.50", "100.00"]);
}
