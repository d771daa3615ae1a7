//! Past games.

use actix_web::{http::StatusCode, web::Path};
use serde::Deserialize;

use super::Reply;
use crate::{
    service::{GameId, HistoryPage},
    web::{
        fields,
        views::{HistoryFilter, HistoryView, Replay},
        visit::Visit,
    },
};

pub async fn list(visit: Visit) -> Reply {
    let filter: HistoryFilter = fields::query(&visit.request)?;
    let query = filter.query()?;
    let (page, shelves) = match visit.player() {
        Some(player) => (
            visit.service().history(player, query)?,
            visit.service().shelves(player)?,
        ),
        None => (HistoryPage::default(), Vec::new()),
    };
    visit.render(
        StatusCode::OK,
        &HistoryView {
            visit: &visit,
            filter,
            page,
            shelves,
        },
    )
}

pub async fn delete(visit: Visit, id: Path<GameId>) -> Reply {
    visit.service().delete(visit.player(), &id).await?;
    Ok(visit.redirect(visit.url("/games")))
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ReplayQuery {
    ply: String,
    /// The position that the asking page shows.
    from: String,
}

pub async fn replay(visit: Visit, id: Path<GameId>) -> Reply {
    let query: ReplayQuery = fields::query(&visit.request)?;
    let stored = visit.service().game(&id)?;
    let review = visit
        .service()
        .finished_review(&stored)?
        .unwrap_or_default();
    let replay = Replay::new(&visit, stored, review, fields::number("ply", &query.ply)?);
    match fields::number("from", &query.from)? {
        Some(known) if visit.is_htmx => visit.render(StatusCode::OK, &replay.step_from(known)),
        _ => visit.render(StatusCode::OK, &replay.page()),
    }
}
