//! The bundled games of `plybound` as the command and the Python package search them: each on the
//! fastest type that its position fits, and large Domineering boards with a [`Forecast`].

mod forecast;
#[cfg(feature = "rules")]
mod rules;

pub use forecast::Forecast;
#[cfg(feature = "rules")]
pub use rules::games;
