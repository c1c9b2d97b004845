//! The properties of the Monte Carlo search of a `Game`.

use std::cell::Cell;

use plybound::{
    Answer, Game, MarginBounds, MonteCarlo, MonteCarloFrame, MonteCarloOptions, Report,
    SampledMove, Score, Status, Verdict,
};

use super::Setup;
use crate::{
    after,
    graph::{ScoredGraph, UnrulyGraph},
    legal_moves,
    oracle::{MarginOracle, Oracle, verdict_of},
    scratch::Scratch,
};

type Subject = MonteCarlo<UnrulyGraph, Scratch<MonteCarloFrame<UnrulyGraph>, u16>>;

/// A tree of so many positions fits in ample memory, and so many visits prove it many times over.
const SMALL_TREE: (usize, u32) = (500, 1_000_000);
/// Many times round the longest cycle.
const LONGEST_WIN: usize = 200;

#[inline]
pub(super) fn check(game: &UnrulyGraph, setup: &Setup) {
    let margins = game.margin().map(|_| MarginOracle::new(&game.graph));
    let judge = Judge { setup, oracle: Oracle::new(&game.graph), margins };
    let memory = setup.memory(MonteCarlo::<UnrulyGraph, _>::needs(game.limits()));
    let mut search = MonteCarlo::new(game.clone(), memory, setup.options);
    judge.run(&mut search, game);
    let sliced = findings(&mut search);
    let memory = judge.follow_the_sequel(search, game);

    // In one piece, unread, and in memory that has been used.
    let mut search = MonteCarlo::new(game.clone(), memory, setup.options);
    search.run();
    // Reading a search takes moves back, which is itself a change to a restless game.
    let is_same = game.is_restless || findings(&mut search) == sliced;
    assert!(is_same, "slicing, reading or old memory changed the result");

    // In a list of over 128 moves, it cannot tell that those without a child are only repeats.
    let is_countable = !game.repeats || game.limits().moves() <= 128;
    if setup.is_ample() && is_countable && tree_size(game, SMALL_TREE.0).is_some() {
        search.restart(MonteCarloOptions::new());
        let is_answered = |search: &Subject| search.report().answer != Answer::Unknown;
        let answers = (0..SMALL_TREE.1 / 100).any(|_| (search.step(100), is_answered(&search)).1);
        assert!(answers, "no proof of a small tree");
        judge.inspect(&mut search, game);
        search.restart(setup.options);
    }
    judge.play_a_win_out(&mut search, game.clone());
}

#[inline]
fn findings(search: &mut Subject) -> (Report<u16>, u32, [Option<SampledMove<u16>>; 5]) {
    let mut ranking = [None; 5];
    search.rank(&mut ranking);
    (search.report(), search.playouts(), ranking)
}

/// The positions in the tree of a game that always ends, if there are at most `most`.
fn tree_size(game: &UnrulyGraph, most: usize) -> Option<usize> {
    if most == 0 || game.limits().is_endless() {
        return None;
    }
    let add = |size, mv| Some(size + tree_size(&after(game, mv), most - size)?);
    legal_moves(game).into_iter().try_fold(1, add)
}

struct Judge<'a> {
    setup: &'a Setup,
    oracle: Oracle<ScoredGraph>,
    margins: Option<MarginOracle<ScoredGraph>>,
}

impl Judge<'_> {
    /// Runs a search that has just begun to its end, and judges it at every pause.
    #[inline]
    fn run(&self, search: &mut Subject, root: &UnrulyGraph) {
        let mut uncounted = search.game().plays;
        let status = self.setup.run(search, |search| {
            let stats = search.report().stats;
            assert_eq!(search.game().plays - uncounted, stats.nodes, "a move is not counted");
            self.inspect(search, root);
            uncounted = search.game().plays - stats.nodes;
            stats
        });
        assert_eq!(search.game().line, root.line, "not back at the root");
        let (report, _, [first, ..]) = findings(search);
        assert!(first.is_none_or(|first| Some(first.mv) == report.best_move), "another is first");

        // A restless game's list cannot be read a stretch at a time.
        let sees_every_move = !root.is_restless || self.setup.is_ample();
        let can_win_at_once = self.oracle.score(&root.graph) == Score::win_in(1);
        if status == Status::Finished && sees_every_move && can_win_at_once {
            assert_eq!(report.answer.verdict(), Some(Verdict::Win), "it misses a win in one");
            let is_taken = report.score == Some(Score::win_in(1));
            // A slower win that the bounds show may have taken the last node.
            let is_excused = self.margins.is_some() || (root.has_bounds && !self.setup.is_ample());
            assert!(is_taken || is_excused, "it puts off a win in one");
        }
    }

    /// Reads all that can be read at a pause.
    #[inline]
    fn inspect(&self, search: &mut Subject, root: &UnrulyGraph) {
        let (report, _, ranking) = findings(search);
        self.assert_claims_hold(&report, root);
        for sampled in ranking.iter().flatten() {
            assert!(root.allows(sampled.mv), "an illegal move is ranked");
            let worth = self.worth(root, sampled.mv);
            assert_is_true(sampled.answer, Some(sampled.score), worth, root);
        }

        let (paused, mut line) = (search.game().line.clone(), root.line.clone());
        search.with_root(|game| assert_eq!(game.line, line, "that is not the root"));
        search.variation(|game, mv| {
            assert!(game.line == line && game.allows(mv), "the line is illegal");
            line.push(mv);
        });
        assert_eq!(line.get(root.line.len()), report.best_move.as_ref(), "another move's line");
        assert_eq!(search.game().line, paused, "reading has moved the game");
    }

    fn worth(&self, root: &UnrulyGraph, mv: u16) -> Score {
        self.oracle.score_of_move(&root.graph, UnrulyGraph::own(mv))
    }

    fn assert_claims_hold(&self, report: &Report<u16>, root: &UnrulyGraph) {
        let truth = self.oracle.score(&root.graph);
        assert_is_true(report.answer, report.score, truth, root);
        assert!(report.plies.is_none() || report.plies == truth.plies(), "a wrong length");
        let margin = self.margins.as_ref().filter(|_| root.key_is_exact());
        match margin.map(|oracle| oracle.margin(&root.graph)) {
            Some(truth) => assert!(report.margin.contains(truth), "a wrong margin"),
            None => assert_eq!(report.margin, MarginBounds::UNKNOWN),
        }

        assert_eq!(report.best_move.is_none(), root.outcome().is_some(), "no move held");
        let Some(mv) = report.best_move else { return };
        assert!(root.allows(mv), "the move is illegal");
        assert_is_true(report.answer, report.score, self.worth(root, mv), root);
        if let Some(oracle) = margin {
            let worth = oracle.margin_of_move(&root.graph, UnrulyGraph::own(mv));
            assert!(Some(worth) >= report.margin.lower(), "the move falls short of the margin");
        }
    }

    /// Plays, takes back and restarts, at stops and at pauses, and gives back the memory.
    #[inline]
    fn follow_the_sequel(
        &self,
        mut search: Subject,
        start: &UnrulyGraph,
    ) -> Scratch<MonteCarloFrame<UnrulyGraph>, u16> {
        let (setup, turn, line) = (self.setup, Cell::new(0), Cell::new(Vec::new()));
        let again = |search: &mut Subject, root: &UnrulyGraph| {
            let choice = setup.choices[turn.replace(turn.get() + 1)];
            line.set(root.line.clone());
            if choice % 4 > 0 {
                search.step(choice.into());
                self.inspect(search, root);
            }
            match choice % 4 {
                0 => {}
                1 => return,
                2 => search.restart(setup.other_options),
                _ => assert!(search.play(u16::MAX).is_err(), "an illegal move is accepted"),
            }
            self.run(search, root);
        };
        setup.trial.run_sequel(start, &mut search, Subject::play, Subject::undo, again);
        let (game, memory) = search.into_parts();
        assert_eq!(game.line, line.take(), "it gives back another position");
        memory
    }

    /// Once it has seen a win, it wins against any defence.
    #[inline]
    fn play_a_win_out(&self, search: &mut Subject, mut game: UnrulyGraph) {
        let (winner, promise) = (game.mover(), search.run());
        if promise.answer.verdict() != Some(Verdict::Win) {
            return;
        }
        let has_whole_proof = !game.has_bounds && self.setup.is_ample();
        let plies = promise.score.and_then(Score::plies).map_or(LONGEST_WIN, usize::from);
        for &choice in self.setup.choices.iter().cycle().take(LONGEST_WIN) {
            let report = search.run();
            self.assert_claims_hold(&report, &game);
            let Some(best) = report.best_move else { break };
            assert!(report.answer != Answer::Unknown || !has_whole_proof, "it forgot the win");
            // A proof that has to be found again may be a longer one, and lead round a cycle.
            if report.answer == Answer::Unknown || (game.may_repeat() && !has_whole_proof) {
                return;
            }
            let moves = legal_moves(&game);
            let defence = moves[usize::from(choice) % moves.len()];
            let mv = if game.mover() == winner { best } else { defence };
            search.play(mv).expect("the move is legal");
            game.play(mv);
        }
        let result = if game.mover() == winner { Verdict::Win } else { Verdict::Loss };
        assert_eq!(game.outcome(), Some(result), "the win was not played out");
        assert!(!has_whole_proof || game.line.len() <= plies, "the win took longer than it said");
    }
}

/// The answer is the `truth`'s, and a win or a loss comes no later than the score says.
fn assert_is_true(answer: Answer, score: Option<Score>, truth: Score, game: &UnrulyGraph) {
    let decision = score.and_then(Score::decision);
    let Some(verdict) = answer.verdict() else {
        return assert_eq!(decision, None, "a score that the answer does not bear out");
    };
    assert_eq!(verdict, verdict_of(truth), "a proof is wrong");
    assert_eq!(answer.proved().is_some(), game.key_is_exact(), "only exact keys prove");
    assert_eq!(decision, truth.decision(), "the score is not the proof's");
    let plies = score.and_then(Score::plies);
    assert!(plies.is_none() || plies >= truth.plies(), "it says {score:?}, but it is {truth}");
}
