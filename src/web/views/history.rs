//! The list of a visitor's games.

use std::collections::BTreeSet;

use askama::Template;
use strum::VariantArray;

use super::{ShownGame, diagram::Diagram};
use crate::{
    game::Rules,
    model::{Opponent, PlayerResult},
    service::{History, Tally},
    web::{history_filter::HistoryFilter, import_form::ImportForm, language::Phrase, page::Page},
};

#[derive(Template)]
#[template(path = "history.html")]
pub struct HistoryPage<'a> {
    page: &'a Page,
    filter: HistoryFilter,
    games: Vec<ShownGame<'a>>,
    newer_url: Option<String>,
    older_url: Option<String>,
    game_count: u32,
    opponents: Vec<Opponent>,
    totals: Vec<(Opponent, Tally)>,
    boards: BTreeSet<Rules>,
}

impl<'a> HistoryPage<'a> {
    pub fn new(page: &'a Page, filter: HistoryFilter, history: History) -> HistoryPage<'a> {
        let mut query = serde_urlencoded::to_string(&filter).unwrap_or_default();
        if !query.is_empty() {
            query.push('&');
        }
        let url = |direction, cursor| page.url(&format!("/games?{query}{direction}={cursor}"));
        let listed = history.listed;
        let games = listed.games.into_iter().map(|seated| ShownGame {
            page,
            seated,
            is_own: true,
        });
        HistoryPage {
            page,
            filter,
            games: games.collect(),
            newer_url: listed.newer.map(|cursor| url("after", cursor)),
            older_url: listed.older.map(|cursor| url("before", cursor)),
            game_count: history.game_count,
            opponents: history.opponents,
            totals: history.totals,
            boards: history.boards,
        }
    }

    /// At one screen the results are counted for X, and the heading says so.
    fn totals_heading(&self, opponent: &Opponent) -> Phrase {
        match opponent {
            Opponent::Human => self.page.say("totals-human"),
            Opponent::Computer(_) => self.page.opponent(opponent),
        }
    }
}
