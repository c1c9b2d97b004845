//! The move order that a team's members have learned between them.
//!
//! Members who order moves alike meet in the same positions, and so find each other's results. Each
//! learns in its own memory, and now and then takes the mean of its weights and the team's.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// The positions between two of a member's turns: few while there is much to learn.
const LEAST_WAIT: u64 = 1000;
const MOST_WAIT: u64 = 8000;
/// Weights are compared by the cache line, so that those that have not changed are not written.
const LINE: usize = 32;

#[derive(Default)]
pub struct Lessons(Mutex<Common>);

#[derive(Default)]
struct Common {
    weights: Vec<i16>,
    /// The member whose weights these last were.
    teacher: Option<usize>,
    /// Those of an earlier run that had more memory, to be passed on to the next.
    unfitting: Vec<i16>,
}

/// When a member last took part.
#[derive(Default)]
pub struct Attendance {
    nodes: u64,
    /// `None` before its first turn.
    due: Option<u64>,
}

impl Lessons {
    /// Takes in that a `member` has expanded more `nodes`, and gives it a turn if one is due.
    pub fn share(&self, member: usize, attendance: &mut Attendance, nodes: u64, own: &mut [i16]) {
        attendance.nodes += nodes;
        if own.is_empty() || attendance.due.is_some_and(|due| attendance.nodes < due) {
            return;
        }
        // No member waits for another, who may not be running.
        let Ok(mut common) = self.0.try_lock() else { return };
        let wait = (attendance.nodes / 8).clamp(LEAST_WAIT, MOST_WAIT);
        let is_new = attendance.due.replace(attendance.nodes + wait).is_none();
        let is_alone = common.teacher.replace(member) == Some(member);
        if common.weights.len() > own.len() {
            common.unfitting = std::mem::take(&mut common.weights);
        }
        if is_alone || common.weights.len() != own.len() {
            own[..].clone_into(&mut common.weights);
        } else if is_new {
            own.copy_from_slice(&common.weights);
        } else {
            let common = common.weights.as_chunks_mut::<LINE>().0;
            for (own, common) in own.as_chunks_mut::<LINE>().0.iter_mut().zip(common) {
                if own != common {
                    *own = std::array::from_fn(|at| own[at].midpoint(common[at]));
                    *common = *own;
                }
            }
        }
    }

    /// Four weights to a word, the first in its low bits.
    pub fn words(&self) -> Vec<u64> {
        let pack =
            |four: &[i16; 4]| four.iter().rfold(0, |word, &it| word << 16 | u64::from(it as u16));
        let Common { weights, unfitting, .. } = &*self.lock();
        let longer = if unfitting.len() > weights.len() { unfitting } else { weights };
        longer.as_chunks().0.iter().map(pack).collect()
    }

    /// Takes up such words. A member with another number of weights starts afresh.
    pub fn restore(&self, words: &[u64]) {
        let unpack = |&word: &u64| [0, 16, 32, 48].map(|shift| (word >> shift) as i16);
        self.lock().weights = words.iter().flat_map(unpack).collect();
    }

    fn lock(&self) -> MutexGuard<'_, Common> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_newcomer_copies_the_weights_and_later_takes_the_mean() {
        let (lessons, mut attendances) = (Lessons::default(), <[Attendance; 2]>::default());
        let mut turn = |member: usize, nodes, weight| {
            let mut own = [weight; LINE];
            lessons.share(member, &mut attendances[member], nodes, &mut own);
            own[LINE - 1]
        };
        assert_eq!([turn(0, 0, -40), turn(0, LEAST_WAIT, -80), turn(1, 0, 0)], [-40, -80, -80]);
        assert_eq!([turn(0, 1, 20), turn(0, LEAST_WAIT, 20)], [20, -30]);

        let (resumed, mut own) = (Lessons::default(), [0; LINE]);
        resumed.restore(&lessons.words());
        resumed.share(0, &mut Attendance::default(), 0, &mut own);
        assert_eq!(own, [-30; LINE]);
    }
}
