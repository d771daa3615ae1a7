//! A line chart of shares between nothing and all.

use askama::Template;

#[derive(Template)]
#[template(path = "parts/chart.html")]
pub struct Chart {
    /// Each from 0 to 1.
    pub values: Vec<f32>,
    /// The level that the shading starts from.
    pub base: f32,
    /// The points to pick out: an index into `values`, a height from 0 to 1, and a CSS class.
    pub dots: Vec<(usize, f32, &'static str)>,
    /// The names of the top, the middle and the bottom.
    pub levels: [String; 3],
    /// The names of the left and the right end.
    pub ends: [String; 2],
    /// What it shows, in words.
    pub label: String,
}

impl Chart {
    /// In percent of the plot, so that it stretches to any width while its dots stay round.
    fn across(&self, index: &usize) -> String {
        format!(
            "{:.1}",
            if self.values.len() < 2 {
                50.0
            } else {
                100.0 * *index as f32 / (self.values.len() - 1) as f32
            }
        )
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
}
