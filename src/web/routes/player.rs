//! The visitor's own page: their name and ratings, and deleting them.

use actix_web::{HttpResponse, http::StatusCode, web::Data};
use serde::Deserialize;

use crate::{
    service::Service,
    web::{
        error::WebError,
        extract::{Allowance, Form, Visitor},
        fields,
        limits::Action,
        page::Page,
        respond::{Reply, html, html_with, redirect},
        views::{DeletePlayerPage, NameField, PlayerJson, PlayerPage},
    },
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct NameForm {
    pub name: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct DeleteForm {
    confirm: String,
}

pub async fn show(service: Data<Service>, page: Page, visitor: Visitor) -> Reply {
    let name = NameField::holding(page.identity.name.as_ref());
    html(&player_page(&service, &page, &visitor, name).await?)
}

async fn player_page<'a>(
    service: &Data<Service>,
    page: &'a Page,
    visitor: &Visitor,
    name: NameField,
) -> Result<PlayerPage<'a>, WebError> {
    let ratings = service.ratings(visitor.player()).await?;
    let has_link = service.has_link(visitor.player()).await?;
    let export_parts = service.export_part_count(visitor.player()).await?;
    Ok(PlayerPage::new(page, name, ratings, has_link, export_parts))
}

pub async fn as_json(service: Data<Service>, visitor: Visitor) -> Reply {
    let ratings = service.ratings(visitor.player()).await?;
    let players = visitor.players().await?;
    Ok(HttpResponse::Ok().json(PlayerJson::new(visitor.player(), players, &ratings)))
}

pub async fn rename(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    allowance: Allowance,
    Form(form): Form<NameForm>,
) -> Reply {
    let name = match NameField::read(form.name, &page) {
        Ok(name) => name,
        Err(field) => {
            let view = player_page(&service, &page, &visitor, field).await?;
            return html_with(StatusCode::UNPROCESSABLE_ENTITY, &view);
        }
    };
    allowance.spend(Action::Player)?;
    let session = visitor.session_or_new();
    let browser = session.to_browser()?;
    service
        .rename_player(browser, &session.player, name)
        .await?;
    visitor.keep_if_new(&session)?;
    redirect(page.url("/player"))
}

pub async fn ask_to_delete(page: Page, visitor: Visitor) -> Reply {
    match visitor.player() {
        Some(_) => html(&DeletePlayerPage { page: &page }),
        None => redirect(page.url("/player")),
    }
}

pub async fn delete(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    Form(form): Form<DeleteForm>,
) -> Reply {
    if fields::yes_or_no("confirm", &form.confirm)? != Some(true) {
        return Err(WebError::Unconfirmed);
    }
    if let Some(session) = visitor.session() {
        let browser = session.to_browser()?;
        service.delete_player(browser, &session.player).await?;
    }
    let next = if page.identity.has_others {
        "/players"
    } else {
        "/"
    };
    redirect(page.url(next))
}
