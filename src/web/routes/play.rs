//! Playing a game.

use actix_web::web::{Data, Path};
use serde::Deserialize;

use super::action::GameRequest;
use crate::{
    model::{GameId, SwapChoice},
    service::Service,
    web::{
        error::WebError,
        extract::{Allowance, Form, Query, Visitor, Wants},
        fields,
        limits::Stored,
        page::Page,
        respond::{Reply, html},
        views::{PlayView, Question, QuestionPage},
    },
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ActionForm {
    pub revision: String,
    /// The move; or, with an undo, the unanswered move that is to be cancelled.
    cell: String,
    /// `yes` accepts an offer, and `no` declines it.
    pub answer: String,
    /// In swap2: `x`, `o` or `two`.
    choice: String,
}

pub async fn show(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    wants: Wants,
    id: Path<GameId>,
    Query(form): Query<ActionForm>,
) -> Reply {
    let report = service.open(visitor.player(), &id).await?;
    let view = PlayView::new(&page, report, visitor.player());
    // Only a page that names its revision has a board to bring up to date.
    if wants == Wants::Fragment && !form.revision.is_empty() {
        return html(&view.whole());
    }
    html(&view.page(visitor.settings()))
}

pub async fn make_move(
    request: GameRequest,
    allowance: Allowance,
    Form(form): Form<ActionForm>,
) -> Reply {
    let played = async {
        let cell = fields::cell(&form.cell)?;
        let actor = request.actor(&form.revision)?;
        allowance.store(Stored::Moves, 1)?;
        Ok(request.service.play(actor, cell).await?)
    };
    match played.await {
        Ok(acted) => request.done(acted),
        Err(error) => request.refused(error, Some(form.cell)).await,
    }
}

pub async fn choose(request: GameRequest, Form(form): Form<ActionForm>) -> Reply {
    let chosen = async {
        let actor = request.actor(&form.revision)?;
        let choice = SwapChoice::from_name(form.choice.trim()).ok_or(WebError::NotAChoice)?;
        Ok(request.service.choose(actor, choice).await?)
    };
    request.answer(chosen.await).await
}

pub async fn undo(request: GameRequest, Form(form): Form<ActionForm>) -> Reply {
    let undone = async {
        let actor = request.actor(&form.revision)?;
        Ok(match fields::optional_cell(&form.cell)? {
            Some(cell) => request.service.withdraw(actor, cell).await?,
            None => {
                let answer = fields::yes_or_no("answer", &form.answer)?;
                request.service.undo(actor, answer).await?
            }
        })
    };
    request.answer(undone.await).await
}

pub async fn hint(request: GameRequest, Form(form): Form<ActionForm>) -> Reply {
    let hinted = async {
        let actor = request.actor(&form.revision)?;
        Ok(request.service.hint(actor).await?)
    };
    request.answer(hinted.await).await
}

pub async fn resign(request: GameRequest, Form(form): Form<ActionForm>) -> Reply {
    let resigned = async {
        let actor = request.actor(&form.revision)?;
        Ok(request.service.resign(actor).await?)
    };
    request.answer(resigned.await).await
}

pub async fn draw(request: GameRequest, Form(form): Form<ActionForm>) -> Reply {
    let answered = async {
        let actor = request.actor(&form.revision)?;
        let answer = fields::yes_or_no("answer", &form.answer)?;
        Ok(request.service.draw(actor, answer).await?)
    };
    request.answer(answered.await).await
}

#[derive(Deserialize)]
pub struct QuestionPath {
    question: Question,
}

/// What a browser without scripts is asked before an action that ends the game.
pub async fn ask(
    request: GameRequest,
    path: Path<QuestionPath>,
    Query(form): Query<ActionForm>,
) -> Reply {
    let admitted = async {
        let actor = request.actor(&form.revision)?;
        Ok(request.service.admit(actor).await?)
    };
    match admitted.await {
        Ok(seated) => html(&QuestionPage {
            page: &request.page,
            seated,
            question: path.question,
        }),
        Err(error) => request.refused(error, None).await,
    }
}
