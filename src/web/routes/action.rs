//! The one way in which an action in a game is answered, whether it is done or refused.

use actix_web::{ResponseError, http::StatusCode};
use serde::Deserialize;

use super::context::Context;
use crate::{
    model::{Action, GameId, Proposal},
    service::{Acted, ActionRequest},
    web::{
        error::WebError,
        forms::fields,
        http::{Reply, Wants, compact_html, html_with, redirect, showing},
        views::PlayView,
    },
};

pub type Outcome = Result<Acted, WebError>;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ActionForm {
    pub revision: String,
    /// The move; or, with an undo, the unanswered move that is to be cancelled.
    pub cell: String,
    /// `yes` accepts an offer, and `no` declines it.
    answer: String,
    /// In swap2: `x`, `o` or `two`.
    pub choice: String,
}

impl ActionForm {
    pub fn about(&self, proposal: Proposal) -> Result<Action, WebError> {
        let answer = fields::yes_or_no("answer", &self.answer)?;
        Ok(Action::about(proposal, answer))
    }
}

impl Context {
    pub fn at<'a>(&'a self, id: &'a GameId, revision: &str) -> Result<ActionRequest<'a>, WebError> {
        Ok(ActionRequest {
            visitor: self.visitor(),
            game: id,
            seen: fields::parsed("revision", revision)?,
        })
    }

    pub async fn act(&self, id: &GameId, seen: &str, action: Result<Action, WebError>) -> Outcome {
        Ok(self.service.games.act(self.at(id, seen)?, action?).await?)
    }

    /// htmx gets what has changed, and a plain form is sent to the game's page.
    pub async fn answer(&self, id: &GameId, outcome: Outcome) -> Reply {
        let acted = match outcome {
            Ok(acted) => acted,
            Err(error) => return self.refuse(id, error, None).await,
        };
        let has_moved = acted.report.seated.game.moves().len() > acted.before.len();
        let view = PlayView::new(&self.page, acted.report);
        match self.wants {
            Wants::Fragment => compact_html(&view.changes_in_play(&acted.before)),
            Wants::Page if has_moved => redirect(view.url_of_last_move()),
            Wants::Page => redirect(view.url_in_view()),
        }
    }

    /// If the player can act on the refusal, they get the board as it really stands.
    /// `cell` is that of a move, which the page offers again if it was refused only for now.
    pub async fn refuse(&self, id: &GameId, error: WebError, cell: Option<String>) -> Reply {
        let status = error.status_code();
        // After a conflict any page is out of date. Otherwise htmx still has the board on screen,
        // and only a foul has something to show on it.
        let needs_board = matches!(status, StatusCode::CONFLICT | StatusCode::FORBIDDEN)
            || error.forbidden_cell().is_some()
            || self.wants == Wants::Page && error.can_try_again();
        if !needs_board {
            return Err(error);
        }
        let report = if error.is_repeat() {
            // A repeated move waits for the reply, as the first request did.
            self.service.games.open(self.visitor(), id).await?
        } else {
            self.service.games.look(self.player(), id).await?
        };
        let moves = report.seated.game.moves().to_vec();
        let mut view = PlayView::new(&self.page, report);
        view.show_refusal(&error, cell);
        let response = match self.wants {
            Wants::Fragment if error.forbidden_cell().is_some() => {
                html_with(status, &view.changes_from(&moves))?
            }
            Wants::Fragment => html_with(status, &view.whole())?,
            Wants::Page => html_with(status, &view.page())?,
        };
        Ok(showing(error, response))
    }
}
