//! Positions and reports as JSON. `page/core.js` gives their types.

use core::fmt::{self, Write};

use plybound::{Game, Notation};

use super::{
    grid::{Chosen, Grid, Move},
    session::Session,
};
use crate::text::Text;

impl Text {
    /// Starts an item of a list or an object, with a comma unless it is the first.
    fn item(&mut self, text: &str) -> fmt::Result {
        if !matches!(self.as_bytes().last(), Some(b'[' | b'{')) {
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

/// The cells and the player to move, which is all that a position is.
pub fn write_identity(game: &Chosen, out: &mut Text) -> fmt::Result {
    let (rows, columns) = game.size();
    for row in 0..rows {
        (0..columns).try_for_each(|column| out.push(game.symbol(row, column) as u8))?;
    }
    out.push(b'0' + game.mover() as u8)
}

pub fn write_position(game: &Chosen, out: &mut Text) -> fmt::Result {
    write!(out, r#"{{"text":"{game}","identity":""#)?;
    write_identity(game, out)?;
    out.push(b'"')?;
    out.number(r#""columns":"#, Some(game.size().1.into()))?;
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

pub fn write_report(session: &mut Session, plies: usize, out: &mut Text) -> fmt::Result {
    let report = session.report();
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
    if plies > 1 {
        session.variation(&mut |game, mv| {
            if (1..plies).contains(&ply) {
                written = written.and(write_move(game, mv, out));
            }
            ply += 1;
        });
    }
    written.and(out.write_str("]}"))
}

/// One item of a list of moves.
fn write_move(game: &Chosen, mv: Move, out: &mut Text) -> fmt::Result {
    out.item(r#"{"name":""#)?;
    game.write_move(mv, out)?;
    out.write_str(r#"","cells":["#)?;
    let mut written = Ok(());
    game.cells(mv, &mut |row, column| {
        written = written.and(out.number("", Some((row * game.size().1 + column).into())));
    });
    written.and(out.write_str("]}"))
}
