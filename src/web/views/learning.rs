//! What the computer has learned, in words and pictures.

use askama::Template;

use super::{chart::Chart, diagram::Diagram};
use crate::{
    game::{Cell, Mark, Rules},
    learn::{Attitude, Lesson, Mistake, MistakeKind, Motif},
    service::{GameId, LearningReport, Standing, StudyState},
    web::{language::Phrase, visit::Visit},
};

/// The chart shows the learner's score over this many games at a time.
const WINDOW: usize = 10;
const LESSONS_A_PAGE: usize = 12;
const ATTITUDES_SHOWN: usize = 6;

#[derive(Template)]
#[template(path = "learning.html")]
pub struct LearningPage<'a> {
    pub visit: &'a Visit,
    pub report: LearningReport,
    /// Of lessons, counted from one.
    pub page: usize,
}

/// The sentence after a game. While the study is due, it asks for itself again.
#[derive(Template)]
#[template(path = "parts/study.html")]
pub struct StudyNote<'a> {
    pub visit: &'a Visit,
    pub id: &'a GameId,
    pub win_length: u8,
    pub state: &'a StudyState,
}

impl StudyNote<'_> {
    fn sentences(&self) -> Vec<Phrase> {
        let StudyState::Done(findings) = self.state else {
            return vec![self.visit.say("study-due")];
        };
        let attitude = findings.attitude.map(|attitude| {
            self.visit.name("learned", leaning(&attitude)).with(
                "shape",
                motif_name(self.visit, attitude.motif, self.win_length),
            )
        });
        let sentences: Vec<Phrase> = findings
            .mistake
            .iter()
            .map(|mistake| mistake_words(self.visit, mistake))
            .chain(attitude)
            .collect();
        match findings.positions {
            _ if !sentences.is_empty() => sentences,
            0 => vec![self.visit.say("study-nothing")],
            count => vec![self.visit.say("study-little").with("count", count)],
        }
    }
}

fn mistake_words(visit: &Visit, mistake: &Mistake) -> Phrase {
    let kind = match mistake.kind {
        MistakeKind::Losing => "losing",
        MistakeKind::MissedWin => "missed-win",
        MistakeKind::Doubtful => "doubtful",
    };
    visit
        .name("mistake", kind)
        .with("ply", mistake.ply)
        .with("played", mistake.played)
        .with("better", mistake.better)
}

fn leaning(attitude: &Attitude) -> &'static str {
    match (attitude.stopping, attitude.change > 0.0) {
        (false, true) => "values",
        (true, true) => "fears",
        (false, false) => "values-less",
        (true, false) => "fears-less",
    }
}

fn motif_name(visit: &Visit, motif: Motif, win_length: u8) -> Phrase {
    let name = |&(missing, open): &(u8, bool)| {
        visit
            .say(if open { "line-open" } else { "line-closed" })
            .with("count", win_length - missing)
    };
    match motif.parts() {
        [first, second] if first == second => visit
            .say(if first.1 {
                "lines-open"
            } else {
                "lines-closed"
            })
            .with("count", win_length - first.0),
        [first, second] => visit
            .say("lines-mixed")
            .with("first", name(first))
            .with("second", name(second)),
        parts => name(&parts[0]),
    }
}

impl LearningPage<'_> {
    fn is_empty(&self) -> bool {
        self.report.results.is_empty()
            && self.report.lessons.is_empty()
            && self.report.attitudes.is_empty()
    }

    /// The learner's points, game by game.
    fn points(&self) -> Vec<f32> {
        let points = |standing: &Standing| match standing {
            Standing::Lost => 1.0,
            Standing::Drawn => 0.5,
            _ => 0.0,
        };
        self.report.results.iter().map(points).collect()
    }

    /// The first and last game of each stretch, and the learner's wins, draws and losses in it.
    fn stretches(&self) -> impl Iterator<Item = (usize, usize, [usize; 3])> {
        self.report
            .results
            .chunks(WINDOW)
            .enumerate()
            .map(|(at, games)| {
                let count =
                    |standing: Standing| games.iter().filter(|&&found| found == standing).count();
                (
                    at * WINDOW + 1,
                    at * WINDOW + games.len(),
                    [Standing::Lost, Standing::Drawn, Standing::Won].map(count),
                )
            })
    }

    fn chart(&self) -> Chart {
        let points = self.points();
        let recent = |end: usize| &points[end.saturating_sub(WINDOW)..end];
        let values: Vec<f32> = (1..=points.len())
            .map(recent)
            .map(|games| games.iter().sum::<f32>() / games.len() as f32)
            .collect();
        let percent = (100.0 * values.last().unwrap_or(&0.0)).round() as u32;
        Chart {
            base: 0.0,
            dots: points
                .iter()
                .enumerate()
                .map(|(at, &points)| (at, points, "game"))
                .collect(),
            levels: ["100%", "50%", "0%"].map(String::from),
            ends: [1, points.len()].map(|number| {
                self.visit
                    .say("game-number")
                    .with("number", number)
                    .to_string()
            }),
            label: self
                .visit
                .say("curve-summary")
                .with("percent", percent)
                .with("count", recent(points.len()).len())
                .to_string(),
            values,
        }
    }

    fn lessons(&self) -> impl Iterator<Item = &(Lesson, Option<GameId>)> {
        self.report
            .lessons
            .iter()
            .skip((self.page - 1).saturating_mul(LESSONS_A_PAGE))
            .take(LESSONS_A_PAGE)
    }

    fn has_older_lessons(&self) -> bool {
        self.page.saturating_mul(LESSONS_A_PAGE) < self.report.lessons.len()
    }

    fn lesson_words(&self, lesson: &Lesson) -> Phrase {
        mistake_words(self.visit, &lesson.mistake)
    }

    fn lesson_diagram(&self, lesson: &Lesson) -> Diagram {
        let Mistake {
            played,
            better,
            ply,
            ..
        } = lesson.mistake;
        let stones = lesson
            .nearby
            .iter()
            .copied()
            .chain([(played, Mark::after(ply - 1))]);
        let diagram = Diagram::around(lesson.rules, &[better, played], 9, stones);
        diagram
            .spot(played, "bad")
            .spot(better, "good")
            .labelled(self.lesson_words(lesson))
    }

    /// The strongest few changes of one leaning: each one's name, size in percent of the largest, and picture.
    fn motifs(
        &self,
        attitudes: &[Attitude],
        wanted: &str,
        win_length: &u8,
    ) -> Vec<(Phrase, u32, Diagram)> {
        let largest = attitudes
            .iter()
            .map(|attitude| attitude.change.abs())
            .fold(0.0, f32::max);
        let chosen = attitudes
            .iter()
            .filter(|attitude| leaning(attitude) == wanted)
            .take(ATTITUDES_SHOWN);
        let describe = |attitude: &Attitude| {
            let strength = (100.0 * attitude.change.abs() / largest) as u32;
            (
                motif_name(self.visit, attitude.motif, *win_length),
                strength,
                motif_diagram(attitude, *win_length),
            )
        };
        chosen.map(describe).collect()
    }
}

/// The shape with its key cell picked out: one line along a row, a second up a column.
fn motif_diagram(attitude: &Attitude, win_length: u8) -> Diagram {
    let (maker, key) = (
        if attitude.stopping { Mark::X } else { Mark::O },
        Cell::new(30, 30),
    );
    let mut stones = Vec::new();
    for (&(missing, open), direction) in attitude.motif.parts().iter().zip([(-1, 0), (0, -1)]) {
        let length = i32::from((win_length - missing).min(12));
        let along = |steps: i32| Rules::LARGEST.step(key, direction, steps);
        stones.extend((1..length).filter_map(along).map(|cell| (cell, maker)));
        stones.extend(along(length).filter(|_| !open).map(|cell| (cell, !maker)));
    }
    let focus: Vec<Cell> = [key]
        .into_iter()
        .chain(stones.iter().map(|&(cell, _)| cell))
        .collect();
    stones.extend((!attitude.stopping).then_some((key, maker)));
    Diagram::around(Rules::LARGEST, &focus, 5, stones).spot(key, "good")
}
