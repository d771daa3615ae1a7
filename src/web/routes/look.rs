//! Choosing how boards are drawn.

use actix_web::{HttpRequest, http::header, web::Data};
use serde::Deserialize;
use url::{Position, Url};

use crate::web::{
    Site,
    extract::Form,
    look::Look,
    page::Page,
    respond::{Reply, redirect},
};

#[derive(Deserialize)]
pub struct Choice {
    #[serde(default)]
    look: Look,
}

pub async fn choose(
    request: HttpRequest,
    site: Data<Site>,
    page: Page,
    Form(choice): Form<Choice>,
) -> Reply {
    choice.look.remember(&request, &site);
    let front = page.url("/");
    redirect(referring_path(&request, &front).unwrap_or(front))
}

/// The page that the form was on. A field would go stale, since scripts change the address.
fn referring_path(request: &HttpRequest, front: &str) -> Option<String> {
    let referrer = request.headers().get(header::REFERER)?.to_str().ok()?;
    let url = Url::parse(referrer).ok()?;
    let path = &url[Position::BeforePath..Position::AfterQuery];
    // After a second slash of either kind, a browser would read the name of another host.
    let is_ours = !path.strip_prefix(front)?.starts_with(['/', '\\']);
    is_ours.then(|| path.to_owned())
}
