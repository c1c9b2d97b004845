//! The kinds of search, behind a pointer to a trait, so that a program links only those that it starts.

use plybound::{
    Driver, Engine, EngineFrame, EngineOptions, Level, Limits, Method, Needs, PnFrame, PnOptions,
    PnSolver, Searcher, Solver, SolverFrame, SolverOptions, Status, horizon,
};

use crate::{
    board::Board,
    callbacks::Callbacks,
    description::Description,
    memory::{Lent, Memory},
    types::*,
    values::Move,
};

pub type CGame = Callbacks<&'static Board>;
pub type CSolver = Solver<CGame, Lent<SolverFrame<CGame>>>;
pub type CEngine = Engine<CGame, Lent<EngineFrame<CGame>>>;
pub type CPnSolver = PnSolver<CGame, Lent<PnFrame<CGame>>>;

/// A search of a `plybound_game`.
pub trait Kind:
    Searcher<Game = CGame, Storage = Lent<<Self as Searcher>::Frame>, Options: Default> + 'static
{
    fn options(rules: &Rules, options: &Options) -> Result<Self::Options, Code>;

    fn findings(&self) -> Findings {
        Findings::from(&self.report())
    }

    #[cfg(feature = "monte_carlo")]
    fn as_sampler(&mut self) -> Option<&mut dyn Sampler> {
        None
    }

    fn as_engine(&mut self) -> Option<&mut CEngine> {
        None
    }
}

impl Kind for CSolver {
    fn options(rules: &Rules, options: &Options) -> Result<SolverOptions<CGame>, Code> {
        let Options { level: 0, seed: 0, flags: 0, noise: 0, .. } = options else {
            return Err(PLYBOUND_ERROR_RANGE);
        };
        let (depth, counts) = (options.depth_limit()?, rules.waiting_move_count.is_some());
        let kept = |method| SolverOptions::new(method).keep(true);
        let solver = match (options.method, depth) {
            (PLYBOUND_METHOD_DEFAULT, None) => SolverOptions::for_game(rules.limits()),
            (PLYBOUND_METHOD_EXACT, None) => SolverOptions::new(Method::Exact),
            (PLYBOUND_METHOD_CUT, Some(depth)) => {
                let guess = if counts { horizon::count } else { horizon::any };
                SolverOptions::new(Method::Cut { depth, guess })
            }
            (PLYBOUND_METHOD_DEFAULT | PLYBOUND_METHOD_BRACKET, _) => kept(Method::Bracket),
            (PLYBOUND_METHOD_WINDOW, _) if counts => {
                kept(Method::Window { declines: horizon::one_sided })
            }
            _ => return Err(PLYBOUND_ERROR_RANGE),
        };
        Ok(depth.map_or(solver, |depth| solver.max_depth(depth)).nodes(options.budget()))
    }
}

impl Kind for CEngine {
    fn options(rules: &Rules, options: &Options) -> Result<EngineOptions, Code> {
        let driver = match options.method {
            PLYBOUND_METHOD_DEFAULT => Driver::default(),
            PLYBOUND_METHOD_FULL => Driver::Full,
            PLYBOUND_METHOD_ASPIRATION => Driver::Aspiration,
            PLYBOUND_METHOD_MTDF => Driver::Mtdf,
            PLYBOUND_METHOD_PROVE_WIN => Driver::ProveWin,
            PLYBOUND_METHOD_DISTANCE => Driver::Distance,
            PLYBOUND_METHOD_MARGIN if rules.margin.is_some() => Driver::Margin,
            _ => return Err(PLYBOUND_ERROR_RANGE),
        };
        let level = options.level().ok_or(PLYBOUND_ERROR_RANGE)?;
        let mut engine = EngineOptions::new(driver).level(level).nodes(options.budget());
        if options.seed != 0 {
            engine = engine.seed(options.seed);
        }
        engine = engine.pruning(options.flags & PLYBOUND_NO_PRUNING == 0);
        match (options.flags & !PLYBOUND_NO_PRUNING, u16::try_from(options.noise)) {
            (0, Ok(0)) => {}
            (PLYBOUND_OWN_NOISE, Ok(noise)) => engine = engine.noise(noise),
            _ => return Err(PLYBOUND_ERROR_RANGE),
        }
        Ok(options.depth_limit()?.map_or(engine, |depth| engine.max_depth(depth)))
    }

    fn as_engine(&mut self) -> Option<&mut CEngine> {
        Some(self)
    }
}

impl Kind for CPnSolver {
    fn options(_: &Rules, options: &Options) -> Result<PnOptions, Code> {
        let Options {
            level: 0,
            max_depth: 0,
            seed: 0,
            method: PLYBOUND_METHOD_DEFAULT,
            flags: 0,
            noise: 0,
            ..
        } = options
        else {
            return Err(PLYBOUND_ERROR_RANGE);
        };
        Ok(PnOptions::new().nodes(options.budget()))
    }
}

impl Options {
    pub(crate) fn level(&self) -> Option<Level> {
        match self.level {
            0 => Some(Level::FULL),
            number => u8::try_from(number).ok().and_then(Level::new),
        }
    }

    pub(crate) fn depth_limit(&self) -> Result<Option<u8>, Code> {
        let depth = u8::try_from(self.max_depth).or(Err(PLYBOUND_ERROR_RANGE))?;
        Ok((depth != 0).then_some(depth))
    }

    pub(crate) fn budget(&self) -> u64 {
        if self.nodes == 0 { u64::MAX } else { self.nodes }
    }
}

/// A search that can lie in a buffer.
pub trait Tenant: AnySearch + Sized + 'static {
    type Description: Description;
    type Frame: Default;

    fn needs(limits: Limits) -> Needs;
    fn check_options(game: &Self::Description, options: &Options) -> Result<(), Code>;
    /// Writes a new search over whatever is at `place`, unless the options are wrong.
    ///
    /// # Safety
    /// The board and the memory were laid out for this search at `place`, and `root` is as [`Board::set_up`] asks.
    unsafe fn start(
        place: *mut Self,
        board: &'static Board,
        memory: &'static Memory,
        root: *const u8,
        options: &Options,
    ) -> Result<(), Code>;
}

impl<S: Kind> Tenant for S {
    type Description = Rules;
    type Frame = <S as Searcher>::Frame;

    #[inline(always)]
    fn needs(limits: Limits) -> Needs {
        S::needs_for(limits, &Default::default())
    }

    fn check_options(rules: &Rules, options: &Options) -> Result<(), Code> {
        S::options(rules, options).map(drop)
    }

    #[inline(never)]
    unsafe fn start(
        place: *mut S,
        board: &'static Board,
        memory: &'static Memory,
        position: *const u8,
        options: &Options,
    ) -> Result<(), Code> {
        let options = S::options(&board.rules, options)?;
        // SAFETY: by the contract. The old search, the only other borrower of the memory, is
        // overwritten without being read.
        board.while_busy(|| unsafe {
            board.set_up(position);
            S::new_in(&mut *place.cast(), Callbacks(board), Lent::new(memory), options);
        });
        Ok(())
    }
}

/// [`Searcher`], in a form that can be put behind a pointer.
pub trait AnySearch {
    fn step(&mut self, visits: u32) -> Status;
    fn findings(&self) -> Findings;
    /// For the expected line. As a method here, that would add 2.5 KiB to every program's flash.
    fn as_engine(&mut self) -> Option<&mut CEngine> {
        None
    }
    #[cfg(feature = "monte_carlo")]
    fn as_sampler(&mut self) -> Option<&mut dyn Sampler>;
    fn play(&mut self, mv: Move) -> Code;
    fn undo(&mut self, mv: Move);
    fn restart(&mut self, rules: &Rules, options: &Options) -> Result<(), Code>;
    /// # Safety
    /// As [`Tenant::start`].
    unsafe fn reset(
        &mut self,
        board: &'static Board,
        memory: &'static Memory,
        position: *const u8,
        options: &Options,
    ) -> Result<(), Code>;
}

/// What only a Monte Carlo search can do. The defaults are for the kind that cannot.
#[cfg(feature = "monte_carlo")]
pub trait Sampler {
    fn rank(&mut self, list: &mut [Option<plybound::SampledMove<Move>>]);

    fn variation(&mut self, _each: &mut dyn FnMut(Move)) {}

    /// Calls `look` while the board holds the root position.
    fn with_root(&mut self, _look: &dyn Fn()) -> Result<(), Code> {
        Err(PLYBOUND_ERROR_RANGE)
    }

    /// # Safety
    /// The view is one of the game's, and lies outside the buffer.
    #[cfg(feature = "tabletop")]
    unsafe fn next_view(&mut self, _view: *const u8) -> Result<(), Code> {
        Err(PLYBOUND_ERROR_RANGE)
    }
}

impl<S: Kind> AnySearch for S {
    fn step(&mut self, visits: u32) -> Status {
        Searcher::step(self, visits)
    }

    fn findings(&self) -> Findings {
        Kind::findings(self)
    }

    fn as_engine(&mut self) -> Option<&mut CEngine> {
        Kind::as_engine(self)
    }

    #[cfg(feature = "monte_carlo")]
    fn as_sampler(&mut self) -> Option<&mut dyn Sampler> {
        Kind::as_sampler(self)
    }

    fn play(&mut self, mv: Move) -> Code {
        Searcher::play(self, mv).map_or(PLYBOUND_ERROR_ILLEGAL_MOVE, |()| PLYBOUND_OK)
    }

    fn undo(&mut self, mv: Move) {
        Searcher::undo(self, mv, ());
    }

    fn restart(&mut self, rules: &Rules, options: &Options) -> Result<(), Code> {
        S::options(rules, options).map(|options| Searcher::restart(self, options))
    }

    unsafe fn reset(
        &mut self,
        board: &'static Board,
        memory: &'static Memory,
        position: *const u8,
        options: &Options,
    ) -> Result<(), Code> {
        // SAFETY: by the contract.
        unsafe { Self::start(self, board, memory, position, options) }
    }
}
