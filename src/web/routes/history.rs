//! Past games.

use actix_web::web::Path;

use super::context::Context;
use crate::{
    model::GameId,
    service::Deletable,
    web::{
        forms::{HistoryFilter, Query},
        http::{Reply, html, redirect},
        views::{DeletePage, HistoryPage, QuestionPage, ShownGame},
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
    let (page, history) = (&cx.page, filter.added_to(cx.page.url("/games")));
    match cx.service.games.game_to_delete(cx.visitor(), &id).await? {
        None => redirect(history),
        Some(Deletable::Sound(seated)) => html(&DeletePage {
            page,
            shown: ShownGame::new(page, *seated),
            filter,
        }),
        Some(Deletable::Damaged) => {
            let (question, about) = (page.say("delete-title"), page.say("game-damaged-about"));
            let path = filter.added_to(format!("/games/{id}/delete"));
            html(&QuestionPage {
                is_dangerous: true,
                no: (page.say("delete-cancel"), history),
                ..QuestionPage::new(page, question, about, page.say("delete"), &path)
            })
        }
    }
}

pub async fn delete(cx: Context, id: Path<GameId>, Query(filter): Query<HistoryFilter>) -> Reply {
    cx.service.games.delete(cx.visitor(), &id).await?;
    redirect(filter.added_to(cx.page.url("/games")))
}
