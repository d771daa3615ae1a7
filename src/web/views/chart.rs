//! A line chart of shares between nothing and all.

use askama::Template;

use crate::web::language::Phrase;

/// More dots than this are drawn small.
const MOST_LARGE_DOTS: usize = 60;

#[derive(Template)]
#[template(path = "parts/chart.html")]
pub struct Chart {
    /// Each from 0 to 1.
    pub values: Vec<f32>,
    /// The level that the shading starts from.
    pub base: f32,
    pub dots: Vec<Dot>,
    /// The names of the top, the middle and the bottom.
    pub levels: [String; 3],
    /// The names of the left and the right end.
    pub ends: [Phrase; 2],
    /// What it shows, in words.
    pub label: Phrase,
}

/// A point to pick out.
pub struct Dot {
    /// Into the chart's values.
    pub index: usize,
    /// From 0 to 1.
    pub height: f32,
    pub class: &'static str,
}

impl Chart {
    /// In percent of the plot, so that it stretches to any width while its dots stay round.
    fn across(&self, index: &usize) -> String {
        let percent = match self.values.len() {
            0 | 1 => 50.0,
            count => 100.0 * *index as f32 / (count - 1) as f32,
        };
        format!("{percent:.1}")
    }

    fn down(value: &f32) -> String {
        format!("{:.1}", 100.0 * (1.0 - value))
    }

    fn points(&self) -> String {
        self.values
            .iter()
            .enumerate()
            .map(|(index, value)| format!("{},{} ", self.across(&index), Chart::down(value)))
            .collect()
    }

    fn dot_radius(&self) -> u8 {
        if self.dots.len() > MOST_LARGE_DOTS {
            2
        } else {
            4
        }
    }
}
