//! A cell as a person typed it.

use super::{Result, ServiceError};
use crate::{
    game::{Cell, Rules},
    notation::{cyrillic_readings, has_cyrillic},
};

pub enum TypedCell {
    Latin(Cell),
    /// A letter may be meant by its look or by its key, and only the board's size can settle which.
    Cyrillic(String),
}

impl TypedCell {
    pub fn parse(text: &str) -> Option<TypedCell> {
        if has_cyrillic(text) {
            return Some(TypedCell::Cyrillic(text.into()));
        }
        text.parse().ok().map(TypedCell::Latin)
    }

    pub(super) fn on_board(self, rules: Rules) -> Result<Cell> {
        let text = match self {
            TypedCell::Latin(cell) => return Ok(cell),
            TypedCell::Cyrillic(text) => text,
        };
        let readings = cyrillic_readings(&text, rules);
        match readings[..] {
            [cell] => Ok(cell),
            _ => Err(ServiceError::CyrillicCell { text, readings }),
        }
    }
}
