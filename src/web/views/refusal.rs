//! A refusal by itself: as a page, or as a sentence for htmx to put on the page that asked.

use actix_web::http::StatusCode;
use askama::Template;

use crate::web::{language::Phrase, page::Page};

#[derive(Template)]
#[template(path = "error.html")]
pub struct ErrorPage<'a> {
    pub page: &'a Page,
    pub status: StatusCode,
    pub message: Phrase,
}

#[derive(Template)]
#[template(
    source = r#"<p id="notice" hx-swap-oob="innerHTML">{{ message }}</p>"#,
    ext = "html"
)]
pub struct Notice {
    pub message: String,
}

impl ErrorPage<'_> {
    fn title(&self) -> Phrase {
        let page = self.page;
        match self.status.as_u16() {
            403 => page.say("status-403"),
            404 => page.say("status-404"),
            405 => page.say("status-405"),
            408 => page.say("status-408"),
            409 => page.say("status-409"),
            413 => page.say("status-413"),
            415 | 422 => page.say("status-422"),
            429 => page.say("status-429"),
            503 => page.say("status-503"),
            _ => page.say("status-500"),
        }
    }
}
