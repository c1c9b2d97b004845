//! The property of the reader of files, which the tests and the fuzzer share.

use std::io::{self, Cursor, Read};

use plybound::{
    Game, Notation,
    games::{checkers::Checkers, connect4::Connect4, domineering::Domineering, reversi::Reversi},
};
use plybound_cli::{Positions, Record};
use plybound_host::legal_moves;

/// No bytes cause a panic, no line is dropped, no text hides the game after it, neither the encoding
/// nor how the bytes arrive makes a difference, and a game is followed through whatever annotates it.
pub fn files(bytes: &[u8]) {
    any_chunks_read_alike::<Checkers>(bytes);
    any_chunks_read_alike::<Connect4>(bytes);
    any_chunks_read_alike::<Domineering>(bytes);
    any_chunks_read_alike::<Reversi>(bytes);
    let text = format!("\n\n{}", String::from_utf8_lossy(bytes).replace(['\0', '\r'], "\n"));
    each_line_has_a_record::<Domineering>(&text);
    each_line_has_a_record::<Connect4>(&text);
    each_line_has_a_record::<Reversi>(&text);

    let text = format!("{text}\n*\n[FEN \"W:W18:B3\"]");
    let records = read::<Checkers>(text.as_bytes());
    assert_eq!(records.last().map(|last| last.line), Some(text.lines().count() as u64));
    let from_windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = Vec::from_iter(from_windows.encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(read::<Checkers>(&utf16), records);
    any_chunks_read_alike::<Checkers>(&utf16);

    an_annotated_game_reaches_its_position(bytes);
}

fn read<G: Notation + 'static>(bytes: &[u8]) -> Vec<Record<G>> {
    Positions::new(Cursor::new(bytes.to_vec())).map(Result::unwrap).collect()
}

/// Gives its bytes in short reads, whose sizes depend on where they start.
struct Chunks {
    bytes: Cursor<Vec<u8>>,
    sizes: Vec<u64>,
}

impl Read for Chunks {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = self.sizes[self.bytes.position() as usize % self.sizes.len()];
        self.bytes.by_ref().take(size).read(buffer)
    }
}

fn any_chunks_read_alike<G: Notation + 'static>(bytes: &[u8]) {
    let results = |sizes| {
        let records = Positions::<G>::new(Chunks { bytes: Cursor::new(bytes.to_vec()), sizes });
        Vec::from_iter(records.map(|record| match record {
            Ok(Record { line, position, score, .. }) => {
                Ok((line, position.map(|game| game.to_string()), score))
            }
            Err(cause) => Err(cause.to_string()),
        }))
    };
    let at_once = results(vec![u64::MAX]);
    let uneven = bytes.iter().map(|&byte| u64::from(byte % 7) + 1).chain([1]);
    assert_eq!(results(vec![1]), at_once);
    assert_eq!(results(uneven.collect()), at_once);
}

fn each_line_has_a_record<G: Notation + 'static>(text: &str) {
    let answered = Vec::from_iter(read::<G>(text.as_bytes()).iter().map(|record| record.line));
    assert!(answered.is_sorted_by(|earlier, later| earlier < later), "{answered:?}");
    for (number, line) in (1..).zip(text.lines()) {
        let has_content = line.starts_with(|c: char| c.is_alphanumeric() || "{[(.*$".contains(c));
        assert!(!has_content || answered.contains(&number), "{line:?} is dropped");
    }
}

/// Each byte chooses a move and what follows it.
fn an_annotated_game_reaches_its_position(bytes: &[u8]) {
    const AFTER: [&str; 8] = [
        " ",
        "\n",
        "!? $3 ",
        " {[FEN \"W:W18:B3\"] % *\n1. (} ",
        " % { 1-0\n",
        " (1. 9-13 (?) (1... 1-10\n) 0-1) ",
        " 7... ",
        " ; [\n",
    ];
    let (mut game, mut text) =
        (Checkers::new(), String::from("[Event \"\\\"]\"] [Site\n\"\n\"] 1. "));
    for &byte in bytes.iter().take(100) {
        let moves = legal_moves(&game);
        let Some(&mv) = moves.get(usize::from(byte / 8) % moves.len().max(1)) else { break };
        text += &format!("{mv}{}", AFTER[usize::from(byte % 8)]);
        game.play(mv);
    }
    text += "*";
    let positions = Vec::from_iter(read(text.as_bytes()).into_iter().map(|record| record.position));
    assert_eq!(positions, [Ok(game)], "{text}");
}
