//! What the computer has learned from this visitor.

use std::{num::NonZero, ops::Range};

use actix_web::{
    HttpResponse,
    web::{Data, Path},
};
use serde::Deserialize;

use crate::{
    model::GameId,
    service::Service,
    web::{
        error::WebError,
        extract::{Allowance, Form, NoFields, Query, Visitor, Wants},
        fields,
        limits::Action,
        page::Page,
        respond::{Reply, html, redirect},
        views::{LearningJson, LearningPage, StudyNote},
    },
};

const GAMES_A_PAGE: u32 = 8;
const GAMES_A_JSON_PAGE: u32 = 500;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct LearningQuery {
    page: String,
    rebuilt: Option<String>,
}

impl LearningQuery {
    /// Counted from one.
    fn number(&self) -> Result<u32, WebError> {
        Ok(fields::number("page", &self.page)?.map_or(1, NonZero::get))
    }
}

fn games_on(number: u32, games_a_page: u32) -> Range<u32> {
    (number - 1).saturating_mul(games_a_page)..number.saturating_mul(games_a_page)
}

pub async fn show(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    Query(query): Query<LearningQuery>,
) -> Reply {
    let number = query.number()?;
    let games = games_on(number, GAMES_A_PAGE);
    let report = service.learning(visitor.player(), games).await?;
    html(&LearningPage {
        page: &page,
        report,
        number,
        is_player: visitor.player().is_some(),
        was_rebuilt: query.rebuilt.is_some(),
    })
}

pub async fn as_json(
    service: Data<Service>,
    visitor: Visitor,
    Query(query): Query<LearningQuery>,
) -> Reply {
    let games = games_on(query.number()?, GAMES_A_JSON_PAGE);
    let report = service.settled_learning(visitor.player(), games).await?;
    Ok(HttpResponse::Ok().json(LearningJson::new(&report)))
}

pub async fn reset(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    _: Form<NoFields>,
) -> Reply {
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
    _: Form<NoFields>,
) -> Reply {
    if let Some(player) = visitor.player() {
        allowance.spend(Action::Analysis)?;
        service.relearn(player).await?;
    }
    redirect(page.url("/learning?rebuilt=1"))
}

/// The line on what one game taught, for the page that is waiting for it.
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
        rank: report.rank,
    })
}
