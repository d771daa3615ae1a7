//! One player on many browsers: the device link, signing the others out, and leaving this one.

use actix_web::{
    http::header::{self, HeaderValue},
    web::Path,
};
use serde::Deserialize;

use super::context::Context;
use crate::{
    model::{BrowserRefusal, LinkSecret, PlayerId, random_id},
    web::{
        forms::{Form, NoFields, fields},
        http::{Reply, html, redirect},
        limits::Rate,
        views::{LinkPage, QuestionPage, SignedOutPage, link_fields},
    },
};

/// What a device link's secret follows.
pub const LINK_PREFIX: &str = "/player/link/";

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct LinkForm {
    nonce: String,
    version: String,
}

#[derive(Deserialize)]
pub struct SignOutForm {
    /// Whose other browsers to sign out, if not those of whoever is playing.
    player: Option<PlayerId>,
}

pub async fn ask_for_new_link(cx: Context) -> Reply {
    let page = &cx.page;
    let devices = cx.service.players.devices(cx.player()).await?;
    if !devices.has_link {
        return cx.redirect("/player");
    }
    let (question, yes) = (page.say("new-link-question"), page.say("devices-new-link"));
    let explanation = page.say("new-link-explained");
    html(&QuestionPage {
        fields: link_fields(devices),
        ..QuestionPage::new(page, question, explanation, yes, "/player/link")
    })
}

pub async fn make_link(cx: Context, Form(form): Form<LinkForm>) -> Reply {
    let version = fields::parsed("version", &form.version)?;
    cx.spend(Rate::Player)?;
    let nonce = Some(form.nonce).filter(|it| !it.is_empty());
    let (players, nonce) = (&cx.service.players, nonce.unwrap_or_else(random_id));
    let secret = players.make_link(cx.visitor(), &nonce, version).await?;
    let path = cx.page.url(LINK_PREFIX) + secret.reveal();
    let mut response = html(&LinkPage::new(&cx.page, path))?;
    // Otherwise Back would show the secret to whoever sits down next.
    let unkept = HeaderValue::from_static("no-store");
    response.headers_mut().insert(header::CACHE_CONTROL, unkept);
    Ok(response)
}

pub async fn ask_to_follow(cx: Context, secret: Path<LinkSecret>) -> Reply {
    let page = &cx.page;
    let question = match cx.service.players.linked_player(&secret).await?.name {
        Some(name) => page.say("follow-named").with("name", name),
        None => page.say("follow-unnamed"),
    };
    let (explanation, yes) = (page.say("follow-explained"), page.say("follow-confirm"));
    let path = LINK_PREFIX.to_owned() + secret.reveal();
    html(&QuestionPage {
        // A messenger's preview shows the title, so that has no name in it.
        title: page.say("link-title"),
        no: (page.say("question-no"), page.url("/")),
        ..QuestionPage::new(page, question, explanation, yes, &path)
    })
}

pub async fn follow(cx: Context, secret: Path<LinkSecret>) -> Reply {
    cx.spend(Rate::Player)?;
    let browser = cx.visitor().browser.clone();
    cx.service.players.follow_link(browser, &secret).await?;
    cx.redirect("/")
}

pub async fn ask_to_sign_out(cx: Context) -> Reply {
    let (page, path) = (&cx.page, "/player/sign-out-others");
    if page.identity.profile().is_none() {
        return cx.redirect("/player");
    }
    let (question, yes) = (page.say("sign-out-question"), page.say("devices-sign-out"));
    let explanation = page.say("sign-out-explained");
    html(&QuestionPage::new(page, question, explanation, yes, path))
}

pub async fn sign_out_others(cx: Context, Form(form): Form<SignOutForm>) -> Reply {
    cx.spend(Rate::Player)?;
    let (browser, playing) = (cx.visitor().browser.clone(), cx.player().clone());
    let player = form.player.unwrap_or(playing);
    cx.service.players.sign_out_others(browser, player).await?;
    cx.page.identity.sign_out_copies();
    cx.redirect("/player/signed-out")
}

pub async fn signed_out(cx: Context) -> Reply {
    html(&SignedOutPage { page: &cx.page })
}

pub async fn ask_to_leave(cx: Context) -> Reply {
    let (page, path) = (&cx.page, "/player/leave");
    if page.identity.profile().is_none() {
        return cx.redirect("/player");
    }
    let devices = cx.service.players.devices(cx.player()).await?;
    let explanation = match (devices.other_browsers, devices.has_link) {
        (0, false) => return Err(BrowserRefusal::LastWayIn.into()),
        (0, true) => page.say("leave-explained-link"),
        _ => page.say("leave-explained"),
    };
    let question = page.say("leave-question").with("name", page.own_name());
    let yes = page.say("devices-leave");
    html(&QuestionPage::new(page, question, explanation, yes, path))
}

pub async fn leave(cx: Context, _: Form<NoFields>) -> Reply {
    cx.service.players.leave(cx.visitor()).await?;
    redirect(cx.page.url_after_leaving())
}
