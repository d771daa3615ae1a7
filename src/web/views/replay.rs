//! One position of a past game: its page, and the fragment that steps to it from another.

use std::ops::Range;

use askama::Template;

use super::board::{Board, CellView};
use crate::{
    analysis::{Blunder, Review},
    game::{Game, Mark, Opponent, Outcome},
    notation::LARGEST_SGF_BOARD,
    service::StoredGame,
    web::visit::Visit,
};

/// The list shows this many moves at a time, so that a step costs the same in any game.
const MOVES_LISTED: usize = 60;
/// A longer jump sends the whole board.
const MOST_CELLS_SWAPPED: usize = 2 * MOVES_LISTED;

pub struct Replay<'a> {
    visit: &'a Visit,
    stored: StoredGame,
    shown: Game,
    /// Empty unless the game has been reviewed.
    review: Review,
}

#[derive(Template)]
#[template(path = "replay.html")]
pub struct ReplayPage<'a> {
    visit: &'a Visit,
    replay: &'a Replay<'a>,
}

#[derive(Template)]
#[template(path = "step.html")]
pub struct StepFragment<'a> {
    visit: &'a Visit,
    replay: &'a Replay<'a>,
    board: Board<'a>,
    cells: Vec<CellView>,
}

impl<'a> Replay<'a> {
    /// Without `ply`, or past the end, it shows the final position.
    pub fn new(
        visit: &'a Visit,
        stored: StoredGame,
        review: Review,
        ply: Option<usize>,
    ) -> Replay<'a> {
        Replay {
            visit,
            shown: stored.game.at(ply.unwrap_or(usize::MAX)),
            stored,
            review,
        }
    }

    pub fn page(&'a self) -> ReplayPage<'a> {
        ReplayPage {
            visit: self.visit,
            replay: self,
        }
    }

    /// The fragment for a page that shows the position after `known` moves.
    pub fn step_from(&'a self, known: usize) -> StepFragment<'a> {
        let mut board = self.board();
        let between = self
            .stored
            .game
            .moves()
            .get(known.min(self.ply()).saturating_sub(1)..known.max(self.ply()));
        let cells = between
            .filter(|cells| cells.len() <= MOST_CELLS_SWAPPED)
            .map(|cells| board.changed(cells));
        board.swapped = cells.is_none();
        StepFragment {
            visit: self.visit,
            replay: self,
            board,
            cells: cells.unwrap_or_default(),
        }
    }

    fn board(&self) -> Board<'_> {
        let mut board = Board::new(self.visit, &self.shown, None).numbered();
        board.pointer = self.blunder().map(|blunder| (blunder.better, "good"));
        board
    }

    fn blunder(&self) -> Option<&Blunder> {
        self.review.blunder_at(self.ply())
    }

    fn ply(&self) -> usize {
        self.shown.moves().len()
    }

    fn length(&self) -> usize {
        self.stored.game.moves().len()
    }

    /// Indices of the moves listed.
    fn listed(&self) -> Range<usize> {
        let start = self.ply().saturating_sub(1) / MOVES_LISTED * MOVES_LISTED;
        start..self.length().min(start + MOVES_LISTED)
    }

    fn can_be_played_on(&self) -> bool {
        self.shown.outcome() == Outcome::Playing
    }

    /// The name, symbol and target of each stepping control.
    fn steps(&self) -> [(&'static str, &'static str, usize); 4] {
        let (ply, length) = (self.ply(), self.length());
        [
            ("first", "«", 0),
            ("previous", "‹", ply.saturating_sub(1)),
            ("next", "›", length.min(ply + 1)),
            ("last", "»", length),
        ]
    }
}
