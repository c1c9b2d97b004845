//! The property of the reader of files, which the tests and the fuzzer share.

use std::{
    fmt,
    io::{self, Cursor, Read},
};

use plybound::{
    Game, Notation, Player,
    games::{checkers::Checkers, connect4::Connect4, domineering::Domineering, reversi::Reversi},
};
use plybound_files::{Column, Positions, Record};
use plybound_host::legal_moves;

/// No bytes cause a panic, no line is dropped, no text hides the game after it, neither the encoding
/// nor how the bytes arrive makes a difference, a game is followed through whatever annotates it, and
/// a table or a board is read as it was written.
pub fn files(bytes: &[u8]) {
    any_chunks_read_alike::<Checkers>(bytes);
    any_chunks_read_alike::<Connect4>(bytes);
    any_chunks_read_alike::<Domineering>(bytes);
    any_chunks_read_alike::<Reversi>(bytes);
    let text = format!("\n\n{}", String::from_utf8_lossy(bytes).replace(['\0', '\r'], "\n"));
    each_line_has_a_record::<Domineering>(&text);
    each_line_has_a_record::<Connect4>(&text);
    each_line_has_a_record::<Reversi>(&text);
    each_record_can_be_played::<Checkers>(&text);
    each_record_can_be_played::<Connect4>(&text);
    each_record_can_be_played::<Reversi>(&text);

    let text = format!("{text}\n*\n[FEN \"W:W18:B3\"]");
    let records = read::<Checkers>(text.as_bytes());
    assert_eq!(records.last().map(|last| last.line), Some(text.lines().count() as u64));
    let from_windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = Vec::from_iter(from_windows.encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(read::<Checkers>(&utf16), records);
    any_chunks_read_alike::<Checkers>(&utf16);

    an_annotated_game_reaches_its_position(bytes);
    a_reversi_record_has_its_moves(bytes);
    a_board_has_the_stones_of_its_game(bytes);
    a_table_keeps_its_cells(bytes);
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

/// Only a header, with its title and its `sep=` line, goes without one.
fn each_line_has_a_record<G: Notation + 'static>(text: &str) {
    let (records, lines) = (read::<G>(text.as_bytes()), Vec::from_iter(text.lines()));
    let line = |number: u64| lines[number as usize - 1];
    for pair in records.windows(2) {
        let can_share = line(pair[1].line).contains(['{', '[', ']', '}', ';']);
        let is_in_order =
            pair[0].last_line < pair[1].line || can_share && pair[0].last_line == pair[1].line;
        assert!(is_in_order, "line {} follows line {}", pair[1].line, pair[0].last_line);
    }
    let first = records.first().map_or(u64::MAX, |first| first.line);
    let plain = |line: &str| line.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase();
    let names_column = |number| {
        ["position", "board", "fen", "move", "transcript"]
            .iter()
            .any(|it| plain(line(number)).contains(it))
    };
    let heading = records.first().and_then(|first| Some(&first.row.as_ref()?.heading));
    let last_named = (1..first.min(lines.len() as u64 + 1)).rfind(|&number| names_column(number));
    let header = heading.map(|heading| heading.line).or(last_named).unwrap_or(0);
    // A header's quoted cell may go on for some lines.
    let header_end =
        if header > 0 && heading.is_none() && text.contains('"') { first - 1 } else { header };
    for (number, line) in (1..).zip(&lines) {
        let has_content = line.starts_with(|c: char| c.is_alphanumeric() || "{[(.*$".contains(c));
        let is_read = records.iter().any(|it| (it.line..=it.last_line).contains(&number));
        let is_header = number <= header_end
            || number < first && line.to_lowercase().starts_with("sep=")
            || heading.is_some_and(|heading| plain(line) == plain(&heading.names.concat()));
        assert!(!has_content || is_read || is_header, "{line:?} is dropped");
    }
}

/// With or without a column that is asked for.
fn each_record_can_be_played<G: Notation + 'static>(text: &str) {
    let positions = || Positions::<G>::new(Cursor::new(text.to_owned())).with_records();
    let second = positions().column(Column::Number(2.try_into().unwrap()));
    let named = positions().column(Column::Named("moves".into()));
    for record in positions().chain(second).chain(named).map(Result::unwrap) {
        if let (Ok(position), Some(record)) = (record.position, record.game) {
            let mut game = G::parse(&record.start).ok().expect("a record starts from a position");
            for mv in &record.moves {
                game.play(game.read_move(mv).unwrap());
            }
            // A problem stands for its `FEN`, not for the end of its solution.
            assert!(game.key() == position.key() || G::NAME == "checkers", "{record:?}");
        }
    }
}

/// The game that the bytes choose, and its moves.
fn played<G: Notation>(mut game: G, bytes: &[u8]) -> (G, Vec<String>) {
    let mut names = Vec::new();
    for &byte in bytes.iter().take(100) {
        let moves = legal_moves(&game);
        let Some(&mv) = moves.get(usize::from(byte / 8) % moves.len().max(1)) else { break };
        names.push(fmt::from_fn(|out| game.write_move(mv, out)).to_string());
        game.play(mv);
    }
    (game, names)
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

fn a_reversi_record_has_its_moves(bytes: &[u8]) {
    const AFTER: [&str; 8] = [
        " ",
        "\n",
        "!? $3 ",
        " {[%clk 1] 1-0\n1. (} ",
        " (1. f5 {)} (d3)) ",
        "\n7... ",
        "",
        " ; a\n",
    ];
    let (game, moves) = played(Reversi::START, &[&[0], bytes, &[0]].concat());
    let (mut pgn, mut ggf) = (String::new(), String::new());
    for (index, (mv, byte)) in moves.iter().zip(bytes.iter().chain(&[0]).cycle()).enumerate() {
        let is_shown = mv != "pass" || index + 1 == moves.len();
        pgn += &if is_shown { format!("{mv}{}", AFTER[usize::from(byte % 8)]) } else { "".into() };
        ggf +=
            &format!("{}[{mv}//0.1]{}", ["B", "W"][index % 2], ["", "\n"][usize::from(byte % 2)]);
    }
    let text =
        format!("[Event \"a \"b\"\"]\n\n1. {pgn}\n(;GM[Othello]BO[8 {}]{ggf};)", Reversi::START);
    let records = Positions::<Reversi>::new(Cursor::new(text.clone())).with_records();
    let games = records.map(Result::unwrap).map(|it| (it.position, it.game.map(|game| game.moves)));
    assert_eq!(Vec::from_iter(games), vec![(Ok(game), Some(moves)); 2], "{text}");
}

fn a_board_has_the_stones_of_its_game(bytes: &[u8]) {
    let (game, _) = played(Connect4::START, bytes);
    let mark = |marks: [&'static str; 3], column, row| {
        marks[game.stone(column, row).map_or(0, |owner| 1 + usize::from(owner == Player::Second))]
    };
    let by_columns = Vec::from_iter((0..42).map(|at| mark(["b", "x", "o"], at / 6, at % 6)));
    let by_rows = Vec::from_iter((0..42).map(|at| mark(["0", "1", "2"], at % 7, 5 - at / 7)));
    let picture = fmt::from_fn(|out| game.draw(None, out));
    let (row, list) = (by_columns.join(","), by_rows.join(", "));
    let text = format!("{picture}{row},draw\n{{\"board\": [{list}]}}\n[{list}]");
    let keys =
        read::<Connect4>(text.as_bytes()).into_iter().map(|it| it.position.map(|it| it.key()));
    assert_eq!(Vec::from_iter(keys), vec![Ok(game.key()); 4], "{text}");
}

/// The bytes are the notes beside the positions. A row has its note twice, within its 256 lines.
fn a_table_keeps_its_cells(bytes: &[u8]) {
    let notes = String::from_utf8_lossy(&bytes[..bytes.len().min(120)]).replace(['\0', '\r'], "\n");
    let rows =
        Vec::from_iter(notes.split('1').map(|note| ["7", note, "4, 4", note].map(String::from)));
    let separator = [b',', b';', b'\t'][bytes.len() % 3];
    let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
    writer.write_record(["", "note", "Moves", "again"]).unwrap();
    rows.iter().for_each(|row| writer.write_record(row).unwrap());
    let records = read::<Connect4>(&writer.into_inner().unwrap());
    assert!(records.iter().all(|it| it.position == Connect4::parse("44").map_err(|_| "".into())));
    assert_eq!(Vec::from_iter(records.into_iter().map(|it| it.row.unwrap().cells)), rows);
}
