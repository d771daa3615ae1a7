//! Choosing how boards are drawn.

use actix_web::{HttpRequest, http::header};
use serde::Deserialize;
use url::{Position, Url};

use super::context::Context;
use crate::web::{
    forms::Form,
    http::{Reply, Site, redirect, shared},
    views::Look,
};

#[derive(Deserialize)]
pub struct Choice {
    #[serde(default)]
    look: Look,
}

pub async fn choose(cx: Context, Form(choice): Form<Choice>) -> Reply {
    let front = cx.page.url("/");
    let mut response = redirect(referring_path(&cx.request, &front).unwrap_or(front))?;
    choice
        .look
        .remember(&mut response, shared::<Site>(&cx.request)?);
    Ok(response)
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
