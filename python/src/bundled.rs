//! The games that come with the package.

use std::path::Path;

use plybound::Player;
use plybound_analysis::{Error, Position, Rules};
use pyo3::{exceptions::PyValueError, prelude::*};

use crate::error::exception;

/// A position's text, or none for the start, and the moves to play from there.
pub type Place = (Option<String>, Vec<String>);

pub fn all() -> [Rules; 4] {
    plybound_bundled::games()
}

pub fn find(name: &str, tables: Option<&Path>) -> PyResult<Rules> {
    let rules = Rules::find(&all(), name).cloned().ok_or_else(|| {
        PyValueError::new_err(format!("unknown game {name:?}: use {}", games().join(", ")))
    })?;
    tables.map_or(Ok(rules.clone()), |directory| rules.with_tables(directory)).map_err(exception)
}

pub fn reach(rules: &Rules, (text, moves): &Place) -> Result<Position, Error> {
    let mut position = rules.parse(text.as_deref().unwrap_or(rules.start()).trim())?;
    moves.iter().try_for_each(|mv| position.play(mv).map(drop))?;
    Ok(position)
}

#[pyfunction]
pub fn games() -> Vec<&'static str> {
    all().iter().map(Rules::name).collect()
}

#[derive(IntoPyObject)]
pub struct Description {
    game: &'static str,
    position: String,
    mover: u8,
    mover_name: &'static str,
    outcome: Option<String>,
    moves: Vec<String>,
    picture: String,
}

#[pyfunction]
pub fn describe(game: &str, place: Place, marked: Option<&str>) -> PyResult<Description> {
    let rules = find(game, None)?;
    let position = reach(&rules, &place).map_err(exception)?;
    let marked = marked.map(|text| position.clone().play(text)).transpose().map_err(exception)?;
    Ok(Description {
        game: rules.name(),
        position: position.to_string(),
        mover: (position.mover() == Player::Second).into(),
        mover_name: position.player_name(position.mover()),
        outcome: position.outcome().map(|verdict| verdict.to_string()),
        moves: position.moves(),
        picture: position.picture(marked.as_deref()),
    })
}
