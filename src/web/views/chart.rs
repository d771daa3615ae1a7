//! The chart of a rating, from the oldest game that is shown.

use askama::Template;

use super::page::Page;
use crate::service::RatingHistory;

/// The chart's top and bottom are multiples of this.
const STEP: u32 = 100;

#[derive(Template)]
#[template(path = "parts/chart.html")]
pub struct Chart<'a> {
    page: &'a Page,
    /// The rating after each game.
    ratings: Vec<u32>,
    first_game: u32,
    now: u32,
    bottom: u32,
    top: u32,
}

impl<'a> Chart<'a> {
    /// `None` until there are two ratings to join.
    pub fn of(page: &'a Page, history: &RatingHistory) -> Option<Chart<'a>> {
        let [oldest, .., latest] = &history.steps[..] else {
            return None;
        };
        let now = latest.rating.points();
        let ratings: Vec<u32> = history.steps.iter().map(|it| it.rating.points()).collect();
        Some(Chart {
            page,
            first_game: oldest.number,
            now,
            bottom: ratings.iter().copied().fold(now, u32::min) / STEP * STEP,
            top: (ratings.iter().copied().fold(now, u32::max) / STEP + 1) * STEP,
            ratings,
        })
    }

    /// In percent of the plot, so that it stretches to any size while its dot stays round.
    fn down(&self, rating: &u32) -> String {
        let share = (self.top - rating) as f32 / (self.top - self.bottom) as f32;
        format!("{:.1}", 100.0 * share)
    }

    fn points(&self) -> String {
        let across = |index| 100.0 * index as f32 / (self.ratings.len() - 1) as f32;
        let point = |(index, rating)| format!("{:.1},{} ", across(index), self.down(rating));
        self.ratings.iter().enumerate().map(point).collect()
    }
}
