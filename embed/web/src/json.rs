//! Positions and reports as JSON. `page/core.js` gives their types.

use core::fmt::{self, Write};

use plybound::Game;

use crate::{
    any_game::{AnyGame, AnyMove},
    session::Session,
};

/// The most moves of an expected line that a report gives.
const LINE_LENGTH: usize = 12;
/// Twice the longest answer, which is an empty 8×8 Domineering board's.
const CAPACITY: usize = 4096;

/// The latest answer.
pub struct Text {
    bytes: [u8; CAPACITY],
    length: usize,
}

impl Text {
    pub const fn new() -> Self {
        Self { bytes: [0; CAPACITY], length: 0 }
    }

    /// Replaces the text, ends it with a zero byte and says where it is, unless it does not fit.
    pub fn fill(&mut self, write: impl FnOnce(&mut Self) -> fmt::Result) -> Option<*const u8> {
        self.length = 0;
        write(self).and_then(|()| self.push(0)).ok().map(|()| self.bytes.as_ptr())
    }

    fn push(&mut self, byte: u8) -> fmt::Result {
        *self.bytes.get_mut(self.length).ok_or(fmt::Error)? = byte;
        self.length += 1;
        Ok(())
    }

    /// Starts an item of a list or an object, with a comma unless it is the first.
    fn item(&mut self, text: &str) -> fmt::Result {
        if !matches!(self.bytes.get(self.length.wrapping_sub(1)), Some(b'[' | b'{')) {
            self.push(b',')?;
        }
        self.write_str(text)
    }

    /// A number after its `label`, or neither if there is none.
    fn number(&mut self, label: &str, value: Option<i64>) -> fmt::Result {
        let Some(value) = value else { return Ok(()) };
        self.item(label)?;
        write!(self, "{value}")
    }
}

impl Write for Text {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.bytes().try_for_each(|byte| self.push(byte))
    }
}

pub fn write_position(session: &mut Session, out: &mut Text) -> fmt::Result {
    let game = &session.root;
    let (rows, columns) = game.size();
    out.write_str(r#"{"cells":""#)?;
    for row in 0..rows {
        (0..columns).try_for_each(|column| out.push(game.symbol(row, column)))?;
    }
    out.push(b'"')?;
    out.number(r#""columns":"#, Some(columns.into()))?;
    out.number(r#""mover":"#, Some(game.mover() as i64))?;
    out.number(r#""outcome":"#, game.outcome().map(|verdict| verdict as i64))?;
    out.number(r#""margin":"#, game.outcome().and(game.margin()).map(i64::from))?;
    out.item(r#""moves":["#)?;
    let mut written = Ok(());
    if game.outcome().is_none() {
        game.moves(|mv| written = written.and(write_move(game, mv, out)));
    }
    written.and(out.write_str("]}"))
}

pub fn write_report(session: &mut Session, out: &mut Text) -> fmt::Result {
    let report = session.search.report();
    out.push(b'{')?;
    for (label, value) in [
        (r#""proved":"#, report.answer.proved().map(|verdict| verdict as i64)),
        (r#""score":"#, report.score.map(|score| score.value().into())),
        (r#""plies":"#, report.plies.map(i64::from)),
        (r#""margin":"#, report.margin.exact().map(i64::from)),
        (r#""depth":"#, report.depth.map(i64::from)),
        (r#""nodes":"#, Some(report.stats.nodes as i64)),
        (r#""tableBytes":"#, Some(session.table_bytes as i64)),
    ] {
        out.number(label, value)?;
    }
    out.item(r#""line":["#)?;
    // There is a best move even where there is no variation to begin with it.
    let mut written = report.best_move.map_or(Ok(()), |mv| write_move(&session.root, mv, out));
    let mut ply = 0;
    session.search.variation(&mut |game, mv| {
        if (1..LINE_LENGTH).contains(&ply) {
            written = written.and(write_move(game, mv, out));
        }
        ply += 1;
    });
    written.and(out.write_str("]}"))
}

/// One item of a list of moves.
fn write_move(game: &AnyGame, mv: AnyMove, out: &mut Text) -> fmt::Result {
    out.item(r#"{"name":""#)?;
    game.write_name(mv, out)?;
    out.write_str(r#"","cells":["#)?;
    let mut written = Ok(());
    game.cells(mv, &mut |row, column| {
        written = written.and(out.number("", Some((row * game.size().1 + column).into())));
    });
    written.and(out.write_str("]}"))
}
