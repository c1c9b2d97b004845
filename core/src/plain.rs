//! A game stripped of its knowledge.

use core::fmt::{self, Display, Write};

use crate::{
    Candidates, FeatureLayout, Features, Game, Limits, MoveError, Notation, Player, Verdict,
};

/// Any game by its rules alone: no bounds, no symmetry, no learning and no move left out. Moves
/// are tried in the game's own order, stably sorted by fewest replies. Evaluation and quiescence,
/// on which no proof rests, are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Plain<G>(pub G);

impl<G: Game> Game for Plain<G> {
    type Move = G::Move;
    type Undo = G::Undo;
    type Key = G::Key;

    #[inline(always)]
    fn mover(&self) -> Player {
        self.0.mover()
    }

    #[inline(always)]
    fn moves(&self, add: impl FnMut(G::Move)) {
        self.0.moves(add);
    }

    #[inline(always)]
    fn play(&mut self, mv: G::Move) -> G::Undo {
        self.0.play(mv)
    }

    #[inline(always)]
    fn undo(&mut self, mv: G::Move, undo: G::Undo) {
        self.0.undo(mv, undo);
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Verdict> {
        self.0.outcome()
    }

    #[inline(always)]
    fn key(&self) -> G::Key {
        self.0.key()
    }

    #[inline(always)]
    fn margin(&self) -> Option<i32> {
        self.0.margin()
    }

    fn limits(&self) -> Limits {
        self.0.limits()
    }

    fn key_bits(&self) -> u32 {
        self.0.key_bits()
    }

    fn key_is_exact(&self) -> bool {
        self.0.key_is_exact()
    }

    #[inline(always)]
    fn may_repeat(&self) -> bool {
        self.0.may_repeat()
    }

    #[inline(always)]
    fn is_repetition(&self, key: &G::Key, earlier: &G::Key) -> bool {
        self.0.is_repetition(key, earlier)
    }

    #[inline(always)]
    fn candidates(&mut self, list: &mut Candidates<'_, G::Move>) {
        self.0.moves(|mv| list.add(mv, 0));
        list.rerank(
            usize::MAX,
            #[inline(always)]
            |mv, _| {
                let undo = self.0.play(mv);
                let replies = self.0.move_count();
                self.0.undo(mv, undo);
                -i16::try_from(replies).unwrap_or(i16::MAX)
            },
        );
    }

    #[inline(always)]
    fn wants_learning(&self) -> bool {
        false
    }

    #[inline(always)]
    fn wants_pruning(&self) -> bool {
        false
    }

    #[inline(always)]
    fn evaluate(&self) -> i32 {
        self.0.evaluate()
    }

    #[inline(always)]
    fn decisive_lead(&self) -> u16 {
        self.0.decisive_lead()
    }

    #[inline(always)]
    fn playout_plies(&self) -> u16 {
        self.0.playout_plies()
    }

    #[inline(always)]
    fn feature_layout(&self) -> FeatureLayout {
        self.0.feature_layout()
    }

    #[inline(always)]
    fn features(&self, features: &mut Features<'_>) {
        self.0.features(features);
    }

    #[inline(always)]
    fn must_respond(&self) -> bool {
        self.0.must_respond()
    }

    #[inline(always)]
    fn noisy_moves(&mut self, list: &mut Candidates<'_, G::Move>) {
        self.0.noisy_moves(list);
    }

    #[inline(always)]
    fn move_count(&self) -> u32 {
        self.0.move_count()
    }

    fn waiting_move_count(&self) -> Option<u32> {
        self.0.waiting_move_count()
    }
}

impl<G: Display> Display for Plain<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<G: Notation> Notation for Plain<G> {
    const NAME: &'static str = G::NAME;
    const START: &'static str = G::START;
    type Error = G::Error;

    fn parse(text: &str) -> Result<Self, G::Error> {
        G::parse(text).map(Self)
    }

    fn write_move(&self, mv: G::Move, out: &mut dyn Write) -> fmt::Result {
        self.0.write_move(mv, out)
    }

    fn read_move(&self, text: &str) -> Result<G::Move, MoveError> {
        self.0.read_move(text)
    }

    fn draw(&self, marked: Option<G::Move>, out: &mut dyn Write) -> fmt::Result {
        self.0.draw(marked, out)
    }

    fn player_name(player: Player) -> &'static str {
        G::player_name(player)
    }
}
