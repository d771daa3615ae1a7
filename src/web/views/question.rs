//! The page that asks before something that cannot be undone.

use askama::Template;

use super::page::Page;
use crate::web::i18n::Phrase;

#[derive(Template)]
#[template(path = "question.html")]
pub struct QuestionPage<'a> {
    pub page: &'a Page,
    pub title: Phrase,
    pub question: Phrase,
    pub explanation: Phrase,
    /// Something to do first, with its address.
    pub suggestion: Option<(Phrase, String)>,
    /// Where the yes is posted, and with which fields.
    pub action: String,
    pub fields: Vec<(&'static str, String)>,
    pub yes: Phrase,
    /// Whether a yes destroys something.
    pub is_dangerous: bool,
    /// The way out, with its address.
    pub no: (Phrase, String),
}

impl<'a> QuestionPage<'a> {
    /// A question about the player, whose yes is posted to `path` and whose no leads to their own page.
    pub fn new(
        page: &'a Page,
        question: Phrase,
        explanation: Phrase,
        yes: Phrase,
        path: &str,
    ) -> QuestionPage<'a> {
        QuestionPage {
            page,
            title: yes.clone(),
            question,
            explanation,
            suggestion: None,
            action: page.url(path),
            fields: Vec::new(),
            yes,
            is_dangerous: false,
            no: (page.say("question-no"), page.url("/player")),
        }
    }
}
