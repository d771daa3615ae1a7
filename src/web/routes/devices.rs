//! One player on many browsers: the device link, and signing the others out.

use actix_web::{
    http::header::{self, HeaderValue},
    web::{Data, Path},
};
use jiff::Timestamp;
use serde::Deserialize;

use crate::{
    model::{BrowserId, BrowserRefusal, LinkSecret, PlayerId},
    service::Service,
    web::{
        extract::{Allowance, Form, NoFields, Visitor},
        limits::Action,
        page::Page,
        respond::{Reply, html, redirect},
        views::{FollowLinkPage, LinkPage, SignedOutPage},
    },
};

/// What a device link's secret follows.
pub const LINK_PREFIX: &str = "/player/link/";

#[derive(Deserialize)]
pub struct SignOutForm {
    /// Whose page the form was on.
    player: Option<PlayerId>,
    /// The answer carries the only cookie that still holds the player. If it is lost, as to a
    /// double click, the same form earns the same cookie again.
    nonce: Option<String>,
}

pub async fn make_link(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    allowance: Allowance,
    _: Form<NoFields>,
) -> Reply {
    allowance.spend(Action::Player)?;
    let session = visitor.session_or_new();
    let browser = session.to_browser()?;
    let secret = service.make_link(browser, &session.player).await?;
    visitor.keep_if_new(&session)?;

    let path = page.url(LINK_PREFIX) + secret.reveal();
    let mut response = html(&LinkPage::new(&page, path))?;
    // Or Back would show the secret to whoever sits down next.
    let unkept = HeaderValue::from_static("no-store");
    response.headers_mut().insert(header::CACHE_CONTROL, unkept);
    Ok(response)
}

pub async fn ask_to_follow(service: Data<Service>, page: Page, secret: Path<LinkSecret>) -> Reply {
    html(&FollowLinkPage {
        page: &page,
        player: service.linked_player(&secret).await?,
        action: page.url(LINK_PREFIX) + secret.reveal(),
    })
}

pub async fn follow(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    allowance: Allowance,
    secret: Path<LinkSecret>,
) -> Reply {
    allowance.spend(Action::Player)?;
    let session = visitor.session_or_new();
    let browser = visitor.browser_to_join(&session)?;
    service.follow_link(browser, &secret).await?;
    visitor.keep_if_new(&session)?;
    redirect(page.url("/"))
}

pub async fn sign_out_others(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    allowance: Allowance,
    Form(form): Form<SignOutForm>,
) -> Reply {
    let session = visitor.last_session().ok_or(BrowserRefusal::NotHere)?;
    allowance.spend(Action::Player)?;
    let player = form.player.or(visitor.player().cloned());
    let successor = match form.nonce.filter(|nonce| !nonce.is_empty()) {
        Some(nonce) => session.browser.successor(&nonce),
        None => BrowserId::random(),
    };
    service
        .sign_out_others(session.to_browser()?, player, &successor)
        .await?;
    visitor.keep(&session.succeeded_by(successor, Timestamp::now()))?;
    redirect(page.url("/player/signed-out"))
}

pub async fn signed_out(page: Page) -> Reply {
    html(&SignedOutPage { page: &page })
}
