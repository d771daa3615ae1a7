//! Starting a game and playing it.

use actix_web::{
    ResponseError,
    http::StatusCode,
    web::{Path, Payload},
};
use serde::Deserialize;

use super::Reply;
use crate::{
    service::{GameId, ServiceError, place},
    web::{
        error::WebError,
        fields,
        limits::Action,
        session::Session,
        settings::{Settings, SettingsForm},
        views::{PlayPage, Table},
        visit::Visit,
    },
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct MoveForm {
    cell: String,
    revision: String,
}

pub async fn front(visit: Visit) -> Reply {
    let current = match visit
        .session
        .as_ref()
        .and_then(|session| session.game.as_ref())
    {
        Some(id) => match visit.service().open(visit.player(), id).await {
            Err(ServiceError::NoSuchGame) => None,
            opened => Some(opened?).filter(|stored| !stored.is_over()),
        },
        None => None,
    };
    let table = current.map_or_else(
        || Ok(Table::unstarted(&visit)),
        |stored| Table::new(&visit, stored),
    )?;
    visit.render(StatusCode::OK, &PlayPage::new(&table))
}

pub async fn start(mut visit: Visit, body: Payload) -> Reply {
    let form: SettingsForm = fields::form(body).await?;
    let mut new = match form.check(visit.language) {
        Ok(new) => new,
        Err(faults) => {
            let table = Table::unstarted(&visit);
            return visit.render(
                StatusCode::UNPROCESSABLE_ENTITY,
                &PlayPage {
                    form,
                    faults,
                    ..PlayPage::new(&table)
                },
            );
        }
    };
    if let Some(id) = &form.game {
        new.game = visit
            .service()
            .game(id)?
            .game
            .at(fields::number("ply", &form.ply)?.unwrap_or(usize::MAX));
    }
    visit.spend(Action::NewGame)?;
    let mut session = visit.session.clone().unwrap_or_else(Session::new);
    let mut anchor = String::new();
    if form.cell.is_empty() {
        session.settings = Settings {
            rules: new.game.rules(),
            opponent: new.opponent,
            side: new.side,
        };
    } else {
        // A click on the front page's board is a first move, and no change of settings.
        let cell = fields::cell(&form.cell, || Ok(new.game.rules()))?;
        place(&mut new.game, cell)?;
        anchor = format!("#{cell}");
    }
    let id = visit.service().start_game(&session.player, new).await?;
    let url = visit.game_url(&id, &anchor);
    visit.session = Some(Session {
        game: Some(id),
        ..session
    });
    Ok(visit.redirect(url))
}

pub async fn show(visit: Visit, id: Path<GameId>) -> Reply {
    let table = Table::new(&visit, visit.service().open(visit.player(), &id).await?)?;
    visit.render(StatusCode::OK, &PlayPage::new(&table))
}

pub async fn make_move(visit: Visit, id: Path<GameId>, body: Payload) -> Reply {
    let form: MoveForm = fields::form(body).await?;
    let played = async {
        let cell = fields::cell(&form.cell, || Ok(visit.service().game(&id)?.game.rules()))?;
        Ok(visit
            .service()
            .play(
                visit.player(),
                &id,
                cell,
                fields::number("revision", &form.revision)?,
            )
            .await?)
    };
    match played.await {
        Ok((stored, before)) if visit.is_htmx => visit.render(
            StatusCode::OK,
            &Table::new(&visit, stored)?.changes_since(before),
        ),
        Ok((stored, _)) => {
            let anchor = stored.game.moves().last().map(|cell| format!("#{cell}"));
            Ok(visit.redirect(visit.game_url(&id, &anchor.unwrap_or_default())))
        }
        Err(error) => refuse_beside_the_board(&visit, &id, error, Some(&form.cell)),
    }
}

pub async fn undo(visit: Visit, id: Path<GameId>, body: Payload) -> Reply {
    let form: MoveForm = fields::form(body).await?;
    let undone = visit
        .service()
        .undo(
            visit.player(),
            &id,
            fields::number("revision", &form.revision)?,
        )
        .await;
    back_to_the_game(&visit, &id, undone)
}

pub async fn hint(visit: Visit, id: Path<GameId>) -> Reply {
    match visit.service().hint(visit.player(), &id).await {
        Ok(stored) if visit.is_htmx => {
            visit.render(StatusCode::OK, &Table::new(&visit, stored)?.changes(&[]))
        }
        hinted => back_to_the_game(&visit, &id, hinted.map(drop)),
    }
}

pub async fn resign(visit: Visit, id: Path<GameId>) -> Reply {
    back_to_the_game(
        &visit,
        &id,
        visit.service().resign(visit.player(), &id).await,
    )
}

fn back_to_the_game(visit: &Visit, id: &GameId, done: Result<(), ServiceError>) -> Reply {
    match done {
        Ok(()) => Ok(visit.redirect(visit.game_url(id, ""))),
        Err(error) => refuse_beside_the_board(visit, id, error.into(), None),
    }
}

/// A refusal that the player can act on comes with the board as it really stands.
fn refuse_beside_the_board(
    visit: &Visit,
    id: &GameId,
    error: WebError,
    cell: Option<&str>,
) -> Reply {
    let (status, wait) = (error.status_code(), error.retry_after());
    let is_own_page =
        !visit.is_htmx && (wait.is_some() || status == StatusCode::UNPROCESSABLE_ENTITY);
    if status != StatusCode::CONFLICT && !is_own_page {
        return Err(error);
    }
    let mut table = Table::new(visit, visit.service().own(visit.player(), id)?)?;
    table.notice = Some(error.explain(visit.language));
    table.unplayed = cell.filter(|_| wait.is_some()).map(String::from);
    let mut page = if visit.is_htmx {
        visit.render(status, &table.whole())
    } else {
        visit.render(status, &PlayPage::new(&table))
    }?;
    page.extensions_mut().insert(error);
    Ok(page)
}
