//! Endgame tables: building, resuming, refusing, checking and playing from them.

use std::{fmt, fs, num::NonZeroUsize, path::Path, sync::LazyLock};

use plybound::{
    Driver, EngineOptions, Game, Limits, Notation, Player, Score, Verdict,
    endgame::{Numbered, Place, Probe, Table, TableError, WithTables},
    games::checkers::Checkers,
};
use plybound_check::check_tables;
use plybound_host::{Size, TableBuilder, Tables, TablesError};
use plybound_tests::{
    after, legal_moves,
    oracle::{Oracle, verdict_of},
    skirmish::Skirmish,
};
use tempfile::{TempDir, tempdir};

/// Checkers of up to three pieces, as the first release with tables wrote them.
const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data/tables/v1");

static THREE: LazyLock<Tables<Checkers>> = LazyLock::new(|| Tables::open(SAMPLE).unwrap());

fn built<G: Numbered>(pieces: u8) -> (TempDir, Tables<G>) {
    let directory = tempdir().unwrap();
    TableBuilder::new(pieces).build::<G>(&directory).unwrap();
    let tables = Tables::open(&directory).unwrap();
    (directory, tables)
}

fn slices<G: Numbered>(pieces: u8) -> impl Iterator<Item = (Place, u32)> {
    let slice = move |slice| (Place { pieces, slice, index: 0 }, G::slice_len(pieces, slice));
    (0..G::slices(pieces)).map(slice)
}

fn positions<G: Numbered>(pieces: u8) -> impl Iterator<Item = G> {
    slices::<G>(pieces)
        .flat_map(|(first, len)| (0..len).filter_map(move |index| G::at(Place { index, ..first })))
}

fn assert_agrees<G: Numbered + Clone + fmt::Display>(tables: &Tables<G>, root: &G) {
    let oracle = Oracle::new(root);
    for game in oracle.positions() {
        let (stored, truth) = (tables.probe(game).unwrap(), oracle.score(game));
        assert!(stored == truth, "{game}: {stored}, not {truth}");
    }
}

#[test]
fn checkers_has_as_many_positions_as_schaeffer_counted() {
    // Whether an index is a gap depends on the men alone, and the kings are its lowest digits.
    let count = |pieces| -> u64 {
        let in_slice = |(first, len): (Place, u32)| {
            let at = |index| Checkers::at(Place { index, ..first });
            let Some(game) = (0..len).find_map(at) else { return 0 };
            let (text, men) = (game.to_string(), u32::from(pieces));
            let kings: Vec<_> =
                text.split(':').map(|side| side.matches('K').count() as u32).collect();
            let free = 32 - (men - kings[1] - kings[2]);
            let choose = |n, k| (0..k).fold(1, |ways, i| ways * (n - i) / (i + 1));
            let ways: u32 = choose(free, kings[1]) * choose(free - kings[1], kings[2]);
            (0..len).step_by(ways as usize).filter_map(at).count() as u64 * u64::from(ways)
        };
        slices::<Checkers>(pieces).map(in_slice).sum()
    };
    assert_eq!([1, 2, 3, 4, 5].map(count), [120, 6_972, 261_224, 7_092_774, 148_688_232]);
}

#[test]
fn checkers_places_of_every_size_lead_back_to_themselves_and_never_forwards() {
    for pieces in 1..=6 {
        for (first, len) in slices::<Checkers>(pieces).filter(|&(_, len)| len > 0) {
            assert_eq!(Checkers::at(Place { index: len, ..first }), None);
            for index in (0..len).step_by(len as usize / 20 + 1).chain([len - 1]) {
                let place = Place { index, ..first };
                let Some(game) = Checkers::at(place) else { continue };
                assert_eq!(game.place(), Some(place), "{game}");
                for next in legal_moves(&game).into_iter().map(|mv| after(&game, mv)) {
                    let place = next.place().unwrap();
                    assert!(Place { index: 0, ..place } <= first, "{game} to {next}");
                    assert_eq!(Checkers::at(place).unwrap().evaluate(), next.evaluate(), "{next}");
                }
            }
        }
    }
    assert_eq!(Checkers::parse("B:W21,22,23,24:B1,2,3").unwrap().place(), None);
}

#[test]
fn the_stored_sample_opens_and_is_right() {
    assert_eq!(check_tables(&*THREE, 3, |_, _| true).unwrap(), 120 + 6_972 + 261_224);
    for root in ["B:W30:B2,3", "W:W30,31:B2"] {
        assert_agrees(&THREE, &Checkers::parse(root).unwrap());
    }
}

#[test]
fn a_game_with_extra_turns_and_no_predecessors_gets_right_tables() {
    let (_directory, tables) = built::<Skirmish>(9);
    assert_eq!(check_tables(&tables, 9, |_, _| true).unwrap(), 2 * 3u64.pow(9));
    assert_agrees(&tables, &Skirmish::parse("xxxx.oooo x").unwrap());
    let verdicts = positions(4).map(|game| verdict_of(tables.probe(&game).unwrap()));
    assert_eq!(verdicts.collect::<std::collections::HashSet<_>>().len(), 3);
}

fn assert_same_as_the_sample(directory: &Path) {
    let tables = Tables::<Checkers>::open(directory).unwrap();
    for game in (1..=3).flat_map(positions::<Checkers>) {
        assert_eq!(tables.probe(&game), THREE.probe(&game), "{game}");
    }
}

#[test]
fn a_build_resumes_wherever_it_was_cut_and_skips_what_is_there() {
    let directory = tempdir().unwrap();
    let [draft, table] =
        ["checkers-3.table.part", "checkers-3.table"].map(|name| directory.path().join(name));
    let build = |threads| TableBuilder::new(3).threads(NonZeroUsize::new(threads).unwrap());

    let stopped =
        build(1).watch(|so_far| so_far.done < so_far.total / 2).build::<Checkers>(&directory);
    assert!(matches!(stopped, Err(TablesError::Interrupted)));
    assert_eq!(Tables::<Checkers>::open(&directory).unwrap().pieces(), 2);
    let half = fs::read(&draft).unwrap();
    let resumed = build(3).build::<Checkers>(&directory).unwrap();
    assert!((resumed.total / 2..resumed.total).contains(&resumed.skipped), "{resumed:?}");
    assert_eq!(resumed.positions, [0, 120, 6_972, 261_224]);
    assert_same_as_the_sample(directory.path());
    let whole = fs::read(&table).unwrap();

    // A kill can leave any part of the file, and a crash can leave wrong bytes in it.
    let mut damaged = half.clone();
    damaged[half.len() / 2] ^= 1;
    for left in [&half[..10], &half[..half.len() - 1], &damaged, &whole] {
        fs::remove_file(&table).unwrap();
        fs::write(&draft, left).unwrap();
        build(2).build::<Checkers>(&directory).unwrap();
        assert!(fs::read(&table).unwrap() == whole);
    }
    let again = build(2).build::<Checkers>(&directory).unwrap();
    assert_eq!((again.skipped, again.positions), (again.total, resumed.positions));
    TableBuilder::new(2).build::<Checkers>(&directory).unwrap();
    assert_eq!(Tables::<Checkers>::open(&directory).unwrap().pieces(), 3);
}

#[test]
fn no_changed_or_cut_file_is_a_table() {
    let whole = fs::read(Path::new(SAMPLE).join("checkers-1.table")).unwrap();
    assert_eq!(Table::<Checkers, _>::new(&whole).unwrap().pieces(), 1);
    for at in 0..whole.len() {
        let mut changed = whole.clone();
        changed[at] ^= 1 << (at % 8);
        assert!(Table::<Checkers, _>::new(changed).is_err(), "byte {at}");
        assert_eq!(Table::<Checkers, _>::new(&whole[..at]).unwrap_err(), TableError::Cut);
    }
    assert_eq!(Table::<Skirmish, _>::new(&whole).unwrap_err(), TableError::Foreign);
}

#[test]
fn a_bad_file_is_named() {
    let (directory, _) = built::<Checkers>(2);
    let (foreign, _) = built::<Skirmish>(2);
    let path = directory.path().join("checkers-2.table");
    let whole = fs::read(&path).unwrap();
    let changed = |at: usize| [&whole[..at], &[2], &whole[at + 1..]].concat();
    let complaint = || Tables::<Checkers>::open(&directory).unwrap_err().to_string();
    for (bytes, cause) in [
        (Vec::new(), "cut short"),
        (whole[..1000].to_vec(), "cut short"),
        (changed(56), "checksum"),
        (changed(16), "format version 2"),
        (b"some other file".to_vec(), "not an endgame table"),
        (fs::read(foreign.path().join("skirmish-2.table")).unwrap(), "another game"),
        (fs::read(directory.path().join("checkers-1.table")).unwrap(), "another numbering"),
    ] {
        fs::write(&path, bytes).unwrap();
        assert!(complaint().contains("checkers-2.table") && complaint().contains(cause), "{cause}");
        let refusal = TableBuilder::new(3).build::<Checkers>(&directory).unwrap_err();
        assert_eq!(refusal.to_string(), complaint());
    }
    for name in ["checkers-2.table", "checkers.tables"] {
        fs::remove_file(directory.path().join(name)).unwrap();
        assert!(complaint().ends_with(&format!("{name} is missing")), "{}", complaint());
    }
}

#[cfg(unix)]
#[test]
fn tables_that_are_cut_or_overwritten_in_use_say_nothing_more() {
    for bytes in [0, 1000, 3957, 3958, 9000] {
        let (directory, tables) = built::<Checkers>(2);
        tables.check_files().unwrap();
        fs::write(directory.path().join("checkers-2.table"), vec![0; bytes]).unwrap();
        assert!(positions::<Checkers>(2).all(|game| tables.probe(&game).is_none()));
        assert!(positions::<Checkers>(2).all(|game| tables.verdict(&game).is_none()));
        assert!(tables.check_files().unwrap_err().to_string().contains("checkers-2.table"));
    }
}

#[test]
fn tables_that_are_built_anew_in_use_stay_right() {
    let (directory, tables) = built::<Checkers>(2);
    fs::remove_file(directory.path().join("checkers-2.table")).unwrap();
    TableBuilder::new(2).build::<Checkers>(&directory).unwrap();
    assert!(positions::<Checkers>(2).all(|game| tables.probe(&game) == THREE.probe(&game)));
    tables.check_files().unwrap();
}

#[cfg(unix)]
#[test]
fn a_draft_that_is_cut_under_its_builder_makes_no_table() {
    let directory = tempdir().unwrap();
    let cut = |so_far: &plybound_host::BuildProgress| {
        if so_far.done == 1000 {
            let draft = directory.path().join("corridor-0.table.part");
            fs::File::options().write(true).open(draft).unwrap().set_len(100).unwrap();
        }
        true
    };
    let built = TableBuilder::new(0).watch(cut).build::<Corridor<4000, false>>(&directory);
    assert!(built.unwrap_err().to_string().contains("corridor-0.table"));
    assert!(Tables::<Corridor<4000, false>>::open(&directory).is_err());
}

#[test]
fn a_second_builder_is_refused() {
    let (directory, mut refusals) = (tempdir().unwrap(), Vec::new());
    let rival = |_: &_| {
        refusals.push(TableBuilder::new(1).build::<Checkers>(directory.path().join(".")));
        true
    };
    TableBuilder::new(1).watch(rival).build::<Checkers>(&directory).unwrap();
    assert!(refusals.pop().unwrap().unwrap_err().to_string().contains("another build"));
}

/// The true tables, with some entries replaced.
struct Forged<F>(F);

impl<F: Fn(&Checkers, Score) -> Score> Probe<Checkers> for Forged<F> {
    fn probe(&self, game: &Checkers) -> Option<Score> {
        THREE.probe(game).map(|score| self.0(game, score))
    }
}

/// The only move is one step down. Whoever stands at the bottom loses, unless it leads to the top.
#[derive(Clone, Debug)]
struct Corridor<const LENGTH: u32, const LOOPS: bool>(u32);

impl<const LENGTH: u32, const LOOPS: bool> Game for Corridor<LENGTH, LOOPS> {
    type Move = ();
    type Undo = u32;
    type Key = u32;

    fn mover(&self) -> Player {
        [Player::First, Player::Second][self.0 as usize % 2]
    }
    fn moves(&self, mut add: impl FnMut(())) {
        add(());
    }
    fn play(&mut self, (): ()) -> u32 {
        let next = (self.0 + LENGTH - 1) % LENGTH;
        std::mem::replace(&mut self.0, next)
    }
    fn undo(&mut self, (): (), before: u32) {
        self.0 = before;
    }
    fn outcome(&self) -> Option<Verdict> {
        (self.0 == 0 && !LOOPS).then_some(Verdict::Loss)
    }
    fn key(&self) -> u32 {
        self.0
    }
    fn limits(&self) -> Limits {
        Limits::endless(10, 1)
    }
}

impl<const LENGTH: u32, const LOOPS: bool> Numbered for Corridor<LENGTH, LOOPS> {
    const TABLE_NAME: &'static str = "corridor";
    const MAX_PIECES: u8 = 0;

    fn slices(_: u8) -> u32 {
        LENGTH.div_ceil(1000)
    }
    fn slice_len(_: u8, slice: u32) -> u32 {
        (LENGTH - 1000 * slice).min(1000)
    }
    fn place(&self) -> Option<Place> {
        Some(Place { pieces: 0, slice: self.0 / 1000, index: self.0 % 1000 })
    }
    fn at(place: Place) -> Option<Self> {
        Some(Self(1000 * place.slice + place.index))
    }
    /// Wrong in a corridor of six.
    fn predecessors(&self, mut add: impl FnMut(Self)) -> bool {
        if LENGTH != 6 && (LOOPS || self.0 + 1 < LENGTH) {
            add(Self((self.0 + 1) % LENGTH));
        }
        true
    }
}

impl<const LENGTH: u32, const LOOPS: bool> fmt::Display for Corridor<LENGTH, LOOPS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[test]
fn a_ring_of_false_wins_that_agrees_with_itself_fails_the_check() {
    struct Ring([Score; 2]);
    impl Probe<Corridor<4, true>> for Ring {
        fn probe(&self, game: &Corridor<4, true>) -> Option<Score> {
            Some(self.0[game.0 as usize % 2])
        }
    }
    let check = |win, loss| check_tables(&Ring([win, loss]), 0, |_, _| true);
    assert_eq!(check(Score::DRAW, Score::DRAW).unwrap(), 4);
    for win in [Score::SLOW_WIN, Score::win_in(9), Score::win_in(3999)] {
        for loss in [-Score::SLOW_WIN, Score::loss_in(8), Score::loss_in(10), Score::loss_in(3999)]
        {
            assert!(check(win, loss).is_err(), "{win}, {loss}");
        }
    }
}

#[test]
fn any_one_wrong_entry_fails_the_check() {
    for target in positions::<Checkers>(2).step_by(499) {
        for lie in
            [Score::DRAW, Score::SLOW_WIN, Score::win_in(5), Score::loss_in(2), Score::loss_in(6)]
        {
            let is_target = |game: &Checkers| game.place() == target.place();
            let forged = Forged(|game: &Checkers, score| if is_target(game) { lie } else { score });
            let passes = check_tables(&forged, 2, |_, _| true).is_ok();
            assert_eq!(passes, THREE.probe(&target) == Some(lie), "{target} as a {lie}");
        }
    }
}

#[test]
fn long_wins_keep_their_distances_up_to_the_limit() {
    let (_directory, tables) = built::<Corridor<4000, false>>(0);
    assert_eq!(tables.probe(&Corridor(3998)), Some(Score::loss_in(3998)));
    assert_eq!(check_tables(&tables, 0, |_, _| true).unwrap(), 4000);
}

#[test]
fn what_cannot_be_built_is_refused() {
    fn refusal<G: Numbered>(pieces: u8) -> String {
        TableBuilder::new(pieces).build::<G>(tempdir().unwrap()).unwrap_err().to_string()
    }
    assert!(refusal::<Checkers>(7).contains("up to 6 pieces"));
    assert!(refusal::<Corridor<4002, false>>(0).contains("more than 3999 plies"));
    assert!(refusal::<Corridor<2000, true>>(0).contains("which is later"));
    assert!(refusal::<Corridor<6, false>>(0).contains("`predecessors` that disagree"));
}

#[test]
fn with_tables_the_engine_takes_the_shortest_win_and_keeps_a_draw() {
    let oracle = Oracle::new(&Checkers::parse("B:W30:B2,3").unwrap());
    for game in oracle.positions().filter(|game| game.outcome().is_none()).step_by(23) {
        for driver in [Driver::Full, Driver::Aspiration, Driver::Mtdf] {
            let (seen, options) = (WithTables::new(*game, &*THREE), EngineOptions::new(driver));
            let engine = plybound_host::engine(seen, Size::Table(256), options.max_depth(1));
            let choice = engine.unwrap().run();
            let played = oracle.score_of_move(game, choice.best_move.unwrap());
            assert_eq!(played, oracle.score(game), "{game} by {driver:?}");
            assert_eq!(choice.answer.proved(), Some(oracle.verdict(game)), "{game} by {driver:?}");
        }
    }
}

#[test]
#[ignore = "builds and checks seven million positions"]
fn four_pieces_pass_the_check() {
    let (_directory, tables) = built::<Checkers>(4);
    assert_eq!(check_tables(&tables, 4, |_, _| true).unwrap(), 7_361_090);
    assert_agrees(&tables, &Checkers::parse("B:WK31,K32:BK1,K3").unwrap());
}
