//! The history's query string.

use serde::{Deserialize, Serialize};

use super::{error::WebError, fields};
use crate::{game::Rules, model::Opponent, service::HistoryQuery};

/// As typed. Serialized, it is the filter without the cursors.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct HistoryFilter {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub result: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub opponent: String,
    /// The size and the win length, as in `15-5`.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub board: String,
    #[serde(skip_serializing)]
    before: String,
    #[serde(skip_serializing)]
    after: String,
}

impl HistoryFilter {
    pub fn query(&self) -> Result<HistoryQuery, WebError> {
        Ok(HistoryQuery {
            result: fields::optional("result", &self.result, |name| name.parse().ok())?,
            opponent: fields::optional("opponent", &self.opponent, Opponent::from_name)?,
            rules: fields::optional("board", &self.board, read_board)?,
            before: fields::number("before", &self.before)?,
            after: fields::number("after", &self.after)?,
        })
    }

    pub fn board_value(rules: &Rules) -> String {
        format!("{}-{}", rules.size(), rules.win_length())
    }
}

fn read_board(value: &str) -> Option<Rules> {
    let (size, win_length) = value.split_once('-')?;
    Rules::new(size.parse().ok()?, win_length.parse().ok()?).ok()
}
