use serde::{Deserialize, Serialize};

use super::{Cell, Rule};

/// Column and row steps along a row, a column and the two diagonals.
pub const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

const SHORTEST_WIN: u8 = 3;

/// A board size, a win length that fits on it, and which lines of that length win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "StoredRules", into = "StoredRules")]
pub struct Rules {
    size: u8,
    win_length: u8,
    rule: Rule,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredRules {
    Freestyle(i64, i64),
    Other(i64, i64, Rule),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RulesError {
    #[error("the board size must be a whole number from 3 to 100")]
    Size,
    #[error("the win length must be a whole number from 3 to {size}, the board's size")]
    WinLength { size: u8 },
    #[error("renju is played only with five in a row")]
    RenjuLength,
}

impl Rules {
    pub const TIC_TAC_TOE: Rules = Rules::freestyle(3, 3);
    /// The largest board on which four in a row is a draw.
    pub const FAIR_FOUR: Rules = Rules::freestyle(5, 4);
    pub const ROOMY_FOUR: Rules = Rules::freestyle(7, 4);
    pub const GOMOKU: Rules = Rules::freestyle(15, 5);
    pub const LARGEST: Rules = Rules::freestyle(100, 5);

    const fn freestyle(size: u8, win_length: u8) -> Rules {
        Rules {
            size,
            win_length,
            rule: Rule::Freestyle,
        }
    }

    /// Under freestyle.
    pub fn new(size: i64, win_length: i64) -> Result<Rules, RulesError> {
        let within = |value: i64, most: u8| match u8::try_from(value) {
            Ok(value) if (SHORTEST_WIN..=most).contains(&value) => Some(value),
            _ => None,
        };
        let size = within(size, Rules::LARGEST.size).ok_or(RulesError::Size)?;
        let win_length = within(win_length, size).ok_or(RulesError::WinLength { size })?;
        Ok(Rules::freestyle(size, win_length))
    }

    /// The same board under another rule.
    pub fn under(self, rule: Rule) -> Result<Rules, RulesError> {
        if rule == Rule::Renju && self.win_length != Rules::GOMOKU.win_length {
            return Err(RulesError::RenjuLength);
        }
        Ok(Rules { rule, ..self })
    }

    /// Without a win length: five in a row, or the whole side of a smaller board.
    pub fn with_default(size: i64, win_length: Option<i64>) -> Result<Rules, RulesError> {
        let default = size.min(Rules::GOMOKU.win_length.into());
        Rules::new(size, win_length.unwrap_or(default))
    }

    pub const fn size(self) -> u8 {
        self.size
    }

    pub fn win_length(self) -> u8 {
        self.win_length
    }

    pub fn rule(self) -> Rule {
        self.rule
    }

    pub fn area(self) -> usize {
        usize::from(self.size).pow(2)
    }

    pub fn centre(self) -> Cell {
        Cell::new(self.size / 2, self.size / 2)
    }

    pub fn contains(self, cell: Cell) -> bool {
        cell.column < self.size && cell.row < self.size
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.size).flat_map(move |row| (0..self.size).map(move |column| Cell::new(column, row)))
    }

    /// The cell `steps` along `direction` from `cell`, if that is on the board.
    pub fn step(self, cell: Cell, direction: (i32, i32), steps: i32) -> Option<Cell> {
        let column = u8::try_from(i32::from(cell.column) + direction.0 * steps).ok()?;
        let row = u8::try_from(i32::from(cell.row) + direction.1 * steps).ok()?;
        let cell = Cell::new(column, row);
        self.contains(cell).then_some(cell)
    }

    /// The cell `x` from the left and `y` from the top, both from zero, as other programs count.
    pub fn screen_cell(self, x: i64, y: i64) -> Option<Cell> {
        let row = (self.size - 1).checked_sub(y.try_into().ok()?)?;
        let cell = Cell::new(x.try_into().ok()?, row);
        self.contains(cell).then_some(cell)
    }

    pub fn screen_place(self, cell: Cell) -> (u8, u8) {
        (cell.column, self.size - 1 - cell.row)
    }

    /// `screen_place` as `x,y`.
    pub fn screen_text(self, cell: Cell) -> String {
        let (x, y) = self.screen_place(cell);
        format!("{x},{y}")
    }

    /// Reads what `screen_text` writes.
    pub fn read_screen_text(self, text: &str) -> Option<Cell> {
        let (x, y) = text.split_once(',')?;
        self.screen_cell(x.trim().parse().ok()?, y.trim().parse().ok()?)
    }

    /// How many cells behind and ahead of `cell` can share a winning line with it.
    pub fn reach(self, cell: Cell, direction: (i32, i32)) -> (usize, usize) {
        self.room(cell, direction, self.win_length - 1)
    }

    /// How many cells the board has behind and ahead of `cell`, up to `most`.
    pub fn room(self, cell: Cell, direction: (i32, i32), most: u8) -> (usize, usize) {
        let room = |at: u8, step: i32| match step {
            0 => u8::MAX,
            1 => self.size - 1 - at,
            _ => at,
        };
        let along = |sign: i32| {
            let to_edge =
                room(cell.column, direction.0 * sign).min(room(cell.row, direction.1 * sign));
            usize::from(to_edge.min(most))
        };
        (along(-1), along(1))
    }

    /// How many runs of `win_length` cells the board has.
    pub fn window_count(self) -> u32 {
        let starts = u32::from(self.size - self.win_length + 1);
        2 * starts * (u32::from(self.size) + starts)
    }
}

impl TryFrom<StoredRules> for Rules {
    type Error = RulesError;

    fn try_from(stored: StoredRules) -> Result<Rules, RulesError> {
        match stored {
            StoredRules::Freestyle(size, win_length) => Rules::new(size, win_length),
            StoredRules::Other(size, win_length, rule) => Rules::new(size, win_length)?.under(rule),
        }
    }
}

impl From<Rules> for StoredRules {
    fn from(rules: Rules) -> StoredRules {
        let size = rules.size.into();
        let win_length = rules.win_length.into();
        match rules.rule {
            Rule::Freestyle => StoredRules::Freestyle(size, win_length),
            rule => StoredRules::Other(size, win_length, rule),
        }
    }
}
