//! What the address of the analysis board says besides the position.

use serde::Deserialize;

use super::fields;
use crate::web::error::WebError;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct BoardQuery {
    pub ply: String,
    pub cell: String,
    /// Which of a review's lines is on the board.
    pub line: String,
    /// The moves on the board while a line is stepped through.
    pub at: String,
    pub hint: String,
    pub show: String,
    threats: String,
    /// From a script: the moves on its page, if those are of the same line.
    from: String,
    /// From a script: the version of the game on its page.
    revision: String,
    /// From a script: it will ask for whatever takes a search.
    later: String,
}

impl BoardQuery {
    /// A link in a message often takes the full stop with it, so a refused value may still name a move.
    pub fn ply(&self) -> (Option<usize>, Option<WebError>) {
        match fields::parsed("ply", &self.ply) {
            Ok(ply) => (ply, None),
            Err(error) => {
                let mut numbers = self.ply.trim().split(|it: char| !it.is_ascii_digit());
                (numbers.next().and_then(|it| it.parse().ok()), Some(error))
            }
        }
    }

    pub fn at(&self) -> Option<usize> {
        self.at.parse().ok()
    }

    pub fn shows_threats(&self) -> bool {
        self.threats == "yes"
    }

    pub fn will_ask_later(&self) -> bool {
        self.later == "yes"
    }

    pub fn known_ply(&self) -> Option<usize> {
        self.from.parse().ok()
    }

    pub fn known_revision(&self) -> Option<u32> {
        self.revision.parse().ok()
    }
}
