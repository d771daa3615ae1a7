use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

const LETTERS: u8 = 26;

/// A column and a row, counted from the bottom left. It may still lie off a given board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    pub column: u8,
    pub row: u8,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("a cell is a column letter and a row number, such as h8")]
pub struct NotACell;

impl Cell {
    pub fn new(column: u8, row: u8) -> Cell {
        Cell { column, row }
    }

    /// How many king's moves apart two cells are.
    pub fn distance(self, other: Cell) -> u8 {
        self.column
            .abs_diff(other.column)
            .max(self.row.abs_diff(other.row))
    }
}

/// `a`..`z`, then `aa`, `ab` and so on.
pub fn column_name(column: u8) -> String {
    let letter = |index: u8| char::from(b'a' + index);
    let last = letter(column % LETTERS);
    match column / LETTERS {
        0 => last.to_string(),
        round => format!("{}{last}", letter(round - 1)),
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", column_name(self.column), u16::from(self.row) + 1)
    }
}

impl FromStr for Cell {
    type Err = NotACell;

    fn from_str(text: &str) -> Result<Cell, NotACell> {
        let text = text.trim();
        let letter_count = text.bytes().take_while(u8::is_ascii_alphabetic).count();
        let (letters, digits) = text.split_at(letter_count);
        if letters.len() > 2 || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            return Err(NotACell);
        }
        let mut column = 0;
        for letter in letters.bytes() {
            column =
                column * u32::from(LETTERS) + u32::from(letter.to_ascii_lowercase() - b'a') + 1;
        }
        let row = digits.parse().map_err(|_| NotACell)?;
        Ok(Cell::new(from_zero(column)?, from_zero(row)?))
    }
}

fn from_zero(from_one: u32) -> Result<u8, NotACell> {
    let number = from_one.checked_sub(1).ok_or(NotACell)?;
    u8::try_from(number).map_err(|_| NotACell)
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Cell, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_run_from_a1_to_cv100() {
        for (name, column, row) in [
            ("a1", 0, 0),
            ("h8", 7, 7),
            ("z2", 25, 1),
            ("aa3", 26, 2),
            ("cv100", 99, 99),
        ] {
            assert_eq!(name.parse(), Ok(Cell::new(column, row)));
            assert_eq!(Cell::new(column, row).to_string(), name);
        }
    }

    #[test]
    fn case_and_surrounding_spaces_are_ignored() {
        assert_eq!(" CV100\t".parse(), Ok(Cell::new(99, 99)));
    }

    #[test]
    fn anything_else_is_not_a_cell() {
        for text in [
            "",
            "h",
            "8",
            "a0",
            "a-1",
            "a+1",
            "8h",
            "h 8",
            "abc1",
            "a99999999999",
            "é1",
        ] {
            assert_eq!(text.parse::<Cell>(), Err(NotACell), "{text}");
        }
    }
}
