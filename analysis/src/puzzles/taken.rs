//! The candidates of the games so far, which all threads share.

use std::{
    collections::HashSet,
    sync::{Mutex, PoisonError},
};

use crate::erased::Identity;

#[derive(Default)]
pub struct Taken(Mutex<HashSet<Identity>>);

impl Taken {
    pub fn insert(&self, identity: Identity) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(identity);
    }

    pub fn contains(&self, identity: &Identity) -> bool {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).contains(identity)
    }
}
