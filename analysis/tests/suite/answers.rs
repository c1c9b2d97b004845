//! Every part of an analysis against brute force, on random game graphs: extra turns, cycles,
//! patchy knowledge and hashed keys.

use std::fs::File;

use arbitrary::Unstructured;
use plybound::{Answer, Game, Random, Score, Verdict};
use plybound_analysis::{
    Analysis, Analyst, Assessment, Best, Budget, Error, Observer, PlayingSearch, Position, Rules,
    Solve, SolveMethod, Stop, verify,
};
use plybound_check::WriteError;
use plybound_host::Size;
use plybound_tests::{
    after,
    graph::{Graph, Node},
    legal_moves,
    oracle::{Oracle, verdict_of},
};

use crate::properties::{budget, move_named};

/// Above every key of a graph, so that keys are taken for hashes but never collide.
const NO_COLLISIONS: u8 = 64;
const AMPLE_NODES: u64 = 200_000;

pub fn random_bytes(seed: u64) -> Vec<u8> {
    let mut random = Random::new(seed);
    Vec::from_iter((0..720).map(|_| random.below(256) as u8))
}

/// Calls `check` with each random game, and a source of choices.
pub fn for_graphs(count: u64, mut check: impl FnMut(Graph, &mut dyn FnMut(u8) -> u8)) {
    for seed in 0..count {
        let mut random = Random::new(seed);
        let bytes = Vec::from_iter((0..640).map(|_| random.below(256) as u8));
        let game = Graph::arbitrary(&mut Unstructured::new(&bytes)).unwrap();
        check(game, &mut |bound| random.below(bound.into()) as u8);
    }
}

fn solve(game: &Graph, question: &Solve, budget: &Budget) -> Analysis {
    Analyst::new().solve(&Position::new(game.clone()), question, budget, &mut ()).unwrap()
}

#[test]
fn whatever_solve_says_is_true_and_only_a_stop_leaves_anything_out() {
    let mut finished = 0;
    for_graphs(40_000, |exact, below| {
        let game = if below(4) == 0 { exact.hashed(NO_COLLISIONS) } else { exact.clone() };
        let mut question = Solve::default();
        question.depth = Some(below(12)).filter(|&depth| depth < 8);
        question.method = (below(6) == 0 && game.key_is_exact()).then_some(SolveMethod::Bracket);
        if question.depth.is_none() && game.key_is_exact() && below(3) == 0 {
            question.method = Some(SolveMethod::ProofNumbers);
        }
        (question.plain, question.distance) = (below(3) == 0, below(3) == 0);
        question.all_moves = below(2) == 0;
        let nodes = if below(3) == 0 { below(100).into() } else { AMPLE_NODES };
        let analysis =
            solve(&game, &question, &budget([0, 256, 4096][usize::from(below(3))], nodes));

        assert!(analysis.cost.nodes <= nodes);
        assert!(analysis.stopped != Some(Stop::Nodes) || analysis.cost.nodes == nodes);
        assert!(game.key_is_exact() || !analysis.root.is_proved());
        finished += u32::from(analysis.stopped.is_none());
        assert_holds(&exact, &question, &analysis);
    });
    assert!(finished > 30_000, "{finished}");
}

#[test]
fn retrograde_analysis_answers_whatever_fits_and_its_proofs_verify() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof");
    for_graphs(3000, |exact, below| {
        let game = if below(4) == 0 { exact.hashed(NO_COLLISIONS) } else { exact.clone() };
        let mut question = Solve::default();
        question.method = (below(2) == 0 && game.key_is_exact()).then_some(SolveMethod::Retrograde);
        (question.distance, question.all_moves) = (below(2) == 0, below(2) == 0);
        question.proof = (below(8) == 0).then(|| path.clone());
        let nodes = if below(2) == 0 { below(100).into() } else { AMPLE_NODES };
        let mut budget = budget(0, nodes);
        budget.memory = Size::Memory(32 << 10);
        let mut analysis = solve(&game, &question, &budget);

        assert!(analysis.cost.nodes <= nodes && analysis.cost.memory_bytes <= budget.bytes());
        // A graph with cycles has at most 14 positions.
        let must_fit = nodes == AMPLE_NODES || (game.limits().is_endless() && nodes >= 16);
        // The answer must fit in those few nodes, but its proof need not.
        if let Some(Err(Error::Write { cause: WriteError::OutOfNodes, .. })) = analysis.proof
            && must_fit
            && nodes < AMPLE_NODES
        {
            assert_eq!(analysis.stopped.take(), Some(Stop::Nodes));
            analysis.proof = None;
        }
        assert!(analysis.stopped.is_none() || !must_fit, "{question:?}\n{analysis:?}");
        assert_holds(&exact, &question, &analysis);
        if let Some(written) = analysis.proof.filter(|_| analysis.stopped.is_none()) {
            let verified =
                verify(&[Rules::of::<Graph>()], File::open(&path).unwrap(), None, &mut ());
            assert_eq!(verified.unwrap().summary, written.unwrap());
        }
    });
}

fn assert_holds(game: &Graph, question: &Solve, analysis: &Analysis) {
    let (oracle, is_whole) = (Oracle::new(game), analysis.stopped.is_none());
    let case = || format!("{question:?}\n{analysis:?}");
    let deadline = question.depth.filter(|_| question.method.is_none());
    let in_time = |score: Score| deadline.map(|plies| score >= Score::win_in(plies.into()));
    let claimed = |found: &Assessment| match question.method {
        None => found.answer.verdict(),
        Some(_) => found.answer.proved(),
    };
    let check = |found: &Assessment, truth: Score| {
        let is_due = is_whole && (question.depth.is_none() || in_time(truth) == Some(true));
        if is_due || claimed(found).is_some() {
            assert_eq!(claimed(found), Some(verdict_of(truth)), "{}", case());
        }
        if (is_due && question.distance) || found.plies.is_some() {
            assert_eq!(found.plies, truth.plies().filter(|_| question.distance), "{}", case());
        }
        if is_whole || found.win_within.is_some() {
            assert_eq!(found.win_within, in_time(truth), "{}", case());
        }
    };

    let (root, truth) = (&analysis.root, oracle.score(game));
    check(root, truth);
    if claimed(root).is_some() && game.outcome().is_none() {
        let worth = oracle.score_of_move(game, move_named(root.best_move.as_ref().unwrap()));
        assert_eq!(verdict_of(worth), verdict_of(truth), "{}", case());
        assert!(root.win_within != Some(true) || in_time(worth) == Some(true), "{}", case());
    }
    for (name, found) in analysis.moves.iter().flatten() {
        check(found, oracle.score_of_move(game, move_named(name)));
    }
    let mut here = game.clone();
    for mv in analysis.solution.iter().flatten().map(|name| move_named(name)) {
        assert_eq!(oracle.score_of_move(&here, mv), oracle.score(&here), "{}", case());
        here = after(&here, mv);
    }
    let is_finite_draw = claimed(root) == Some(Verdict::Draw) && !game.limits().is_endless();
    if is_whole && question.distance && (root.plies.is_some() || is_finite_draw) {
        assert!(here.outcome().is_some(), "{}", case());
    }
}

#[test]
fn asking_for_the_distance_costs_no_verdict() {
    for_graphs(5000, |game, below| {
        let mut question = Solve::default();
        question.depth = Some(below(12)).filter(|&depth| depth < 6);
        let budget = budget(4096, AMPLE_NODES);
        let alone = solve(&game, &question, &budget).root.answer;
        question.distance = true;
        assert_eq!(solve(&game, &question, &budget).root.answer, alone, "{game}");
    });
}

#[test]
fn history_never_makes_a_proof_wrong() {
    let mut repeated = 0;
    for_graphs(20_000, |mut game, below| {
        let (oracle, mut position) = (Oracle::new(&game), Position::new(game.clone()));
        for _ in 0..below(12) {
            let moves = legal_moves(&game);
            let Some(&mv) = moves.get(usize::from(below(4)) % moves.len().max(1)) else { break };
            position.play(&char::from(b'a' + mv).to_string()).unwrap();
            game.play(mv);
        }
        repeated += u32::from(position.occurrences() > 1);
        let (mut analyst, budget) = (Analyst::new(), budget(1024, 2000));
        let best = analyst.best(&position, &Best::default(), &budget, &mut ()).unwrap();
        let solved = analyst.solve(&position, &Solve::default(), &budget, &mut ()).unwrap();
        for found in [best.root, solved.root].into_iter().filter(Assessment::is_proved) {
            assert_eq!(found.answer, Answer::Proved(oracle.verdict(&game)), "{position}");
            assert!(found.plies.is_none_or(|plies| Some(plies) == oracle.score(&game).plies()));
            let worth =
                found.best_move.map(|name| oracle.verdict_of_move(&game, move_named(&name)));
            assert!(worth.is_none_or(|worth| worth == oracle.verdict(&game)), "{position}");
        }
    });
    assert!(repeated > 500, "{repeated}");
}

#[test]
fn playouts_keep_to_the_budget_and_the_truth_all_through_a_game() {
    let (mut sampled, mut proved) = (0, 0);
    for_graphs(1500, |exact, below| {
        let mut game = if below(4) == 0 { exact.hashed(NO_COLLISIONS) } else { exact.clone() };
        let mut question = Best::default();
        question.search = [PlayingSearch::Automatic, PlayingSearch::MonteCarlo][below(2) as usize];
        (question.has_evaluation, question.top) = (Some(false), Some(1 + usize::from(below(3))));
        let (nodes, oracle) = (below(250).into(), Oracle::new(&exact));
        let mut budget = budget(0, nodes);
        budget.memory = Size::Memory(16 << 10);
        let mut analyst = Analyst::new();
        let opponent = analyst.opponent(&Position::new(game.clone()), &question, &budget);
        let mut opponent = opponent.unwrap();
        for _ in 0..4 {
            let Analysis { root, ranking, cost, .. } = opponent.think(&mut ()).unwrap();
            assert!(cost.nodes <= nodes && cost.memory_bytes <= budget.bytes());
            assert!(root.answer.verdict().is_none_or(|verdict| verdict == oracle.verdict(&game)));
            assert!(game.key_is_exact() || !root.is_proved() || game.outcome().is_some());
            // The engine's answer stands only with a verdict.
            assert!(root.playouts.is_some() || root.answer != Answer::Unknown);
            sampled += u32::from(root.playouts > Some(0));
            proved += u32::from(root.playouts.is_none());
            for found in ranking.iter().flatten().map(|line| &line.found).chain([&root]) {
                let Some(mv) = found.best_move.as_deref().map(move_named) else { continue };
                let worth = oracle.verdict_of_move(&game, mv);
                assert!(found.answer.verdict().is_none_or(|verdict| verdict == worth), "{game}");
            }
            let Some(name) = root.best_move else { break };
            opponent.play(&name).unwrap();
            match below(3) {
                0 => opponent.undo(),
                _ => game = after(&game, move_named(&name)),
            }
        }
    });
    assert!(sampled > 500 && proved > 500, "{sampled} {proved}");
}

/// The first player wins in five plies, or loses at once.
fn mate_in_three() -> Graph {
    let children: [&[u8]; 7] = [&[6, 1], &[2], &[3], &[4], &[5], &[], &[]];
    Graph::new(children.map(|children| Node::new(Verdict::Loss, children)).into())
}

#[test]
fn hashed_keys_get_a_guess_a_line_and_a_proof_at_the_cap() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof");
    let mut question = Solve::default();
    (question.depth, question.proof) = (Some(5), Some(path.clone()));
    for distance in [false, true] {
        question.distance = distance;
        let game = mate_in_three().hashed(NO_COLLISIONS);
        let analysis = solve(&game, &question, &budget(1024, 1000));
        assert_eq!(analysis.root.answer, Answer::Guess(Verdict::Win));
        assert_eq!((analysis.root.win_within, analysis.stopped), (Some(true), None));
        assert_eq!(analysis.solution.map(|line| line.concat()), distance.then(|| "baaaa".into()));
        let verified = verify(&[Rules::of::<Graph>()], File::open(&path).unwrap(), None, &mut ());
        assert_eq!(verified.unwrap().summary, analysis.proof.unwrap().unwrap());
    }
}

#[test]
fn hashed_keys_lose_nothing_at_the_cap_to_a_named_method_or_to_all_moves() {
    let mut question = Solve::default();
    (question.depth, question.distance) = (Some(5), true);
    question.method = Some(SolveMethod::Bracket);
    let game = mate_in_three().hashed(NO_COLLISIONS);
    assert_eq!(solve(&game, &question, &budget(1024, 1000)).solution.unwrap().len(), 5);

    // One move is mated at the cap, and the other draws.
    let nodes = [
        (Verdict::Loss, &[1, 3][..]),
        (Verdict::Loss, &[2]),
        (Verdict::Loss, &[]),
        (Verdict::Draw, &[]),
    ];
    let game = Graph::new(nodes.map(|(verdict, children)| Node::new(verdict, children)).into());
    let mut question = Solve::default();
    (question.depth, question.all_moves) = (Some(2), true);
    let moves = solve(&game.hashed(NO_COLLISIONS), &question, &budget(1024, 1000)).moves.unwrap();
    let answers = Vec::from_iter(moves.iter().map(|(_, found)| found.answer));
    assert_eq!(answers, [Answer::Guess(Verdict::Loss), Answer::Guess(Verdict::Draw)]);
}

#[test]
fn a_count_of_playouts_chooses_monte_carlo_and_is_refused_with_the_engine() {
    let best = |search, playouts| {
        let mut question = Best::default();
        (question.search, question.playouts) = (search, Some(playouts));
        Analyst::new().best(&Position::new(mate_in_three()), &question, &Budget::default(), &mut ())
    };
    let analysis = best(PlayingSearch::Automatic, 2).unwrap();
    assert_eq!((analysis.root.playouts, analysis.stopped), (Some(2), None));
    for (search, playouts) in [(PlayingSearch::Engine, 2), (PlayingSearch::MonteCarlo, 0)] {
        assert!(best(search, playouts).unwrap_err().to_string().contains("`playouts`"));
    }
}

/// Cancels once it has been shown an answer.
struct Impatient(Option<Answer>);

impl Observer for Impatient {
    fn is_cancelled(&mut self) -> bool {
        self.0.is_some()
    }

    fn awaiting_proof(&mut self, analysis: &Analysis) {
        self.0 = Some(analysis.root.answer);
    }
}

#[test]
fn an_observer_sees_the_answer_before_the_proof_and_can_cancel_anything() {
    let folder = tempfile::tempdir().unwrap();
    let mut question = Solve::default();
    question.proof = Some(folder.path().join("proof"));
    let (position, budget) = (Position::new(mate_in_three()), budget(1024, 1000));
    let (mut analyst, mut observer) = (Analyst::new(), Impatient(None));

    let analysis = analyst.solve(&position, &question, &budget, &mut observer).unwrap();
    assert_eq!(observer.0, Some(Answer::Proved(Verdict::Win)));
    assert!(matches!(analysis.proof, Some(Err(Error::Write { .. }))));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);

    let best = analyst.best(&position, &Best::default(), &budget, &mut observer).unwrap();
    let count = analyst.perft(&position, 3, &mut observer).unwrap();
    assert_eq!([analysis.stopped, best.stopped, count.stopped], [Some(Stop::Interrupt); 3]);
    let verified = verify(&[Rules::of::<Graph>()], &b"plybound-proof 1\n"[..], None, &mut observer);
    assert!(matches!(verified, Err(Error::Cancelled)));
}
