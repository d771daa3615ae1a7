//! Past games.

use actix_web::web::{Data, Path};

use crate::{
    model::GameId,
    service::Service,
    web::{
        extract::{Query, Visitor},
        history_filter::HistoryFilter,
        page::Page,
        respond::{Reply, html, redirect},
        views::{DeletePage, HistoryPage, ShownGame},
    },
};

pub async fn list(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    Query(filter): Query<HistoryFilter>,
) -> Reply {
    let history = service.history(visitor.player(), filter.query()?).await?;
    visitor.renew()?;
    html(&HistoryPage::new(&page, filter, history))
}

pub async fn ask_to_delete(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    id: Path<GameId>,
    Query(filter): Query<HistoryFilter>,
) -> Reply {
    let Some(seated) = service.game_to_delete(visitor.player(), &id).await? else {
        return redirect(filter.added_to(page.url("/games")));
    };
    html(&DeletePage {
        page: &page,
        shown: ShownGame::new(&page, seated, visitor.player()),
        filter,
    })
}

pub async fn delete(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    id: Path<GameId>,
    Query(filter): Query<HistoryFilter>,
) -> Reply {
    service.delete(visitor.player(), &id).await?;
    redirect(filter.added_to(page.url("/games")))
}
