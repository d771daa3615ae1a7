//! The list of a visitor's games.

use askama::Template;
use serde::{Deserialize, Serialize};

use super::{ImportForm, diagram::Diagram};
use crate::{
    game::{Opponent, Rules},
    service::{HistoryPage, HistoryQuery, Shelf, Standing},
    web::{error::WebError, fields, visit::Visit},
};

/// The page's query string.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct HistoryFilter {
    #[serde(skip_serializing_if = "String::is_empty")]
    result: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    opponent: String,
    /// The size and the win length, as in `15-5`.
    #[serde(skip_serializing_if = "String::is_empty")]
    board: String,
    #[serde(skip_serializing)]
    before: String,
    #[serde(skip_serializing)]
    after: String,
}

impl HistoryFilter {
    pub fn query(&self) -> Result<HistoryQuery, WebError> {
        Ok(HistoryQuery {
            standing: fields::optional("result", &self.result, Standing::from_name)?,
            opponent: fields::optional("opponent", &self.opponent, Opponent::from_name)?,
            rules: fields::optional("board", &self.board, |board| {
                let (size, win_length) = board.split_once('-')?;
                Rules::new(size.parse().ok()?, win_length.parse().ok()?).ok()
            })?,
            before: fields::number("before", &self.before)?,
            after: fields::number("after", &self.after)?,
        })
    }
}

#[derive(Template)]
#[template(path = "history.html")]
pub struct HistoryView<'a> {
    pub visit: &'a Visit,
    pub filter: HistoryFilter,
    pub page: HistoryPage,
    pub shelves: Vec<Shelf>,
}

/// The games against one opponent, in the order of `Standing::ALL`.
pub fn tally(shelves: &[Shelf], opponent: Opponent) -> [u32; 4] {
    Standing::ALL.map(|standing| {
        shelves
            .iter()
            .filter(|shelf| shelf.opponent == opponent && shelf.standing == standing)
            .map(|shelf| shelf.games)
            .sum()
    })
}

impl HistoryView<'_> {
    fn totals(&self) -> Vec<(Opponent, [u32; 4])> {
        let tallies = Opponent::ALL
            .into_iter()
            .map(|opponent| (opponent, tally(&self.shelves, opponent)));
        tallies.filter(|(_, counts)| *counts != [0; 4]).collect()
    }

    fn total(&self) -> u32 {
        self.shelves.iter().map(|shelf| shelf.games).sum()
    }

    /// The boards played on, each with its value in the filter.
    fn boards(&self) -> Vec<(String, Rules)> {
        let boards: std::collections::BTreeSet<Rules> =
            self.shelves.iter().map(|shelf| shelf.rules).collect();
        boards
            .into_iter()
            .map(|rules| (format!("{}-{}", rules.size(), rules.win_length()), rules))
            .collect()
    }

    fn page_url(&self, direction: &str, cursor: &i64) -> String {
        let filter = serde_urlencoded::to_string(&self.filter).unwrap_or_default();
        let separator = if filter.is_empty() { "" } else { "&" };
        self.visit
            .url(&format!("/games?{filter}{separator}{direction}={cursor}"))
    }
}
