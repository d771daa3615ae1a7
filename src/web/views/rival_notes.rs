//! What the computer says in and after a game.

use askama::Template;

use super::{
    face::{Face, Mood},
    start::StartButton,
};
use crate::{
    analysis::Idea,
    game::Rules,
    learn::{Comment, Findings},
    model::{Bot, GameId, GameOptions, PlayerResult, SeatedGame},
    service::{BoardNews, Memory, TrainingState},
    web::{i18n::Phrase, views::page::Page},
};

/// The line after a game. While training is due, the page asks for it again.
#[derive(Template)]
#[template(path = "parts/training.html")]
pub struct TrainingNote<'a> {
    pub page: &'a Page,
    pub seated: &'a SeatedGame,
    pub state: &'a TrainingState,
    /// The rival's, as it is now.
    pub rank: u32,
}

impl TrainingNote<'_> {
    /// The levels of the ladder have none, and do not speak for themselves.
    fn face(&self) -> Option<Face> {
        let (mood, rank) = match self.state {
            TrainingState::Due => (Mood::Thinking, self.rank as usize),
            TrainingState::SetAside(_) => return None,
            TrainingState::Done { findings, .. } => {
                (Mood::after(self.seated.creator_result()), findings.rank)
            }
        };
        face_in(self.seated, mood, rank)
    }

    fn said(&self) -> Option<Phrase> {
        let page = self.page;
        let is_rival = is_against_rival(self.seated);
        match self.state {
            TrainingState::Due if is_rival => Some(page.say("rival-training")),
            TrainingState::Due => Some(page.say("training-due")),
            TrainingState::SetAside(damage) => Some(page.language.damage(damage)),
            TrainingState::Done { findings, .. } if is_rival => {
                Some(page.saying(self.seated, findings))
            }
            TrainingState::Done { findings, .. } => {
                (findings.lessons > 0).then(|| page.say("training-remembered"))
            }
        }
    }

    fn rank(&self) -> Option<Phrase> {
        let TrainingState::Done { findings, .. } = self.state else {
            return None;
        };
        let win_length = self.seated.game.rules().win_length();
        is_against_rival(self.seated).then(|| self.page.rank(findings.rank, win_length))
    }

    /// What there is to say of the board, and the one to try next.
    fn news(&self) -> Option<(Phrase, Rules)> {
        let TrainingState::Done { news, .. } = self.state else {
            return None;
        };
        let page = self.page;
        Some(match (*news)? {
            BoardNews::Mastered(next) => (page.say("news-mastered"), next),
            BoardNews::Unbeaten(next) => (page.say("news-unbeaten"), next),
            BoardNews::FirstPlayerWins(next) => (page.say("news-first-player-wins"), next),
        })
    }

    fn start_on(&self, rules: &Rules) -> StartButton<'_> {
        StartButton::new(GameOptions {
            rules: *rules,
            ..self.seated.options
        })
    }
}

/// The computer has been in the position on the board before.
#[derive(Template)]
#[template(path = "parts/memory.html")]
pub struct MemoryNote<'a> {
    page: &'a Page,
    face: Option<Face>,
    said: Phrase,
    game: &'a GameId,
}

impl<'a> MemoryNote<'a> {
    /// `None` where a level of the ladder has played as it did before.
    pub fn of(page: &'a Page, seated: &SeatedGame, memory: &'a Memory, rank: u32) -> Option<Self> {
        let said = match (memory.change, is_against_rival(seated)) {
            (Some(_), true) => page.say("rival-remembers-move"),
            (Some(_), false) => page.say("lesson-used"),
            (None, true) => page.say("rival-remembers-loss"),
            (None, false) => return None,
        };
        let mut said = said.with("turned", if memory.is_turned { "yes" } else { "no" });
        if let Some((then, now)) = memory.change {
            said = said.with("then", then).with("now", now);
        }
        Some(MemoryNote {
            page,
            face: face_in(seated, Mood::Thinking, rank as usize),
            said,
            game: &memory.game,
        })
    }
}

fn is_against_rival(seated: &SeatedGame) -> bool {
    seated.bot() == Some(Bot::Rival)
}

pub fn face_in(seated: &SeatedGame, mood: Mood, rank: usize) -> Option<Face> {
    let win_length = seated.game.rules().win_length();
    is_against_rival(seated).then(|| Face::new(mood, rank, win_length))
}

impl Page {
    pub fn rank(&self, rank: usize, win_length: u8) -> Phrase {
        self.say("rival-rank")
            .with("rank", rank)
            .with("count", Idea::path(win_length).len())
    }

    /// The rival's one line about a game.
    pub fn saying(&self, seated: &SeatedGame, findings: &Findings) -> Phrase {
        let name = |idea| self.idea_name(idea, seated.game.rules().win_length());
        match findings.comment {
            Comment::Learned(idea) => self.say("rival-learned").with("idea", name(idea)),
            Comment::BeatenBy(idea) => self.say("rival-beaten-by").with("idea", name(idea)),
            Comment::WonBy(idea) => self.say("rival-won-by").with("idea", name(idea)),
            Comment::Overlooked(cell) => self.say("rival-overlooked").with("cell", cell),
            Comment::LeftOpen(cell) => self.say("rival-left-open").with("cell", cell),
            Comment::Nothing => match seated.creator_result() {
                PlayerResult::Won => self.say("rival-lost"),
                PlayerResult::Drawn => self.say("rival-drew"),
                PlayerResult::Lost | PlayerResult::Playing => self.say("rival-thanks"),
            },
        }
    }
}
