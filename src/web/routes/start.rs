//! The front page, and starting a game.

use actix_web::{http::StatusCode, web::Data};
use jiff::Timestamp;

use crate::{
    service::{NewGame, Opening, Service},
    web::{
        extract::{Allowance, Form, Visitor},
        fields,
        limits::Action,
        page::Page,
        respond::{Reply, html, html_with, redirect},
        settings::{Settings, SettingsForm},
        views::{PlayPage, PlayView},
    },
};

pub async fn front(service: Data<Service>, page: Page, visitor: Visitor) -> Reply {
    let current = match visitor.current_game() {
        Some(id) => service.resume(visitor.player(), id).await?,
        None => None,
    };
    let view = match current {
        Some(report) => PlayView::new(&page, report, visitor.player()),
        None => PlayView::unstarted(&page, visitor.settings()),
    };
    visitor.renew()?;
    html(&view.page(visitor.settings()))
}

pub async fn new_game(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    allowance: Allowance,
    Form(form): Form<SettingsForm>,
) -> Reply {
    let asked_at = Timestamp::now();
    let (settings, position) = match form.check(&page) {
        Ok(checked) => checked,
        Err(faults) => {
            let view = PlayView::unstarted(&page, visitor.settings());
            let refused = PlayPage {
                page: &page,
                view: &view,
                form,
                faults,
            };
            return html_with(StatusCode::UNPROCESSABLE_ENTITY, &refused);
        }
    };
    let has_chosen_pace = !form.pace.trim().is_empty();
    let opening = match form.game {
        Some(id) => Opening::FromGame {
            id,
            ply: fields::number("ply", &form.ply)?,
        },
        None => Opening::Given(position),
    };
    let new = NewGame {
        opening,
        first_move: fields::optional_cell(&form.cell)?,
        opponent: settings.opponent,
        pace: settings.pace,
        side: settings.side,
    };
    allowance.spend(Action::NewGame)?;

    let mut session = visitor.session_or_new();
    let started = service.start_game(&session.player, new).await?;

    // A click on the front page's board is a first move, and no change of settings.
    if started.first_move.is_none() {
        let remembered = if has_chosen_pace {
            settings
        } else {
            session.settings
        };
        session.settings = Settings {
            rules: started.rules,
            pace: remembered.pace,
            ..settings
        };
    }
    session.start_game(started.id.clone(), asked_at);
    if !started.is_overtaken {
        visitor.keep(&session)?;
    }
    redirect(page.cell_url(&started.id, started.first_move))
}
