//! A review and an analysis for scripts.

use serde::Serialize;

use crate::{
    analysis::{Advice, Blunder, Consequence, WinningLine},
    game::{Cell, Game},
    service::ReviewState,
};

#[derive(Serialize)]
pub struct ReviewJson<'a> {
    done: bool,
    moves: Vec<JudgedMove<'a>>,
}

#[derive(Serialize)]
struct JudgedMove<'a> {
    ply: usize,
    cell: Cell,
    verdict: &'static str,
    #[serde(flatten)]
    mistake: Option<Mistake<'a>>,
}

#[derive(Serialize)]
struct Mistake<'a> {
    reason: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    better: Option<Cell>,
    line: &'a [Cell],
    wins_in: usize,
}

impl<'a> ReviewJson<'a> {
    pub fn new(game: &Game, state: &'a ReviewState) -> ReviewJson<'a> {
        let review = &state.review;
        let judged = (1..).zip(game.moves()).skip(review.unjudged);
        let moves = judged.map(|(ply, &cell)| JudgedMove::new(ply, cell, review.blunder_at(ply)));
        ReviewJson {
            done: state.is_done(),
            moves: moves.collect(),
        }
    }
}

impl<'a> JudgedMove<'a> {
    fn new(ply: usize, cell: Cell, blunder: Option<&'a Blunder>) -> JudgedMove<'a> {
        JudgedMove {
            ply,
            cell,
            verdict: match blunder.and_then(|blunder| blunder.consequence) {
                None => "ok",
                Some(Consequence::Losing) => "losing",
                Some(Consequence::MissedWin) => "missed_win",
            },
            mistake: blunder.map(|blunder| Mistake {
                reason: blunder.cause.name(),
                better: blunder.consequence.map(|_| blunder.better),
                line: blunder.line.as_ref().map_or(&[], WinningLine::cells),
                wins_in: blunder.line.as_ref().map_or(0, WinningLine::wins_in),
            }),
        }
    }
}

#[derive(Serialize)]
pub struct AnalysisJson<'a> {
    best: Vec<AdvisedMove<'a>>,
}

#[derive(Serialize)]
struct AdvisedMove<'a> {
    cell: Cell,
    win_chance: f64,
    wins_in: Option<usize>,
    loses_in: Option<usize>,
    line: &'a [Cell],
}

impl<'a> AnalysisJson<'a> {
    pub fn new(advice: &'a [Advice]) -> AnalysisJson<'a> {
        let best = advice.iter().map(|advice| AdvisedMove {
            cell: advice.cell,
            win_chance: (1000.0 * f64::from(advice.chance())).round() / 1000.0,
            wins_in: advice.wins_in(),
            loses_in: advice.loses_in(),
            line: &advice.line,
        });
        AnalysisJson {
            best: best.collect(),
        }
    }
}
