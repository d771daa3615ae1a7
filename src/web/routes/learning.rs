//! What the computer has learned from this visitor.

use std::num::NonZero;

use actix_web::web::{Data, Path};
use serde::Deserialize;

use crate::{
    model::GameId,
    service::Service,
    web::{
        error::WebError,
        extract::{Allowance, Query, Visitor, Wants},
        fields,
        limits::Action,
        page::Page,
        respond::{Reply, html, redirect},
        views::{LearningPage, StudyNote},
    },
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct LearningQuery {
    page: String,
}

pub async fn show(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    Query(query): Query<LearningQuery>,
) -> Reply {
    let number = fields::number("page", &query.page)?.map_or(1, NonZero::get);
    let report = service.learning(visitor.player(), 0..number).await?;
    html(&LearningPage {
        page: &page,
        report,
    })
}

pub async fn reset(service: Data<Service>, page: Page, visitor: Visitor) -> Reply {
    if let Some(player) = visitor.player() {
        service.forget(player).await?;
    }
    redirect(page.url("/learning"))
}

pub async fn rebuild(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    allowance: Allowance,
) -> Reply {
    if let Some(player) = visitor.player() {
        allowance.spend(Action::Analysis)?;
        service.relearn(player).await?;
    }
    redirect(page.url("/learning"))
}

/// The sentence on what one game taught, for the page that is waiting for it.
pub async fn study(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    wants: Wants,
    id: Path<GameId>,
) -> Reply {
    let report = service.look(visitor.player(), &id).await?;
    if wants == Wants::Page {
        return redirect(page.game_url(&id, ""));
    }
    let state = report.study.ok_or(WebError::NoSuchPage)?;
    html(&StudyNote {
        page: &page,
        seated: &report.seated,
        state: &state,
    })
}
