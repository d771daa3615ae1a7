//! Past games.

use actix_web::web::Path;

use super::context::Context;
use crate::{
    model::GameId,
    web::{
        forms::{HistoryFilter, Query},
        http::{Reply, html, redirect},
        views::{DeletePage, HistoryPage, ShownGame},
    },
};

pub async fn list(cx: Context, Query(filter): Query<HistoryFilter>) -> Reply {
    let history = cx.service.histories.page(cx.player(), filter.query()?);
    html(&HistoryPage::new(&cx.page, filter, history.await?))
}

pub async fn ask_to_delete(
    cx: Context,
    id: Path<GameId>,
    Query(filter): Query<HistoryFilter>,
) -> Reply {
    let Some(seated) = cx.service.games.game_to_delete(cx.visitor(), &id).await? else {
        return redirect(filter.added_to(cx.page.url("/games")));
    };
    html(&DeletePage {
        page: &cx.page,
        shown: ShownGame::new(&cx.page, seated),
        filter,
    })
}

pub async fn delete(cx: Context, id: Path<GameId>, Query(filter): Query<HistoryFilter>) -> Reply {
    cx.service.games.delete(cx.visitor(), &id).await?;
    redirect(filter.added_to(cx.page.url("/games")))
}
