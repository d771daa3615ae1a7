//! A game's review: while it runs, and when it is done.

use askama::Template;

use super::{
    ShownGame,
    chart::{Chart, Dot},
    diagram::Diagram,
};
use crate::{
    analysis::{Blunder, Review},
    game::{Cell, Mark},
    model::SeatedGame,
    service::ReviewProgress,
    web::{language::Phrase, page::Page},
};

/// A longer game is charted at even intervals.
const MOST_POINTS: usize = 300;
/// A mistake further than this from its forced line is left out of the picture.
const FARTHEST_PLAYED: u8 = 12;

#[derive(Template)]
#[template(path = "review-progress.html", blocks = ["bar"])]
pub struct ProgressPage<'a> {
    pub page: &'a Page,
    pub seated: SeatedGame,
    pub progress: ReviewProgress,
}

#[derive(Template)]
#[template(path = "review.html")]
pub struct ReviewPage<'a> {
    pub page: &'a Page,
    pub shown: ShownGame<'a>,
    pub review: Review,
}

impl ReviewPage<'_> {
    fn stride(&self) -> usize {
        self.review.scores.len().div_ceil(MOST_POINTS).max(1)
    }

    /// Each charted move's number, and X's chances after it. The last move is always among them.
    fn chances(&self) -> Vec<(usize, f32)> {
        (0..self.review.scores.len())
            .rev()
            .step_by(self.stride())
            .rev()
            .map(|ply| (ply, self.review.chance(ply)))
            .collect()
    }

    fn percent(chance: &f32) -> u32 {
        (100.0 * chance).round() as u32
    }

    fn chart(&self) -> Chart {
        let page = self.page;
        let blunders = &self.review.blunders;
        let length = self.shown.seated.game.moves().len();
        let values = self.chances().into_iter().map(|(_, chance)| chance);
        let dots = blunders.iter().map(|blunder| Dot {
            index: blunder.ply / self.stride(),
            height: self.review.chance(blunder.ply),
            class: "bad",
        });
        let levels = [
            page.say("chart-ahead").with("mark", Mark::X),
            page.say("chart-even"),
            page.say("chart-ahead").with("mark", Mark::O),
        ];
        Chart {
            values: values.collect(),
            base: 0.5,
            dots: dots.collect(),
            levels: levels.map(|name| name.to_string()),
            ends: [
                page.say("step-first"),
                page.say("move-number").with("number", length),
            ],
            label: page.say("chart-summary").with("count", blunders.len()),
        }
    }

    /// The first mistake of a person, or failing that of the computer.
    fn first_to_retry(&self) -> Option<&Blunder> {
        let blunders = &self.review.blunders;
        let seats = &self.shown.seated.seats;
        let by_person = |blunder: &&Blunder| seats[blunder.mover()].person().is_some();
        blunders.iter().find(by_person).or(blunders.first())
    }

    fn played(&self, blunder: &Blunder) -> Cell {
        self.shown.seated.game.moves()[blunder.ply - 1]
    }

    fn diagram(&self, blunder: &Blunder) -> Diagram {
        let game = &self.shown.seated.game;
        let played = self.played(blunder);
        let stones = blunder.line_start();
        let mut focus = blunder.line.cells().to_vec();
        focus.push(blunder.better);
        if played.distance(focus[0]) <= FARTHEST_PLAYED {
            focus.push(played);
        }
        Diagram::around(game.rules(), &focus, 11, game.stones().take(stones))
            .spot(played, "bad")
            .spot(blunder.better, "good")
            .with_line(blunder.line.cells(), Mark::after(stones))
            .labelled(self.line(blunder))
    }

    fn line(&self, blunder: &Blunder) -> Phrase {
        let moves: Vec<String> = blunder.line.cells().iter().map(Cell::to_string).collect();
        self.page.say("forced-line").with("moves", moves.join(" "))
    }
}
