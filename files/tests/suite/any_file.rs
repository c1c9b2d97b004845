//! The reader's property, on files put together from the fuzzer's dictionary.

use std::{fmt, num::ParseIntError};

use plybound::{Game, Notation, Player, Verdict};
use plybound_files::Positions;

use crate::property;

#[test]
fn no_file_loses_a_line_or_a_game() {
    let entries =
        include_str!("../../../fuzz/files.dict").lines().filter(|line| !line.starts_with('#'));
    let spelt =
        |entry: &str| serde_json::from_str::<String>(&entry.replace("\\x", "\\u00")).unwrap();
    let pieces = Vec::from_iter(entries.map(spelt));
    // A spread of three pieces in a row, as Latin-1 so that each escape is one byte.
    for index in (0..pieces.len().pow(3)).step_by(13) {
        let piece = |place| pieces[index / pieces.len().pow(place) % pieces.len()].chars();
        property::files(&Vec::from_iter((0..3).flat_map(piece).map(|byte| byte as u8)));
    }
}

#[test]
fn lines_that_explain_each_other_are_read_alike_however_they_arrive() {
    for file in [
        "7,2\n4453,0\n",
        "[FEN \"W:W18:B3\"]\n[GameType \"25\"]\n",
        "1. C4 E3\n2. F6 E6\n",
        "...\n.#.\n",
        "😀😀 x\n",
    ] {
        property::files(file.as_bytes());
    }
}

/// Heaps of stones, with any separators between them.
#[derive(Clone)]
struct Heaps(Vec<u8>);

impl Game for Heaps {
    type Move = usize;
    type Undo = ();
    type Key = u64;

    fn mover(&self) -> Player {
        Player::First
    }

    fn moves(&self, add: impl FnMut(usize)) {
        (0..self.0.len()).filter(|&heap| self.0[heap] > 0).for_each(add);
    }

    fn play(&mut self, heap: usize) {
        self.0[heap] -= 1;
    }

    fn undo(&mut self, heap: usize, (): ()) {
        self.0[heap] += 1;
    }

    fn outcome(&self) -> Option<Verdict> {
        self.0.iter().all(|&stones| stones == 0).then_some(Verdict::Loss)
    }

    fn key(&self) -> u64 {
        self.0.iter().fold(0, |key, &stones| key << 8 | u64::from(stones))
    }
}

impl fmt::Display for Heaps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.0.iter().map(u8::to_string)).join(" "))
    }
}

impl Notation for Heaps {
    const NAME: &'static str = "heaps";
    const START: &'static str = "3 4 5";
    type Error = ParseIntError;

    fn parse(text: &str) -> Result<Self, ParseIntError> {
        let heaps = text.split([' ', '\t', ',']).filter(|heap| !heap.is_empty());
        heaps.map(str::parse).collect::<Result<_, _>>().map(Self)
    }

    fn write_move(&self, heap: usize, out: &mut dyn fmt::Write) -> fmt::Result {
        write!(out, "h{heap}")
    }
}

#[test]
fn a_row_is_not_misread_by_a_game_that_takes_any_separator() {
    let last = |file: &'static str| {
        let record = Positions::<Heaps>::new(file.as_bytes()).last().unwrap().unwrap();
        record.position.map(|heaps| heaps.to_string())
    };
    for file in ["7\t1 2", "7,1 2", "1 2,7", "1 2\t7", ",1 2", "7; 1 2", "1 ; 2", "id,a,b\n7,1,2"] {
        assert!(last(file).is_err_and(|cause| cause.contains(" could be ")), "{file:?}");
    }
    for file in ["1 2", "1,2", "1, 2,", "1 2 ; easy", "id,a,b\n1 2"] {
        assert_eq!(last(file).as_deref(), Ok("1 2"), "{file:?}");
    }
}
