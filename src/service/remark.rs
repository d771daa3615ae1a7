//! Something to tell the player about the position on the board. The next change to the game clears it.

use serde::{Deserialize, Serialize};

use super::{GameId, StoredGame, json};
use crate::{analysis::Hint, game::Cell};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Remark {
    /// A lesson changed the computer's move: it would have played `instead_of`.
    Lesson {
        instead_of: Cell,
        played: Cell,
        taught_by: Option<GameId>,
    },
    Hint(Hint),
    /// The file that this game was imported from held others too.
    FirstOfSeveral,
}

impl Remark {
    pub fn on(stored: &StoredGame) -> Option<Remark> {
        json::read(stored.remark.as_ref()?)
    }
}
