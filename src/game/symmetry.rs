use super::{Cell, Game, Rules};

const FLIPS_COLUMNS: u8 = 1;
const FLIPS_ROWS: u8 = 2;
const TRANSPOSES: u8 = 4;

/// One of the eight ways to turn or flip a square board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    pub const IDENTITY: Symmetry = Symmetry(0);

    /// Those that put every stone of `from` on a like stone of `onto`, with the identity first. The two
    /// must be on boards of one size.
    pub fn matching(from: &Game, onto: &Game) -> impl Iterator<Item = Symmetry> {
        Symmetry::all().filter(|symmetry| {
            let mut stones = from.stones();
            stones
                .all(|(cell, mark)| onto.mark_at(symmetry.apply(cell, from.rules())) == Some(mark))
        })
    }

    pub fn all() -> impl Iterator<Item = Symmetry> {
        (0..8).map(Symmetry)
    }

    pub fn apply(self, cell: Cell, rules: Rules) -> Cell {
        self.transpose(self.flip(cell, rules))
    }

    pub fn revert(self, cell: Cell, rules: Rules) -> Cell {
        self.flip(self.transpose(cell), rules)
    }

    fn flip(self, cell: Cell, rules: Rules) -> Cell {
        let flipped = |at: u8, bit: u8| {
            if self.0 & bit == 0 {
                at
            } else {
                rules.size() - 1 - at
            }
        };
        Cell::new(
            flipped(cell.column, FLIPS_COLUMNS),
            flipped(cell.row, FLIPS_ROWS),
        )
    }

    fn transpose(self, cell: Cell) -> Cell {
        if self.0 & TRANSPOSES == 0 {
            cell
        } else {
            Cell::new(cell.row, cell.column)
        }
    }
}
