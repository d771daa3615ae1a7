//! "Who is playing?": the players of one browser.

use actix_web::{http::StatusCode, web::Data};
use serde::Deserialize;

use super::player::NameForm;
use crate::{
    model::BrowserRefusal,
    service::Service,
    web::{
        extract::{Allowance, Form, Visitor},
        limits::Action,
        page::Page,
        respond::{Reply, html_with, redirect},
        views::{NameField, PlayersPage},
    },
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct SwitchForm {
    player: String,
}

pub async fn list(page: Page, visitor: Visitor) -> Reply {
    players_page(StatusCode::OK, &page, &visitor, NameField::holding(None)).await
}

async fn players_page(
    status: StatusCode,
    page: &Page,
    visitor: &Visitor,
    name: NameField,
) -> Reply {
    let view = PlayersPage {
        page,
        players: visitor.players().await?,
        name,
    };
    html_with(status, &view)
}

pub async fn add(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    allowance: Allowance,
    Form(form): Form<NameForm>,
) -> Reply {
    let name = match NameField::read(form.name, &page) {
        Ok(name) => name,
        Err(field) => {
            return players_page(StatusCode::UNPROCESSABLE_ENTITY, &page, &visitor, field).await;
        }
    };
    allowance.spend(Action::Player)?;
    let session = visitor.session_or_new();
    let browser = visitor.browser_to_join(&session)?;
    service.add_player(browser, name).await?;
    visitor.keep_if_new(&session)?;
    redirect(page.url("/"))
}

pub async fn switch(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    Form(form): Form<SwitchForm>,
) -> Reply {
    let browser = visitor.session().ok_or(BrowserRefusal::NotHere)?;
    let player = form.player.as_str().into();
    service
        .switch_player(browser.to_browser()?, &player)
        .await?;
    redirect(page.url("/"))
}
