//! The properties of searches that share a table, taking turns and steered at random.

use arbitrary::{Result, Unstructured};
use plybound::{
    Driver, EngineOptions, Game, MarginBounds, Method, Report, Searcher, SolverOptions, Status,
    Verdict,
};
use plybound_host::{Heap, HeapEngine, HeapSolver, Size, team::Team};

use crate::{
    graph::{Graph, RunningGraph, ScoredGraph},
    legal_moves,
    oracle::{MarginOracle, Oracle},
};

/// Every pause is checked, so a case that is exponential by nature must end soon.
const BUDGET: u64 = 500;
/// Each drops work, so with no end to them a search might have none.
const MOST_REDIRECTIONS: u32 = 20;

/// However the searches are interleaved and steered, whatever any of them says at any pause is
/// true, and the one that keeps to its own passes gets its proof.
#[inline]
pub fn sharing(bytes: &[u8]) {
    decode(&mut Unstructured::new(bytes)).expect("any bytes are a case");
}

#[inline]
fn decode(bytes: &mut Unstructured<'_>) -> Result<()> {
    let (kind, learns, schedule) =
        (bytes.int_in_range(0..=4)?, bytes.arbitrary()?, bytes.arbitrary()?);
    let scored = |driver| EngineOptions::new(driver).history(0).learning(learns).nodes(BUDGET);
    let plays = schedule % 2 == 1;
    let or_playing = |driver| scored(if plays { Driver::Aspiration } else { driver });
    if kind == 0 {
        return ScoredGraph::arbitrary(bytes)
            .map(|game| share_a_margin(&game, or_playing(Driver::Margin), plays, schedule));
    } else if kind == 4 {
        return RunningGraph::arbitrary(bytes)
            .map(|game| share_a_margin(&game, or_playing(Driver::Margin), plays, schedule));
    }

    let game = Graph::arbitrary(bytes)?;
    let oracle = Oracle::new(&game);
    let check = |found: &Report<u8>| {
        let Some(proved) = found.answer.proved() else { return };
        assert_eq!(proved, oracle.verdict(&game), "a wrong proof");
        assert!(
            found.plies.is_none()
                || found.plies == oracle.score(&game).plies()
                || proved == Verdict::Draw
        );
        assert!(found.best_move.is_none_or(|mv| oracle.verdict_of_move(&game, mv) == proved));
    };
    let verdict = |method| SolverOptions::new(method).keep(true).learning(learns).nodes(BUDGET);
    let last = match kind {
        1 => take_turns::<HeapEngine<_>>(&game, or_playing(Driver::Distance), schedule, check),
        2 => take_turns::<HeapSolver<_>>(&game, verdict(Method::Bracket), schedule, check),
        _ => take_turns::<HeapSolver<_>>(&game, verdict(Method::Exact), schedule, check),
    };
    let hurries = kind == 1 && plays && is_forced(&game);
    let must_prove = kind == 3 || !(game.limits().is_endless() || hurries);
    assert!(!must_prove || last.status == Status::OutOfNodes || last.answer.proved().is_some());
    Ok(())
}

fn share_a_margin<G: Game<Move = u8> + Clone>(
    game: &G,
    options: EngineOptions,
    plays: bool,
    schedule: u64,
) {
    let oracle = MarginOracle::new(game);
    let last = take_turns::<HeapEngine<_>>(game, options, schedule, |found| {
        assert!(found.margin.contains(oracle.margin(game)), "a wrong margin");
        let is_decided =
            found.answer.proved() == Some(Verdict::Win) || found.margin.exact().is_some();
        let promised = found.best_move.filter(|_| !plays || is_decided);
        let achieved = promised.map(|mv| oracle.margin_of_move(game, mv));
        assert!(achieved.is_none() || achieved >= found.margin.lower(), "the move falls short");
    });
    let whole = MarginBounds::exactly(oracle.margin(game));
    assert!(last.status != Status::Finished || last.margin == whole || plays && is_forced(game));
}

/// A player makes such a move at once, with no proof.
fn is_forced(game: &impl Game) -> bool {
    legal_moves(game).len() == 1
}

/// Returns the first search's last report.
fn take_turns<
    S: Searcher<Game: Game<Move = u8> + Clone, Storage = Heap<<S as Searcher>::Frame, u8>>,
>(
    game: &S::Game,
    options: S::Options,
    seed: u64,
    check: impl Fn(&Report<u8>),
) -> Report<u8> {
    let (mut random, needs) = (plybound::Random::new(seed), S::needs_for(game.limits(), &options));
    let open =
        |pages, size| S::new(game.clone(), Heap::within(pages, needs, size).unwrap(), options);
    let bits = open(Default::default(), Size::Table(0)).steering().unwrap().entry_bits().unwrap();
    let size = Size::Table([0, 300, 1000, 16_000][random.below(4) as usize]);
    let team = Team::new(3, size, 0, bits).unwrap();
    let mut searches = [(); 3].map(|()| open(team.pages(), team.member_size()));
    let oracle = Oracle::new(game);
    let mut redirections = 0;
    loop {
        let pass = searches[0].steering().unwrap().pass();
        let member = random.below(3) as usize;
        let search = &mut searches[member];
        let is_running = search.step(random.below(4)).is_running();
        check(&search.report());
        if member == 0 && !is_running {
            return search.report();
        }
        // A player's line may hold a null move, and is never split into jobs.
        if !search.steering().unwrap().plays() {
            assert_ceilings_hold(search, game.clone(), &oracle);
        }
        let steering = search.steering().unwrap();
        match random.below(16) {
            0 if member > 0 && !steering.plays() => steering.join(pass),
            1..=3 if redirections < MOST_REDIRECTIONS => {
                redirections += 1;
                steering.redirect(random.below(4) as usize, &mut |_| random.below(4));
            }
            _ => {}
        }
    }
}

fn assert_ceilings_hold<G: Game<Move = u8> + Clone>(
    search: &mut impl Searcher<Game = G>,
    mut game: G,
    oracle: &Oracle<G>,
) {
    search.open_moves(|moves| {
        assert!(moves.done().chain(moves.left()).all(|mv| legal_moves(&game).contains(&mv)));
        if let Some(ceiling) = moves.others_at_most() {
            let left = moves.left().map(|mv| oracle.verdict_of_move(&game, mv));
            assert!(oracle.verdict(&game) <= left.fold(ceiling, Verdict::max), "a wrong ceiling");
        }
        if let Some(mv) = moves.left().next() {
            game.play(mv);
        }
    });
}
