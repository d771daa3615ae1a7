//! The list of a visitor's games.

use std::collections::BTreeSet;

use askama::Template;
use strum::VariantArray;

use super::{ShownGame, diagram::Diagram};
use crate::{
    game::{Mark, Rules},
    model::{Opponent, PlayerResult},
    service::{History, Tally},
    web::{history_filter::HistoryFilter, language::Phrase, page::Page},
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
    match_count: u32,
    against_computer: Tally,
    opponents: Vec<Opponent>,
    totals: Vec<(Opponent, Tally)>,
    boards: BTreeSet<Rules>,
}

#[derive(Template)]
#[template(path = "delete.html")]
pub struct DeletePage<'a> {
    pub page: &'a Page,
    pub shown: ShownGame<'a>,
    /// The page of the history to return to.
    pub filter: HistoryFilter,
}

/// The totals at a glance.
struct Summary {
    title: Phrase,
    figures: [Figure; 3],
    finished: u32,
}

struct Figure {
    class: &'static str,
    label: Phrase,
    games: u32,
    /// Where its part of the bar begins, in games.
    start: u32,
}

impl Summary {
    /// `win` and `loss` are each a CSS class and a label.
    fn new(
        page: &Page,
        title: Phrase,
        tally: Tally,
        win: (&'static str, Phrase),
        loss: (&'static str, Phrase),
    ) -> Summary {
        let figure = |(class, label), games, start| Figure {
            class,
            label,
            games,
            start,
        };
        let draw = ("drawn", page.say("column-drawn"));
        Summary {
            title,
            figures: [
                figure(win, tally.won, 0),
                figure(draw, tally.drawn, tally.won),
                figure(loss, tally.lost, tally.won + tally.drawn),
            ],
            finished: tally.finished(),
        }
    }
}

impl<'a> HistoryPage<'a> {
    pub fn new(page: &'a Page, filter: HistoryFilter, history: History) -> HistoryPage<'a> {
        let url = |place: HistoryFilter| place.added_to(page.url("/games"));
        let listed = history.listed;
        let games = listed.games.into_iter().map(|seated| ShownGame {
            page,
            seated,
            is_own: true,
        });
        HistoryPage {
            page,
            games: games.collect(),
            newer_url: listed.newer.map(|cursor| url(filter.newer_than(cursor))),
            older_url: listed.older.map(|cursor| url(filter.older_than(cursor))),
            filter,
            match_count: history.match_count,
            against_computer: history.against_computer,
            game_count: history.game_count,
            opponents: history.opponents,
            totals: history.totals,
            boards: history.boards,
        }
    }

    /// Of the games against the computer or, failing those, of the games with people.
    fn summary(&self) -> Option<Summary> {
        let page = self.page;
        if self.against_computer.finished() > 0 {
            let title = page.say("totals-computer");
            let win = ("won", page.say("column-won"));
            let loss = ("lost", page.say("column-lost"));
            return Some(Summary::new(page, title, self.against_computer, win, loss));
        }
        let (opponent, tally) = self.totals.iter().find(|(_, tally)| tally.finished() > 0)?;
        if *opponent == Opponent::Friend {
            let win = ("won", page.say("column-won"));
            let loss = ("lost", page.say("column-lost"));
            return Some(Summary::new(
                page,
                page.opponent(opponent),
                *tally,
                win,
                loss,
            ));
        }
        let wins_of = |mark: Mark| (mark.name(), page.say("totals-wins-of").with("mark", mark));
        let title = page.opponent(opponent);
        Some(Summary::new(
            page,
            title,
            *tally,
            wins_of(Mark::X),
            wins_of(Mark::O),
        ))
    }

    /// At one screen the results are counted for X, and the heading says so.
    fn totals_heading(&self, opponent: &Opponent) -> Phrase {
        match opponent {
            Opponent::Human => self.page.say("totals-human"),
            Opponent::Computer(_) | Opponent::Friend => self.page.opponent(opponent),
        }
    }
}
