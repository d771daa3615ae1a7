//! The one way in which an action on a game is answered, whether it is done or refused.

use actix_web::{
    FromRequest, HttpRequest, HttpResponse, ResponseError,
    dev::Payload,
    http::StatusCode,
    web::{Data, Path},
};
use futures_util::future::LocalBoxFuture;
use serde::Deserialize;

use crate::{
    model::GameId,
    service::{Acted, Actor, Service},
    web::{
        error::WebError,
        extract::{Visitor, Wants},
        fields,
        page::Page,
        respond::{Reply, compact_html, html_with, redirect},
        views::PlayView,
    },
};

/// A request to do something in the game that its path names.
pub struct GameRequest {
    pub service: Data<Service>,
    pub page: Page,
    pub visitor: Visitor,
    pub wants: Wants,
    pub id: GameId,
}

/// By name, since a path may have other parts.
#[derive(Deserialize)]
struct GamePath {
    id: GameId,
}

impl FromRequest for GameRequest {
    type Error = actix_web::Error;
    type Future = LocalBoxFuture<'static, actix_web::Result<GameRequest>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let parts = <(Data<Service>, Page, Visitor, Wants, Path<GamePath>)>::extract(request);
        Box::pin(async {
            let (service, page, visitor, wants, path) = parts.await?;
            Ok(GameRequest {
                service,
                page,
                visitor,
                wants,
                id: path.into_inner().id,
            })
        })
    }
}

impl GameRequest {
    pub fn actor(&self, revision: &str) -> Result<Actor<'_>, WebError> {
        Ok(Actor {
            visitor: self.visitor.player(),
            game: &self.id,
            seen: fields::number("revision", revision)?,
        })
    }

    pub async fn answer(&self, outcome: Result<Acted, WebError>) -> Reply {
        match outcome {
            Ok(acted) => self.done(acted),
            Err(error) => self.refused(error, None).await,
        }
    }

    /// htmx gets what has changed, and a plain form is sent to the game's page.
    pub fn done(&self, acted: Acted) -> Reply {
        let has_moved = acted.report.seated.game.moves().len() > acted.before.len();
        let view = PlayView::new(&self.page, acted.report, self.visitor.player());
        match self.wants {
            Wants::Fragment => compact_html(&view.changes_in_play(&acted.before)),
            Wants::Page if has_moved => redirect(view.url_of_last_move()),
            Wants::Page => redirect(view.url_in_view()),
        }
    }

    /// If the player can act on the refusal, they get the board as it really stands.
    /// `cell` is that of a move, which the page offers again if it was refused only for now.
    pub async fn refused(&self, error: WebError, cell: Option<String>) -> Reply {
        if !self.needs_board(&error) {
            return Err(error);
        }
        let status = error.status_code();
        let player = self.visitor.player();
        let report = if error.is_repeat() || status == StatusCode::FORBIDDEN {
            // A repeat waits for the reply, as the first request did. A stranger only looks on.
            self.service.open(player, &self.id).await?
        } else {
            self.service.look(player, &self.id).await?
        };
        let moves = report.seated.game.moves().to_vec();
        let mut view = PlayView::new(&self.page, report, player);
        view.refused_foul = error.forbidden_cell();
        if !error.is_repeat() {
            view.notice = Some(error.explain(&self.page).to_string());
        }
        view.unplayed = cell.filter(|_| error.retry_after().is_some());
        let response = match self.wants {
            Wants::Fragment if view.refused_foul.is_some() => {
                html_with(status, &view.changes_from(&moves))?
            }
            Wants::Fragment => html_with(status, &view.whole())?,
            Wants::Page => html_with(status, &view.page(self.visitor.settings()))?,
        };
        Ok(showing(error, response))
    }

    /// After a conflict any page is out of date. Otherwise htmx still has the board on screen,
    /// and only a foul has something to show on it.
    fn needs_board(&self, error: &WebError) -> bool {
        match error.status_code() {
            StatusCode::CONFLICT | StatusCode::FORBIDDEN => true,
            _ if error.forbidden_cell().is_some() => true,
            _ => self.wants == Wants::Page && can_try_again(error),
        }
    }
}

pub fn can_try_again(error: &WebError) -> bool {
    error.status_code() == StatusCode::UNPROCESSABLE_ENTITY || error.retry_after().is_some()
}

/// Leaves a refusal with the page that shows it, for the guard to log it and set `Retry-After`.
pub fn showing(error: WebError, mut response: HttpResponse) -> HttpResponse {
    response.extensions_mut().insert(error);
    response
}
