//! Playing a game.

use actix_web::web::Path;
use serde::Deserialize;

use super::{action::ActionForm, context::Context};
use crate::{
    model::{Action, GameId, Proposal, SwapChoice},
    web::{
        error::WebError,
        forms::{Form, Query, fields},
        http::{Reply, Wants, html},
        limits::Stored,
        views::{PlayView, QuestionPage},
    },
};

pub async fn show(cx: Context, id: Path<GameId>, Query(form): Query<ActionForm>) -> Reply {
    let view = PlayView::new(&cx.page, cx.service.games.open(cx.visitor(), &id).await?);
    // Only a page that names its revision has a board to bring up to date.
    if cx.wants == Wants::Fragment && !form.revision.is_empty() {
        return html(&view.whole());
    }
    html(&view.page())
}

pub async fn make_move(cx: Context, id: Path<GameId>, Form(form): Form<ActionForm>) -> Reply {
    let played = async {
        let (cell, at) = (fields::cell(&form.cell)?, cx.at(&id, &form.revision)?);
        cx.spend_storage(Stored::Moves, 1)?;
        Ok(cx.service.games.act_on_cell(at, cell, Action::Move).await?)
    };
    match played.await {
        Ok(acted) => cx.answer(&id, Ok(acted)).await,
        Err(error) => cx.refuse(&id, error, Some(form.cell)).await,
    }
}

pub async fn undo(cx: Context, id: Path<GameId>, Form(form): Form<ActionForm>) -> Reply {
    let undone = async {
        let Some(cell) = fields::optional_cell(&form.cell)? else {
            let takeback = form.about(Proposal::Takeback);
            return cx.act(&id, &form.revision, takeback).await;
        };
        let (games, at) = (&cx.service.games, cx.at(&id, &form.revision)?);
        Ok(games.act_on_cell(at, cell, Action::CancelMove).await?)
    };
    cx.answer(&id, undone.await).await
}

/// The actions that need no handler of their own, as the last word of their address.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verb {
    Choose,
    Hint,
    Resign,
    Draw,
    Claim,
}

pub async fn act(cx: Context, path: Path<(GameId, Verb)>, Form(form): Form<ActionForm>) -> Reply {
    let (id, verb) = &*path;
    let choice = || SwapChoice::from_name(form.choice.trim()).ok_or(WebError::NotAChoice);
    let action = match verb {
        Verb::Choose => choice().map(Action::Choose),
        Verb::Hint => Ok(Action::TakeHint),
        Verb::Resign => Ok(Action::Resign),
        Verb::Draw => form.about(Proposal::Draw),
        Verb::Claim => Ok(Action::Claim),
    };
    cx.answer(id, cx.act(id, &form.revision, action).await)
        .await
}

/// What a browser without scripts is asked before it resigns or accepts a draw.
pub async fn ask(cx: Context, path: Path<(GameId, Verb)>, Query(form): Query<ActionForm>) -> Reply {
    let page = &cx.page;
    let (id, verb) = &*path;
    let admitted = async {
        let at = cx.at(id, &form.revision)?;
        Ok(cx.service.games.admit(at, Action::Resign).await?)
    };
    let seated = match admitted.await {
        Ok(seated) => seated,
        Err(error) => return cx.refuse(id, error, None).await,
    };
    let (question, yes, route) = match verb {
        Verb::Draw => (page.say("draw-confirm"), page.say("draw-accept"), "/draw"),
        _ => (page.say("resign-confirm"), page.say("resign"), "/resign"),
    };
    let game = page
        .say("question-game")
        .with("rules", page.rules(seated.game.rules()))
        .with("opponent", page.opponent(&seated.options.opponent));
    let board = page.cell_url(id, seated.game.moves().last().copied());
    html(&QuestionPage {
        fields: vec![("revision", seated.revision.to_string())],
        no: (page.say("play-on"), board),
        ..QuestionPage::new(page, question, game, yes, &format!("/games/{id}{route}"))
    })
}
