//! Playing a friend by link: joining, cancelling the invitation, the rematch and the link's preview.

use actix_web::{
    HttpResponse,
    http::StatusCode,
    web::{self, Path},
};

use super::{action::ActionForm, context::Context};
use crate::{
    model::{Action, GameId, Name, Proposal},
    web::{
        error::WebError,
        forms::{Form, HistoryFilter, NameForm, NoFields, Query},
        http::{Reply, Wants, html, html_with, redirect},
        limits::Rate,
        views::{PlayView, RematchNote, ShownGame, picture_of},
    },
};

pub async fn join(cx: Context, id: Path<GameId>, Form(form): Form<NameForm>) -> Reply {
    let page = &cx.page;
    let name = match Name::read(&form.name) {
        Ok(name) => name.or_else(|| page.identity.name().cloned()),
        Err(error) => {
            let mut view = PlayView::new(page, cx.service.games.look(cx.player(), &id).await?);
            view.notice = Some(page.language.explain_name(error).to_string());
            return html_with(StatusCode::UNPROCESSABLE_ENTITY, &view.page());
        }
    };
    cx.spend(Rate::NewGame)?;
    match cx.act(&id, "", Ok(Action::Join(name))).await {
        Ok(acted) => redirect(PlayView::new(page, acted.report).url_in_view()),
        Err(error) => cx.refuse(&id, error, None).await,
    }
}

pub async fn cancel_invitation(
    cx: Context,
    id: Path<GameId>,
    Query(filter): Query<HistoryFilter>,
    _: Form<NoFields>,
) -> Reply {
    match cx.act(&id, "", Ok(Action::CancelInvitation)).await {
        Ok(_) => cx.redirect(&filter.added_to("/games".into())),
        Err(error) => cx.refuse(&id, error, None).await,
    }
}

/// Once a rematch is agreed, every post about it leads there.
pub async fn rematch(cx: Context, id: Path<GameId>, Form(form): Form<ActionForm>) -> Reply {
    let action = cx.spend(Rate::NewGame).and(form.about(Proposal::Rematch));
    let outcome = cx.act(&id, &form.revision, action).await;
    match outcome.as_ref().map(|acted| acted.report.seated.rematch()) {
        Ok(Some(next)) => cx.go_to(cx.page.game_url(next, "")),
        _ => cx.answer(&id, outcome).await,
    }
}

/// For a replay or review that asks whether a rematch has been offered since its `revision`.
pub async fn rematch_news(cx: Context, id: Path<GameId>, Query(form): Query<ActionForm>) -> Reply {
    if cx.wants == Wants::Page {
        return redirect(cx.page.game_url(&id, ""));
    }
    let shown = ShownGame::new(&cx.page, cx.service.games.game(&id).await?);
    match RematchNote::of(&shown) {
        Some(note) if form.revision != shown.seated.revision.to_string() => html(&note),
        _ => Ok(HttpResponse::NoContent().finish()),
    }
}

/// What a picture is charged. It is paid first, since many can be drawn at once.
const PICTURE_SECONDS: f64 = 0.1;

/// For a messenger's preview of the link.
pub async fn picture(cx: Context, id: Path<GameId>) -> Reply {
    let game = cx.service.games.game(&id).await?.game;
    cx.pay_for_work(PICTURE_SECONDS)?;
    let internal = |error: &dyn std::fmt::Display| WebError::Internal(error.to_string());
    let drawn = web::block(move || picture_of(&game)).await;
    let file = drawn.map_err(|error| internal(&error))?;
    let file = file.map_err(|error| internal(&error))?;
    Ok(HttpResponse::Ok().content_type("image/png").body(file))
}
