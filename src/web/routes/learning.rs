//! What the computer has learned from this visitor.

use std::num::NonZero;

use actix_web::{http::StatusCode, web::Path};
use serde::Deserialize;

use super::Reply;
use crate::{
    service::{GameId, LearningReport},
    web::{
        error::WebError,
        fields,
        limits::Action,
        views::{LearningPage, StudyNote},
        visit::Visit,
    },
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct LearningQuery {
    page: String,
}

pub async fn show(visit: Visit) -> Reply {
    let query: LearningQuery = fields::query(&visit.request)?;
    let page = fields::number("page", &query.page)?.map_or(1, NonZero::get);
    let report = match visit.player() {
        Some(player) => visit.service().learning(player).await?,
        None => LearningReport::default(),
    };
    visit.render(
        StatusCode::OK,
        &LearningPage {
            visit: &visit,
            report,
            page,
        },
    )
}

pub async fn reset(visit: Visit) -> Reply {
    if let Some(player) = visit.player() {
        visit.service().forget(player).await?;
    }
    Ok(visit.redirect(visit.url("/learning")))
}

pub async fn rebuild(visit: Visit) -> Reply {
    if let Some(player) = visit.player() {
        visit.spend(Action::Analysis)?;
        visit.service().relearn(player).await?;
    }
    Ok(visit.redirect(visit.url("/learning")))
}

/// The sentence on what one game taught, for the page that is waiting for it.
pub async fn study(visit: Visit, id: Path<GameId>) -> Reply {
    let stored = visit.service().own(visit.player(), &id)?;
    if !visit.is_htmx {
        return Ok(visit.redirect(visit.game_url(&id, "")));
    }
    let state = visit
        .service()
        .study_state(&id)?
        .ok_or(WebError::NoSuchPage)?;
    visit.render(
        StatusCode::OK,
        &StudyNote {
            visit: &visit,
            id: &id,
            win_length: stored.game.rules().win_length(),
            state: &state,
        },
    )
}
