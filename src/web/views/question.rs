//! The page that asks before a game is given up, where no script can.

use askama::Template;
use serde::Deserialize;

use crate::{
    model::SeatedGame,
    web::{language::Phrase, page::Page},
};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Question {
    Resign,
    Draw,
}

#[derive(Template)]
#[template(path = "question.html")]
pub struct QuestionPage<'a> {
    pub page: &'a Page,
    pub seated: SeatedGame,
    pub question: Question,
}

impl QuestionPage<'_> {
    fn words(&self) -> Phrase {
        match self.question {
            Question::Resign => self.page.say("resign-confirm"),
            Question::Draw => self.page.say("draw-confirm"),
        }
    }

    fn consent(&self) -> Phrase {
        match self.question {
            Question::Resign => self.page.say("resign"),
            Question::Draw => self.page.say("draw-accept"),
        }
    }

    fn action(&self) -> String {
        let suffix = match self.question {
            Question::Resign => "/resign",
            Question::Draw => "/draw",
        };
        self.page.game_url(&self.seated.id, suffix)
    }
}
