//! The bundled games, one feature each. They use only the public API that any game would.

// A release build inlines their larger methods into each search. A debug build would rather compile quickly.

#[cfg(feature = "connect4")]
pub mod connect4;
#[cfg(feature = "domineering")]
pub mod domineering;

#[cfg(feature = "checkers")]
pub mod checkers;

#[cfg(feature = "reversi")]
pub mod reversi;

#[cfg(feature = "territory")]
pub mod territory;
