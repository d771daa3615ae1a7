//! The board, whole or a few cells of it.

use askama::Template;

use super::{
    lines::{self, LARGEST_TINY, LARGEST_WHOLE},
    overlay::{Annotation, BLAMED, Overlay},
};
use crate::{
    game::{Cell, Game, Mark, column_name},
    web::{views::look::Look, views::page::Page},
};

/// Up to this size the marks are large enough to look drawn by hand.
const LARGEST_SMALL: u8 = 9;
/// Every page with a board carries this list, so it has to stay light.
const MOST_MOVES_PRINTED: usize = 1000;

/// Where a click on an empty cell goes. Each row is a form of its own: with one form for
/// 10,000 buttons, Chromium takes seconds over every change.
pub struct BoardForm {
    pub action: String,
    pub kind: FormKind,
    pub fields: Vec<(String, String)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FormKind {
    /// Posts, and swaps the answer into the page.
    Move,
    /// Only asks, and loads a new page.
    Try,
    /// Posts, and loads a new page unless a script sends it.
    Answer,
}

#[derive(Template)]
#[template(path = "parts/board.html")]
pub struct Board<'a> {
    pub page: &'a Page,
    pub game: &'a Game,
    /// `None` for a board that is only looked at.
    pub form: Option<BoardForm>,
    /// Whether it replaces the board already on the page.
    pub swapped: bool,
    pub annotations: Vec<Annotation>,
    /// The cell of a move just refused as a foul, whose lines are shown.
    pub refused_foul: Option<Cell>,
    /// Each stone's move number by cell, or nothing if stones are not numbered.
    numbers: Vec<u16>,
}

#[derive(Template)]
#[template(path = "parts/cell.html")]
pub struct CellView {
    cell: Cell,
    mark: Option<Mark>,
    number: u16,
    /// A swapped stone's move number, by which the printed list catches up.
    ply: Option<usize>,
    is_last: bool,
    is_button: bool,
    swapped: bool,
}

impl CellView {
    fn name(&self) -> Cell {
        self.cell
    }

    fn element(&self) -> &'static str {
        if self.is_button { "button" } else { "span" }
    }

    /// The no-break spaces make a cell as wide as its column's name in a text browser.
    fn face(&self) -> &'static str {
        match self.mark {
            Some(Mark::X) => "\u{a0}X\u{a0}",
            Some(Mark::O) => "\u{a0}O\u{a0}",
            None => "\u{a0}.\u{a0}",
        }
    }
}

impl<'a> Board<'a> {
    pub fn new(page: &'a Page, game: &'a Game, form: Option<BoardForm>) -> Board<'a> {
        Board {
            page,
            game,
            form,
            swapped: false,
            annotations: Vec::new(),
            refused_foul: None,
            numbers: Vec::new(),
        }
    }

    /// Numbers the stones that follow the first `skipped`, from one.
    #[must_use]
    pub fn numbered_after(mut self, skipped: usize) -> Board<'a> {
        self.numbers = vec![0; self.game.rules().area()];
        for (number, &cell) in (1..).zip(self.game.moves().iter().skip(skipped)) {
            let index = self.index(cell);
            self.numbers[index] = number;
        }
        self
    }

    /// Cells that replace their counterparts on the page.
    pub fn changed(&self, cells: &[Cell]) -> Vec<CellView> {
        cells
            .iter()
            .map(|&cell| CellView {
                swapped: true,
                ply: self.ply_of(cell),
                ..self.cell(cell)
            })
            .collect()
    }

    pub fn overlay(&self, swapped: bool) -> Overlay<'_> {
        let overlay = Overlay::new(self.game, &self.annotations, swapped);
        match self.refused_foul {
            Some(cell) => overlay.explaining(self.game, cell),
            None => overlay,
        }
    }

    fn size(&self) -> u8 {
        self.game.rules().size()
    }

    fn index(&self, cell: Cell) -> usize {
        usize::from(cell.row) * usize::from(self.size()) + usize::from(cell.column)
    }

    fn ply_of(&self, cell: Cell) -> Option<usize> {
        let index = self.game.moves().iter().rposition(|&made| made == cell)?;
        Some(index + 1)
    }

    fn scale(&self) -> &'static str {
        match self.size() {
            ..=LARGEST_TINY => "tiny",
            size if size <= LARGEST_SMALL => "small",
            size if size <= LARGEST_WHOLE => "medium",
            _ => "large",
        }
    }

    /// The cell that a browser without scripts is to scroll to, if the board can be larger than its frame.
    fn cell_to_show(&self) -> Option<Cell> {
        let mut annotations = self.annotations.iter();
        let pointed = annotations.find(|it| it.is_focal || it.class == BLAMED);
        let cell = pointed
            .map(|it| it.cell)
            .or(self.game.moves().last().copied());
        (self.size() > LARGEST_WHOLE && !self.swapped)
            .then(|| cell.unwrap_or(self.game.rules().centre()))
    }

    fn rules(&self) -> String {
        lines::rules(self.size(), self.page.look)
    }

    /// Tic-tac-toe is played without coordinates, but analysed with them.
    fn has_coordinates(&self) -> bool {
        let is_try = matches!(&self.form, Some(form) if form.kind != FormKind::Move);
        self.size() > LARGEST_TINY || is_try || !self.numbers.is_empty()
    }

    // Padded with no-break spaces so that columns line up in text browsers.
    fn column_names(&self) -> impl Iterator<Item = String> {
        (0..self.size()).map(|column| format!("{:\u{a0}^3}", column_name(column)))
    }

    fn rows(&self) -> impl Iterator<Item = (u8, String, impl Iterator<Item = CellView>)> {
        (0..self.size()).rev().map(move |row| {
            let label = format!("{:\u{a0}>3}", row + 1);
            let cells = (0..self.size()).map(move |column| self.cell(Cell::new(column, row)));
            (row + 1, label, cells)
        })
    }

    fn cell(&self, cell: Cell) -> CellView {
        CellView {
            cell,
            mark: self.game.mark_at(cell),
            number: self.numbers.get(self.index(cell)).copied().unwrap_or(0),
            ply: None,
            is_last: self.game.moves().last() == Some(&cell),
            is_button: self.form.is_some(),
            swapped: false,
        }
    }
}
