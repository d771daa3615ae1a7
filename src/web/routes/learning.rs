//! What the computer has learned from this player.

use std::{num::NonZero, ops::Range};

use actix_web::{HttpResponse, web::Path};
use serde::Deserialize;

use super::context::Context;
use crate::{
    model::GameId,
    web::{
        error::WebError,
        forms::{Form, NoFields, Query, fields},
        http::{Reply, Wants, html, redirect},
        views::{LearningJson, LearningPage, TrainingNote},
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
        Ok(fields::parsed("page", &self.page)?.map_or(1, NonZero::get))
    }
}

fn games_on(number: u32, games_a_page: u32) -> Range<u32> {
    (number - 1).saturating_mul(games_a_page)..number.saturating_mul(games_a_page)
}

pub async fn show(cx: Context, Query(query): Query<LearningQuery>) -> Reply {
    let number = query.number()?;
    let games = games_on(number, GAMES_A_PAGE);
    let report = cx.service.training.report(cx.player(), games).await?;
    html(&LearningPage {
        page: &cx.page,
        report,
        number,
        is_player: cx.page.identity.profile().is_some(),
        was_rebuilt: query.rebuilt.is_some(),
    })
}

pub async fn as_json(cx: Context, Query(query): Query<LearningQuery>) -> Reply {
    let games = games_on(query.number()?, GAMES_A_JSON_PAGE);
    let report = cx.service.training.final_report(cx.player(), games).await?;
    Ok(HttpResponse::Ok().json(LearningJson::new(&report)))
}

pub async fn reset(cx: Context, _: Form<NoFields>) -> Reply {
    if let Some(profile) = cx.page.identity.profile() {
        cx.service.training.forget(&profile.id).await?;
    }
    cx.redirect("/learning")
}

pub async fn rebuild(cx: Context, _: Form<NoFields>) -> Reply {
    if let Some(profile) = cx.page.identity.profile() {
        cx.service.training.relearn(&profile.id).await?;
    }
    cx.redirect("/learning?rebuilt=1")
}

/// The line on what one game taught, for the page that is waiting for it.
pub async fn training_note(cx: Context, id: Path<GameId>) -> Reply {
    let report = cx.service.games.look(cx.player(), &id).await?;
    if cx.wants == Wants::Page {
        return redirect(cx.page.game_url(&id, ""));
    }
    let state = report.training.ok_or(WebError::NoSuchPage)?;
    html(&TrainingNote {
        page: &cx.page,
        seated: &report.seated,
        state: &state,
        rank: report.rank,
    })
}
