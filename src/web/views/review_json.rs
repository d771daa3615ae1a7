//! A review for scripts.

use serde::Serialize;

use crate::{
    analysis::{Blunder, Verdict},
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
    #[serde(skip_serializing_if = "Option::is_none")]
    better: Option<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<&'a [Cell]>,
}

impl<'a> ReviewJson<'a> {
    pub fn new(game: &Game, state: &'a ReviewState) -> ReviewJson<'a> {
        let ReviewState::Done(review) = state else {
            return ReviewJson {
                done: false,
                moves: Vec::new(),
            };
        };
        let moves = (1..)
            .zip(game.moves())
            .map(|(ply, &cell)| JudgedMove::new(ply, cell, review.blunder_at(ply)));
        ReviewJson {
            done: true,
            moves: moves.collect(),
        }
    }
}

impl<'a> JudgedMove<'a> {
    fn new(ply: usize, cell: Cell, blunder: Option<&'a Blunder>) -> JudgedMove<'a> {
        JudgedMove {
            ply,
            cell,
            verdict: match blunder.and_then(|blunder| blunder.verdict) {
                None => "ok",
                Some(Verdict::Losing) => "losing",
                Some(Verdict::MissedWin) => "missed_win",
            },
            better: blunder.map(|blunder| blunder.better),
            line: blunder.map(|blunder| blunder.line.cells()),
        }
    }
}
