//! A cell as a person typed it.

use super::error::{Result, ServiceError};
use crate::{
    game::{Cell, Game, Rules},
    model::place,
    notation::{cyrillic_readings, has_cyrillic},
};

pub enum TypedCell {
    Latin(Cell),
    /// A Cyrillic letter may stand for its look-alike or for the letter on its key. The board's size settles which.
    Cyrillic(String),
}

impl TypedCell {
    pub fn parse(text: &str) -> Option<TypedCell> {
        if has_cyrillic(text) {
            return Some(TypedCell::Cyrillic(text.into()));
        }
        text.parse().ok().map(TypedCell::Latin)
    }

    /// `game` with one more stone, of the side to move.
    pub fn played_in(self, game: &Game) -> Result<Game> {
        let mut played = game.clone();
        place(&mut played, self.on_board(game.rules())?)?;
        Ok(played)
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
