//! The chart of who stood better, in which each move is a link to its position.

use askama::Template;

use crate::analysis::Review;

/// A longer game is charted at even intervals.
const MOST_POINTS: usize = 120;

#[derive(Template)]
#[template(path = "parts/scrubber.html")]
pub struct Scrubber {
    /// A move's number, and X's chances after it.
    points: Vec<(usize, f32)>,
    mistakes: Vec<(usize, f32)>,
    moves: usize,
    at: usize,
    /// The address of a position, with the number left off its end.
    stem: String,
    /// Whether the board steps through the game itself, rather than through a line.
    is_on_track: bool,
}

impl Scrubber {
    pub fn new(review: &Review, moves: usize, at: usize, stem: String, is_on_track: bool) -> Self {
        let point = |ply| (ply, review.chance(ply));
        let stride = (moves + 1).div_ceil(MOST_POINTS);
        let plies = (0..moves).step_by(stride).chain([moves]);
        Scrubber {
            points: plies.map(point).collect(),
            mistakes: review.blunders.iter().map(|it| point(it.ply)).collect(),
            moves,
            at,
            stem,
            is_on_track,
        }
    }

    /// In percent of the plot, so that it stretches to any width while its dots stay round.
    fn across(&self, ply: &usize) -> f32 {
        (1000.0 * *ply as f32 / self.moves.max(1) as f32).round() / 10.0
    }

    fn down(chance: &f32) -> f32 {
        (100.0 * (1.0 - chance)).round()
    }

    fn link_width(&self) -> f32 {
        (1000.0 / (self.points.len() - 1).max(1) as f32).ceil() / 10.0
    }

    fn link_start(&self, ply: &usize) -> String {
        format!("{:.1}", self.across(ply) - self.link_width() / 2.0)
    }

    /// The line of X's chances, cut off at `least` and `most`.
    fn outline(&self, least: f32, most: f32) -> String {
        let point = |(ply, chance): &(usize, f32)| {
            let down = Scrubber::down(&chance.clamp(least, most));
            format!("{},{down} ", self.across(ply))
        };
        self.points.iter().map(point).collect()
    }
}
