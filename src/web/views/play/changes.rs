//! The fragment that answers a move: only what has changed.

use askama::Template;

use super::PlayView;
use crate::{
    game::{Cell, Mark},
    model::Opening,
    service::Remark,
    web::{
        views::board::{Board, CellView},
        views::page::Page,
    },
};

#[derive(Template)]
#[template(path = "move.html")]
pub struct MoveFragment<'a> {
    page: &'a Page,
    view: &'a PlayView<'a>,
    board: Board<'a>,
    cells: Vec<CellView>,
    /// Whether the page already says what does not change in a game, which keeps a reply small.
    keeps_terms: bool,
}

impl<'a> PlayView<'a> {
    /// The fragment for a page that shows the moves `before`.
    pub fn changes_from(&'a self, before: &[Cell]) -> MoveFragment<'a> {
        let cells = changed_cells(before, self.seated().game.moves());
        let board = self.board_with(self.shown.is_own.then(|| self.form()));
        MoveFragment {
            page: self.page,
            view: self,
            cells: board.changed(&cells),
            board,
            keeps_terms: false,
        }
    }

    /// The same, for a page that already shows this game.
    pub fn changes_in_play(&'a self, before: &[Cell]) -> MoveFragment<'a> {
        // The end changes the terms, and so may a swap of sides.
        let seated = self.seated();
        MoveFragment {
            keeps_terms: !seated.is_over() && seated.options.opening != Opening::Swap2,
            ..self.changes_from(before)
        }
    }

    /// The fragment for a page that may show anything.
    pub fn whole(&'a self) -> MoveFragment<'a> {
        let mut board = self.board();
        board.swapped = true;
        MoveFragment {
            page: self.page,
            view: self,
            board,
            cells: Vec::new(),
            keeps_terms: false,
        }
    }
}

/// The cells that look different once the moves `before` have become the moves `after`.
fn changed_cells(before: &[Cell], after: &[Cell]) -> Vec<Cell> {
    if before == after {
        return Vec::new();
    }
    let shared = before.iter().zip(after).take_while(|(old, new)| old == new);
    // The last stone that they share gains or loses its mark as the last move.
    let first = shared.count().saturating_sub(1);
    let mut cells = after[first..].to_vec();
    cells.extend(
        before[first..]
            .iter()
            .filter(|cell| !after[first..].contains(cell)),
    );
    cells
}
