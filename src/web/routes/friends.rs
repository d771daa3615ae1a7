//! Playing a friend by link, and following a game as it changes.

use actix_web::{
    HttpResponse,
    http::{ConnectionType, StatusCode},
    web::{self, Data, Path},
};
use jiff::Timestamp;
use serde::Deserialize;

use super::{action::GameRequest, play::ActionForm};
use crate::{
    model::{Deed, GameId, Proposal},
    service::{Followed, Screen, Service},
    web::{
        error::WebError,
        extract::{Allowance, Form, Query, Visitor, Wants},
        fields,
        limits::Action,
        page::Page,
        respond::{Reply, html, html_with, redirect, send_script_to},
        settings::read_name,
        views::{GameJson, PlayView, SeatsFragment, picture_of},
    },
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct JoinForm {
    name: String,
}

pub async fn join(request: GameRequest, allowance: Allowance, Form(form): Form<JoinForm>) -> Reply {
    let GameRequest {
        service,
        page,
        visitor,
        id,
        ..
    } = &request;
    let name = match read_name("name", &form.name, page) {
        Ok(name) => name.or_else(|| page.identity.name.clone()),
        Err(fault) => {
            let report = service.open(visitor.player(), id).await?;
            let mut view = PlayView::new(page, report, visitor.player());
            view.notice = Some(fault.words.to_string());
            let refused = view.page(visitor.settings());
            return html_with(StatusCode::UNPROCESSABLE_ENTITY, &refused);
        }
    };
    allowance.spend(Action::NewGame)?;
    let session = visitor.session_or_new();
    match service.join(&session.player, id, name).await {
        Ok(report) => {
            visitor.keep_if_new(&session)?;
            redirect(PlayView::new(page, report, Some(&session.player)).url_in_view())
        }
        Err(error) => request.refused(error.into(), None).await,
    }
}

/// Once a rematch is agreed, every post about it leads there.
pub async fn rematch(
    request: GameRequest,
    allowance: Allowance,
    Form(form): Form<ActionForm>,
) -> Reply {
    let answered = async {
        let actor = request.actor(&form.revision)?;
        let answer = fields::yes_or_no("answer", &form.answer)?;
        allowance.spend(Action::NewGame)?;
        let deed = Deed::about(Proposal::Rematch, answer);
        Ok(request.service.act(actor, deed).await?)
    };
    let acted = match answered.await {
        Ok(acted) => acted,
        Err(error) => return request.refused(error, None).await,
    };
    let Some(next) = acted.report.seated.rematch() else {
        return request.done(acted);
    };
    let url = request.page.game_url(next, "");
    match request.wants {
        Wants::Fragment => send_script_to(url),
        Wants::Page => redirect(url),
    }
}

pub async fn claim(request: GameRequest, Form(form): Form<ActionForm>) -> Reply {
    let claimed = async {
        let actor = request.actor(&form.revision)?;
        Ok(request.service.act(actor, Deed::Claim).await?)
    };
    request.answer(claimed.await).await
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct WaitQuery {
    /// The revision that the asker has.
    after: String,
    /// How many moves their page shows.
    ply: String,
    /// `no` asks for an answer at once.
    wait: String,
}

pub async fn as_json(
    service: Data<Service>,
    visitor: Visitor,
    allowance: Allowance,
    id: Path<GameId>,
    Query(query): Query<WaitQuery>,
) -> Reply {
    let mut seated = match fields::number("after", &query.after)? {
        Some(after) => {
            let _place = allowance.place_to_wait()?;
            service.game_after(&id, after).await?
        }
        None => service.game(&id).await?,
    };
    seated.turn_to(visitor.player());
    let record = GameJson::at(&seated, Timestamp::now());
    Ok(last_if_closing(&service, HttpResponse::Ok().json(record)))
}

/// What a page has to swap, once there is something.
pub async fn live(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    allowance: Allowance,
    id: Path<GameId>,
    Query(query): Query<WaitQuery>,
) -> Reply {
    let revision = fields::number("after", &query.after)?;
    let ply = fields::number("ply", &query.ply)?;
    let (Some(revision), Some(ply)) = (revision, ply) else {
        return redirect(page.game_url(&id, ""));
    };
    let may_wait = fields::yes_or_no("wait", &query.wait)?.unwrap_or(true);
    let _place = may_wait.then(|| allowance.place_to_wait()).transpose()?;
    let screen = Screen { revision, ply };
    let followed = service.follow(visitor.player(), &id, screen, may_wait);
    let Followed { report, before } = followed.await?;

    let seated = &report.seated;
    let can_claim = seated.can_claim(seated.owner_side(), Timestamp::now());
    let is_as_shown = seated.revision == revision && !can_claim;
    let view = PlayView::new(&page, report, visitor.player());
    let response = match before {
        Some(_) if is_as_shown => html(&SeatsFragment { view: &view }),
        Some(before) => html(&view.changes_from(&before)),
        None => html(&view.whole()),
    };
    Ok(last_if_closing(&service, response?))
}

/// Or the asker would ask again on the same connection, and keep the server from stopping.
fn last_if_closing(service: &Service, mut response: HttpResponse) -> HttpResponse {
    if service.is_closing() {
        let head = response.head_mut();
        head.set_connection_type(ConnectionType::Close);
    }
    response
}

/// For a messenger's preview of the link.
pub async fn picture(service: Data<Service>, allowance: Allowance, id: Path<GameId>) -> Reply {
    allowance.spend(Action::Analysis)?;
    let game = service.game(&id).await?.game;
    let internal = |error: &dyn std::fmt::Display| WebError::Internal(error.to_string());
    let drawn = web::block(move || picture_of(&game)).await;
    let file = drawn.map_err(|error| internal(&error))?;
    let file = file.map_err(|error| internal(&error))?;
    Ok(HttpResponse::Ok().content_type("image/png").body(file))
}
