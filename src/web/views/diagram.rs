//! A small picture of part of a board.

use askama::Template;

use crate::game::{Cell, Game, Mark, Rules, column_name};

const WIDEST: u8 = 21;

#[derive(Template)]
#[template(path = "parts/diagram.html")]
pub struct Diagram {
    /// The bottom left cell shown.
    corner: Cell,
    side: u8,
    stones: Vec<(Cell, Mark)>,
    /// Cells picked out, each with its CSS class.
    spots: Vec<(Cell, &'static str)>,
    /// What it shows, in words. Without it the picture is decoration, and has no coordinates.
    label: Option<String>,
}

impl Diagram {
    /// The square around `focus` with a margin, at least `least` cells wide where the board allows.
    pub fn around(
        rules: Rules,
        focus: &[Cell],
        least: u8,
        stones: impl IntoIterator<Item = (Cell, Mark)>,
    ) -> Diagram {
        let extent = |of: fn(&Cell) -> u8| {
            (
                focus.iter().map(of).min().unwrap_or(0),
                focus.iter().map(of).max().unwrap_or(0),
            )
        };
        let columns = extent(|cell| cell.column);
        let rows = extent(|cell| cell.row);
        let side = ((columns.1 - columns.0).max(rows.1 - rows.0) + 3)
            .clamp(least, WIDEST)
            .min(rules.size());
        // What does not fit is cut off, but never the first cell.
        let start = |(low, high): (u8, u8), first: u8| {
            (low + high + 1)
                .saturating_sub(side)
                .div_ceil(2)
                .clamp((first + 1).saturating_sub(side), first)
                .min(rules.size() - side)
        };
        let first = focus.first().copied().unwrap_or(Cell::new(0, 0));
        let corner = Cell::new(start(columns, first.column), start(rows, first.row));
        let mut diagram = Diagram {
            corner,
            side,
            stones: Vec::new(),
            spots: Vec::new(),
            label: None,
        };
        diagram.stones = stones
            .into_iter()
            .filter(|&(cell, _)| diagram.shows(cell))
            .collect();
        diagram
    }

    #[must_use]
    pub fn spot(mut self, cell: Cell, class: &'static str) -> Diagram {
        if self.shows(cell) {
            self.spots.push((cell, class));
        }
        self
    }

    /// The end of a game: its last moves, with the very last picked out.
    pub fn thumbnail(game: &Game) -> Diagram {
        let last = game.moves().last().copied();
        let centre = last.unwrap_or(game.rules().centre());
        let near = game
            .moves()
            .iter()
            .rev()
            .take(60)
            .copied()
            .filter(|cell| cell.distance(centre) <= 8);
        let focus: Vec<Cell> = [centre].into_iter().chain(near).collect();
        let diagram = Diagram::around(game.rules(), &focus, 7, game.stones());
        game.winning_line()
            .iter()
            .copied()
            .chain(last)
            .fold(diagram, |diagram, cell| diagram.spot(cell, "last"))
    }

    #[must_use]
    pub fn labelled(self, label: impl ToString) -> Diagram {
        Diagram {
            label: Some(label.to_string()),
            ..self
        }
    }

    fn shows(&self, cell: Cell) -> bool {
        [
            cell.column.wrapping_sub(self.corner.column),
            cell.row.wrapping_sub(self.corner.row),
        ]
        .into_iter()
        .all(|at| at < self.side)
    }

    /// A cell's top left corner. A cell is ten units wide.
    fn place(&self, cell: &Cell) -> (u16, u16) {
        (
            10 * u16::from(cell.column - self.corner.column),
            10 * u16::from(self.side - 1 - (cell.row - self.corner.row)),
        )
    }

    fn width(&self) -> u16 {
        10 * u16::from(self.side)
    }

    /// Each column's and row's offset and name.
    fn coordinates(&self) -> impl Iterator<Item = (u16, String, u8)> {
        (0..self.side).map(|at| {
            (
                10 * u16::from(at),
                column_name(self.corner.column + at),
                self.corner.row + self.side - at,
            )
        })
    }

    fn stones_of(&self, mark: Mark) -> impl Iterator<Item = (u16, u16)> {
        self.stones
            .iter()
            .filter(move |(_, owner)| *owner == mark)
            .map(|(cell, _)| self.place(cell))
    }
}
