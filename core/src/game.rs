//! What a search asks of a game.

use core::ops::RangeInclusive;

use crate::{Bounds, Candidates, FeatureLayout, Features, Key, MarginBounds, Score, Verdict};

/// A position of a two-player game with no chance and nothing hidden.
///
/// Six methods are required. All of them come in three groups, in this order:
///
/// - *Rules*, from [`mover`](Game::mover) on, say what the game is.
/// - *Claims*, from [`canonical_key`](Game::canonical_key) on, let a search skip work. A proof is as
///   sound as the rules and the claims, and `plybound_check` tests both against brute force.
/// - *Hints*, from [`evaluate`](Game::evaluate) on, make a search quicker or stronger. No proof rests
///   on them.
///
/// A game that is cheap to copy can leave `undo` to [`copy_make!`](crate::copy_make). To change some
/// methods of a game and keep the rest, write a [`Wrapper`](crate::wrap::Wrapper).
///
/// Players need not alternate, so passes and extra turns are ordinary moves. Play that never
/// ends is a draw.
///
/// # The games in the examples
///
/// Most examples add one method to `TicTacToe`. Its squares are numbered 0 to 8, row by row, and a
/// set of squares has a bit for each. The fields `mine` and `theirs` are the marks of the mover and
/// of the opponent, `free()` is the rest, and `LINES` holds the eight winning sets.
/// `threats(marks)` is the free squares that would complete a line of `marks`, `squares(set)` lists
/// a set, and `after(moves)` is the position that those moves reach.
///
/// The examples of margins use `Coins`. At the `START` there is a row of coins worth 2, 9, 4 and 1,
/// and the players take one in turn from either end. A move is the coin's place in that row.
/// `row()` is what is left, and `lead` is the mover's total less the opponent's.
pub trait Game {
    /// One move. Small is good: a search stacks one list of them per ply.
    type Move: Copy + Eq;
    /// What [`undo`](Game::undo) needs beside the move, such as `()` or a captured piece.
    type Undo;
    /// The position as an integer, or [`Hashed`](crate::Hashed) where it is too large for one.
    type Key: Key;

    // Rules. The first six are required.

    /// Whose turn it is.
    fn mover(&self) -> Player;

    /// Hands every legal move to `add`. Called only while [`outcome`](Game::outcome) is `None`,
    /// and then there must be at least one.
    fn moves(&self, add: impl FnMut(Self::Move));

    /// Plays a legal move.
    fn play(&mut self, mv: Self::Move) -> Self::Undo;

    /// Takes back the last move played.
    fn undo(&mut self, mv: Self::Move, undo: Self::Undo);

    /// The result for the [`mover`](Game::mover) if the game is over.
    fn outcome(&self) -> Option<Verdict>;

    /// The position's identity: two positions of one game with the same key and the same mover
    /// are the same position. The mover need not be part of it, but any counter that the rules
    /// read must be.
    fn key(&self) -> Self::Key;

    /// In a game that ends in a score, the mover's points less the opponent's. An
    /// [`Engine`](crate::Engine) then plays for the largest margin, not the shortest win.
    ///
    /// Return `Some` in every position, since that is how a search knows such a game. The number
    /// counts only once the game is over, and its sign must then agree with the
    /// [`outcome`](Game::outcome). It is a rule, so the [`key`](Game::key) must include the points
    /// scored so far; a [`scoreless_key`](Game::scoreless_key) leaves them out. Play that never ends has a
    /// margin of 0.
    ///
    /// ```
    #[doc = include_str!("doctests/coins.txt")]
    /// fn margin(&self) -> Option<i32> {
    ///     Some(self.lead)
    /// }
    /// # }
    ///
    /// // Taking the 1 makes the opponent uncover the 9, and wins by 10 to 6.
    /// let mut memory = EngineMemory::<Coins, 64, 8, 16>::new();
    /// let choice = Engine::new(START, &mut memory, EngineOptions::new(Driver::Margin)).run();
    /// assert_eq!((choice.best_move, choice.margin.exact()), (Some(3), Some(4)));
    /// ```
    #[inline(always)]
    fn margin(&self) -> Option<i32> {
        None
    }

    /// How long and how wide the game can get from here. Sizes a search's frames and move stack.
    ///
    /// A search that meets more reports [`OutOfPlies`](crate::Status::OutOfPlies) unless it finds
    /// a proof elsewhere soon. A generous guess costs only memory. The default is 128 plies of 128
    /// moves, which `plybound_host` raises as far as a quarter of a search's memory allows.
    ///
    /// ```
    #[doc = include_str!("doctests/tic_tac_toe.txt")]
    /// fn limits(&self) -> Limits {
    ///     // Nine plies, at most nine moves in a position, and 9 + 8 + … + 1 along one line.
    ///     Limits::new(9, 9).with_stacked_moves(45)
    /// }
    /// # }
    ///
    /// let needs = Solver::<TicTacToe, ()>::needs(after(&[]).limits());
    /// assert_eq!((needs.frames, needs.moves), (9, 45));
    /// ```
    fn limits(&self) -> Limits {
        Limits::DEFAULT
    }

    /// How many low bits of a key can be set; the same all through one game. Fewer bits make
    /// narrower table entries. A key that does not fit is never stored.
    ///
    /// ```
    #[doc = include_str!("doctests/tic_tac_toe.txt")]
    /// fn key_bits(&self) -> u32 {
    ///     18 // Nine squares for each player, though the key is a `u32`.
    /// }
    /// # }
    ///
    /// // With all 32 bits, an entry would take 16 bytes.
    /// let mut memory = EngineMemory::<TicTacToe, 2048, 9, 45>::new();
    /// let engine = Engine::new(after(&[]), &mut memory, EngineOptions::default());
    /// assert_eq!(engine.choice().stats.entry_bytes, 8);
    /// ```
    fn key_bits(&self) -> u32 {
        Self::Key::BITS
    }

    /// Whether equal keys mean equal positions. Where they do not, no answer is marked proved.
    /// The default is true for every type of key but [`Hashed`](crate::Hashed).
    ///
    /// ```
    #[doc = include_str!("doctests/tic_tac_toe.txt")]
    /// fn key_is_exact(&self) -> bool {
    ///     false // As it would be if `key` gave a 32-bit hash.
    /// }
    /// # }
    ///
    /// let mut memory = SolverMemory::<TicTacToe, 512, 9, 45>::new();
    /// let solution = Solver::new(after(&[4, 0]), &mut memory, SolverOptions::default()).run();
    /// assert_eq!(solution.answer, Answer::Guess(Verdict::Draw));
    /// ```
    fn key_is_exact(&self) -> bool {
        Self::Key::EXACT
    }

    /// Whether this position can come round again. Searches look for repetitions only where it can.
    ///
    /// ```
    /// use plybound::{Game, Notation, games::checkers::Checkers};
    ///
    /// // Men only move forwards, so a position can come back only if both sides have a king.
    /// assert!(!Checkers::parse("W:WK15:B3").unwrap().may_repeat());
    /// assert!(Checkers::parse("W:WK15:BK3").unwrap().may_repeat());
    /// ```
    #[inline(always)]
    fn may_repeat(&self) -> bool {
        self.limits().is_endless()
    }

    /// Whether the position with this `key` repeats an `earlier` one with the same mover.
    /// Override it if the key holds a counter, such as chess's fifty-move clock, that would hide every
    /// repetition. Of the searches, only an [`Engine`](crate::Engine) asks, with canonical keys, and
    /// unless the keys are equal it takes the draw as a guess.
    ///
    /// ```
    #[doc = include_str!("doctests/tic_tac_toe.txt")]
    /// fn is_repetition(&self, key: &u32, earlier: &u32) -> bool {
    ///     // As it would be if the bits above the board's eighteen counted moves.
    ///     (key ^ earlier) & ((1 << 18) - 1) == 0
    /// }
    /// # }
    ///
    /// let game = after(&[4]);
    /// assert!(game.is_repetition(&(game.key() | 4 << 18), &game.key()));
    /// ```
    #[inline(always)]
    fn is_repetition(&self, key: &Self::Key, earlier: &Self::Key) -> bool {
        key == earlier
    }

    /// The number of legal moves: 0 once the game is over. Override it if you can count them
    /// faster than you can list them.
    ///
    /// ```
    #[doc = include_str!("doctests/tic_tac_toe.txt")]
    /// fn move_count(&self) -> u32 {
    ///     if self.outcome().is_some() { 0 } else { self.free().count_ones() }
    /// }
    /// # }
    ///
    /// assert_eq!(after(&[0, 3, 1, 4]).move_count(), 5);
    /// assert_eq!(after(&[0, 3, 1, 4, 2]).move_count(), 0);
    /// ```
    #[inline(always)]
    fn move_count(&self) -> u32 {
        let mut count = 0u32;
        if self.outcome().is_none() {
            self.moves(|_| count = count.saturating_add(1));
        }
        count
    }

    /// The number of legal moves that the other player would have if it were their turn, in a game
    /// where that means something. The guesses in [`horizon`](crate::horizon) compare it with the
    /// mover's.
    ///
    /// ```
    /// use plybound::{Game, Notation, games::domineering::Domineering};
    ///
    /// // Two rows of three have three places for an upright domino, and four for a flat one.
    /// let game = Domineering::<u64>::parse("2x3 L").unwrap();
    /// assert_eq!((game.move_count(), game.waiting_move_count()), (3, Some(4)));
    /// ```
    fn waiting_move_count(&self) -> Option<u32> {
        None
    }

    // Claims. A proof rests on these, so they must be true.

    /// A key shared by positions that have the same value for the same mover, the length of best
    /// play and the evaluation included: reflections, for example. The table uses this one.
    ///
    /// ```
    #[doc = include_str!("doctests/tic_tac_toe.txt")]
    /// fn canonical_key(&self) -> u32 {
    ///     const GRID: Grid = Grid::new(3, 3).unwrap();
    ///     let [mine, theirs] = GRID.least_image([self.mine, self.theirs], Symmetry::All);
    ///     Self { mine, theirs }.key()
    /// }
    /// # }
    ///
    /// assert_eq!(after(&[0]).canonical_key(), after(&[6]).canonical_key());
    /// assert_ne!(after(&[0]).canonical_key(), after(&[4]).canonical_key());
    /// ```
    #[inline(always)]
    fn canonical_key(&self) -> Self::Key {
        self.key()
    }

    /// A key shared by positions that have the same verdict for the same mover, however long best play
    /// takes: a sum with its equal parts cancelled, for example. An exact [`Solver`](crate::Solver) and a
    /// [`PnSolver`](crate::PnSolver) use it in place of the [`canonical_key`](Game::canonical_key).
    ///
    /// Return `Some` in every position or in none, and only in a game that always ends. The key must fit
    /// in [`key_bits`](Game::key_bits).
    ///
    /// ```
    /// # use plybound::*;
    /// // Nim with two heaps.
    /// struct Nim { heaps: [u8; 2], mover: Player }
    /// impl Game for Nim {
    ///     fn verdict_key(&self) -> Option<u16> {
    ///         // Equal heaps are lost like no heaps at all, since the opponent copies each move.
    ///         Some(if self.heaps[0] == self.heaps[1] { 0 } else { self.key() })
    ///     }
    ///     // …
    /// #   type Move = (usize, u8);
    /// #   type Undo = ();
    /// #   type Key = u16;
    /// #   fn mover(&self) -> Player { self.mover }
    /// #   fn moves(&self, mut add: impl FnMut((usize, u8))) { for heap in 0..2 { (1..=self.heaps[heap]).for_each(|take| add((heap, take))) } }
    /// #   fn play(&mut self, (heap, take): (usize, u8)) { self.heaps[heap] -= take; self.mover = self.mover.other() }
    /// #   fn undo(&mut self, (heap, take): (usize, u8), _: ()) { self.heaps[heap] += take; self.mover = self.mover.other() }
    /// #   fn outcome(&self) -> Option<Verdict> { (self.heaps == [0, 0]).then_some(Verdict::Loss) }
    /// #   fn key(&self) -> u16 { u16::from_le_bytes(self.heaps) }
    /// }
    ///
    /// let mut memory = SolverMemory::<Nim, 512, 20, 220>::new();
    /// let game = Nim { heaps: [9, 7], mover: Player::First };
    /// let solution = Solver::new(game, &mut memory, SolverOptions::default()).run();
    /// assert_eq!(solution.best_move, Some((0, 2)));
    /// ```
    #[inline(always)]
    fn verdict_key(&self) -> Option<Self::Key> {
        None
    }

    /// A key shared by symmetric positions, for a game in which that would cost a search more than it saves.
    /// [Opening books](crate::book) and puzzles use it in place of the [`canonical_key`](Game::canonical_key),
    /// and it must hold as that does, but for the evaluation.
    ///
    /// Return `Some` in every position or in none.
    ///
    /// ```
    /// use plybound::{Game, Notation, games::reversi::Reversi};
    ///
    /// let [one, other] = ["f5", "d3"].map(|first_move| Reversi::parse(first_move).unwrap());
    /// assert_ne!(one.canonical_key(), other.canonical_key());
    /// assert_eq!(one.book_key(), other.book_key());
    /// ```
    fn book_key(&self) -> Option<Self::Key> {
        None
    }

    /// In a game with a running score, a key that leaves the score out. [`Driver::Margin`](crate::Driver::Margin)
    /// then searches a board once, and not again for every lead.
    ///
    /// It is shared by positions where the same is still to be won: the mover's final margin under best
    /// play, less the [`margin`](Game::margin) now. That must hold *whoever is to move*, so describe the
    /// board from the mover's side, or else put the mover in the key.
    ///
    /// Return `Some` in every position or in none, and only in a game that always ends. The key must fit
    /// in [`key_bits`](Game::key_bits). The [`key`](Game::key) still holds the score.
    ///
    /// ```
    #[doc = include_str!("doctests/coins.txt")]
    /// # fn margin(&self) -> Option<i32> { Some(self.lead) }
    /// fn scoreless_key(&self) -> Option<Self::Key> {
    ///     Some(Coins { lead: 0, ..*self }.key())
    /// }
    /// # }
    ///
    /// let mut memory = EngineMemory::<Coins, 64, 8, 16>::new();
    /// let choice = Engine::new(START, &mut memory, EngineOptions::new(Driver::Margin)).run();
    /// assert_eq!(choice.margin.exact(), Some(4));
    /// ```
    #[inline(always)]
    fn scoreless_key(&self) -> Option<Self::Key> {
        None
    }

    /// What is certain about the mover's verdict without searching. The game is not over.
    ///
    /// ```
    #[doc = include_str!("doctests/tic_tac_toe.txt")]
    /// fn bounds(&self) -> Bounds {
    ///     let is_blocked = LINES.iter().all(|line| line & self.theirs != 0);
    ///     if is_blocked { Bounds::at_most(Verdict::Draw) } else { Bounds::UNKNOWN }
    /// }
    /// # }
    ///
    /// assert_eq!(after(&[4, 0, 1, 7, 3, 5, 8]).bounds().upper(), Verdict::Draw);
    /// ```
    #[inline(always)]
    fn bounds(&self) -> Bounds {
        Bounds::UNKNOWN
    }

    /// As [`bounds`](Game::bounds), with distances: "no win sooner than three plies" is an upper
    /// bound of `Score::win_in(3)`. Each end is a win, a loss or [`Score::DRAW`].
    ///
    /// ```
    #[doc = include_str!("doctests/tic_tac_toe.txt")]
    /// fn score_bounds(&self) -> std::ops::RangeInclusive<Score> {
    ///     match self.threats(self.mine) {
    ///         0 => Score::loss_in(2)..=Score::win_in(3),
    ///         _ => Score::win_in(1)..=Score::win_in(1),
    ///     }
    /// }
    /// # }
    ///
    /// assert!(!after(&[0, 3]).score_bounds().contains(&Score::win_in(1)));
    /// assert_eq!(*after(&[0, 3, 1, 4]).score_bounds().start(), Score::win_in(1));
    /// ```
    #[inline(always)]
    fn score_bounds(&self) -> RangeInclusive<Score> {
        Score::span(self.bounds())
    }

    /// A lower bound on the plies that the mover needs to win. Asked when only a win within
    /// `deadline` plies would do, so a costly test need run only where it could rule that out.
    /// The drivers that play keep their visits short: in place of a deadline over four plies, they
    /// pass [`Limits::MAX_PLIES`].
    ///
    /// ```
    #[doc = include_str!("doctests/tic_tac_toe.txt")]
    /// fn soonest_win(&self, deadline: u16) -> u16 {
    ///     // This test can rule out only a win in under three plies, so it is skipped otherwise.
    ///     if deadline < 3 && self.threats(self.mine) == 0 { 3 } else { 1 }
    /// }
    /// # }
    ///
    /// assert_eq!(after(&[0, 3]).soonest_win(1), 3);
    /// assert_eq!(after(&[0, 3, 1, 4]).soonest_win(1), 1);
    /// ```
    #[inline(always)]
    fn soonest_win(&self, deadline: u16) -> u16 {
        let _ = deadline;
        1
    }

    /// As [`bounds`](Game::bounds), for the final [`margin`](Game::margin): the points that a player
    /// can no longer lose, for example.
    ///
    /// ```
    #[doc = include_str!("doctests/coins.txt")]
    /// # fn margin(&self) -> Option<i32> { Some(self.lead) }
    /// fn margin_bounds(&self) -> MarginBounds {
    ///     let at_stake: i32 = self.row().iter().sum();
    ///     MarginBounds::between(self.lead - at_stake, self.lead + at_stake)
    /// }
    /// # }
    ///
    /// assert_eq!(START.margin_bounds(), MarginBounds::between(-16, 16));
    /// ```
    #[inline(always)]
    fn margin_bounds(&self) -> MarginBounds {
        self.bounds().into()
    }

    /// Asked in place of [`margin_bounds`](Game::margin_bounds) by a search to the end of the game,
    /// which wants to know only whether the margin is at least `target`. So a costly test need run
    /// only where it could settle that.
    ///
    /// ```
    #[doc = include_str!("doctests/coins.txt")]
    /// # fn margin(&self) -> Option<i32> { Some(self.lead) }
    /// fn margin_bounds_for(&self, target: i32) -> MarginBounds {
    ///     // From a row of even length, the mover can take every other coin, starting at either end.
    ///     // That never loses points, so the sum is needed only for a target above the lead.
    ///     match self.row().len() % 2 {
    ///         0 if target <= self.lead => MarginBounds::at_least(self.lead),
    ///         0 => {
    ///             let gain: i32 = self.row().chunks(2).map(|pair| pair[0] - pair[1]).sum();
    ///             MarginBounds::at_least(self.lead + gain.abs())
    ///         }
    ///         _ => MarginBounds::UNKNOWN,
    ///     }
    /// }
    /// # }
    ///
    /// assert_eq!(START.margin_bounds_for(0).lower(), Some(0));
    /// assert_eq!(START.margin_bounds_for(3).lower(), Some(4));
    /// ```
    #[inline(always)]
    fn margin_bounds_for(&self, target: i32) -> MarginBounds {
        let _ = target;
        self.margin_bounds()
    }

    /// Lists the moves worth searching, each with a priority. Moves may be left out as long as one
    /// remains that is best by the list's [`goal`](Candidates::goal).
    ///
    /// It may play and undo moves to look at them.
    ///
    /// ```
    #[doc = include_str!("doctests/tic_tac_toe.txt")]
    /// fn candidates(&mut self, list: &mut Candidates<'_, u8>) {
    ///     // No move is better than a win at once. Otherwise try the centre, and then the corners.
    ///     match squares(self.threats(self.mine)).next() {
    ///         Some(win) => list.add(win, 0),
    ///         None => self.moves(|at| list.add(at, [1, 0, 1, 0, 2, 0, 1, 0, 1][usize::from(at)])),
    ///     }
    /// }
    /// # }
    ///
    /// let mut slots = [Slot::default(); 9];
    /// let mut list = Candidates::new(&mut slots, Goal::Verdict);
    /// after(&[0, 1]).candidates(&mut list);
    /// assert!(list.iter().eq([4, 2, 6, 8, 3, 5, 7]));
    /// ```
    #[inline(always)]
    fn candidates(&mut self, list: &mut Candidates<'_, Self::Move>) {
        self.moves(|mv| list.add(mv, 0));
    }

    // Hints. A bad one costs time or strength, and never a proof.

    /// How good the position looks for the mover, where 100 is a pawn, a man or a spare move,
    /// or one point of a [`margin`](Game::margin).
    /// Clamped to [`Score::MAX_ESTIMATE`] either way, so it is never mistaken for a result.
    ///
    /// ```
    #[doc = include_str!("doctests/tic_tac_toe.txt")]
    /// fn evaluate(&self) -> i32 {
    ///     let open = |blockers| LINES.iter().filter(|&line| line & blockers == 0).count() as i32;
    ///     100 * (open(self.theirs) - open(self.mine))
    /// }
    /// # }
    ///
    /// // The centre closes four lines to the opponent, who is then the mover.
    /// assert_eq!(after(&[4]).evaluate(), -400);
    /// ```
    #[inline(always)]
    fn evaluate(&self) -> i32 {
        0
    }

    /// The lead in [`evaluate`](Game::evaluate) that usually decides the game. A [`Level`](crate::Level)
    /// measures its errors in hundredths of this, so change it where 100 is a trifle or a rout.
    ///
    /// ```
    /// use plybound::{Game, Notation, games::reversi::Reversi};
    ///
    /// // Reversi's evaluation counts 100 for a disc, and it takes about ten to be sure of a win.
    /// assert_eq!(Reversi::parse("start").unwrap().decisive_lead(), 10 * 100);
    /// ```
    #[inline(always)]
    fn decisive_lead(&self) -> u16 {
        100
    }

    /// Whether the mover is in check, must capture, or for another reason cannot be evaluated as
    /// the position stands. The scored search then goes on past its depth with every candidate.
    ///
    /// ```
    #[doc = include_str!("doctests/tic_tac_toe.txt")]
    /// fn must_respond(&self) -> bool {
    ///     self.threats(self.theirs) != 0
    /// }
    /// # }
    ///
    /// assert!(!after(&[0, 4]).must_respond());
    /// assert!(after(&[0, 4, 1]).must_respond());
    /// ```
    #[inline(always)]
    fn must_respond(&self) -> bool {
        false
    }

    /// Lists the moves, such as captures, that the scored search tries past its depth before it
    /// trusts an evaluation.
    ///
    /// ```
    #[doc = include_str!("doctests/tic_tac_toe.txt")]
    /// fn noisy_moves(&mut self, list: &mut Candidates<'_, u8>) {
    ///     squares(self.threats(self.mine)).for_each(|win| list.add(win, 0));
    /// }
    /// # }
    ///
    /// let mut slots = [Slot::default(); 9];
    /// let mut list = Candidates::new(&mut slots, Goal::Distance);
    /// after(&[0, 3, 1, 4]).noisy_moves(&mut list);
    /// assert!(list.iter().eq([2]));
    /// ```
    #[inline(always)]
    fn noisy_moves(&mut self, list: &mut Candidates<'_, Self::Move>) {
        let _ = list;
    }

    /// A value that is no legal move, but that [`play`](Game::play) and [`undo`](Game::undo) take as
    /// handing the turn to the opponent. An engine that is far ahead tries it: if it stays ahead even
    /// so, it does not search the real moves. Return `None` wherever having to move can be a
    /// handicap. The game is not over, and no proof rests on what follows.
    ///
    /// ```
    /// # use plybound::*;
    /// // A race in which the mover advances by 1 or 2. A step of 0 is the null move.
    /// struct Race { to_go: [u8; 2], mover: Player }
    /// impl Game for Race {
    ///     fn play(&mut self, step: u8) {
    ///         self.to_go[self.mover as usize] -= step;
    ///         self.mover = self.mover.other();
    ///     }
    ///     fn null_move(&self) -> Option<u8> {
    ///         Some(0)
    ///     }
    ///     // …
    /// #   type Move = u8;
    /// #   type Undo = ();
    /// #   type Key = u16;
    /// #   fn mover(&self) -> Player { self.mover }
    /// #   fn moves(&self, add: impl FnMut(u8)) { (1..=self.to_go[self.mover as usize].min(2)).for_each(add) }
    /// #   fn undo(&mut self, step: u8, _: ()) { self.mover = self.mover.other(); self.to_go[self.mover as usize] += step }
    /// #   fn outcome(&self) -> Option<Verdict> { self.to_go.contains(&0).then_some(Verdict::Loss) }
    /// #   fn key(&self) -> u16 { u16::from_le_bytes(self.to_go) }
    /// }
    ///
    /// let mut race = Race { to_go: [9, 9], mover: Player::First };
    /// race.play(race.null_move().unwrap());
    /// assert_eq!((race.to_go, race.mover), ([9, 9], Player::Second));
    /// ```
    #[inline(always)]
    fn null_move(&self) -> Option<Self::Move> {
        None
    }

    /// The random plies after which a [`MonteCarlo`](crate::MonteCarlo) playout goes by
    /// [`evaluate`](Game::evaluate), if the game has one. A better evaluation needs fewer.
    /// [The option of this name](crate::MonteCarloOptions::playout_plies) overrides it.
    #[inline(always)]
    fn playout_plies(&self) -> u16 {
        4
    }

    /// How [`features`](Game::features) are numbered; the same all through one game. With those two,
    /// an evaluation can be [learned](crate::weights).
    ///
    /// ```
    #[doc = include_str!("doctests/tic_tac_toe.txt")]
    /// fn feature_layout(&self) -> FeatureLayout {
    ///     FeatureLayout::board(3, 3, 2) // A plane for the mover's marks, and one for the opponent's.
    /// }
    /// # }
    ///
    /// assert_eq!(after(&[]).feature_layout().count(), 18);
    /// ```
    #[inline(always)]
    fn feature_layout(&self) -> FeatureLayout {
        FeatureLayout::NONE
    }

    /// Adds the facts that hold in this position, such as which piece is on which square. List them
    /// from the mover's side if you can, since both players then share what is learned. The game is
    /// not over.
    ///
    /// ```
    #[doc = include_str!("doctests/tic_tac_toe.txt")]
    /// fn features(&self, features: &mut Features<'_>) {
    ///     features.add_bits(0, self.mine);
    ///     squares(self.theirs).for_each(|square| features.add(9 + u32::from(square)));
    /// }
    /// # }
    ///
    /// let mut set = [0];
    /// after(&[4, 0]).features(&mut Features::new(&mut set));
    /// assert_eq!(set, [1 << 4 | 1 << 9]);
    /// ```
    #[inline(always)]
    fn features(&self, features: &mut Features<'_>) {
        let _ = features;
    }

    /// A number that means the same move in every position, such as its square, so that a search
    /// can learn how often it succeeds. Any number will do, and two moves may share one: that can
    /// cost time, never truth. Small numbers suit small memories best.
    ///
    /// ```
    #[doc = include_str!("doctests/tic_tac_toe.txt")]
    /// fn move_index(&self, square: u8) -> Option<u32> {
    ///     // For a piece that moves on a chessboard, this would be `64 * from + to`.
    ///     Some(square.into())
    /// }
    /// # }
    ///
    /// assert_eq!(after(&[]).move_index(4), after(&[0, 8]).move_index(4));
    /// assert_ne!(after(&[]).move_index(4), after(&[]).move_index(5));
    /// ```
    #[inline(always)]
    fn move_index(&self, mv: Self::Move) -> Option<u32> {
        let _ = mv;
        None
    }

    /// Whether searches should learn which moves to try first; the same all through one game.
    /// Return `false` if [`candidates`](Game::candidates) is tuned so well that learning only costs
    /// time, or to leave the code for it out of a firmware.
    ///
    /// ```
    #[doc = include_str!("doctests/tic_tac_toe.txt")]
    /// fn wants_learning(&self) -> bool {
    ///     false
    /// }
    /// # }
    ///
    /// // The search's own switch now makes no difference.
    /// let mut memory = SolverMemory::<TicTacToe, 512, 9, 45>::new();
    /// let [on, off] = [true, false].map(|learning| {
    ///     let options = SolverOptions::default().learning(learning);
    ///     Solver::new(after(&[0]), &mut memory, options).run().stats.nodes
    /// });
    /// assert_eq!(on, off);
    /// ```
    #[inline(always)]
    fn wants_learning(&self) -> bool {
        true
    }

    /// Whether an engine at full strength may spend less on moves that look poor, to see further
    /// along the others; the same all through one game. Return `false` to have it search every move
    /// alike, or to leave the code for that out of a firmware.
    ///
    /// ```
    #[doc = include_str!("doctests/tic_tac_toe.txt")]
    /// fn wants_pruning(&self) -> bool {
    ///     false
    /// }
    /// # }
    ///
    /// // The engine's own switch now makes no difference.
    /// let mut memory = EngineMemory::<TicTacToe, 512, 9, 45>::new();
    /// let [on, off] = [true, false].map(|pruning| {
    ///     let options = EngineOptions::default().pruning(pruning);
    ///     Engine::new(after(&[0]), &mut memory, options).run().stats.nodes
    /// });
    /// assert_eq!(on, off);
    /// ```
    #[inline(always)]
    fn wants_pruning(&self) -> bool {
        true
    }

    /// How many of the first [`candidates`](Game::candidates) a [`Solver`](crate::Solver) looks up in
    /// its table before it searches any. That pays where listing moves costs far more than playing
    /// them. In a game that [wants learning](Game::wants_learning), it looks them all up anyway.
    #[inline(always)]
    fn moves_to_look_up(&self) -> u8 {
        0
    }

    /// Whether [`candidates`](Game::candidates) has just broken off some long work on the order, so as
    /// to keep the visit short. A [`Solver`](crate::Solver) then ends its step, and asks for the list
    /// again in its next. Other searches take the list as it is, so it must be whole.
    #[inline(always)]
    fn is_still_ordering(&self) -> bool {
        false
    }
}

/// Writes a game's `Undo`, `play` and `undo`, given a function that makes a move. A move is taken
/// back by restoring a clone, so every frame of a search holds one.
///
/// ```
/// use plybound::{Game, Player, Verdict};
///
/// #[derive(Clone)]
/// struct Stones { left: u32, mover: Player }
///
/// impl Game for Stones {
///     type Move = u32;
///     type Key = u32;
///     plybound::copy_make!(|game, take| {
///         game.left -= take;
///         game.mover = game.mover.other();
///     });
///     fn mover(&self) -> Player { self.mover }
///     fn moves(&self, add: impl FnMut(u32)) { (1..=self.left.min(3)).for_each(add) }
///     fn outcome(&self) -> Option<Verdict> { (self.left == 0).then_some(Verdict::Loss) }
///     fn key(&self) -> u32 { self.left }
/// }
///
/// let mut game = Stones { left: 21, mover: Player::First };
/// let before = game.play(3);
/// assert_eq!(game.left, 18);
/// game.undo(3, before);
/// assert_eq!((game.left, game.mover), (21, Player::First));
/// ```
#[macro_export]
macro_rules! copy_make {
    ($make:expr) => {
        type Undo = Self;

        #[inline(always)]
        fn play(&mut self, mv: Self::Move) -> Self {
            let make: fn(&mut Self, Self::Move) = $make;
            let before = Clone::clone(&*self);
            make(self, mv);
            before
        }

        #[inline(always)]
        fn undo(&mut self, _: Self::Move, before: Self) {
            *self = before;
        }
    };
}

/// Whether `mv` may be played now.
pub(crate) fn is_legal<G: Game>(game: &G, mv: G::Move) -> bool {
    find_move(game, Some(mv), u32::MAX).0.is_some()
}

/// The legal move at this place in the game's own order.
pub(crate) fn nth_move<G: Game>(game: &G, place: u32) -> Option<G::Move> {
    find_move(game, None, place).0
}

/// The first legal move, and whether it is the only one.
#[inline(always)]
pub(crate) fn first_move<G: Game>(game: &G) -> (Option<G::Move>, bool) {
    let (first, count) = find_move(game, None, 0);
    (first, count <= 1)
}

/// Also counts the moves. One function serves all, so that a microcontroller holds one copy of the move
/// generator for them.
#[inline(never)]
fn find_move<G: Game>(game: &G, wanted: Option<G::Move>, place: u32) -> (Option<G::Move>, u32) {
    let (mut found, mut count) = (None, 0u32);
    if game.outcome().is_none() {
        game.moves(|mv| {
            if count == place || wanted == Some(mv) {
                found = Some(mv);
            }
            count = count.wrapping_add(1);
        });
    }
    (found, count)
}

/// One of the two players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Player {
    /// The player who usually starts.
    #[default]
    First,
    /// The other one.
    Second,
}

impl Player {
    /// The opponent.
    #[inline]
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// How long and how wide a game can get.
///
/// ```
/// use plybound::Limits;
///
/// const TIC_TAC_TOE: Limits = Limits::new(9, 9).with_stacked_moves(45);
/// assert_eq!(TIC_TAC_TOE.stacked_moves(), 45);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Limits {
    plies: u16,
    moves: u16,
    stacked_moves: u32,
    endless: bool,
}

impl Limits {
    /// No search follows a line further than this.
    pub const MAX_PLIES: u16 = 2000;
    /// Those of a game that states none.
    pub const DEFAULT: Self = Self::new(128, 128);

    /// A game that ends within `plies` moves, with at most `moves` legal in any position.
    #[inline]
    pub const fn new(plies: u16, moves: u16) -> Self {
        let plies = if plies < Self::MAX_PLIES { plies } else { Self::MAX_PLIES };
        Self { plies, moves, stacked_moves: plies as u32 * moves as u32, endless: false }
    }

    /// A game whose positions can repeat, so that `plies` is only how deep searches should go.
    #[inline]
    pub const fn endless(plies: u16, moves: u16) -> Self {
        Self { endless: true, ..Self::new(plies, moves) }
    }

    /// Says that the move lists along one line hold at most `total` moves between them, which
    /// saves memory where the lists shrink as the game goes on.
    #[inline]
    #[must_use]
    pub const fn with_stacked_moves(self, total: u32) -> Self {
        Self { stacked_moves: total, ..self }
    }

    /// The longest line.
    #[inline]
    pub const fn plies(self) -> u16 {
        self.plies
    }

    /// The most legal moves in one position.
    #[inline]
    pub const fn moves(self) -> u16 {
        self.moves
    }

    /// The most moves in all the lists along one line.
    #[inline]
    pub const fn stacked_moves(self) -> u32 {
        self.stacked_moves
    }

    /// Whether positions can repeat.
    #[inline]
    pub const fn is_endless(self) -> bool {
        self.endless
    }
}
