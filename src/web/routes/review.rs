//! The analysis of a game, and second tries at its mistakes.

use actix_web::{HttpResponse, http::StatusCode, web::Path};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Reply;
use crate::{
    service::{GameId, ReviewState, StoredGame},
    web::{
        error::WebError,
        fields,
        limits::Action,
        views::{RetryPage, ReviewPage, ReviewProgress},
        visit::Visit,
    },
};

/// Asking for a review starts it.
fn ask(visit: &Visit, stored: &StoredGame) -> Result<ReviewState, WebError> {
    match visit.service().review_state(stored)? {
        ReviewState::NotStarted => {
            visit.spend(Action::Analysis)?;
            Ok(visit.service().start_review(&stored.id)?)
        }
        state => Ok(state),
    }
}

pub async fn show(visit: Visit, id: Path<GameId>) -> Reply {
    let stored = visit.service().game(&id)?;
    match ask(&visit, &stored)? {
        ReviewState::Done(_) if visit.is_htmx => Ok(HttpResponse::Ok()
            .insert_header(("hx-refresh", "true"))
            .finish()),
        ReviewState::Done(review) => visit.render(
            StatusCode::OK,
            &ReviewPage {
                visit: &visit,
                stored,
                review,
            },
        ),
        state if visit.is_htmx => visit.render(
            StatusCode::OK,
            &ReviewProgress::new(&visit, &stored, &state).as_bar(),
        ),
        state => visit.render(
            StatusCode::OK,
            &ReviewProgress::new(&visit, &stored, &state),
        ),
    }
}

pub async fn as_json(visit: Visit, id: Path<GameId>) -> Reply {
    let stored = visit.service().game(&id)?;
    let ReviewState::Done(review) = ask(&visit, &stored)? else {
        return Ok(HttpResponse::Ok().json(json!({"done": false, "moves": []})));
    };
    let judged = (1..).zip(stored.game.moves()).map(|(ply, cell)| match review.blunder_at(ply) {
        Some(blunder) => json!({"ply": ply, "cell": cell, "verdict": blunder.verdict, "better": blunder.better, "line": blunder.line}),
        None => json!({"ply": ply, "cell": cell, "verdict": "ok"}),
    });
    Ok(HttpResponse::Ok().json(json!({"done": true, "moves": judged.collect::<Vec<Value>>()})))
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct RetryQuery {
    ply: String,
    cell: String,
}

pub async fn retry(visit: Visit, id: Path<GameId>) -> Reply {
    let (query, stored): (RetryQuery, _) =
        (fields::query(&visit.request)?, visit.service().game(&id)?);
    let ply = fields::number("ply", &query.ply)?.unwrap_or(0);
    let review = visit
        .service()
        .finished_review(&stored)?
        .unwrap_or_default();
    let Some(blunder) = review.blunder_at(ply).cloned() else {
        return Ok(visit.redirect(visit.game_url(&id, "/review")));
    };
    let mut attempt = None;
    if !query.cell.is_empty() {
        let cell = fields::cell(&query.cell, || Ok(stored.game.rules()))?;
        visit.spend(Action::Analysis)?;
        attempt = Some((
            cell,
            visit
                .service()
                .judge_try(visit.player(), &stored, &blunder, cell)
                .await?,
        ));
    }
    visit.render(
        StatusCode::OK,
        &RetryPage::new(&visit, stored, &review, blunder, attempt),
    )
}
