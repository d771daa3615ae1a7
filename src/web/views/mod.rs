//! What the templates are given.

mod board;
mod chart;
mod diagram;
mod help;
mod history;
mod learning;
mod reasons;
mod records;
mod replay;
mod review;
mod table;
mod words;

use actix_web::{HttpResponse, ResponseError};
use askama::Template;
pub use help::HelpPage;
pub use history::{HistoryFilter, HistoryView};
pub use learning::{LearningPage, StudyNote};
pub use records::{ImportForm, ImportPage, NoSgfPage};
pub use replay::Replay;
pub use review::{RetryPage, ReviewPage, ReviewProgress};
pub use table::{PlayPage, Table};

use super::{error::WebError, language::Phrase, visit::Visit};

#[derive(Template)]
#[template(path = "error.html")]
struct ErrorPage<'a> {
    visit: &'a Visit,
    status: u16,
    message: Phrase,
}

#[derive(Template)]
#[template(
    source = r#"<p id="notice" hx-swap-oob="innerHTML">{{ message }}</p>"#,
    ext = "html"
)]
struct Notice {
    message: Phrase,
}

/// The error page, or for htmx the sentence alone.
pub fn refusal(visit: &Visit, error: &WebError) -> Result<HttpResponse, WebError> {
    let (status, message) = (error.status_code(), error.explain(visit.language));
    if visit.is_htmx {
        visit.render(status, &Notice { message })
    } else {
        visit.render(
            status,
            &ErrorPage {
                visit,
                status: status.as_u16(),
                message,
            },
        )
    }
}
