//! The search itself: a state machine that makes one call per visit.

use core::{cmp::Reverse, mem};

use heapless::{Vec, VecView};

use super::{Choice, NearTie, Reason, Reply, Settings, SettingsError, View, choice::best_of};
use crate::{Random, Search, Status};

/// A selective reply search, with all its memory inside it.
///
/// `NEAR_TIES` and `SAMPLE` are its room: the most that the [`Settings`] of those names may ask
/// for. A position may have any number of moves.
pub struct Selective<V: View, const NEAR_TIES: usize = 8, const SAMPLE: usize = 60> {
    progress: Option<Progress<V>>,
    /// Best first by one-ply evaluation.
    near_ties: Vec<NearTie<V::Move>, NEAR_TIES>,
    /// A batch of our moves, or the sample of replies to one of them.
    listed: Vec<Reply<V::Move>, SAMPLE>,
}

struct Progress<V: View> {
    root: V,
    /// The position after the near-tie whose replies are being evaluated.
    position: Option<V>,
    settings: Settings,
    random: Random,
    calls: u32,
    /// The answer until a move has been evaluated.
    first_move: Option<V::Move>,
    move_count: u32,
    stage: Stage,
}

/// What the next call is for.
#[derive(Clone, Copy)]
enum Stage {
    /// Our move `listed[next]`, or the first of a new batch.
    FirstPly {
        next: usize,
    },
    /// `near_ties[tie]` once more, to list its replies.
    Sample {
        tie: usize,
    },
    /// The reply `listed[next]`. Those before it are sorted, strongest first.
    Replies {
        tie: usize,
        next: usize,
    },
    Finished(Reason),
}

impl<V: View, const NEAR_TIES: usize, const SAMPLE: usize> Selective<V, NEAR_TIES, SAMPLE> {
    /// An idle search, fit for a `static`.
    pub const fn new() -> Self {
        Self { progress: None, near_ties: Vec::new(), listed: Vec::new() }
    }

    /// Forgets any earlier search and sets up one of `view`. The seed picks the sampled replies; it
    /// should have nothing to do with the seed of the deal.
    ///
    /// # Errors
    /// If a setting is out of range or beyond this search's room. Nothing changes then.
    pub fn start(&mut self, view: V, settings: Settings, seed: u64) -> Result<(), SettingsError> {
        settings.check(NEAR_TIES, SAMPLE)?;
        let (mut first_move, mut move_count) = (None, 0u32);
        view.moves(|mv| {
            first_move.get_or_insert(mv);
            move_count = move_count.saturating_add(1);
        });
        self.near_ties.clear();
        self.listed.clear();
        self.progress = Some(Progress {
            root: view,
            position: None,
            settings,
            random: Random::new(seed),
            calls: 0,
            first_move,
            move_count,
            stage: match first_move {
                Some(_) => Stage::FirstPly { next: 0 },
                None => Stage::Finished(Reason::NoMove),
            },
        });
        Ok(())
    }

    /// Makes at most `visits` visits. A visit is one [`View::after`], with at most one
    /// [`View::moves`] and two [`View::evaluate`]s. How the work is sliced changes nothing but the
    /// pauses. [`Status::OutOfNodes`] means that the ceiling was hit.
    pub fn step(&mut self, visits: u32) -> Status {
        self.step_inlined(visits)
    }

    /// Searches to the end.
    pub fn run(&mut self) -> Choice<'_, V::Move> {
        while self.step(u32::MAX).is_running() {}
        self.choice()
    }

    /// The answer so far. It holds a legal move from the moment the search starts.
    pub fn choice(&self) -> Choice<'_, V::Move> {
        let near_ties = self.near_ties.as_slice();
        let Some(progress) = &self.progress else {
            return Choice { best: None, reason: Reason::NoMove, near_ties, calls: 0 };
        };
        let (reason, tie) = match progress.stage {
            Stage::Finished(Reason::Replies) => (Reason::Replies, best_of(near_ties)),
            Stage::Finished(reason) => (reason, near_ties.first()),
            _ => (Reason::Unfinished, near_ties.first()),
        };
        let best = tie.map(|tie| tie.mv).or(progress.first_move);
        Choice { best, reason, near_ties, calls: progress.calls }
    }
}

impl<V: View, const NEAR_TIES: usize, const SAMPLE: usize> Default
    for Selective<V, NEAR_TIES, SAMPLE>
{
    fn default() -> Self {
        Self::new()
    }
}

impl<V: View, const NEAR_TIES: usize, const SAMPLE: usize> Search
    for Selective<V, NEAR_TIES, SAMPLE>
{
    #[inline(always)]
    fn step_inlined(&mut self, visits: u32) -> Status {
        let Some(progress) = &mut self.progress else { return Status::Finished };
        let (ties, listed) = (&mut self.near_ties, &mut self.listed);
        for _ in 0..visits {
            let spent = progress.calls >= progress.settings.ceiling;
            progress.stage = match progress.stage {
                Stage::Finished(_) => break,
                Stage::FirstPly { .. } if spent => Stage::Finished(Reason::CeilingInFirstPly),
                _ if spent => Stage::Finished(Reason::Ceiling),
                Stage::FirstPly { next } => progress.evaluate_move(next, ties, listed),
                Stage::Sample { tie } => progress.sample_replies(tie, ties, listed),
                Stage::Replies { tie, next } => progress.evaluate_reply(tie, next, ties, listed),
            };
        }
        match progress.stage {
            Stage::Finished(Reason::Ceiling | Reason::CeilingInFirstPly) => Status::OutOfNodes,
            Stage::Finished(_) => Status::Finished,
            _ => Status::Running,
        }
    }
}

type Ties<V> = VecView<NearTie<<V as View>::Move>>;
type Listed<V> = VecView<Reply<<V as View>::Move>>;

impl<V: View> Progress<V> {
    #[inline(always)]
    fn evaluate_move(
        &mut self,
        mut next: usize,
        ties: &mut Ties<V>,
        listed: &mut Listed<V>,
    ) -> Stage {
        if next >= listed.len() {
            self.list_next_batch(listed);
            next = 0;
        }
        self.calls += 1;
        if let Some(&Reply { mv, .. }) = listed.get(next) {
            let one_ply = self.root.after(mv).evaluate(self.root.mover());
            self.keep_if_near(NearTie { mv, one_ply, reply: None }, ties);
        }
        if self.calls < self.move_count {
            Stage::FirstPly { next: next + 1 }
        } else if ties.len() > 1 {
            Stage::Sample { tie: 0 }
        } else {
            Stage::Finished(Reason::ClearBest)
        }
    }

    /// Listing the moves again for each batch is what lets fixed memory hold any number of them.
    fn list_next_batch(&self, listed: &mut Listed<V>) {
        listed.clear();
        let mut evaluated = self.calls;
        self.root.moves(|mv| match evaluated.checked_sub(1) {
            Some(fewer) => evaluated = fewer,
            None => _ = listed.push(unevaluated(mv)),
        });
    }

    fn keep_if_near(&self, new: NearTie<V::Move>, ties: &mut Ties<V>) {
        if ties.len() < self.settings.near_ties.into() {
            _ = ties.push(new);
        } else if let Some(worst) = ties.last_mut().filter(|worst| worst.one_ply < new.one_ply) {
            *worst = new;
        }
        raise_last(ties, |tie| tie.one_ply);
        let best = ties.first().map_or(new.one_ply, |best| best.one_ply);
        while ties.last().is_some_and(|worst| !self.settings.is_near(worst.one_ply, best)) {
            ties.pop();
        }
    }

    #[inline(always)]
    fn sample_replies(&mut self, tie: usize, ties: &Ties<V>, listed: &mut Listed<V>) -> Stage {
        self.calls += 1;
        listed.clear();
        self.position = ties.get(tie).map(|tie| self.root.after(tie.mv));
        if let Some(position) = &self.position
            && position.mover() != self.root.mover()
        {
            // Reservoir sampling: each reply seen so far is as likely as any other to be listed.
            let mut seen = 0u32;
            position.moves(|mv| {
                seen = seen.saturating_add(1);
                if listed.len() < self.settings.sample.into() {
                    _ = listed.push(unevaluated(mv));
                } else if let Some(replaced) = listed.get_mut(self.random.below(seen) as usize) {
                    replaced.mv = mv;
                }
            });
        }
        if listed.is_empty() { after_tie(tie, ties.len()) } else { Stage::Replies { tie, next: 0 } }
    }

    #[inline(always)]
    fn evaluate_reply(
        &mut self,
        tie: usize,
        next: usize,
        ties: &mut Ties<V>,
        listed: &mut Listed<V>,
    ) -> Stage {
        self.calls += 1;
        if let Some(position) = &self.position
            && let Some(evaluated) = listed.get_mut(..=next)
            && let Some(reply) = evaluated.last_mut()
        {
            let (reached, us) = (position.after(reply.mv), self.root.mover());
            (reply.ours, reply.theirs) = (reached.evaluate(us), reached.evaluate(us.other()));
            // Where the opponent is indifferent, expect the reply that is worse for us.
            raise_last(evaluated, |reply| (reply.theirs, Reverse(reply.ours)));
        }
        if next + 1 < listed.len() {
            return Stage::Replies { tie, next: next + 1 };
        }
        if let Some(tie) = ties.get_mut(tie) {
            let strongest = listed.iter().take(self.settings.strongest.into());
            tie.reply = strongest.min_by_key(|reply| reply.ours).copied();
        }
        after_tie(tie, ties.len())
    }
}

fn after_tie(tie: usize, count: usize) -> Stage {
    if tie + 1 < count { Stage::Sample { tie: tie + 1 } } else { Stage::Finished(Reason::Replies) }
}

fn unevaluated<M>(mv: M) -> Reply<M> {
    Reply { mv, ours: 0, theirs: 0 }
}

/// Moves the last item up into a list sorted by falling key, behind its equals.
fn raise_last<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    let mut places = items.iter_mut().rev();
    let Some(mut rising) = places.next() else { return };
    for earlier in places {
        if key(earlier) >= key(rising) {
            break;
        }
        mem::swap(earlier, rising);
        rising = earlier;
    }
}
