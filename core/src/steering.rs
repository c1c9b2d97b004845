//! [`Steering`] for any depth-first walk.

use crate::{
    Bounds, Game, Key, Player, Slices, Slot, Storage, Verdict,
    learning::{Learner, WalkKind, bring_forward},
    lifecycle::{Algorithm, Lifecycle},
    line::{self, Link},
    margin::lead_of,
    search::sealed::Sealed,
    sharing::{self, EntryBits, Headway, Keying, Node, OpenMoves, Pass, Steering},
    table::Table,
};

/// The part of a walk's memory that is in use.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    /// The root's frame.
    pub root: usize,
    /// The first frame that is not open.
    pub top: usize,
    pub stacked: usize,
}

/// What gives a table entry its meaning in one position.
#[derive(Clone, Copy)]
pub(crate) struct Child {
    pub mover: Player,
    pub ply: usize,
    /// As [`DepthFirst::lead`].
    pub lead: i32,
}

/// What steering needs to know of a walk.
pub(crate) trait DepthFirst<G: Game>:
    Algorithm<G, Frame: AsRef<Link<G>> + AsMut<Link<G>>>
{
    const WALK: WalkKind;

    /// Its table, if it keeps that from one iteration to the next.
    fn lasting_table(&self) -> Option<&Table<G::Key>>;
    fn keying(&self, game: &G) -> Keying;
    fn learner(&self) -> &Learner;
    fn span(&self) -> Span;
    fn shorten(&mut self, span: Span);
    fn pass(&self) -> Pass;
    fn join(&mut self, pass: Pass);
    fn skip_to(&mut self, game: &G, pass: Pass);

    fn verdicts(&self) -> Bounds {
        Bounds::UNKNOWN
    }

    fn plays(&self) -> bool {
        false
    }

    fn is_warming_up(&self) -> bool {
        false
    }

    /// Whether `frame` is a position that the table may hold.
    fn has_key(_frame: &Self::Frame) -> bool {
        true
    }

    /// The margin so far in `frame`'s position, if its key is scoreless.
    fn lead(_frame: &Self::Frame) -> i32 {
        0
    }

    /// As [`OpenMoves::others_at_most`], if keys are exact.
    fn ceiling(&self, _frame: &Self::Frame) -> Option<Verdict> {
        None
    }

    /// Whether a table entry answers what `parent` asks of its `child`.
    fn answers(&self, game: &G, parent: &Self::Frame, child: Child, payload: u64) -> bool;

    /// The untried moves in `list`, which is all of `frame`'s, are about to change places.
    fn before_reordering(&self, _game: &G, _frame: &mut Self::Frame, _list: &mut [Slot<G::Move>]) {}
}

impl<G: Game, S: Storage<A::Frame, G::Move>, A: DepthFirst<G>> Lifecycle<G, S, A> {
    pub fn open_moves(&mut self, mut each: impl FnMut(OpenMoves<'_, G::Move>)) {
        let (Span { root, top, .. }, memory) = (self.algorithm.span(), self.storage.slices());
        let mut rest = &*memory.moves;
        for frame in memory.frames.get(root..top).unwrap_or_default() {
            let (link, ceiling) = (frame.as_ref(), self.algorithm.ceiling(frame));
            let slots;
            (slots, rest) = rest.split_at_checked(link.moves.into()).unwrap_or_default();
            let done = link.tried.saturating_sub(link.undo.is_some().into()).into();
            each(OpenMoves { slots, done, ceiling: ceiling.filter(|_| self.exact_keys) });
        }
    }
}

impl<G, S, A> Sealed for Lifecycle<G, S, A> {}

impl<G: Game, S: Storage<A::Frame, G::Move>, A: DepthFirst<G>> Steering for Lifecycle<G, S, A> {
    fn entry_bits(&self) -> Option<EntryBits> {
        let key = self.game.key_bits().min(G::Key::BITS).max(1);
        let payload = self.algorithm.lasting_table()?.payload_bits();
        let learning_bytes = self.algorithm.learner().most_bytes(&self.game, A::WALK);
        Some(EntryBits { key, payload, keying: self.algorithm.keying(&self.game), learning_bytes })
    }

    fn fingerprint(&mut self) -> u64 {
        let (Span { root, top, .. }, memory) = (self.algorithm.span(), self.storage.slices());
        let keying = self.algorithm.keying(&self.game);
        let (key, mover) = match memory.frames.get(root).filter(|_| root < top).map(AsRef::as_ref) {
            Some(link) => (link.key, keying.filed_mover(link.mover)),
            None => keying.key_of(&self.game),
        };
        fingerprint(&key, mover)
    }

    fn pass(&self) -> Pass {
        self.algorithm.pass()
    }

    fn verdicts(&self) -> Bounds {
        if self.exact_keys { self.algorithm.verdicts() } else { Bounds::UNKNOWN }
    }

    fn join(&mut self, pass: Pass) {
        self.algorithm.rewind(&mut self.game, &mut self.storage.slices());
        self.begin();
        self.algorithm.join(pass);
    }

    fn skip_to(&mut self, pass: Pass) {
        let Span { root, top, .. } = self.algorithm.span();
        if root == top {
            self.algorithm.skip_to(&self.game, pass);
        }
    }

    fn plays(&self) -> bool {
        self.algorithm.plays()
    }

    fn is_warming_up(&self) -> bool {
        self.algorithm.is_warming_up()
    }

    fn learned(&mut self) -> &mut [i16] {
        self.algorithm.learner().portable_weights(&self.game, self.storage.slices().table)
    }

    fn open_nodes(&mut self, each: &mut dyn FnMut(Node, Headway)) {
        let (Span { root, top, .. }, memory) = (self.algorithm.span(), self.storage.slices());
        let open = memory.frames.get(root..top).unwrap_or_default();
        let mut parent = None;
        for (ply, frame) in open.iter().take_while(|frame| A::has_key(frame)).enumerate() {
            let Link { key, mover, moves, tried, .. } = *frame.as_ref();
            let child = Child { mover, ply, lead: A::lead(frame) };
            let found = node(&self.algorithm, &self.game, &memory, parent, (key, child));
            each(
                found,
                Headway { failed: tried.saturating_sub(1), untried: moves.saturating_sub(tried) },
            );
            parent = Some(frame);
        }
    }

    fn redirect(&mut self, ply: usize, rank: &mut dyn FnMut(Node) -> u32) -> Option<Node> {
        let Self { game, algorithm, storage, .. } = self;
        let (Span { root, top, stacked }, memory) = (algorithm.span(), storage.slices());
        let index = root.checked_add(ply)?;
        let (frame, above) = memory.frames.get_mut(index..top)?.split_first_mut()?;

        line::rewind(game, above, memory.moves, stacked);
        let freed: usize = above.iter().map(|frame| usize::from(frame.as_ref().moves)).sum();
        let stacked = stacked.saturating_sub(freed);
        algorithm.shorten(Span { root, top: index + 1, stacked });
        let link: &mut Link<G> = frame.as_mut();
        if link.retreat(game, memory.moves, stacked).is_some() {
            link.tried -= 1;
        }
        let start = stacked.saturating_sub(link.moves.into());
        let untried = start + usize::from(link.tried)..stacked;
        algorithm.before_reordering(game, frame, memory.moves.get_mut(start..stacked)?);

        let parent = memory.frames.get(index);
        let moves = memory.moves.get(untried.clone())?.iter().enumerate();
        let children = moves.filter_map(|(place, slot)| {
            let undo = game.play(slot.mv?);
            let (key, _) = algorithm.keying(game).key_of(game);
            let child = (key, Child { mover: game.mover(), ply: ply + 1, lead: lead_of(game) });
            game.undo(slot.mv?, undo);
            Some((place, node(algorithm, game, &memory, parent, child)))
        });
        let (place, chosen) = children.min_by_key(|&(_, child)| rank(child))?;
        bring_forward(memory.moves.get_mut(untried)?, place);
        Some(chosen)
    }
}

fn node<G: Game, A: DepthFirst<G>>(
    algorithm: &A,
    game: &G,
    memory: &Slices<'_, A::Frame, G::Move>,
    parent: Option<&A::Frame>,
    (key, child): (G::Key, Child),
) -> Node {
    let mover = algorithm.keying(game).filed_mover(child.mover);
    let is_settled = parent.is_some_and(|parent| match memory.shared.probe(&key, mover) {
        0 => false,
        payload => algorithm.answers(game, parent, child, payload),
    });
    Node { fingerprint: fingerprint(&key, mover), is_settled }
}

fn fingerprint(key: &impl Key, mover: Player) -> u64 {
    sharing::fingerprint(key.words().as_ref(), mover)
}
