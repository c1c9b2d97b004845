//! Checkpoints and tables that outlive the game they were made for, and games whose keys drift.

use std::{
    cell::RefCell,
    collections::HashMap,
    fmt::{self, Display, Write},
    fs,
    path::Path,
    rc::Rc,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use plybound::{
    Bounds, Candidates, Game, Limits, Notation, Player, Random, SolverOptions, Verdict,
    endgame::{Numbered, Place},
};
use plybound_analysis::{
    Analysis, Analyst, Budget, Error, Observer, Position, Rules, Solve, SolveMethod,
};
use plybound_host::{
    HeapSolver, Size, TableBuilder, TablesError,
    team::{self, CheckpointError},
};

/// What is different about one position.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Twist {
    EndsIn(i32),
    LeadsElsewhere,
    FalseBounds(Verdict),
    KeepsOneCandidate,
}

/// A graph in which a move goes a little way on, or if it `loops` sometimes back.
#[derive(Clone, Copy, Debug)]
struct Web {
    seed: u64,
    size: u32,
    loops: bool,
    twist: Option<(u32, Twist)>,
    at: u32,
}

impl Web {
    fn new(seed: u64, size: u32, loops: bool) -> Self {
        Self { seed, size, loops, twist: None, at: 0 }
    }

    fn roll(&self, salt: u32, bound: u32) -> u32 {
        Random::new(self.seed << 40 | u64::from(self.at) << 8 | u64::from(salt)).below(bound)
    }

    fn twist_here(&self) -> Option<Twist> {
        self.twist.filter(|&(at, _)| at == self.at).map(|(_, twist)| twist)
    }

    fn stride(&self) -> u32 {
        self.size / 8
    }
}

thread_local! {
    /// The positions whose bounds were asked for, if anyone is listening.
    static ASKED: RefCell<Option<Vec<u32>>> = const { RefCell::new(None) };
}

impl Game for Web {
    type Move = u32;
    type Undo = u32;
    type Key = u32;

    fn mover(&self) -> Player {
        [Player::First, Player::Second][self.roll(20, 2) as usize]
    }

    fn moves(&self, add: impl FnMut(u32)) {
        (0..2 + self.roll(21, 3)).for_each(add);
    }

    fn play(&mut self, mv: u32) -> u32 {
        let salt = mv + 8 * u32::from(self.twist_here() == Some(Twist::LeadsElsewhere));
        let next = match self.loops && self.roll(30 + mv, 8) == 0 {
            true => self.roll(salt, self.at + 1),
            false => self.at + self.stride() / 4 + self.roll(salt, self.stride() * 3 / 4),
        };
        std::mem::replace(&mut self.at, next)
    }

    fn undo(&mut self, _: u32, before: u32) {
        self.at = before;
    }

    fn outcome(&self) -> Option<Verdict> {
        let is_cut = matches!(self.twist_here(), Some(Twist::EndsIn(_)));
        let is_over = is_cut || self.at + self.stride() >= self.size;
        self.margin().filter(|_| is_over).map(Verdict::of_margin)
    }

    fn margin(&self) -> Option<i32> {
        match self.twist_here() {
            Some(Twist::EndsIn(margin)) => Some(margin),
            _ => Some(self.roll(22, 9) as i32 - 4),
        }
    }

    fn key(&self) -> u32 {
        self.at
    }

    fn limits(&self) -> Limits {
        if self.loops { Limits::endless(60, 4) } else { Limits::new(40, 4) }
    }

    fn bounds(&self) -> Bounds {
        ASKED.with_borrow_mut(|asked| asked.iter_mut().for_each(|asked| asked.push(self.at)));
        match self.twist_here() {
            Some(Twist::FalseBounds(verdict)) => Bounds::exactly(verdict),
            _ => Bounds::UNKNOWN,
        }
    }

    fn candidates(&mut self, list: &mut Candidates<'_, u32>) {
        match self.twist_here() {
            Some(Twist::KeepsOneCandidate) => list.add(0, 0),
            _ => self.moves(|mv| list.add(mv, 0)),
        }
    }
}

impl Display for Web {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.at.fmt(f)
    }
}

impl Notation for Web {
    const NAME: &'static str = "web";
    const START: &'static str = "0";
    type Error = std::num::ParseIntError;

    fn parse(text: &str) -> Result<Self, Self::Error> {
        Ok(Self { at: text.parse()?, ..Self::new(1, 4000, false) })
    }

    fn write_move(&self, mv: u32, out: &mut dyn Write) -> fmt::Result {
        write!(out, "{mv}")
    }
}

fn solve(position: &Position, question: &Solve, nodes: Option<u64>) -> Result<Analysis, Error> {
    solve_in(1 << 20, position, question, nodes)
}

fn solve_in(
    bytes: usize,
    position: &Position,
    question: &Solve,
    nodes: Option<u64>,
) -> Result<Analysis, Error> {
    let mut budget = Budget::default();
    (budget.memory, budget.nodes) = (Size::Memory(bytes), nodes);
    Analyst::new().solve(position, question, &budget, &mut ())
}

fn saving(question: &Solve, path: &Path) -> Solve {
    let mut question = question.clone();
    question.checkpoint = Some(path.into());
    question
}

/// The same checkpoint as the first release wrote it, with no trail, bookmark or move order.
fn as_version_1(file: &[u8]) -> Vec<u8> {
    let word = |at: usize| u64::from_le_bytes(file[at..at + 8].try_into().unwrap()) as usize;
    let after_list = |at: usize| at + 8 + 8 * word(at);
    let bookmarks = file.windows(2).position(|pair| pair == b"\n\n").unwrap() + 2 + 16;
    let (unfinished, entries) =
        (after_list(bookmarks), after_list(after_list(after_list(after_list(bookmarks)) + 8)));
    let unfinished = &file[unfinished..after_list(unfinished)];
    let mut old =
        [&file[..bookmarks], &[0; 24], unfinished, &file[entries..file.len() - 4]].concat();
    old["plybound-checkpoint ".len()] = b'1';
    let shift = |crc: u32, _| (crc >> 1) ^ (0xEDB8_8320 * (crc & 1));
    let crc = !old.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift));
    [&old[..], &crc.to_le_bytes()].concat()
}

fn findings(analysis: &Analysis) -> impl PartialEq + fmt::Debug + use<> {
    let all = analysis.moves.iter().flatten().map(|(_, found)| found).chain([&analysis.root]);
    Vec::from_iter(all.map(|it| (it.answer.proved(), it.plies, it.margin.and_then(|m| m.exact()))))
}

#[test]
fn no_change_to_one_position_of_a_small_game_makes_a_checkpoint_lie() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut caught) = (folder.path().join("work"), HashMap::new());
    for seed in 0..12 {
        let (web, mut question) = (Web::new(seed, 400, seed % 4 == 3), Solve::default());
        (question.margin, question.distance) = (seed % 4 == 1, seed % 4 == 2);
        question.all_moves = seed % 3 == 0;
        if web.loops {
            (question.method, question.keep) = (Some(SolveMethod::Bracket), true);
        }
        let ask = |web, question: &Solve, nodes| solve(&Position::new(web), question, nodes);
        let (truth, resumed) = (ask(web, &question, None).unwrap(), saving(&question, &path));
        if truth.stopped.is_some() {
            continue;
        }
        let twists = [
            Twist::EndsIn(3),
            Twist::LeadsElsewhere,
            Twist::FalseBounds(Verdict::Loss),
            Twist::KeepsOneCandidate,
        ];
        // The twists that matter, and one game that has not changed.
        let twisted = twists.into_iter().flat_map(|twist| {
            let webs = (1..web.size).rev().map(move |at| Web { twist: Some((at, twist)), ..web });
            let matters =
                |&old: &Web| findings(&ask(old, &question, None).unwrap()) != findings(&truth);
            webs.step_by(3).filter(matters).take(1)
        });
        for old in twisted.chain([web]) {
            for nodes in [None, Some(truth.cost.nodes * 3 / 4)] {
                let _ = fs::remove_file(&path);
                ask(old, &resumed, nodes).unwrap();
                let file = fs::read(&path).unwrap();
                for (version, file) in [(1, as_version_1(&file)), (2, file)] {
                    fs::write(&path, &file).unwrap();
                    match ask(web, &resumed, None) {
                        Ok(found) => assert_eq!(findings(&found), findings(&truth), "{old:?}"),
                        Err(Error::Checkpoint { cause, .. }) if old.twist.is_some() => {
                            assert!(fs::read(&path).unwrap() == file);
                            let kind = (version, format!("{:?}", old.twist.unwrap().1));
                            *caught.entry(kind).or_insert(0) +=
                                u32::from(matches!(cause, CheckpointError::Stale));
                        }
                        Err(error) => panic!("{old:?}, version {version}: {error}"),
                    }
                }
            }
        }
    }
    assert!(caught.len() == 8 && caught.values().all(|&count| count > 0), "{caught:?}");
}

#[test]
fn in_a_large_game_the_positions_that_were_searched_are_tested() {
    let folder = tempfile::tempdir().unwrap();
    let question = saving(&Solve::default(), &folder.path().join("work"));
    let web = Web::new(5, 1 << 24, false);
    ASKED.set(Some(Vec::new()));
    solve(&Position::new(web), &Solve::default(), Some(100)).unwrap();
    let searched = ASKED.take().unwrap();
    let resume = |web| solve(&Position::new(web), &question, Some(100));
    resume(web).unwrap();
    resume(web).unwrap();

    for at in (1..=4).map(|quarter| searched[(searched.len() - 1) * quarter / 4]) {
        let refusal = resume(Web { twist: Some((at, Twist::FalseBounds(Verdict::Draw))), ..web });
        assert!(matches!(refusal, Err(Error::Checkpoint { cause: CheckpointError::Stale, .. })));
    }
}

#[test]
fn little_memory_and_few_nodes_lose_no_saved_work() {
    let folder = tempfile::tempdir().unwrap();
    for (name, margin, all_moves) in
        [("a", false, false), ("b", true, false), ("c", false, true), ("d", true, true)]
    {
        let (path, mut question) = (folder.path().join(name), Solve::default());
        (question.margin, question.all_moves) = (margin, all_moves);
        let position = Position::new(Web::new(2, 30_000, false));
        let whole = solve(&position, &question, None).unwrap();
        let (question, size) = (saving(&question, &path), || fs::metadata(&path).unwrap().len());
        solve(&position, &question, Some(whole.cost.nodes * 3 / 4)).unwrap();
        let (before, saved) = (size(), fs::read(&path).unwrap());
        let rest = solve(&position, &question, None).unwrap().cost.nodes;

        fs::write(&path, saved).unwrap();
        for bytes in [8 << 10, 16 << 10] {
            assert_eq!(solve_in(bytes, &position, &question, Some(1)).unwrap().cost.nodes, 1);
            assert!(size() >= before, "{name}: {} of {before}", size());
        }
        let after = solve(&position, &question, None).unwrap().cost.nodes;
        assert!(after <= rest + rest / 20, "{name}: {after}, not {rest}");

        let finished = size();
        for bytes in [8 << 10, 16 << 10, 1 << 20] {
            let again = solve_in(bytes, &position, &question, Some(100)).unwrap();
            assert_eq!((findings(&again), again.stopped), (findings(&whole), None), "{name}");
            assert!(size() >= finished, "{name}: {} of {finished}", size());
        }
    }
}

#[test]
fn a_second_run_is_refused_under_any_spelling_of_the_path() {
    /// Tries the other paths once the first run has its checkpoint.
    struct Rival<'a>(&'a dyn Fn(), u32);
    impl Observer for Rival<'_> {
        fn searched(&mut self, _: u64) {
            self.1 += 1;
            self.0();
        }

        fn awaiting_proof(&mut self, _: &Analysis) {
            self.0();
        }
    }

    let (folder, position) = (tempfile::tempdir().unwrap(), Position::new(Web::new(1, 400, false)));
    let mut paths = vec![folder.path().join("work"), folder.path().join("sub/../work")];
    fs::create_dir(folder.path().join("sub")).unwrap();
    #[cfg(unix)]
    {
        paths.push(folder.path().join("link"));
        std::os::unix::fs::symlink("work", &paths[2]).unwrap();
    }
    let intrude = || {
        for path in &paths {
            let refusal = solve(&position, &saving(&Solve::default(), path), None).unwrap_err();
            assert!(refusal.to_string().ends_with("in use by another run"), "{refusal}");
        }
    };
    for path in paths.iter().rev() {
        let (mut question, mut rival) = (saving(&Solve::default(), path), Rival(&intrude, 0));
        question.proof = Some(folder.path().join("proof"));
        Analyst::new().solve(&position, &question, &Budget::default(), &mut rival).unwrap();
        assert!(rival.1 > 0);
    }
}

/// A numbered web, in which the position `TWISTED` ends otherwise, unless that is 0.
#[derive(Clone, Debug)]
struct Layered<const SIZE: u32, const TWISTED: u32>(Web);

impl<const SIZE: u32, const TWISTED: u32> Layered<SIZE, TWISTED> {
    fn new(at: u32) -> Self {
        let web = Web { at: TWISTED, ..Web::new(3, SIZE, false) };
        let other = Twist::EndsIn((web.outcome() == Some(Verdict::Draw)).into());
        Self(Web { at, twist: (TWISTED > 0).then_some((TWISTED, other)), ..web })
    }
}

impl<const SIZE: u32, const TWISTED: u32> Game for Layered<SIZE, TWISTED> {
    type Move = u32;
    type Undo = u32;
    type Key = u32;

    fn mover(&self) -> Player {
        self.0.mover()
    }
    fn moves(&self, add: impl FnMut(u32)) {
        self.0.moves(add);
    }
    fn play(&mut self, mv: u32) -> u32 {
        self.0.play(mv)
    }
    fn undo(&mut self, mv: u32, before: u32) {
        self.0.undo(mv, before);
    }
    fn outcome(&self) -> Option<Verdict> {
        self.0.outcome()
    }
    fn key(&self) -> u32 {
        self.0.key()
    }
}

/// Two tables of two slices, the end of the game first.
impl<const SIZE: u32, const TWISTED: u32> Numbered for Layered<SIZE, TWISTED> {
    const TABLE_NAME: &'static str = "web";
    const MAX_PIECES: u8 = 1;

    fn slices(_: u8) -> u32 {
        2
    }
    fn slice_len(_: u8, _: u32) -> u32 {
        SIZE / 4
    }
    fn place(&self) -> Option<Place> {
        let (quarter, index) = (3 - self.0.at / (SIZE / 4), self.0.at % (SIZE / 4));
        Some(Place { pieces: (quarter / 2) as u8, slice: quarter % 2, index })
    }
    fn at(Place { pieces, slice, index }: Place) -> Option<Self> {
        Some(Self::new((3 - 2 * u32::from(pieces) - slice) * (SIZE / 4) + index))
    }
}

impl<const SIZE: u32, const TWISTED: u32> Display for Layered<SIZE, TWISTED> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<const SIZE: u32, const TWISTED: u32> Notation for Layered<SIZE, TWISTED> {
    const NAME: &'static str = "web";
    const START: &'static str = "0";
    type Error = std::num::ParseIntError;

    fn parse(text: &str) -> Result<Self, Self::Error> {
        text.parse().map(Self::new)
    }

    fn write_move(&self, mv: u32, out: &mut dyn Write) -> fmt::Result {
        self.0.write_move(mv, out)
    }
}

#[test]
fn tables_of_other_rules_are_refused_and_built_again_however_far_they_had_got() {
    /// Builds `pieces` of the old game, and stops after so many quarters of it.
    fn half_built<G: Numbered>(pieces: u8, quarters: u64) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        let builder = TableBuilder::new(pieces).watch(|so_far| so_far.done < 100 * quarters);
        let _ = builder.build::<G>(&folder);
        folder
    }

    let rules = Rules::numbered::<Layered<400, 0>>();
    let whole = [half_built::<Layered<400, 399>>(1, 5), half_built::<Layered<400, 7>>(1, 5)];
    let renumbered = half_built::<Layered<404, 0>>(1, 5);
    for folder in whole.iter().chain([&renumbered]) {
        let refusal = rules.with_tables(folder.path()).unwrap_err().to_string();
        assert!(refusal.contains(".table: the game's rules have changed"), "{refusal}");
    }
    let partial = [
        half_built::<Layered<400, 399>>(0, 5),
        half_built::<Layered<400, 399>>(1, 1),
        half_built::<Layered<400, 150>>(1, 3),
    ];
    // The table that is wrong need not be among those that are asked for.
    assert!(rules.build_tables(TableBuilder::new(0), whole[1].path()).unwrap().replaces_stale);
    rules.with_tables(whole[1].path()).unwrap();
    for folder in partial.iter().chain([&whole[0], &renumbered]) {
        let build = || rules.build_tables(TableBuilder::new(1), folder.path()).unwrap();
        let (first, second) = (build(), build());
        assert_eq!((first.replaces_stale, first.skipped), (true, 0));
        assert_eq!((second.replaces_stale, second.skipped), (false, 400));
        assert_eq!(rules.check_tables(folder.path(), 1, &mut |_, _| true).unwrap(), 400);
    }
}

#[test]
fn large_tables_are_also_tested_where_a_search_starts() {
    const SIZE: u32 = 1 << 19;
    let folder = tempfile::tempdir().unwrap();
    TableBuilder::new(1).build::<Layered<SIZE, { SIZE - 9 }>>(&folder).unwrap();
    let rules = Rules::numbered::<Layered<SIZE, 0>>().with_tables(folder.path()).unwrap();
    let mut before =
        (0..SIZE).rev().map(Layered::<SIZE, 0>::new).filter(|it| it.outcome().is_none());
    let leads_there = |game: &Layered<SIZE, 0>| {
        let mut next = game.clone();
        next.play(0);
        next.0.at == SIZE - 9
    };
    let start = before.find(leads_there).map_or(SIZE - 9, |game| game.0.at);
    let refusal = solve(&rules.parse(&start.to_string()).unwrap(), &Solve::default(), None);
    assert!(matches!(refusal, Err(Error::Tables(TablesError::Stale { .. }))), "{refusal:?}");
}

#[cfg(unix)]
#[test]
fn a_table_that_is_cut_in_mid_search_is_named() {
    struct Cutter<'a>(&'a Path);
    impl Observer for Cutter<'_> {
        fn searched(&mut self, _: u64) {
            fs::write(self.0.join("web-0.table"), "").unwrap();
        }
    }

    let (folder, rules) = (tempfile::tempdir().unwrap(), Rules::numbered::<Layered<400, 0>>());
    rules.build_tables(TableBuilder::new(0), folder.path()).unwrap();
    let position = rules.with_tables(folder.path()).unwrap().parse("0").unwrap();
    let mut cutter = Cutter(folder.path());
    let failure =
        Analyst::new().solve(&position, &Solve::default(), &Budget::default(), &mut cutter);
    assert!(failure.unwrap_err().to_string().contains("web-0.table: it was cut"));
}

#[derive(Clone, Copy, Debug)]
enum Drift {
    SeedForEachCopy,
    SeedForEachThread,
    NumbersForEachCopy,
    NumbersForEachThread,
    NumbersForEachClone,
}

const DRIFTS: [Drift; 5] = [
    Drift::SeedForEachCopy,
    Drift::SeedForEachThread,
    Drift::NumbersForEachCopy,
    Drift::NumbersForEachThread,
    Drift::NumbersForEachClone,
];

type Numbers = RefCell<HashMap<u32, u64>>;

#[derive(Clone)]
struct Drifting {
    how: Drift,
    web: Web,
    seed: u64,
    shared: Rc<Numbers>,
    own: Numbers,
}

fn new_seed() -> u64 {
    static SEEDS: AtomicU64 = AtomicU64::new(1);
    SEEDS.fetch_add(1, Relaxed)
}

impl Game for Drifting {
    type Move = u32;
    type Undo = u32;
    type Key = u64;

    fn mover(&self) -> Player {
        self.web.mover()
    }
    fn moves(&self, add: impl FnMut(u32)) {
        self.web.moves(add);
    }
    fn play(&mut self, mv: u32) -> u32 {
        self.web.play(mv)
    }
    fn undo(&mut self, mv: u32, before: u32) {
        self.web.undo(mv, before);
    }
    fn outcome(&self) -> Option<Verdict> {
        self.web.outcome()
    }
    fn key(&self) -> u64 {
        thread_local! {
            static SEED: u64 = new_seed();
            static NUMBERS: Numbers = Numbers::default();
        }
        let number = |numbers: &Numbers| {
            let next = numbers.borrow().len() as u64;
            *numbers.borrow_mut().entry(self.web.at).or_insert(next)
        };
        match self.how {
            Drift::SeedForEachCopy => self.seed ^ u64::from(self.web.at),
            Drift::SeedForEachThread => SEED.with(|seed| seed ^ u64::from(self.web.at)),
            Drift::NumbersForEachCopy => number(&self.shared),
            Drift::NumbersForEachThread => NUMBERS.with(number),
            Drift::NumbersForEachClone => number(&self.own),
        }
    }
}

impl Display for Drifting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.how as usize).fmt(f)
    }
}

impl Notation for Drifting {
    const NAME: &'static str = "drifting";
    const START: &'static str = "0";
    type Error = std::num::ParseIntError;

    fn parse(text: &str) -> Result<Self, Self::Error> {
        let (web, (shared, own)) = (Web::new(1, 4000, false), Default::default());
        Ok(Self { how: DRIFTS[text.parse::<usize>()?], web, seed: new_seed(), shared, own })
    }

    fn write_move(&self, mv: u32, out: &mut dyn Write) -> fmt::Result {
        self.web.write_move(mv, out)
    }
}

#[test]
fn keys_that_differ_between_copies_are_refused() {
    for how in DRIFTS {
        let game = || Drifting::parse(&(how as usize).to_string()).unwrap();
        let ask = |question: &Solve| solve(&Position::new(game()), question, Some(100)).map(drop);
        let mut question = Solve::default();
        ask(&question).unwrap();
        question.threads = 3;
        assert!(ask(&question).unwrap_err().to_string().contains("same keys"), "{how:?}");

        let run = |threads| {
            let options = SolverOptions::default();
            team::run::<HeapSolver<_>>(game, options, threads, Size::Memory(1 << 20), 100)
        };
        assert!(run(1).is_ok());
        assert!(run(3).unwrap_err().to_string().contains("different keys"), "{how:?}");

        // Each run has a thread of its own, as it would have a process.
        let folder = tempfile::tempdir().unwrap();
        let question = saving(&Solve::default(), &folder.path().join("work"));
        let run = || std::thread::scope(|scope| scope.spawn(|| ask(&question)).join().unwrap());
        assert!(run().and_then(|()| run()).unwrap_err().to_string().contains("keys"), "{how:?}");
    }
}

#[test]
fn a_copy_with_the_same_keys_and_other_rules_is_refused() {
    // Its text says nothing of the twist.
    let web = Web { twist: Some((3999, Twist::EndsIn(9))), ..Web::parse("3999").unwrap() };
    let mut question = Solve::default();
    question.threads = 2;
    solve(&Position::new(Web { twist: None, ..web }), &question, Some(10)).unwrap();
    assert!(matches!(solve(&Position::new(web), &question, Some(10)), Err(Error::Options(_))));
}
