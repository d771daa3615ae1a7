//! The rival's face, which `parts/rival.html` draws.

use askama::Template;
use strum::IntoStaticStr;

use crate::{analysis::Idea, model::PlayerResult};

/// The sprout on its head is a bare stem, one leaf, two, a bud, and at this stage a flower.
const FULL_GROWTH: usize = 4;

#[derive(Template)]
#[template(path = "parts/rival.html")]
pub struct Face {
    mood: Mood,
    growth: usize,
}

#[derive(Clone, Copy, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Mood {
    Calm,
    Glad,
    Beaten,
    Thinking,
}

impl Face {
    /// The first idea brings a leaf, and only the last one the flower.
    pub fn new(mood: Mood, rank: usize, win_length: u8) -> Face {
        let last_rank = Idea::path(win_length).len();
        let growth = match rank {
            0 => 0,
            _ => 1 + (FULL_GROWTH - 1) * (rank - 1) / (last_rank - 1),
        };
        Face { mood, growth }
    }
}

impl Mood {
    /// The result is the player's.
    pub fn after(result: PlayerResult) -> Mood {
        match result {
            PlayerResult::Won => Mood::Beaten,
            PlayerResult::Lost => Mood::Glad,
            PlayerResult::Drawn | PlayerResult::Playing => Mood::Calm,
        }
    }

    fn name(self) -> &'static str {
        self.into()
    }
}
