//! Monte Carlo on several threads. Each grows a tree of its own from another seed, and the trees vote.

use std::{
    cmp::Reverse,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
        mpsc::{self, Receiver, Sender},
    },
    thread::JoinHandle,
    time::Duration,
};

use plybound::{Answer, Score, Stability, Stats, Status, Verdict, sharing::Steering};
use plybound_host::{Pages, start_threads};

use crate::{
    Assessment, Position, RankedLine, Result, Step,
    budget::{divided, share_of},
    copies::{Blueprint, COPIES_DIFFER, join_all, keys_of},
    erased::{AnySearch, Facts, Limit, SearchKind, Setup, Stepper},
};

/// The visits between a helper's looks at whether it should stop.
const SLICE: u32 = 64;
/// How long one step waits for helpers that have nodes left.
const WAIT: Duration = Duration::from_millis(1);

/// The first tree grows on the caller's thread.
pub struct Forest<'m> {
    first: Box<dyn AnySearch + 'm>,
    helpers: Vec<(Sender<Order>, JoinHandle<()>)>,
    signals: Arc<Signals>,
    reports: Receiver<Harvest>,
    /// The helpers that have yet to report on this search.
    awaited: usize,
    /// What the trees have found, once they have stopped.
    harvests: Vec<Harvest>,
    top: usize,
}

#[derive(Default)]
struct Signals {
    should_stop: AtomicBool,
    helpers_nodes: AtomicU64,
}

enum Order {
    Start(Limit),
    Play(String),
    Undo,
}

#[derive(Default)]
struct Harvest {
    root: Assessment,
    variation: Vec<String>,
    moves: Vec<RankedLine>,
}

impl Harvest {
    fn of(tree: &mut dyn AnySearch) -> Self {
        Self { root: tree.assessment(), variation: tree.variation(), moves: tree.ranking() }
    }
}

impl<'m> Forest<'m> {
    /// A tree for each of these `kinds`. They divide the memory of `setup`.
    pub fn open(
        position: &Position,
        kinds: &[SearchKind],
        setup: Setup,
        pages: &'m mut Pages,
    ) -> Result<Self> {
        let size = divided(setup.size, kinds.len());
        let setup = Setup { kind: kinds[0], size, share: size, ..setup };
        let (signals, (report, reports)) = (Arc::<Signals>::default(), mpsc::channel());
        let (sample, samples) = mpsc::channel();
        let first = position.0.search(setup, pages)?;
        let helpers = start_threads(kinds.len() - 1, |builder, helper| {
            let blueprint = Blueprint::of(position, Setup { kind: kinds[1 + helper], ..setup });
            let (signals, report, sample) = (signals.clone(), report.clone(), sample.clone());
            let (sender, orders) = mpsc::channel();
            let work = move || {
                let pages = &mut Pages::default();
                let Some((copy, keys)) = blueprint.copy() else { return };
                // One that gets no memory only misses its turns.
                let mut tree = blueprint.open(&*copy, pages).ok();
                let _ = sample.send(keys);
                drop(sample);
                for order in orders {
                    match (&mut tree, order) {
                        (Some(tree), order) => obey(&mut **tree, order, &signals, &report),
                        (None, Order::Start(_)) => drop(report.send(Harvest::default())),
                        (None, _) => {}
                    }
                }
            };
            Ok((sender, builder.spawn(work)?))
        });
        drop(sample);
        let keys = keys_of(&*position.0, setup, false);
        let agreeing = samples.iter().filter(|&sample| sample == keys).count();
        let forest =
            Self { first, helpers, signals, reports, awaited: 0, harvests: Vec::new(), top: 0 };
        (agreeing == forest.helpers.len()).then_some(forest).ok_or(COPIES_DIFFER)
    }

    fn tell(&self, order: impl Fn(usize) -> Order) {
        for (helper, (orders, _)) in self.helpers.iter().enumerate() {
            // One whose game has panicked is found out when it is joined.
            let _ = orders.send(order(helper));
        }
    }

    /// Takes in a helper's report, if one comes within the `wait`.
    fn collect(&mut self, wait: Duration) {
        if let Ok(harvest) = self.reports.recv_timeout(wait) {
            self.awaited -= 1;
            self.harvests.push(harvest);
        } else if self.helpers.iter().any(|(_, thread)| thread.is_finished()) {
            self.awaited = 0;
        }
    }

    /// Each move, with what all the trees know of it. Wins come first and losses last.
    fn merged_moves(&self) -> Vec<RankedLine> {
        let mut merged = Vec::<RankedLine>::new();
        for line in self.harvests.iter().flat_map(|harvest| &harvest.moves) {
            match merged.iter_mut().find(|it| it.found.best_move == line.found.best_move) {
                Some(known) => merge(known, line),
                None => merged.push(line.clone()),
            }
        }
        merged.sort_by_key(|RankedLine { found, .. }| {
            Reverse((found.answer.verdict().unwrap_or(Verdict::Draw), found.playouts))
        });
        merged
    }

    /// A tree that has solved the position. Failing that, the one whose move has had most playouts in all.
    fn winner(&self) -> Option<(&Harvest, Option<RankedLine>)> {
        if let Some(solved) = self.harvests.iter().find(|it| it.root.answer != Answer::Unknown) {
            return Some((solved, None));
        }
        let elected = self.merged_moves().into_iter().find_map(|line| {
            let chooser =
                self.harvests.iter().find(|it| it.root.best_move == line.found.best_move)?;
            Some((chooser, Some(line)))
        });
        elected.or(Some((self.harvests.first()?, None)))
    }
}

fn obey(tree: &mut dyn AnySearch, order: Order, signals: &Signals, report: &Sender<Harvest>) {
    match order {
        Order::Play(name) => drop(tree.play(&name)),
        Order::Undo => tree.undo(),
        Order::Start(limit) => {
            tree.start(limit);
            let (mut counted, mut is_running) = (0, true);
            while is_running && !signals.should_stop.load(Relaxed) {
                is_running = tree.step(SLICE).is_running();
                let nodes = tree.stats().nodes;
                signals
                    .helpers_nodes
                    .fetch_add(nodes - std::mem::replace(&mut counted, nodes), Relaxed);
            }
            let _ = report.send(Harvest::of(tree));
        }
    }
}

/// Adds the playouts of two trees' `line`s after one move. A verdict outranks any mean.
fn merge(known: &mut RankedLine, line: &RankedLine) {
    let weighed = |RankedLine { found, .. }: &RankedLine| {
        let playouts = i64::from(found.playouts.unwrap_or(0));
        (playouts, playouts * i64::from(found.score.map_or(0, Score::value)))
    };
    let [(one, its_sum), (other, others_sum)] = [&*known, line].map(weighed);
    let is_open = |it: &RankedLine| it.found.answer == Answer::Unknown;
    if is_open(known) && (!is_open(line) || other > one) {
        *known = line.clone();
    }
    if is_open(known) && one + other > 0 {
        known.found.score = Some(Score::estimate(((its_sum + others_sum) / (one + other)) as i32));
    }
    known.found.playouts = Some((one + other).try_into().unwrap_or(u32::MAX));
}

impl Stepper for Forest<'_> {
    fn step(&mut self, visits: u32) -> Status {
        let status = self.first.step(visits);
        let is_solved = |root: &Assessment| root.answer != Answer::Unknown && root.margin.is_none();
        if self.awaited > 0 {
            self.collect(if status.is_running() { Duration::ZERO } else { WAIT });
        }
        if self.harvests.iter().any(|it| is_solved(&it.root)) && self.top == 0 {
            Status::Finished
        } else if self.awaited > 0 && !is_solved(&self.first.assessment()) {
            Status::Running
        } else {
            status
        }
    }

    fn rest(&mut self) {
        self.signals.should_stop.store(true, Relaxed);
        while self.awaited > 0 {
            self.collect(WAIT);
        }
        // The order in which they have stopped must not break ties.
        self.harvests.sort_by(|one, other| one.variation.cmp(&other.variation));
        self.harvests.insert(0, Harvest::of(&mut *self.first));
    }

    fn stats(&self) -> Stats {
        let mut stats = self.first.stats();
        stats.nodes += self.signals.helpers_nodes.load(Relaxed);
        stats
    }

    fn bytes(&self) -> usize {
        self.first.bytes() * (1 + self.helpers.len())
    }
}

impl AnySearch for Forest<'_> {
    fn start(&mut self, limit: Limit) {
        self.harvests.clear();
        self.signals.should_stop.store(false, Relaxed);
        self.signals.helpers_nodes.store(0, Relaxed);
        (self.awaited, self.top) = (self.helpers.len(), limit.top.unwrap_or(0));
        let trees = 1 + self.helpers.len();
        let share = |tree| Limit {
            nodes: share_of(limit.nodes, tree, trees),
            top: Some(usize::MAX),
            ..limit
        };
        self.tell(|helper| Order::Start(share(1 + helper)));
        self.first.start(share(0));
    }

    fn assessment(&self) -> Assessment {
        let has_stopped = self.signals.should_stop.load(Relaxed);
        let Some((winner, line)) = self.winner().filter(|_| has_stopped) else {
            return self.first.assessment();
        };
        let playouts =
            self.harvests.iter().filter_map(|it| it.root.playouts).reduce(u32::saturating_add);
        let mean =
            line.filter(|it| it.found.answer == Answer::Unknown).and_then(|it| it.found.score);
        Assessment { playouts, score: mean.or(winner.root.score), ..winner.root.clone() }
    }

    fn variation(&mut self) -> Vec<String> {
        match self.winner().filter(|_| self.signals.should_stop.load(Relaxed)) {
            Some((winner, _)) => winner.variation.clone(),
            None => self.first.variation(),
        }
    }

    fn ranking(&mut self) -> Vec<RankedLine> {
        let (mut lines, chosen) = (self.merged_moves(), self.assessment().best_move);
        lines.sort_by_key(|line| line.found.best_move != chosen);
        lines.truncate(self.top);
        lines
    }

    fn stability(&self) -> Stability {
        self.first.stability()
    }

    fn open_steps(&mut self) -> Vec<Step> {
        self.first.open_steps()
    }

    fn steering(&mut self) -> Option<&mut dyn Steering> {
        None
    }

    fn root(&self) -> Facts {
        self.first.root()
    }

    fn play(&mut self, name: &str) -> Result<()> {
        self.first.play(name).map(|()| self.tell(|_| Order::Play(name.into())))
    }

    fn undo(&mut self) {
        self.first.undo();
        self.tell(|_| Order::Undo);
    }
}

impl Drop for Forest<'_> {
    fn drop(&mut self) {
        self.signals.should_stop.store(true, Relaxed);
        let threads = Vec::from_iter(self.helpers.drain(..).map(|(_, thread)| thread));
        join_all(threads);
    }
}
