//! The analysis of a game, and second tries at its mistakes.

use actix_web::{
    HttpResponse,
    web::{Data, Path},
};
use serde::Deserialize;

use crate::{
    model::GameId,
    service::{ReviewState, Service},
    web::{
        extract::{Allowance, Query, Visitor, Wants},
        fields,
        limits::Action,
        page::Page,
        respond::{Reply, html, redirect},
        views::{ProgressPage, RetryPage, ReviewJson, ReviewPage, ShownGame},
    },
};

pub async fn show(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    allowance: Allowance,
    wants: Wants,
    id: Path<GameId>,
) -> Reply {
    let admit = || allowance.spend(Action::Analysis);
    let (seated, state) = service.review(&id, admit).await?;
    match state {
        ReviewState::Done(_) if wants == Wants::Fragment => Ok(HttpResponse::Ok()
            .insert_header(("hx-refresh", "true"))
            .finish()),
        ReviewState::Done(review) => html(&ReviewPage {
            page: &page,
            shown: ShownGame::new(&page, seated, visitor.player()),
            review,
        }),
        ReviewState::Running(progress) => {
            let view = ProgressPage {
                page: &page,
                seated,
                progress,
            };
            match wants {
                Wants::Fragment => html(&view.as_bar()),
                Wants::Page => html(&view),
            }
        }
    }
}

pub async fn as_json(service: Data<Service>, allowance: Allowance, id: Path<GameId>) -> Reply {
    let admit = || allowance.spend(Action::Analysis);
    let (seated, state) = service.review(&id, admit).await?;
    Ok(HttpResponse::Ok().json(ReviewJson::new(&seated.game, &state)))
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct RetryQuery {
    ply: String,
    cell: String,
}

pub async fn retry(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    allowance: Allowance,
    id: Path<GameId>,
    Query(query): Query<RetryQuery>,
) -> Reply {
    let ply = fields::number("ply", &query.ply)?.unwrap_or(0);
    let cell = fields::optional_cell(&query.cell)?;
    if cell.is_some() {
        allowance.spend(Action::Analysis)?;
    }
    match service.second_try(visitor.player(), &id, ply, cell).await? {
        Some(second_try) => html(&RetryPage {
            page: &page,
            second_try,
        }),
        None => redirect(page.game_url(&id, "/review")),
    }
}
