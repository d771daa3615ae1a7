//! The chart of a rating, from before the oldest game that is kept.

use askama::Template;

use super::page::Page;
use crate::service::RatingHistory;

/// The chart's top and bottom are multiples of this.
const STEP: u32 = 100;

#[derive(Template)]
#[template(path = "parts/chart.html")]
pub struct Chart<'a> {
    page: &'a Page,
    /// The rating before the first game, and after each.
    ratings: Vec<u32>,
    first_game: u32,
    now: u32,
    bottom: u32,
    top: u32,
}

impl<'a> Chart<'a> {
    pub fn of(page: &'a Page, RatingHistory { latest, steps }: &RatingHistory) -> Chart<'a> {
        let (oldest, now) = (steps.first().unwrap_or(latest), latest.rating.points());
        let mut ratings = vec![oldest.points_before];
        ratings.extend(steps.iter().map(|step| step.rating.points()));
        Chart {
            page,
            first_game: oldest.number,
            now,
            bottom: ratings.iter().copied().fold(now, u32::min) / STEP * STEP,
            top: (ratings.iter().copied().fold(now, u32::max) / STEP + 1) * STEP,
            ratings,
        }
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
