//! The history's query string.

use serde::{Deserialize, Serialize};

use super::fields;
use crate::{
    game::{Rule, Rules},
    service::HistoryQuery,
    web::error::WebError,
};

/// As typed: which games, and which page of them.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct HistoryFilter {
    pub result: String,
    pub opponent: String,
    /// The size, the win length and any rule but freestyle, as in `15-5` or `15-5-renju`.
    pub board: String,
    before: String,
    after: String,
}

impl HistoryFilter {
    pub fn query(&self) -> Result<HistoryQuery, WebError> {
        Ok(HistoryQuery {
            result: fields::parsed("result", &self.result)?,
            opponent: fields::parsed("opponent", &self.opponent)?,
            rules: fields::optional("board", &self.board, read_board)?,
            before: fields::parsed("before", &self.before)?,
            after: fields::parsed("after", &self.after)?,
        })
    }

    pub fn is_set(&self) -> bool {
        [&self.result, &self.opponent, &self.board]
            .iter()
            .any(|value| !value.is_empty())
    }

    /// `address` with this query string, which lets a deletion return to the same page.
    pub fn added_to(&self, address: String) -> String {
        match fields::encoded(self) {
            query if !query.is_empty() => format!("{address}?{query}"),
            _ => address,
        }
    }

    pub fn newer_than(&self, cursor: &i64) -> HistoryFilter {
        HistoryFilter {
            before: String::new(),
            after: cursor.to_string(),
            ..self.clone()
        }
    }

    pub fn older_than(&self, cursor: &i64) -> HistoryFilter {
        HistoryFilter {
            before: cursor.to_string(),
            after: String::new(),
            ..self.clone()
        }
    }

    pub fn board_value(rules: &Rules) -> String {
        let board = format!("{}-{}", rules.size(), rules.win_length());
        match rules.rule() {
            Rule::Freestyle => board,
            rule => format!("{board}-{}", rule.name()),
        }
    }
}

fn read_board(value: &str) -> Option<Rules> {
    let mut parts = value.splitn(3, '-');
    let size = parts.next()?.parse().ok()?;
    let win_length = parts.next()?.parse().ok()?;
    let rule = parts.next().map_or(Ok(Rule::Freestyle), str::parse).ok()?;
    Rules::new(size, win_length).ok()?.under(rule).ok()
}
