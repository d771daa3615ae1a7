//! Playing a game.

use actix_web::{
    ResponseError,
    http::StatusCode,
    web::{Data, Path},
};
use serde::Deserialize;

use crate::{
    model::GameId,
    service::{GameReport, Service},
    web::{
        error::WebError,
        extract::{Form, Visitor, Wants},
        fields,
        page::Page,
        respond::{Reply, html, html_with, redirect},
        views::PlayView,
    },
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct MoveForm {
    cell: String,
    revision: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct DrawForm {
    /// `no` declines the computer's offer.
    answer: String,
    revision: String,
}

pub async fn show(service: Data<Service>, page: Page, visitor: Visitor, id: Path<GameId>) -> Reply {
    let report = service.open(visitor.player(), &id).await?;
    let view = PlayView::new(&page, report, visitor.player());
    html(&view.page(visitor.settings()))
}

pub async fn make_move(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    wants: Wants,
    id: Path<GameId>,
    Form(form): Form<MoveForm>,
) -> Reply {
    let played = async {
        let cell = fields::cell(&form.cell)?;
        let seen = fields::number("revision", &form.revision)?;
        Ok(service.play(visitor.player(), &id, seen, cell).await?)
    };
    match played.await {
        Ok(played) if wants == Wants::Fragment => {
            let view = PlayView::new(&page, played.report, visitor.player());
            html(&view.changes_since(played.moves_before))
        }
        Ok(played) => redirect(page.cell_url(&id, played.last_move())),
        Err(error) => {
            let refused = Refused::new(error, Some(form.cell));
            refused.answer(&service, &page, &visitor, wants, &id).await
        }
    }
}

pub async fn undo(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    wants: Wants,
    id: Path<GameId>,
    Form(form): Form<MoveForm>,
) -> Reply {
    let seen = fields::number("revision", &form.revision)?;
    match service.undo(visitor.player(), &id, seen).await {
        Ok(()) => redirect(page.game_url(&id, "")),
        Err(error) => {
            let refused = Refused::new(error.into(), None);
            refused.answer(&service, &page, &visitor, wants, &id).await
        }
    }
}

pub async fn hint(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    wants: Wants,
    id: Path<GameId>,
) -> Reply {
    match service.hint(visitor.player(), &id).await {
        Ok(report) if wants == Wants::Fragment => {
            let view = PlayView::new(&page, report, visitor.player());
            html(&view.changes(&[]))
        }
        Ok(_) => redirect(page.game_url(&id, "")),
        Err(error) => {
            let refused = Refused::new(error.into(), None);
            refused.answer(&service, &page, &visitor, wants, &id).await
        }
    }
}

pub async fn resign(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    wants: Wants,
    id: Path<GameId>,
) -> Reply {
    match service.resign(visitor.player(), &id).await {
        Ok(()) => redirect(page.game_url(&id, "")),
        Err(error) => {
            let refused = Refused::new(error.into(), None);
            refused.answer(&service, &page, &visitor, wants, &id).await
        }
    }
}

pub async fn draw(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    wants: Wants,
    id: Path<GameId>,
    Form(form): Form<DrawForm>,
) -> Reply {
    let seen = fields::number("revision", &form.revision)?;
    let answered = match fields::yes_or_no("answer", &form.answer)? {
        Some(false) => service.decline_draw(visitor.player(), &id, seen).await,
        Some(true) | None => service.offer_draw(visitor.player(), &id, seen).await,
    };
    match answered {
        Ok(report) if wants == Wants::Fragment => {
            let view = PlayView::new(&page, report, visitor.player());
            html(&view.changes(&[]))
        }
        Ok(_) => redirect(page.game_url(&id, "")),
        Err(error) => {
            let refused = Refused::new(error.into(), None);
            refused.answer(&service, &page, &visitor, wants, &id).await
        }
    }
}

/// An action that failed. If the player can act on that, they get the board as it really stands.
struct Refused {
    error: WebError,
    /// The cell of a move that was refused only for now.
    unplayed: Option<String>,
}

impl Refused {
    fn new(error: WebError, cell: Option<String>) -> Refused {
        let unplayed = match error.retry_after() {
            Some(_) => cell,
            None => None,
        };
        Refused { error, unplayed }
    }

    async fn answer(
        self,
        service: &Data<Service>,
        page: &Page,
        visitor: &Visitor,
        wants: Wants,
        id: &GameId,
    ) -> Reply {
        if !self.needs_board(wants) {
            return Err(self.error);
        }
        let report = service.look(visitor.player(), id).await?;
        self.beside_board(report, page, visitor, wants)
    }

    /// After a conflict any page is out of date. Otherwise htmx still has the board on screen.
    fn needs_board(&self, wants: Wants) -> bool {
        let status = self.error.status_code();
        let can_try_again =
            status == StatusCode::UNPROCESSABLE_ENTITY || self.error.retry_after().is_some();
        status == StatusCode::CONFLICT || (wants == Wants::Page && can_try_again)
    }

    fn beside_board(
        self,
        report: GameReport,
        page: &Page,
        visitor: &Visitor,
        wants: Wants,
    ) -> Reply {
        let mut view = PlayView::new(page, report, visitor.player());
        view.notice = Some(self.error.explain(page));
        view.unplayed = self.unplayed;
        let status = self.error.status_code();
        let mut response = match wants {
            Wants::Fragment => html_with(status, &view.whole())?,
            Wants::Page => html_with(status, &view.page(visitor.settings()))?,
        };
        // The guard logs it and sets `Retry-After`.
        response.extensions_mut().insert(self.error);
        Ok(response)
    }
}
