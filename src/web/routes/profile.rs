//! The player's own page: their name, ratings and devices, and deleting them.

use actix_web::{HttpResponse, http::StatusCode};
use serde::Deserialize;

use super::context::Context;
use crate::web::{
    error::WebError,
    forms::{Form, NameForm, fields},
    http::{Reply, html, html_with, redirect},
    limits::Rate,
    views::{NameField, ProfileJson, ProfilePage, QuestionPage},
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct DeleteForm {
    confirm: String,
}

pub async fn show(cx: Context) -> Reply {
    html(&profile_page(&cx, NameField::holding(cx.page.identity.name())).await?)
}

async fn profile_page(cx: &Context, name: NameField) -> Result<ProfilePage<'_>, WebError> {
    let export = cx.service.histories.export(cx.player(), 0).await?;
    let export = export.ok_or(WebError::NoSuchPage)?;
    Ok(ProfilePage {
        page: &cx.page,
        name,
        ratings: cx.service.players.ratings(cx.player()).await?,
        devices: cx.service.players.devices(cx.player()).await?,
        export_parts: export.part_count,
        damaged_games: export.games.damaged.len(),
    })
}

pub async fn as_json(cx: Context) -> Reply {
    let ratings = cx.service.players.ratings(cx.player()).await?;
    Ok(HttpResponse::Ok().json(ProfileJson::new(&cx.page.identity, &ratings)))
}

pub async fn rename(cx: Context, Form(form): Form<NameForm>) -> Reply {
    let name = match NameField::read(form.name, &cx.page) {
        Ok(name) => name,
        Err(field) => {
            let view = profile_page(&cx, field).await?;
            return html_with(StatusCode::UNPROCESSABLE_ENTITY, &view);
        }
    };
    cx.spend(Rate::Player)?;
    cx.service.players.rename(cx.visitor(), name).await?;
    cx.redirect("/player")
}

pub async fn ask_to_delete(cx: Context) -> Reply {
    let (page, name) = (&cx.page, cx.page.own_name());
    if page.identity.profile().is_none() {
        return cx.redirect("/player");
    }
    let question = page.say("delete-player-question").with("name", name);
    let warning = page.say("delete-player-warning");
    let yes = page.say("delete-player-confirm");
    html(&QuestionPage {
        title: page.say("delete-player"),
        suggestion: Some((page.say("player-export"), page.url("/player/export"))),
        fields: vec![("confirm", "yes".into())],
        is_dangerous: true,
        no: (page.say("delete-player-cancel"), page.url("/player")),
        ..QuestionPage::new(page, question, warning, yes, "/player/delete")
    })
}

pub async fn delete(cx: Context, Form(form): Form<DeleteForm>) -> Reply {
    if fields::yes_or_no("confirm", &form.confirm)? != Some(true) {
        return Err(WebError::Unconfirmed);
    }
    if cx.page.identity.profile().is_some() {
        cx.service.players.delete(cx.visitor()).await?;
    }
    // Whoever plays here next starts afresh, so a copy of the old cookie must not reach them.
    if !cx.page.identity.has_others() {
        cx.page.identity.sign_out_copies();
    }
    redirect(cx.page.url_after_leaving())
}
