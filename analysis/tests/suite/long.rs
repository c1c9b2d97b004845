//! Threads, checkpoints and progress against brute force, on games large enough to share.

use std::{
    collections::HashMap,
    fmt::{self, Display, Write},
    fs,
    marker::PhantomData,
    path::Path,
    time::Duration,
};

use plybound::{Game, Limits, Notation, Player, Random, Verdict, games::domineering::Domineering};
use plybound_analysis::{
    Analysis, Analyst, Best, Budget, Error, Observer, PlayingSearch, Position, Progress, Rules,
    Solve, SolveMethod, Stop, Verified, verify_parts,
};
use plybound_host::{Size, team::CheckpointError};

const WIDTH: u32 = 2000;

/// Layers of `WIDTH` positions joined at random, with extra turns, draws and a key of five words.
/// It is not `Send`, and it often gives up the processor, so that threads meet at every point.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Maze {
    seed: u64,
    plies_left: u16,
    place: u32,
    not_send: PhantomData<*const ()>,
}

impl Maze {
    fn new(seed: u64, plies_left: u16) -> Self {
        Self { seed, plies_left, place: 0, not_send: PhantomData }
    }

    fn roll(&self, salt: u8, bound: u32) -> u32 {
        let place = u64::from(self.place) << 24 | u64::from(self.plies_left) << 8;
        Random::new(self.seed << 40 | place | u64::from(salt)).below(bound)
    }

    fn after(mut self, mv: u8) -> Self {
        let turn = u32::from(self.roll(mv + 10, 8) > 0) ^ (self.place % 2);
        (self.place, self.plies_left) = (2 * self.roll(mv, WIDTH / 2) + turn, self.plies_left - 1);
        self
    }

    fn count(&self) -> u8 {
        3 + self.roll(20, 4) as u8
    }

    fn worth(self, mv: u8, known: &mut HashMap<Self, i32>) -> i32 {
        let next = self.after(mv);
        next.brute_force(known) * if next.mover() == self.mover() { 1 } else { -1 }
    }

    fn brute_force(self, known: &mut HashMap<Self, i32>) -> i32 {
        if self.plies_left == 0 {
            return self.margin().unwrap();
        } else if !known.contains_key(&self) {
            let best = (0..self.count()).map(|mv| self.worth(mv, known)).max().unwrap();
            known.insert(self, best);
        }
        known[&self]
    }
}

impl Game for Maze {
    type Move = u8;
    type Undo = Self;
    type Key = [u64; 5];

    fn mover(&self) -> Player {
        [Player::First, Player::Second][self.place as usize % 2]
    }

    fn moves(&self, add: impl FnMut(u8)) {
        if self.roll(21, 64) == 0 {
            std::thread::yield_now();
        }
        (0..self.count()).for_each(add);
    }

    fn play(&mut self, mv: u8) -> Self {
        std::mem::replace(self, self.after(mv))
    }

    fn undo(&mut self, _: u8, before: Self) {
        *self = before;
    }

    fn outcome(&self) -> Option<Verdict> {
        self.margin().filter(|_| self.plies_left == 0).map(Verdict::of_margin)
    }

    fn margin(&self) -> Option<i32> {
        let points = self.roll(22, 9) as i32 - 4;
        Some(if self.mover() == Player::First { points } else { -points })
    }

    /// Each word is shared with many other positions, so a torn entry would be another's.
    fn key(&self) -> [u64; 5] {
        let digit = |unit: u32| u64::from(self.place / 2 / unit % 10);
        [digit(1), self.plies_left.into(), digit(10) << 60, 0, digit(100) << 60]
    }

    fn limits(&self) -> Limits {
        Limits::new(self.plies_left, 6)
    }

    /// Some mazes number their moves, so that threads and checkpoints pass on the learned order.
    fn move_index(&self, mv: u8) -> Option<u32> {
        (self.seed % 2 == 1).then_some(mv.into())
    }

    fn evaluate(&self) -> i32 {
        10 * self.margin().unwrap()
    }
}

impl Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.seed, self.plies_left, self.place)
    }
}

impl Notation for Maze {
    const NAME: &'static str = "maze";
    const START: &'static str = "0 4 0";
    type Error = &'static str;

    fn parse(text: &str) -> Result<Self, Self::Error> {
        match Vec::from_iter(text.split(' ').flat_map(str::parse::<u32>))[..] {
            [seed, plies, place] => Ok(Self { place, ..Self::new(seed.into(), plies as u16) }),
            _ => Err("three numbers"),
        }
    }

    fn write_move(&self, mv: u8, out: &mut dyn Write) -> fmt::Result {
        write!(out, "{mv}")
    }
}

fn budget(bytes: usize, nodes: Option<u64>) -> Budget {
    let mut budget = Budget::default();
    (budget.memory, budget.nodes) = (Size::Memory(bytes), nodes);
    budget
}

fn solve(game: Maze, question: &Solve, budget: &Budget) -> Result<Analysis, Error> {
    Analyst::new().solve(&Position::new(game), question, budget, &mut ())
}

fn any_question(random: &mut Random) -> Solve {
    let mut question = Solve::default();
    (question.plain, question.all_moves) = (random.below(2) == 0, random.below(4) == 0);
    match random.below(5) {
        0 | 1 => question.margin = true,
        2 => (question.method, question.keep) = (Some(SolveMethod::Bracket), true),
        3 => question.distance = true,
        _ => {}
    }
    question
}

fn assert_true(game: Maze, analysis: &Analysis, known: &mut HashMap<Maze, i32>) {
    let truth = game.brute_force(known);
    let moves = analysis.moves.iter().flatten();
    let moves = moves.map(|(name, found)| (found, game.worth(name.parse().unwrap(), known)));
    for (found, truth) in moves.chain([(&analysis.root, truth)]) {
        assert!(found.answer.proved().is_none_or(|it| it == Verdict::of_margin(truth)), "{game}");
        assert!(found.margin.is_none_or(|margin| margin.contains(truth)), "{game}");
        let is_whole = found.is_proved() && found.margin.is_none_or(|it| it.exact().is_some());
        assert!(is_whole || analysis.stopped.is_some(), "{game}");
    }
    if analysis.stopped.is_none() {
        let achieved =
            game.worth(analysis.root.best_move.as_ref().unwrap().parse().unwrap(), known);
        assert_eq!(achieved.signum(), truth.signum(), "{game}");
        assert!(analysis.root.margin.is_none() || achieved == truth, "{game}");
        assert!(
            analysis.solution.as_ref().is_none_or(|it| it.len() == usize::from(game.plies_left))
        );
    }
}

#[test]
fn many_threads_on_tiny_tables_agree_with_brute_force_and_keep_the_budget() {
    for seed in 0..30 {
        let (game, mut random, mut known) = (Maze::new(seed, 9), Random::new(seed), HashMap::new());
        for turn in 0..5 {
            let mut question = any_question(&mut random);
            question.threads = [2, 5, 16][random.below(3) as usize];
            let frames = 1500 * usize::from(question.threads);
            let bytes = frames + [0, 2000, 1 << 20][random.below(3) as usize];
            let nodes = (random.below(3) == 0).then(|| random.below(2000).into());
            // Too few for one line of play, so this stops however the threads are scheduled.
            let nodes = if turn == 4 { Some(random.below(8).into()) } else { nodes };
            let analysis = solve(game, &question, &budget(bytes, nodes)).unwrap();

            assert_true(game, &analysis, &mut known);
            assert!(analysis.cost.memory_bytes <= bytes);
            assert!(nodes.is_none_or(|nodes| analysis.cost.nodes <= nodes));
            if analysis.stopped.is_some() || turn == 4 {
                assert_eq!(
                    (analysis.stopped, Some(analysis.cost.nodes)),
                    (Some(Stop::Nodes), nodes)
                );
            }
        }
    }
}

#[test]
fn threads_that_follow_a_game_say_only_what_is_true_and_keep_the_budget() {
    for seed in 0..24 {
        let (mut game, mut random, mut known) =
            (Maze::new(seed, 7), Random::new(seed), HashMap::new());
        let (mut question, mut analyst) = (Best::default(), Analyst::new());
        question.search = [PlayingSearch::Engine, PlayingSearch::MonteCarlo][seed as usize / 2 % 2];
        (question.threads, question.top) =
            (2 + random.below(3) as u16, (seed % 3 == 0).then_some(2));
        let (bytes, nodes) =
            (64 << (4 * random.below(3) + 10), [30, 600, 50_000][random.below(3) as usize]);
        let budget = budget(bytes, Some(nodes));
        let mut opponent = analyst.opponent(&Position::new(game), &question, &budget).unwrap();
        while game.plies_left > 0 {
            let Analysis { root, ranking, cost, .. } = opponent.think(&mut ()).unwrap();
            assert!(cost.nodes <= nodes && cost.memory_bytes <= bytes);
            let (chosen, truth) = (root.best_move.clone().unwrap(), game.brute_force(&mut known));
            let mut worth = |name: &String| game.worth(name.parse().unwrap(), &mut known);
            assert!(!root.is_proved() || worth(&chosen).signum() == truth.signum(), "{game}");
            let lines = ranking.iter().flatten().map(|it| (&it.found, worth(&it.variation[0])));
            for (found, truth) in lines.chain([(&root, truth)]) {
                assert!(found.answer.proved().is_none_or(|it| it == Verdict::of_margin(truth)));
                assert!(found.margin.is_none_or(|margin| margin.contains(truth)), "{game}");
            }
            // A helper that had lost the thread of the game would tell of another position.
            opponent.play("0").unwrap();
            opponent.undo();
            opponent.play(&chosen).unwrap();
            game.play(chosen.parse().unwrap());
            assert!(root.is_proved() || game.plies_left > 1 || nodes < 50_000, "{game}");
        }
    }
}

#[test]
fn trees_on_several_threads_divide_the_playouts_and_agree_from_run_to_run() {
    let (mut question, position) = (Best::default(), Position::new(Maze::new(1, 40)));
    (question.playouts, question.threads, question.top) = (Some(500), 3, Some(6));
    let think = || Analyst::new().best(&position, &question, &Budget::default(), &mut ()).unwrap();
    let (one, other) = (think(), think());
    assert_eq!((one.root.playouts, &one.root), (Some(500), &other.root));
    let ranking = one.ranking.unwrap();
    assert_eq!(ranking[0].found.best_move, one.root.best_move);
    assert!(ranking.iter().flat_map(|line| line.found.playouts).sum::<u32>() > 490);
}

#[test]
fn a_checkpoint_keeps_the_learned_order() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut question) = (folder.path().join("work"), Solve::default());
    question.checkpoint = Some(path.clone());
    // The weights lie between the trail and the entries, so they are the fourth list.
    let weights_after = |nodes| {
        solve(Maze::new(1, 14), &question, &budget(1 << 20, Some(nodes))).unwrap();
        let file = fs::read(&path).unwrap();
        let count = |at: usize| 8 * usize::from_le_bytes(file[at..at + 8].try_into().unwrap());
        let first = file.windows(2).position(|pair| pair == b"\n\n").unwrap() + 2 + 16;
        let fourth = [0, 8, 0].into_iter().fold(first, |at, gap| at + 8 + count(at) + gap);
        file[fourth + 8..][..count(fourth)].to_vec()
    };
    let learned = weights_after(1500);
    assert!(learned.iter().any(|&byte| byte != 0));
    // Too few to learn anything that would be saved.
    assert_eq!(weights_after(20), learned);
}

#[test]
fn a_checkpoint_resumes_with_any_memory_and_threads() {
    let folder = tempfile::tempdir().unwrap();
    for seed in 0..16 {
        let (game, mut random, mut known) =
            (Maze::new(seed, 11), Random::new(seed), HashMap::new());
        let mut question = any_question(&mut random);
        let whole = solve(game, &question, &budget(4 << 20, None)).unwrap().cost.nodes;
        question.checkpoint = Some(folder.path().join(seed.to_string()));
        // No run can finish alone, so only what is carried over gets there.
        let finished = (0..20).find(|&run| {
            // What threads waste depends on their scheduling, so the last runs do without.
            question.threads = if run < 8 { 1 + random.below(3) as u16 } else { 1 };
            let budget = budget((3 + random.below(4) as usize) << 20, Some(whole / 3));
            let analysis = solve(game, &question, &budget).unwrap();
            assert_true(game, &analysis, &mut known);
            analysis.stopped.is_none()
        });
        assert!(finished.is_some(), "{game}: {question:?}");
        assert_true(game, &solve(game, &question, &budget(8 << 10, None)).unwrap(), &mut known);
    }
}

/// Resumes from `bytes`, which must be left as they are if they are refused.
fn resume(bytes: &[u8], game: Maze, mut question: Solve) -> Result<Analysis, CheckpointError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    question.checkpoint = Some(file.path().into());
    solve(game, &question, &budget(64 << 10, None)).map_err(|error| {
        assert_eq!(fs::read(&file).unwrap(), bytes);
        let Error::Checkpoint { cause, .. } = error else { panic!("{error}") };
        cause
    })
}

/// Saved most of the way through, by the first release that wrote its version.
fn sample(name: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/data/checkpoints");
    fs::read(folder.join(name).with_extension("checkpoint")).unwrap()
}

#[test]
fn checkpoints_of_every_version_resume() {
    let game = Maze::new(1, 6);
    for name in ["v1/verdict", "v1/margin", "v2/verdict", "v2/margin", "v3/verdict", "v3/margin"] {
        let mut question = Solve::default();
        question.margin = name.ends_with("margin");
        let afresh = solve(game, &question, &budget(64 << 10, None)).unwrap().cost.nodes;
        let resumed = resume(&sample(name), game, question).unwrap();
        assert_true(game, &resumed, &mut HashMap::new());
        assert!(resumed.cost.nodes < afresh * 3 / 4, "{} of {afresh}", resumed.cost.nodes);
    }
}

#[test]
fn a_checkpoint_that_is_damaged_or_foreign_is_refused_and_left_alone() {
    let (game, whole) = (Maze::new(1, 6), sample("v1/verdict"));
    let refusal = |bytes: &[u8]| resume(bytes, game, Solve::default()).unwrap_err().to_string();
    for place in (22..whole.len()).step_by(whole.len() / 40).chain([whole.len() - 1]) {
        let mut altered = whole.clone();
        altered[place] ^= 4;
        assert!(
            refusal(&altered).contains("damaged") && refusal(&whole[..place]).contains("damaged")
        );
    }
    assert!(refusal(&[&whole[..], &[0; 8]].concat()).contains("damaged"));
    assert!(refusal(b"").contains("not a checkpoint") && refusal(b"notes\n").contains("not a"));
    assert!(refusal(b"plybound-checkpoint 4\n").contains("version 4"));

    let elsewhere = resume(&whole, Maze::new(2, 6), Solve::default()).unwrap_err();
    assert!(elsewhere.to_string().contains(r#"another position: "1 6 0", not "2 6 0""#));
    let mut question = Solve::default();
    question.margin = true;
    assert!(resume(&whole, game, question).unwrap_err().to_string().contains("another question"));
}

#[test]
fn progress_shows_a_legal_line_and_ends_with_the_stop() {
    #[derive(Default)]
    struct Log(u64, Vec<Progress>);
    impl Observer for Log {
        fn is_cancelled(&mut self) -> bool {
            self.0 > 3000
        }

        fn searched(&mut self, nodes: u64) {
            self.0 += nodes;
        }

        fn progress_interval(&self) -> Option<Duration> {
            Some(Duration::from_secs(3600))
        }

        fn progress(&mut self, progress: &Progress) {
            self.1.push(progress.clone());
        }
    }

    for threads in [1, 3] {
        // No helper can finish it, however long the leader is kept waiting.
        let mut game = <Domineering>::parse("8x8").unwrap();
        let (mut question, mut log) = (Solve::default(), Log::default());
        (question.threads, question.plain) = (threads, true);
        let analysis = Analyst::new()
            .solve(&Position::new(game), &question, &Budget::default(), &mut log)
            .unwrap();
        let [last] = &log.1[..] else { panic!("{:?}", log.1) };
        assert_eq!((last.nodes, analysis.stopped), (analysis.cost.nodes, Some(Stop::Interrupt)));
        // The line is the leader's, and the helpers may have had nearly all the nodes.
        assert!(last.line.len() > if threads == 1 { 10 } else { 0 });
        for step in &last.line {
            let mut named = [&step.settled[..], &step.waiting].concat();
            named.push(step.r#move.clone());
            named.sort();
            assert!(named.is_sorted_by(|a, b| a < b) && named.len() <= game.move_count() as usize);
            game.play(game.read_move(&step.r#move).unwrap());
        }
    }
}

#[test]
fn proofs_in_parts_of_any_size_verify() {
    let (home, games) = (tempfile::tempdir().unwrap(), [Rules::of::<Maze>()]);
    let mut split = 0;
    for seed in 0..24 {
        let (game, folder) = (Maze::new(seed, 5), home.path().join(seed.to_string()));
        let (mut question, size) = (Solve::default(), [1, 10, 40][seed as usize % 3]);
        (question.margin, question.threads) = (seed % 2 == 0, 1 + seed as u16 % 4);
        (question.proof, question.parts) = (Some(folder.clone()), Some(size));
        let written =
            solve(game, &question, &budget(64 << 10, None)).unwrap().proof.unwrap().unwrap();
        let Verified { claim, summary, .. } =
            verify_parts(&games, &folder, 3, None, &mut ()).unwrap();

        let truth = game.brute_force(&mut HashMap::new());
        assert_eq!(claim.verdict, Verdict::of_margin(truth));
        assert_eq!((claim.margin, summary), (question.margin.then_some(truth), written));
        // The root may have two strategies.
        assert!(summary.positions <= 2 * size * (summary.parts + 1));
        split += u32::from(summary.parts > 1);
    }
    assert!(split > 12, "{split}");
}
