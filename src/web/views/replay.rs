//! One position of a past game: its page, and the fragment that steps to it from another.

use std::ops::Range;

use askama::Template;

use super::{
    ShownGame,
    board::{Board, CellView},
    overlay::Annotation,
};
use crate::{
    analysis::{Blunder, Review},
    game::{Cell, Game, Mark, Outcome},
    model::Opponent,
    web::{language::Phrase, page::Page},
};

/// The list shows this many moves at a time, so that a step costs the same in any game.
const MOVES_LISTED: usize = 60;
/// A longer jump sends the whole board.
const MOST_CELLS_SWAPPED: usize = 2 * MOVES_LISTED;

pub struct Replay<'a> {
    page: &'a Page,
    shown: ShownGame<'a>,
    /// The game as far as it is replayed.
    position: Game,
    review: Option<Review>,
}

#[derive(Template)]
#[template(path = "replay.html")]
pub struct ReplayPage<'a> {
    page: &'a Page,
    replay: &'a Replay<'a>,
}

#[derive(Template)]
#[template(path = "step.html")]
pub struct StepFragment<'a> {
    page: &'a Page,
    replay: &'a Replay<'a>,
    board: Board<'a>,
    cells: Vec<CellView>,
}

/// One of the stepping controls.
struct Step {
    name: &'static str,
    symbol: char,
    label: Phrase,
    target: usize,
}

impl<'a> Replay<'a> {
    /// Without `ply`, or past the end, it shows the final position.
    pub fn new(
        page: &'a Page,
        shown: ShownGame<'a>,
        review: Option<Review>,
        ply: Option<usize>,
    ) -> Replay<'a> {
        Replay {
            page,
            position: shown.seated.game.at(ply.unwrap_or(usize::MAX)),
            shown,
            review,
        }
    }

    pub fn page(&'a self) -> ReplayPage<'a> {
        ReplayPage {
            page: self.page,
            replay: self,
        }
    }

    /// The fragment for a page that shows the position after `known` moves.
    pub fn step_from(&'a self, known: usize) -> StepFragment<'a> {
        let earlier = known.min(self.ply());
        let later = known.max(self.ply());
        let mut board = self.board();
        let mut cells = Vec::new();
        match self.moves().get(earlier.saturating_sub(1)..later) {
            Some(between) if between.len() <= MOST_CELLS_SWAPPED => cells = board.changed(between),
            _ => board.swapped = true,
        }
        StepFragment {
            page: self.page,
            replay: self,
            board,
            cells,
        }
    }

    fn board(&self) -> Board<'_> {
        let mut board = Board::new(self.page, &self.position, None).numbered();
        if let Some(blunder) = self.blunder_at(self.ply()) {
            board
                .annotations
                .push(Annotation::pointer(blunder.better, "good"));
        }
        board
    }

    fn blunder_at(&self, ply: usize) -> Option<&Blunder> {
        self.review.as_ref()?.blunder_at(ply)
    }

    fn ply(&self) -> usize {
        self.position.moves().len()
    }

    /// Of the whole game.
    fn moves(&self) -> &[Cell] {
        self.shown.seated.game.moves()
    }

    /// Indices of the moves listed.
    fn listed(&self) -> Range<usize> {
        let start = self.ply().saturating_sub(1) / MOVES_LISTED * MOVES_LISTED;
        start..self.moves().len().min(start + MOVES_LISTED)
    }

    fn can_be_played_on(&self) -> bool {
        self.position.outcome() == Outcome::Playing
    }

    fn story(&self) -> Vec<Phrase> {
        let mut story = self.page.last_moves(&self.position, 1);
        if let Some(blunder) = self.blunder_at(self.ply()) {
            story.push(self.page.reason(blunder, self.moves()[blunder.ply - 1]));
        }
        if self.ply() == self.moves().len() {
            story.extend(self.shown.ending());
        }
        story
    }

    fn steps(&self) -> [Step; 4] {
        let page = self.page;
        let ply = self.ply();
        let last = self.moves().len();
        let step = |name, symbol, label, target| Step {
            name,
            symbol,
            label,
            target,
        };
        let previous = ply.saturating_sub(1);
        [
            step("first", '«', page.say("step-first"), 0),
            step("previous", '‹', page.say("step-previous"), previous),
            step("next", '›', page.say("step-next"), last.min(ply + 1)),
            step("last", '»', page.say("step-last"), last),
        ]
    }
}
