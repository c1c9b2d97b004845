//! The text of a proof file, up to the first strategy. `docs/proofs.md` defines it.
//!
//! ```text
//! plybound-proof 1
//! game domineering
//! position 3x3 L
//! verdict win
//! basis plain
//! strategy mover
//! 0 b1-b2
//! 1 a3-b3 a1-a2
//! 1 b3-c3 a1-a2
//! end 5
//! ```

use std::{
    io::{BufRead, Read},
    sync::{Arc, OnceLock},
};

use plybound::{
    MarginBounds, Notation, Verdict,
    endgame::{Numbered, Probe},
};
use plybound_host::Tables;

use crate::{
    Audit, VerifyError, aim::Aim, allowance::Allowance, audit::Sample, parts::Links, verify,
};

pub(crate) const MAGIC: &str = "plybound-proof";
/// A verdict is written in the oldest version, so that every release reads it.
pub(crate) const VERDICT_VERSION: u64 = 1;
/// May have a line such as `margin +6` or `tables 4` after the verdict.
pub(crate) const QUALIFIED_VERSION: u64 = 2;
/// May also cite other files, and may have only one of the strategies that its claim takes.
pub(crate) const PARTS_VERSION: u64 = 3;
pub(crate) const MAX_LINE_BYTES: usize = 64 << 10;

/// What a proof file says that it proves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claim {
    /// The game's [`NAME`](Notation::NAME).
    pub game: String,
    /// The position, as the file spells it.
    pub position: String,
    /// The verdict for the player to move there.
    pub verdict: Verdict,
    /// Their exact final [`margin`](plybound::Game::margin), if the file claims that too.
    pub margin: Option<i32>,
    /// Whether the proof may rest on the game's [`bounds`](plybound::Game::bounds), or for a margin
    /// on its [`margin_bounds`](plybound::Game::margin_bounds) and
    /// [`margin_bounds_for`](plybound::Game::margin_bounds_for).
    pub cites_knowledge: bool,
    /// If the proof may rest on endgame tables, the most pieces that they must have.
    pub tables: Option<u8>,
}

/// The size of a proof.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The different positions whose moves it follows.
    pub positions: u64,
    /// The moves that the strategies make or answer, listed or not.
    pub steps: u64,
    /// The steps that end in a position settled by the game's [knowledge](Claim::cites_knowledge).
    /// With none of these or the next, the proof rests on the rules alone.
    pub knowledge_steps: u64,
    /// The steps that end in a position settled by [endgame tables](Claim::tables).
    pub table_steps: u64,
    /// The length of the text.
    pub bytes: u64,
    /// The files of a proof in parts, over which the rest is summed. 0 for a proof in one file.
    pub parts: u64,
}

impl Summary {
    pub(crate) fn add_part(&mut self, part: &Self) {
        self.positions += part.positions;
        self.steps += part.steps;
        self.knowledge_steps += part.knowledge_steps;
        self.table_steps += part.table_steps;
        self.bytes += part.bytes;
        self.parts += 1;
    }
}

/// A proof file whose claim has been read, so that the caller can choose the game.
#[derive(Debug)]
pub struct Proof<R> {
    claim: Claim,
    lines: Lines<R>,
    /// Those of the game and of the position.
    claim_lines: [u64; 2],
    memory: usize,
    samples: Vec<Arc<Sample>>,
    may_cite: bool,
    /// The name of its one strategy, if it says that it has no other.
    only: Option<String>,
    /// Where to leave what a part has shown and cited, and whether it may be one-sided.
    as_part: Option<(Arc<OnceLock<Links>>, bool)>,
}

impl<R: BufRead> Proof<R> {
    /// Reads the claim from the start of UTF-8 text.
    ///
    /// # Errors
    /// If the text is not a proof in a format that this release knows, or cannot be read.
    pub fn read(reader: R) -> Result<Self, VerifyError> {
        let mut lines = Lines { reader, text: String::new(), number: 0, bytes: 0 };
        if !lines.advance()? {
            return Err(VerifyError::rejected(1, "the file is empty"));
        }
        let version = match lines.field(MAGIC).map(str::parse::<u64>) {
            Some(Ok(version @ VERDICT_VERSION..=PARTS_VERSION)) => version,
            Some(Ok(version)) => {
                return Err(lines.rejected(format!(
                    "the proof is in format version {version}, and this release reads versions {VERDICT_VERSION} to {PARTS_VERSION}"
                )));
            }
            _ => {
                return Err(
                    lines.rejected(format!("not a proof: expected `{MAGIC} {VERDICT_VERSION}`"))
                );
            }
        };
        let (game, game_line) = (lines.next_field("game")?, lines.number);
        let (position, position_line) = (lines.next_field("position")?, lines.number);
        let verdict = match lines.next_field("verdict")?.as_str() {
            "win" => Verdict::Win,
            "draw" => Verdict::Draw,
            "loss" => Verdict::Loss,
            _ => return Err(lines.rejected("the verdict must be win, draw or loss")),
        };
        lines.require()?;
        let (mut margin, mut tables) = (None, None);
        let is_qualified = lines.field("margin").or(lines.field("tables")).is_some();
        if version == QUALIFIED_VERSION || (version == PARTS_VERSION && is_qualified) {
            match lines.field("tables").map(str::parse) {
                Some(Ok(pieces)) => tables = Some(pieces),
                Some(Err(_)) => return Err(lines.rejected("the tables must be a number of pieces")),
                None => margin = Some(read_margin(&lines, verdict)?),
            }
            lines.require()?;
        }
        let only = lines.field("only").filter(|_| version == PARTS_VERSION).map(str::to_owned);
        if only.is_some() {
            lines.require()?;
        }
        let cites_knowledge = match lines.this_field("basis")? {
            "plain" => false,
            "tuned" => true,
            _ => return Err(lines.rejected("the basis must be plain or tuned")),
        };
        let claim = Claim { game, position, verdict, margin, cites_knowledge, tables };
        Ok(Self {
            claim,
            lines,
            claim_lines: [game_line, position_line],
            memory: Allowance::DEFAULT_BYTES,
            samples: Vec::new(),
            may_cite: version == PARTS_VERSION,
            only,
            as_part: None,
        })
    }

    pub(crate) fn take_as_part(&mut self, links: Arc<OnceLock<Links>>, may_be_one_sided: bool) {
        self.as_part = Some((links, may_be_one_sided));
    }

    /// What the file claims. Nothing has been checked yet.
    pub fn claim(&self) -> &Claim {
        &self.claim
    }

    /// Refuses a proof whose positions need more than `bytes` of memory. The default is 1 GiB.
    #[must_use]
    pub fn max_memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Has `audit` draw its sample while this is verified. The parts of a proof share one audit.
    #[must_use]
    pub fn audited_by(mut self, audit: &Audit) -> Self {
        self.samples.push(audit.sample.clone());
        self
    }

    /// Replays the rest of the file by the rules of `G`. If it passes, the claim is as true as the
    /// [knowledge](Summary::knowledge_steps) that it cites, which an [`Audit`] tests.
    ///
    /// # Errors
    /// If the proof is wrong, is about another game, is past a limit, rests on endgame tables or
    /// on [other files](crate::verify_parts), or cannot be read.
    pub fn verify<G: Notation>(self) -> Result<Summary, VerifyError> {
        self.replay::<G>(None)
    }

    /// As [`verify`](Self::verify), for a proof that may rest on `tables`. If it does and passes, the
    /// claim is as true as they are: see [`check_tables`](crate::check_tables).
    ///
    /// # Errors
    /// As `verify`, or if the proof needs tables of more pieces.
    pub fn verify_with<G: Notation + Numbered>(
        self,
        tables: &Tables<G>,
    ) -> Result<Summary, VerifyError> {
        self.replay::<G>(Some((tables.pieces(), tables)))
    }

    fn replay<G: Notation>(
        mut self,
        tables: Option<(u8, &dyn Probe<G>)>,
    ) -> Result<Summary, VerifyError> {
        let (claim, [game_line, position_line]) = (&self.claim, self.claim_lines);
        if claim.game != G::NAME {
            let reason = format!("the proof is about {:?}, not {:?}", claim.game, G::NAME);
            return Err(VerifyError::rejected(game_line, reason));
        }
        let root = G::parse(&claim.position).map_err(|error| {
            VerifyError::rejected(position_line, format!("not a position: {error}"))
        })?;
        if claim.margin.is_some() && root.margin().is_none() {
            return Err(VerifyError::rejected(game_line, format!("{} has no margins", G::NAME)));
        }
        let given = tables.map(|(pieces, _)| pieces);
        if let Some(pieces) = claim.tables.filter(|&pieces| given < Some(pieces)) {
            return Err(VerifyError::NeedsTables { line: self.lines.number - 1, pieces });
        }
        let tables = claim.tables.and(tables).map(|(_, tables)| tables);

        let mut aims = Vec::from_iter(Aim::all(root.mover(), claim.verdict, claim.margin));
        let (needed, may_be_one_sided) = (aims.len(), self.as_part.as_ref().is_some_and(|it| it.1));
        aims.retain(|aim| self.only.as_ref().is_none_or(|only| only == aim.name));
        if aims.is_empty() || (aims.len() < needed && !may_be_one_sided) {
            let reason = "one strategy does not show this claim: is this a part of a larger proof?";
            return Err(VerifyError::rejected(self.lines.number - 1, reason));
        }
        let mut links = Links { position: root.to_string(), aims, citations: Vec::new() };
        let (lines, samples) = (&mut self.lines, &self.samples);
        let summary = verify::verify(root, claim, tables, &mut links, lines, self.memory, samples)?;
        match (links.citations.first(), self.as_part.as_ref().filter(|_| self.may_cite)) {
            (Some(cited), None) if self.may_cite => {
                let reason = "the proof rests on other files: verify the folder that holds them";
                Err(VerifyError::rejected(cited.line, reason))
            }
            (Some(cited), None) => Err(VerifyError::rejected(
                cited.line,
                format!("`part` needs version {PARTS_VERSION}"),
            )),
            _ => {
                if let Some((slot, _)) = self.as_part {
                    slot.get_or_init(|| links);
                }
                Ok(summary)
            }
        }
    }
}

fn read_margin(lines: &Lines<impl BufRead>, verdict: Verdict) -> Result<i32, VerifyError> {
    let margin = lines.this_field("margin")?.parse().ok();
    match margin.and_then(|margin| MarginBounds::exactly(margin).exact()) {
        Some(margin) if Verdict::of_margin(margin) == verdict => Ok(margin),
        Some(margin) => Err(lines.rejected(format!("a margin of {margin:+} is not a {verdict}"))),
        None => {
            let most = MarginBounds::LIMIT - 1;
            Err(lines
                .rejected(format!("the margin must be a whole number from -{most} to +{most}")))
        }
    }
}

/// The lines of a file, less blank ones, a byte-order mark and the space around each.
#[derive(Debug)]
pub(crate) struct Lines<R> {
    reader: R,
    text: String,
    pub number: u64,
    pub bytes: u64,
}

impl<R: BufRead> Lines<R> {
    /// Moves to the next line, if there is one.
    pub fn advance(&mut self) -> Result<bool, VerifyError> {
        loop {
            self.number += 1;
            let (line, mut bytes) = (self.number, std::mem::take(&mut self.text).into_bytes());
            bytes.clear();
            let length = (self.reader.by_ref().take(MAX_LINE_BYTES as u64 + 1))
                .read_until(b'\n', &mut bytes)
                .map_err(|cause| VerifyError::Unreadable { line, cause })?;
            if length > MAX_LINE_BYTES {
                let reason = format!("the line is longer than the limit of {MAX_LINE_BYTES} bytes");
                return Err(VerifyError::TooLarge { line, reason });
            }
            self.bytes += length as u64;
            self.text = String::from_utf8(bytes).map_err(|_| self.rejected("not UTF-8 text"))?;
            if length == 0 || !self.text().is_empty() {
                return Ok(length > 0);
            }
        }
    }

    /// Moves to a line that must be there.
    pub fn require(&mut self) -> Result<(), VerifyError> {
        let cut_short = "the proof is cut short: it has no `end` line";
        if self.advance()? { Ok(()) } else { Err(self.rejected(cut_short)) }
    }

    pub fn text(&self) -> &str {
        self.text.trim_start_matches('\u{feff}').trim()
    }

    /// The rest of the line, if its first word is `name`.
    pub fn field(&self, name: &str) -> Option<&str> {
        let (first, rest) =
            self.text().split_once(char::is_whitespace).unwrap_or((self.text(), ""));
        (first == name).then(|| rest.trim_start())
    }

    pub fn rejected(&self, reason: impl Into<String>) -> VerifyError {
        VerifyError::rejected(self.number, reason)
    }

    fn next_field(&mut self, name: &str) -> Result<String, VerifyError> {
        self.require()?;
        self.this_field(name).map(str::to_owned)
    }

    fn this_field(&self, name: &str) -> Result<&str, VerifyError> {
        let value = self.field(name);
        value.ok_or_else(|| self.rejected(format!("expected a line that starts with `{name}`")))
    }
}
