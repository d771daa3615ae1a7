//! "Who is playing?": the players of one browser.

use actix_web::http::StatusCode;
use serde::Deserialize;

use super::context::Context;
use crate::{
    model::GameId,
    web::{
        forms::{Form, NameForm},
        http::{Reply, html, html_with},
        limits::Rate,
        views::{NameField, PlayersPage},
    },
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct SwitchForm {
    player: String,
    /// The game to open afterwards.
    game: Option<GameId>,
}

pub async fn list(cx: Context) -> Reply {
    html(&PlayersPage {
        page: &cx.page,
        name: NameField::holding(None),
    })
}

pub async fn add(cx: Context, Form(form): Form<NameForm>) -> Reply {
    let page = &cx.page;
    let name = match NameField::read(form.name, page) {
        Ok(name) => name,
        Err(name) => {
            return html_with(
                StatusCode::UNPROCESSABLE_ENTITY,
                &PlayersPage { page, name },
            );
        }
    };
    cx.spend(Rate::Player)?;
    cx.service.players.add(cx.visitor(), name).await?;
    cx.redirect("/")
}

pub async fn switch(cx: Context, Form(form): Form<SwitchForm>) -> Reply {
    let (browser, player) = (cx.visitor().browser.clone(), form.player.as_str().into());
    cx.service.players.switch(browser, player).await?;
    // The id goes into an address, so it must be no more than an id.
    let is_plain = |id: &GameId| id.as_str().bytes().all(|byte| byte.is_ascii_alphanumeric());
    let game = form.game.filter(is_plain);
    cx.redirect(&game.map_or("/".into(), |id| format!("/games/{id}")))
}
