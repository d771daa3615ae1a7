//! A refusal by itself: as a page, or as a sentence for htmx to put on the page that asked.

use actix_web::http::StatusCode;
use askama::Template;

use super::page::Page;
use crate::{
    model::{BrowserRefusal, Profile},
    service::ServiceError,
    web::{error::WebError, i18n::Phrase},
};

#[derive(Template)]
#[template(path = "error.html")]
pub struct ErrorPage<'a> {
    pub page: &'a Page,
    pub status: StatusCode,
    pub error: &'a WebError,
}

#[derive(Template)]
#[template(
    source = r#"<p id="notice" hx-swap-oob="innerHTML">{{ message }}
        {%- if let Some((url, label)) = link %} <a href="{{ url }}">{{ label }}</a>{% endif %}</p>"#,
    ext = "html"
)]
pub struct Notice {
    pub message: String,
    pub link: Option<(String, Phrase)>,
}

impl Notice {
    pub fn of(page: &Page, error: &WebError) -> Notice {
        let link = |_| (page.url("/players"), page.say("players-title"));
        Notice {
            message: page.language.explain(error).to_string(),
            link: player_to_switch_to(page, error).map(link),
        }
    }
}

/// The player on this browser whom the visitor probably meant to be.
fn player_to_switch_to<'a>(page: &'a Page, error: &'a WebError) -> Option<&'a Profile> {
    match error {
        WebError::OtherPlayer { page_player, .. } => {
            page.identity.players().find(|it| it.id == *page_player)
        }
        WebError::Service(ServiceError::Browser(BrowserRefusal::NameTaken(namesake))) => {
            Some(namesake)
        }
        _ => None,
    }
}

impl ErrorPage<'_> {
    fn other_player(&self) -> Option<&Profile> {
        player_to_switch_to(self.page, self.error)
    }

    /// The page's own address, if the refusal will pass.
    fn retry_url(&self) -> Option<String> {
        self.error.retry_after().and(self.page.own_query())
    }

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
