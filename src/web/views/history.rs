//! The list of a visitor's games.

use askama::Template;
use strum::VariantArray;

use super::{diagram::Diagram, shown_game::ShownGame};
use crate::{
    game::Mark,
    model::{Opponent, PlayerResult},
    service::{History, Tally},
    web::{forms::HistoryFilter, i18n::Phrase, views::page::Page},
};

#[derive(Template)]
#[template(path = "history.html")]
pub struct HistoryPage<'a> {
    page: &'a Page,
    filter: HistoryFilter,
    games: Vec<ShownGame<'a>>,
    history: History,
}

#[derive(Template)]
#[template(path = "delete.html")]
pub struct DeletePage<'a> {
    pub page: &'a Page,
    pub shown: ShownGame<'a>,
    /// The page of the history to return to.
    pub filter: HistoryFilter,
}

impl DeletePage<'_> {
    /// An open invitation is only cancelled, so that a friend who joins meanwhile is not resigned to.
    fn action(&self) -> String {
        let route = if self.shown.seated.free_side().is_some() {
            "/cancel"
        } else {
            "/delete"
        };
        self.filter.added_to(self.shown.url(route))
    }
}

/// The totals at a glance.
struct Glance {
    title: Phrase,
    tally: Tally,
    /// The CSS class and the label of the wins, the draws and the losses.
    columns: [(&'static str, Phrase); 3],
}

impl Glance {
    /// Each column with its games, and where its part of the bar begins.
    fn figures(&self) -> impl Iterator<Item = (&(&'static str, Phrase), (u32, u32))> {
        let (won, drawn, lost) = (self.tally.won, self.tally.drawn, self.tally.lost);
        let parts = [(won, 0), (drawn, won), (lost, won + drawn)];
        self.columns.iter().zip(parts)
    }
}

impl<'a> HistoryPage<'a> {
    pub fn new(page: &'a Page, filter: HistoryFilter, mut history: History) -> HistoryPage<'a> {
        let games = history.listed.games.sound.drain(..);
        HistoryPage {
            page,
            filter,
            games: games.map(|seated| ShownGame::new(page, seated)).collect(),
            history,
        }
    }

    /// Of the games against the computer or, failing those, of the games with people.
    fn glance(&self) -> Option<Glance> {
        let (page, history) = (self.page, &self.history);
        let results = [PlayerResult::Won, PlayerResult::Drawn, PlayerResult::Lost];
        let mut glance = Glance {
            title: page.say("totals-computer"),
            tally: history.against_computer,
            columns: results.map(|result| (result.name(), page.column(&result))),
        };
        if glance.tally.finished() == 0 {
            let (opponent, tally) = history.totals.iter().find(|(_, it)| it.finished() > 0)?;
            (glance.title, glance.tally) = (page.opponent(opponent), *tally);
            if *opponent == Opponent::Human {
                let wins =
                    |side: Mark| (side.name(), page.say("totals-wins-of").with("mark", side));
                [glance.columns[0], glance.columns[2]] = Mark::BOTH.map(wins);
            }
        }
        Some(glance)
    }

    /// At one screen the results are counted for X, and the heading says so.
    fn totals_heading(&self, opponent: &Opponent) -> Phrase {
        match opponent {
            Opponent::Human => self.page.say("totals-human"),
            Opponent::Computer(_) | Opponent::Friend => self.page.opponent(opponent),
        }
    }
}
