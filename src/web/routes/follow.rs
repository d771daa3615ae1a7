//! Following a game as it changes, as JSON or as swaps for its page.

use actix_web::{HttpResponse, http::ConnectionType, web::Path};
use jiff::Timestamp;
use serde::Deserialize;

use super::context::Context;
use crate::{
    model::GameId,
    service::{Followed, Screen},
    web::{
        forms::{Query, fields},
        http::{Reply, html, redirect},
        views::{GameJson, PlayView, SeatsFragment},
    },
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct WaitQuery {
    /// The revision that the asker has.
    after: String,
    /// How many moves their page shows.
    ply: String,
    /// `no` asks for an answer at once.
    wait: String,
    /// `yes` from a tab in the background.
    away: String,
}

pub async fn as_json(cx: Context, id: Path<GameId>, Query(query): Query<WaitQuery>) -> Reply {
    let after = fields::parsed("after", &query.after)?;
    let _place = after.map(|_| cx.place_to_wait()).transpose()?;
    let games = &cx.service.games;
    let seated = games.game_after(cx.visitor(), &id, after, cx.abandoned());
    let seated = seated.await?;
    let record = GameJson::at(&seated, cx.player(), Timestamp::now());
    Ok(last_if_closing(&cx, HttpResponse::Ok().json(record)))
}

/// What a page has to swap, once there is something.
pub async fn live(cx: Context, id: Path<GameId>, Query(query): Query<WaitQuery>) -> Reply {
    let revision = fields::parsed("after", &query.after)?;
    let ply = fields::parsed("ply", &query.ply)?;
    let (Some(revision), Some(ply)) = (revision, ply) else {
        return redirect(cx.page.game_url(&id, ""));
    };
    let screen = Screen {
        revision,
        ply,
        is_visible: fields::yes_or_no("away", &query.away)? != Some(true),
    };
    let may_wait = fields::yes_or_no("wait", &query.wait)?.unwrap_or(true);
    let _place = may_wait.then(|| cx.place_to_wait()).transpose()?;
    let (games, abandoned) = (&cx.service.games, may_wait.then(|| cx.abandoned()));
    let Followed { report, before } = games.follow(cx.visitor(), &id, screen, abandoned).await?;
    let seated = &report.seated;
    let can_claim = seated.can_claim(seated.side_for(cx.player()), Timestamp::now());
    let is_as_shown = seated.revision == revision && !can_claim;
    let view = PlayView::new(&cx.page, report);
    let response = match before {
        Some(_) if is_as_shown => html(&SeatsFragment { view: &view }),
        Some(before) => html(&view.changes_from(&before)),
        None => html(&view.whole()),
    };
    Ok(last_if_closing(&cx, response?))
}

/// Otherwise the asker would ask again on the same connection, and keep the server from stopping.
fn last_if_closing(cx: &Context, mut response: HttpResponse) -> HttpResponse {
    if cx.service.games.is_closing() {
        let head = response.head_mut();
        head.set_connection_type(ConnectionType::Close);
    }
    response
}
