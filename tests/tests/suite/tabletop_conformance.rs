//! The check of a `Tabletop` passes a sound game, and names each mistake that is planted in it.

use std::{
    cell::Cell,
    hash::{Hash, Hasher},
    rc::Rc,
};

use plybound::{Random, Tabletop};
use plybound_check::{Fault, Violation, check_tabletop};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Flaw {
    DealForgetsThePile,
    DealForgetsTheMover,
    DealForgetsAPlayer,
    DealIsOver,
    DealAllowsAMove,
    DealForbidsAMove,
    DealSharesThePile,
    ViewSharesThePile,
    HashSeesASecret,
    DealHasItsOwnDice,
    PlayHasItsOwnDice,
    MovesComeInAnyOrder,
    NoPlayers,
    NinePlayers,
    APlayerLeaves,
    MoverCountsFromOne,
    NoMoveLateOn,
    NoMoveAfterADeal,
    MoveListedTwice,
    HugeReward,
    HugeRewardMidway,
    NeverOver,
}
use Flaw::*;

const PLAYERS: u8 = 3;
const GOAL: u32 = 20;

/// In turn the players add their secret card or a die to a pile. Whoever brings it to 20 wins.
struct Pile {
    flaw: Option<Flaw>,
    pile: Rc<Cell<u32>>,
    cards: [u32; PLAYERS as usize],
    mover: u8,
    /// The moves since it was dealt, if it was.
    since_deal: Option<u32>,
}

struct View {
    flaw: Option<Flaw>,
    pile: Rc<Cell<u32>>,
    card: u32,
    mover: u8,
    next_card: u32,
}

impl PartialEq for View {
    fn eq(&self, other: &Self) -> bool {
        (&self.pile, self.card, self.mover) == (&other.pile, other.card, other.mover)
    }
}

impl Hash for View {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let secret = (self.flaw == Some(HashSeesASecret)).then_some(self.next_card);
        (self.pile.get(), self.card, self.mover, secret).hash(state);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Move {
    Card,
    Die,
    Pass,
}

/// Chance that does not come from the search.
fn own_dice(sides: u32) -> u32 {
    thread_local!(static ROLLS: Cell<u64> = const { Cell::new(0) });
    Random::new(ROLLS.replace(ROLLS.get() + 1)).below(sides)
}

fn copy_unless(is_shared: bool, pile: &Rc<Cell<u32>>) -> Rc<Cell<u32>> {
    if is_shared { pile.clone() } else { Rc::new(Cell::new(pile.get())) }
}

impl Pile {
    fn has(&self, flaw: Flaw) -> bool {
        self.flaw == Some(flaw)
    }

    fn has_when_dealt(&self, flaw: Flaw) -> bool {
        self.has(flaw) && self.since_deal.is_some()
    }

    fn has_late(&self, flaw: Flaw) -> bool {
        self.has(flaw) && self.pile.get() == GOAL - 1
    }
}

impl Tabletop for Pile {
    type Move = Move;
    type View = View;

    fn view(&self) -> View {
        let card = |later| self.cards[usize::from((self.mover + later) % PLAYERS)];
        let pile = copy_unless(self.has(ViewSharesThePile), &self.pile);
        View { flaw: self.flaw, pile, card: card(0), mover: self.mover, next_card: card(1) }
    }

    fn deal(view: &View, random: &mut Random) -> Self {
        let has = |flaw| view.flaw == Some(flaw);
        let mut draw = || 1 + if has(DealHasItsOwnDice) { own_dice(4) } else { random.below(4) };
        let cards = [0, 1, 2].map(|player| if player == view.mover { view.card } else { draw() });
        let pile = copy_unless(has(DealSharesThePile), &view.pile);
        let pile = if has(DealForgetsThePile) { Rc::default() } else { pile };
        let mover = if has(DealForgetsTheMover) { 0 } else { view.mover };
        Self { flaw: view.flaw, pile, cards, mover, since_deal: Some(0) }
    }

    fn players(&self) -> u8 {
        match self.flaw {
            Some(NoPlayers) => 0,
            Some(NinePlayers) => 9,
            Some(APlayerLeaves) if self.is_over() => PLAYERS - 1,
            _ => PLAYERS - u8::from(self.has_when_dealt(DealForgetsAPlayer)),
        }
    }

    fn mover(&self) -> u8 {
        self.mover + u8::from(self.has(MoverCountsFromOne))
    }

    fn moves(&self, add: impl FnMut(Move)) {
        let moves: &[_] = match self.flaw {
            Some(MovesComeInAnyOrder) if own_dice(2) == 0 => &[Move::Die, Move::Card],
            Some(NoMoveAfterADeal) if self.since_deal == Some(1) => &[],
            _ if self.has_late(NoMoveLateOn) => &[],
            _ if self.has_late(MoveListedTwice) => &[Move::Card, Move::Die, Move::Card],
            _ if self.has_when_dealt(DealAllowsAMove) => &[Move::Card, Move::Die, Move::Pass],
            _ if self.has_when_dealt(DealForbidsAMove) => &[Move::Card],
            _ => &[Move::Card, Move::Die],
        };
        moves.iter().copied().for_each(add);
    }

    fn play(&mut self, mv: Move, random: &mut Random) {
        let points = match mv {
            Move::Card => self.cards[usize::from(self.mover)],
            Move::Die if self.has(PlayHasItsOwnDice) => 1 + own_dice(6),
            Move::Die => 1 + random.below(6),
            Move::Pass => 0,
        };
        self.pile.set(self.pile.get() + points);
        self.mover = (self.mover + 1) % PLAYERS;
        self.since_deal = self.since_deal.map(|moves| moves + 1);
    }

    fn is_over(&self) -> bool {
        (self.pile.get() >= GOAL && !self.has(NeverOver)) || self.has_when_dealt(DealIsOver)
    }

    fn reward(&self, player: u8) -> i32 {
        let has_won = self.is_over() && (player + 1) % PLAYERS == self.mover;
        match self.flaw {
            Some(HugeReward) if has_won => (1 << 28) + 1,
            _ if self.has_late(HugeRewardMidway) => i32::MIN,
            _ => (if has_won { 1 } else { -1 }) << 28,
        }
    }
}

fn check(flaw: Option<Flaw>, pile: u32, seed: u64) -> Result<usize, Violation> {
    let pile = Rc::new(Cell::new(pile));
    check_tabletop(Pile { flaw, pile, cards: [1, 2, 3], mover: 0, since_deal: None }, 1_000, seed)
}

#[test]
fn a_sound_game_passes() {
    for seed in 0..5 {
        assert!(check(None, 0, seed).unwrap() >= 1_000 / (GOAL as usize + 1));
    }
    assert_eq!(check(None, GOAL, 0), Ok(1));
}

#[test]
fn every_mistake_is_named() {
    for (flaw, fault, words) in [
        (DealForgetsThePile, Fault::View, "has another view"),
        (DealForgetsTheMover, Fault::View, "player 0 is to move"),
        (DealForgetsAPlayer, Fault::View, "has 2 players"),
        (DealIsOver, Fault::View, "a deal of its view is over"),
        (DealAllowsAMove, Fault::View, "Pass is not legal"),
        (DealForbidsAMove, Fault::View, "Die is legal"),
        (DealSharesThePile, Fault::View, "changes the view that it was dealt from"),
        (ViewSharesThePile, Fault::View, "changes a view that was taken earlier"),
        (HashSeesASecret, Fault::Hash, "their hashes"),
        (DealHasItsOwnDice, Fault::Chance, "the same random numbers"),
        (PlayHasItsOwnDice, Fault::Chance, "or play gives another result"),
        (MovesComeInAnyOrder, Fault::Chance, "the same random numbers"),
        (NoPlayers, Fault::Players, "there are 0 players"),
        (NinePlayers, Fault::Players, "there are 9 players"),
        (APlayerLeaves, Fault::Players, "no longer 3"),
        (MoverCountsFromOne, Fault::Players, "the mover is 3"),
        (NoMoveLateOn, Fault::NoMoves, "there is no move"),
        (NoMoveAfterADeal, Fault::NoMoves, "at the root: in a deal of its view, after "),
        (MoveListedTwice, Fault::DuplicateMove, "Card is listed 2 times"),
        (HugeReward, Fault::Reward, "is 268435457"),
        (HugeRewardMidway, Fault::Reward, "player 0 is -2147483648"),
        (NeverOver, Fault::Endless, "within 2000 plies"),
    ] {
        for seed in 0..3 {
            let violation = check(Some(flaw), 0, seed).expect_err(&format!("{flaw:?} passes"));
            assert_eq!(violation.fault(), fault, "{flaw:?}: {violation}");
            assert!(violation.to_string().contains(words), "{flaw:?}: {violation}");
        }
    }
}

#[test]
fn a_violation_gives_the_moves_that_lead_to_it() {
    let violation = check(Some(DealForgetsTheMover), 0, 0).unwrap_err();
    let [first] = violation.line() else { panic!("{violation}") };
    let expected = format!("View after {first}: in a deal of its view, player 0 is to move");
    assert_eq!(format!("{violation:?}"), expected);
}
