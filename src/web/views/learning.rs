//! What the computer has learned, in words and pictures.

use askama::Template;

use crate::{
    model::SeatedGame,
    service::{LearningReport, StudyState},
    web::{language::Phrase, page::Page},
};

#[derive(Template)]
#[template(path = "learning.html")]
pub struct LearningPage<'a> {
    pub page: &'a Page,
    pub report: LearningReport,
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
        match self.state {
            StudyState::Due => vec![self.page.say("study-due")],
            StudyState::SetAside(damage) => vec![self.page.damage(damage)],
            StudyState::Done { .. } => Vec::new(),
        }
    }
}
