//! A search's report, in C's terms.

use plybound::{Answer, MarginBounds, RankedMove, Report, Stability, Status, Verdict};

use crate::{
    types::{self, *},
    values::Move,
};

impl Findings {
    #[inline(always)]
    pub(crate) fn new(answer: Answer, margin: MarginBounds) -> Self {
        let mut findings = Self {
            verdict: match answer.verdict() {
                Some(Verdict::Loss) => PLYBOUND_LOSS,
                Some(Verdict::Draw) => PLYBOUND_DRAW,
                Some(Verdict::Win) => PLYBOUND_WIN,
                None => PLYBOUND_UNKNOWN,
            },
            proved: answer.proved().is_some(),
            ..Self::default()
        };
        if cfg!(feature = "margins") && margin != MarginBounds::UNKNOWN {
            findings.has_margin = true;
            findings.margin_proved = margin.exact().is_some();
            findings.margin = margin.exact().unwrap_or(0) as i16;
            findings.least_margin = margin.lower().map_or(i16::MIN, |least| least as i16);
            findings.most_margin = margin.upper().map_or(i16::MAX, |most| most as i16);
        }
        findings
    }
}

impl From<&Report<Move>> for Findings {
    fn from(report: &Report<Move>) -> Self {
        let Report { status, best_move, score, plies, depth, stats, .. } = *report;
        Self {
            status: code(status),
            has_move: best_move.is_some(),
            score: score.map_or(0, |score| score.value() as i16),
            best_move: best_move.map_or(0, u32::from),
            depth: depth.map_or(-1, u16::cast_signed),
            plies: plies.map_or(-1, u16::cast_signed),
            nodes: stats.nodes,
            table_hits: stats.table_hits,
            evictions: stats.evictions,
            stability: stability_code(report.stability),
            ..Self::new(report.answer, report.margin)
        }
    }
}

impl From<RankedMove<Move>> for Findings {
    fn from(ranked: RankedMove<Move>) -> Self {
        Self {
            has_move: true,
            score: ranked.score.value() as i16,
            best_move: ranked.mv.into(),
            depth: ranked.depth.cast_signed(),
            plies: -1,
            ..Self::new(ranked.answer, ranked.margin)
        }
    }
}

pub fn stability_code(stability: Stability) -> types::Stability {
    match stability {
        Stability::Final => PLYBOUND_FINAL,
        Stability::Steady => PLYBOUND_STEADY,
        _ => PLYBOUND_CHANGING,
    }
}

pub fn stability(code: types::Stability) -> Stability {
    match code {
        PLYBOUND_FINAL => Stability::Final,
        PLYBOUND_STEADY => Stability::Steady,
        _ => Stability::Changing,
    }
}

pub fn code(status: Status) -> Code {
    match status {
        Status::Finished => PLYBOUND_OK,
        Status::Running => PLYBOUND_RUNNING,
        Status::OutOfNodes => PLYBOUND_OUT_OF_NODES,
        Status::OutOfPlies => PLYBOUND_OUT_OF_PLIES,
        _ => PLYBOUND_ERROR_FAULTY_GAME,
    }
}
