//! What the computer has learned, in words and pictures.

use askama::Template;
use strum::VariantArray;

use super::{
    chart::{Chart, Dot},
    diagram::Diagram,
};
use crate::{
    game::{Cell, Mark, Rules},
    learn::{Attitude, Lesson, Mistake, MistakeKind, Motif},
    model::{GameId, PlayerResult, SeatedGame},
    service::{LearningReport, StudyState},
    web::{language::Phrase, page::Page},
};

/// The chart shows the learner's score over this many games at a time.
const WINDOW: usize = 10;
const LESSONS_A_PAGE: usize = 12;
const ATTITUDES_SHOWN: usize = 6;

#[derive(Template)]
#[template(path = "learning.html")]
pub struct LearningPage<'a> {
    pub page: &'a Page,
    pub report: LearningReport,
    /// Which page of the lessons, counted from one.
    pub number: usize,
}

/// The sentence after a game. While the study is due, it asks for itself again.
#[derive(Template)]
#[template(path = "parts/study.html")]
pub struct StudyNote<'a> {
    pub page: &'a Page,
    pub seated: &'a SeatedGame,
    pub state: &'a StudyState,
}

impl StudyNote<'_> {
    fn sentences(&self) -> Vec<Phrase> {
        let page = self.page;
        let findings = match self.state {
            StudyState::Due => return vec![page.say("study-due")],
            StudyState::SetAside(damage) => return vec![page.damage(damage)],
            StudyState::Done(findings) => findings,
        };
        let mut sentences = Vec::new();
        if let Some(mistake) = &findings.mistake {
            sentences.push(mistake_words(page, mistake));
        }
        if let Some(attitude) = &findings.attitude {
            let win_length = self.seated.game.rules().win_length();
            let shape = motif_name(page, attitude.motif, win_length);
            sentences.push(Leaning::of(attitude).learned(page).with("shape", shape));
        }
        match findings.positions {
            _ if !sentences.is_empty() => sentences,
            0 => vec![page.say("study-nothing")],
            count => vec![page.say("study-little").with("count", count)],
        }
    }
}

fn mistake_words(page: &Page, mistake: &Mistake) -> Phrase {
    let phrase = match mistake.kind {
        MistakeKind::Losing => page.say("mistake-losing"),
        MistakeKind::MissedWin => page.say("mistake-missed-win"),
        MistakeKind::Doubtful => page.say("mistake-doubtful"),
    };
    phrase
        .with("ply", mistake.ply)
        .with("played", mistake.played)
        .with("better", mistake.better)
}

#[derive(Clone, Copy, PartialEq, Eq, VariantArray)]
enum Leaning {
    Values,
    Fears,
    ValuesLess,
    FearsLess,
}

impl Leaning {
    fn of(attitude: &Attitude) -> Leaning {
        match (attitude.stopping, attitude.change > 0.0) {
            (false, true) => Leaning::Values,
            (true, true) => Leaning::Fears,
            (false, false) => Leaning::ValuesLess,
            (true, false) => Leaning::FearsLess,
        }
    }

    fn heading(self, page: &Page) -> Phrase {
        match self {
            Leaning::Values => page.say("leaning-values"),
            Leaning::Fears => page.say("leaning-fears"),
            Leaning::ValuesLess => page.say("leaning-values-less"),
            Leaning::FearsLess => page.say("leaning-fears-less"),
        }
    }

    fn learned(self, page: &Page) -> Phrase {
        match self {
            Leaning::Values => page.say("learned-values"),
            Leaning::Fears => page.say("learned-fears"),
            Leaning::ValuesLess => page.say("learned-values-less"),
            Leaning::FearsLess => page.say("learned-fears-less"),
        }
    }
}

fn motif_name(page: &Page, motif: Motif, win_length: u8) -> Phrase {
    let name = |&(missing, open): &(u8, bool)| {
        let line = if open {
            page.say("line-open")
        } else {
            page.say("line-closed")
        };
        line.with("count", win_length - missing)
    };
    match motif.parts() {
        [first @ (missing, open), second] if first == second => {
            let lines = if *open {
                page.say("lines-open")
            } else {
                page.say("lines-closed")
            };
            lines.with("count", win_length - missing)
        }
        [first, second] => page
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
        let points = |result: &PlayerResult| match result {
            PlayerResult::Lost => 1.0,
            PlayerResult::Drawn => 0.5,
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
                    |result: PlayerResult| games.iter().filter(|&&found| found == result).count();
                (
                    at * WINDOW + 1,
                    at * WINDOW + games.len(),
                    [PlayerResult::Lost, PlayerResult::Drawn, PlayerResult::Won].map(count),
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
                .map(|(index, &height)| Dot {
                    index,
                    height,
                    class: "game",
                })
                .collect(),
            levels: ["100%", "50%", "0%"].map(String::from),
            ends: [1, points.len()]
                .map(|number| self.page.say("game-number").with("number", number)),
            label: self
                .page
                .say("curve-summary")
                .with("percent", percent)
                .with("count", recent(points.len()).len()),
            values,
        }
    }

    fn lessons(&self) -> impl Iterator<Item = &(Lesson, Option<GameId>)> {
        self.report
            .lessons
            .iter()
            .skip((self.number - 1).saturating_mul(LESSONS_A_PAGE))
            .take(LESSONS_A_PAGE)
    }

    fn has_older_lessons(&self) -> bool {
        self.number.saturating_mul(LESSONS_A_PAGE) < self.report.lessons.len()
    }

    fn lesson_words(&self, lesson: &Lesson) -> Phrase {
        mistake_words(self.page, &lesson.mistake)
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
        wanted: &Leaning,
        win_length: &u8,
    ) -> Vec<(Phrase, u32, Diagram)> {
        let largest = attitudes
            .iter()
            .map(|attitude| attitude.change.abs())
            .fold(0.0, f32::max);
        let chosen = attitudes
            .iter()
            .filter(|attitude| Leaning::of(attitude) == *wanted)
            .take(ATTITUDES_SHOWN);
        let describe = |attitude: &Attitude| {
            let strength = (100.0 * attitude.change.abs() / largest) as u32;
            (
                motif_name(self.page, attitude.motif, *win_length),
                strength,
                motif_diagram(attitude, *win_length),
            )
        };
        chosen.map(describe).collect()
    }
}

/// The shape with its key cell picked out: one line along a row, a second up a column.
fn motif_diagram(attitude: &Attitude, win_length: u8) -> Diagram {
    let maker = if attitude.stopping { Mark::X } else { Mark::O };
    let key = Cell::new(30, 30);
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
    if !attitude.stopping {
        stones.push((key, maker));
    }
    Diagram::around(Rules::LARGEST, &focus, 5, stones).spot(key, "good")
}
