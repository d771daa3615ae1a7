//! The summary across games.

use std::cmp::Ordering;

use askama::Template;

use super::Topic;
use crate::{
    game::Mark,
    model::PlayerResult,
    service::{Losses, Summary},
    web::{i18n::Phrase, views::page::Page},
};

const RESULTS: [PlayerResult; 3] = [PlayerResult::Won, PlayerResult::Drawn, PlayerResult::Lost];

#[derive(Template)]
#[template(path = "summary.html")]
pub struct SummaryPage<'a> {
    pub page: &'a Page,
    pub summary: Summary,
}

impl SummaryPage<'_> {
    fn weakness(&self) -> Option<Topic> {
        self.summary.weakness().map(|motif| Topic(Some(motif)))
    }

    fn topic(losses: &Losses) -> Option<Topic> {
        losses.motif.map(|motif| Topic(Some(motif)))
    }

    fn trend(&self, losses: &Losses) -> Option<Phrase> {
        let trend = self.summary.trend(losses.motif?)?;
        let (recent, earlier) = (trend.recent, trend.earlier);
        let phrase = match (recent.losses * earlier.games).cmp(&(earlier.losses * recent.games)) {
            // Of an odd number of games the earlier part has one more, which alone is no change.
            _ if recent.losses == earlier.losses => self.page.say("summary-level"),
            Ordering::Less => self.page.say("summary-rarer"),
            Ordering::Equal => self.page.say("summary-level"),
            Ordering::Greater => self.page.say("summary-commoner"),
        };
        let phrase = phrase
            .with("recent", recent.losses)
            .with("recent_games", recent.games);
        Some(
            phrase
                .with("earlier", earlier.losses)
                .with("earlier_games", earlier.games),
        )
    }

    fn results(&self, side: &Mark) -> [usize; 3] {
        RESULTS.map(|result| self.summary.results(*side, result))
    }
}
