//! The visitor's name, ratings and devices, as a page and as JSON.

use askama::Template;
use serde::Serialize;

use super::chart::{Chart, Dot};
use super::players::NameField;
use super::start::StartButton;
use crate::{
    model::{BrowserId, Name, Opponent, PlayerId, Profile, Variant},
    service::RatingHistory,
    web::{language::Phrase, page::Page},
};

/// The chart's top and bottom are multiples of this.
const CHART_STEP: u32 = 100;

#[derive(Template)]
#[template(path = "player.html")]
pub struct PlayerPage<'a> {
    page: &'a Page,
    name: NameField,
    ratings: Vec<RatingView<'a>>,
    has_link: bool,
    /// How many files it takes to download all games.
    export_parts: usize,
    /// For the form that signs other browsers out.
    nonce: BrowserId,
}

struct RatingView<'a> {
    page: &'a Page,
    history: RatingHistory,
}

impl PlayerPage<'_> {
    pub fn new(
        page: &Page,
        name: NameField,
        ratings: Vec<RatingHistory>,
        has_link: bool,
        export_parts: usize,
    ) -> PlayerPage<'_> {
        let ratings = ratings
            .into_iter()
            .map(|history| RatingView { page, history });
        PlayerPage {
            page,
            name,
            ratings: ratings.collect(),
            has_link,
            export_parts,
            nonce: BrowserId::random(),
        }
    }
}

impl RatingView<'_> {
    fn variant(&self) -> Variant {
        self.history.latest.rules.into()
    }

    /// From the rating before the oldest game that is kept.
    fn chart(&self) -> Chart {
        let RatingHistory { latest, steps } = &self.history;
        let oldest = steps.first().unwrap_or(latest);
        let mut points = vec![oldest.points_before];
        points.extend(steps.iter().map(|step| step.rating.points()));

        let now = latest.rating.points();
        let lowest = points.iter().copied().fold(now, u32::min);
        let highest = points.iter().copied().fold(now, u32::max);
        let bottom = lowest / CHART_STEP * CHART_STEP;
        let top = (highest / CHART_STEP + 1) * CHART_STEP;
        let height = |points: u32| (points - bottom) as f32 / (top - bottom) as f32;
        let label = self.page.say("rating-chart");
        Chart {
            values: points.into_iter().map(height).collect(),
            base: 0.0,
            dots: vec![Dot {
                index: steps.len(),
                height: height(now),
                class: "game",
            }],
            levels: [top, top.midpoint(bottom), bottom].map(|level| level.to_string()),
            ends: [
                self.page.say("rating-before").with("number", oldest.number),
                self.page.say("rating-now"),
            ],
            label: label.with("from", oldest.points_before).with("to", now),
        }
    }

    fn suggested(&self) -> Opponent {
        Opponent::Computer(self.history.latest.rating.suggested_level())
    }

    fn suggestion(&self) -> Phrase {
        let level = self.page.choice(&self.suggested());
        self.page.say("rating-suggested").with("level", level)
    }

    /// The suggested level, on the board of the latest rated game.
    fn start(&self) -> StartButton<'_> {
        StartButton::new(self.history.latest.rules, self.suggested())
    }
}

#[derive(Serialize)]
pub struct PlayerJson<'a> {
    id: Option<&'a PlayerId>,
    name: Option<Name>,
    ratings: Vec<RatingJson>,
    others: Vec<Profile>,
}

#[derive(Serialize)]
struct RatingJson {
    win_length: u8,
    rule: &'static str,
    rating: u32,
    games: u32,
}

impl<'a> PlayerJson<'a> {
    pub fn new(
        id: Option<&'a PlayerId>,
        players: Vec<Profile>,
        ratings: &[RatingHistory],
    ) -> PlayerJson<'a> {
        let ratings = ratings.iter().map(|history| RatingJson {
            win_length: history.latest.rules.win_length(),
            rule: history.latest.rules.rule().name(),
            rating: history.latest.rating.points(),
            games: history.latest.number,
        });
        let (mut own, others): (Vec<_>, Vec<_>) = players
            .into_iter()
            .partition(|player| Some(&player.id) == id);
        PlayerJson {
            id,
            name: own.pop().and_then(|player| player.name),
            ratings: ratings.collect(),
            others,
        }
    }
}
