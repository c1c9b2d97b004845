//! `plybound._native`, which the Python package wraps. Its types are in `plybound/_native.pyi`.
//!
//! Answers cross as the command's JSON, so the two front ends cannot disagree on a field.

mod batch;
mod book;
mod bundled;
mod error;
mod files;
mod foreign;
mod own;
mod proof;
mod puzzles;
mod question;
mod review;
mod subject;
mod tabletop;
mod training;
mod watch;
mod work;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        batch::ask,
        book::{BookFile, book_bundled, book_own, open_book},
        bundled::{describe, games},
        error::{GameError, ProofError},
        files::read_file,
        own::{ask_own, check_own, verify_own},
        proof::verify,
        puzzles::{puzzles_bundled, puzzles_own},
        review::{review_bundled, review_own},
        tabletop::{best_tabletop, check_tabletop},
        training::{check_weights, train_bundled, train_own},
        work::{fingerprint_own, work_own},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MAX_THREADS: u16 = plybound_analysis::limits::MAX_THREADS;
}
