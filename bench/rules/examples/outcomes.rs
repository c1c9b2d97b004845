//! Checks the outcomes that the authors of MCGS published for Clobber, NoGo and Cram, from the
//! smallest board of each height up to the first that takes over a minute of processor time.

use std::time::Duration;

use cpu_time::ThreadTime;
use plybound::{Game, SolverOptions, Verdict};
use plybound_host::Size;
use plybound_rules::{Clobber, Cram, NoGo};

const MOST_SQUARES: u32 = 32;

/// `outcomes` are for boards from the square one on: N where the first player wins, else P.
/// Returns how many were confirmed before `gives_up`, which is shown the positions and the time.
fn confirm<G: Game>(
    name: &str,
    board: fn(u32, u32) -> G,
    (rows, outcomes): (u32, &str),
    gives_up: impl Fn(u64, Duration) -> bool,
) -> usize {
    let boards = (rows..=MOST_SQUARES / rows).zip(outcomes.chars());
    let confirmed = boards.take_while(|&(columns, outcome)| {
        let (size, start) = (Size::Memory(4 << 30), ThreadTime::now());
        let mut solver =
            plybound_host::solver(board(rows, columns), size, SolverOptions::default())
                .expect("untouched memory is free");
        while plybound_host::step(&mut solver, 10_000).is_running()
            && !gives_up(solver.solution().stats.nodes, start.elapsed())
        {}
        let (solution, time) = (solver.solution(), start.elapsed());
        let published = if outcome == 'N' { Verdict::Win } else { Verdict::Loss };
        let (proved, nodes) = (solution.answer.proved(), solution.stats.nodes);
        println!("{name} {rows}x{columns}: {proved:?} in {nodes} positions and {time:.1?}");
        proved.inspect(|&proved| assert_eq!(proved, published)).is_some()
    });
    confirmed.count()
}

fn confirm_all(gives_up: impl Fn(u64, Duration) -> bool + Copy) -> usize {
    let clobber = [(3, "NPNPNPNP"), (4, "NNPN")];
    let nogo = [(2, "NPPNNNNPPNNN"), (3, "NPNNNNN"), (4, "PNN")];
    let cram = [(4, "PNPNPN"), (5, "PNNNN")];
    let clobber = clobber.map(|boards| confirm("Clobber", Clobber::new, boards, gives_up));
    let nogo = nogo.map(|boards| confirm("NoGo", NoGo::new, boards, gives_up));
    let cram = cram.map(|boards| confirm("Cram", Cram::new, boards, gives_up));
    clobber.iter().chain(&nogo).chain(&cram).sum()
}

fn main() {
    println!("{} outcomes confirmed", confirm_all(|_, time| time > Duration::from_secs(60)));
}

#[test]
fn the_small_boards_have_their_published_outcomes() {
    assert!(confirm_all(|nodes, _| nodes > 250_000) >= 18);
}
