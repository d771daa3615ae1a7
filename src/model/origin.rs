//! What an imported game remembers of its record.

use serde::{Deserialize, Serialize};

use super::{RecordDate, Settlement};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Origin {
    pub date: Option<RecordDate>,
    /// Whether the record gives more of a date than could be read.
    pub is_date_unclear: bool,
    pub is_size_assumed: bool,
    pub is_win_length_assumed: bool,
    pub rule: RuleSource,
    /// The result that the record states, if the board has ended the game before it.
    pub overruled: Option<Settlement>,
}

/// Why an imported game is under its rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RuleSource {
    /// The record or the player named it.
    #[default]
    Named,
    Assumed,
    /// It is exact, because the game goes on past an overline.
    PlaysPastOverline,
    /// It is exact, because a player leaves an overline unplayed, as in a game from PlayOK.
    LeavesOverline,
}
