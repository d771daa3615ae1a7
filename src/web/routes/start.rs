//! The front page, and starting a game.

use actix_web::{ResponseError, http::StatusCode, web::Data};
use jiff::Timestamp;
use serde::Deserialize;
use strum::EnumString;

use super::action::{can_try_again, showing};
use crate::{
    game::Game,
    model::GameId,
    service::{FirstMove, Invitation, NewGame, Service, Started, StartingPoint},
    web::{
        error::WebError,
        extract::{Allowance, LongForm, Visitor, Wants},
        fields,
        language::Phrase,
        limits::{Action, Stored},
        page::Page,
        respond::{Reply, html, html_with, redirect, send_script_to},
        settings::{Faults, Settings, SettingsForm},
        views::{Notice, PlayPage, PlayView},
    },
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct StartForm {
    #[serde(flatten)]
    settings: SettingsForm,
    via: String,
    /// The game on the sender's screen, which a refusal leaves there.
    shown: Option<GameId>,
    /// The size of the empty board on the sender's screen, which is not sent again if it fits.
    shown_size: String,
}

/// The part of a page that starts the game. A program names none.
#[derive(Clone, Copy, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "lowercase")]
enum Via {
    Form,
    /// A click on the empty board, with the form's values.
    Board,
    /// A rematch or the like, which is no change of settings.
    Button,
}

pub async fn front(service: Data<Service>, page: Page, visitor: Visitor) -> Reply {
    let mut view = current_view(&service, &page, &visitor).await?;
    view.list_waiting(service.games_waiting_for(visitor.player()).await?);
    visitor.renew()?;
    html(&view.page(visitor.settings()))
}

pub async fn new_game(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    wants: Wants,
    allowance: Allowance,
    LongForm(form): LongForm<StartForm>,
) -> Reply {
    let via = fields::optional("via", &form.via, |name| name.parse().ok())?;
    let start = Start {
        service,
        page,
        visitor,
        via,
        // A program's start is answered with a redirect, whatever its headers.
        is_scripted: wants == Wants::Fragment && matches!(via, Some(Via::Board | Via::Button)),
        form,
    };
    let (settings, position, invitation) = match start.form.settings.check_start(&start.page) {
        Ok(checked) => checked,
        Err(faults) => {
            let notice = faults.first().map(Phrase::to_string);
            return start
                .refused(StatusCode::UNPROCESSABLE_ENTITY, notice, faults)
                .await;
        }
    };
    match start
        .begin(settings, position, invitation, &allowance)
        .await
    {
        Ok(started) => start.done(started),
        Err(error) if can_try_again(&error) => {
            let notice = Some(error.explain(&start.page).to_string());
            let refused = start.refused(error.status_code(), notice, Faults::default());
            Ok(showing(error, refused.await?))
        }
        Err(error) => Err(error),
    }
}

async fn current_view<'a>(
    service: &Data<Service>,
    page: &'a Page,
    visitor: &Visitor,
) -> Result<PlayView<'a>, WebError> {
    let current = service.resume(visitor.player(), visitor.remembered_game());
    Ok(match current.await? {
        Some(report) => PlayView::new(page, report, visitor.player()),
        None => PlayView::unstarted(page, visitor.settings()),
    })
}

/// One request to start a game.
struct Start {
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    via: Option<Via>,
    /// Whether the page that asked stays on screen, and its script reads the answer.
    is_scripted: bool,
    form: StartForm,
}

impl Start {
    async fn begin(
        &self,
        settings: Settings,
        position: Game,
        invitation: Invitation,
        allowance: &Allowance,
    ) -> Result<Started, WebError> {
        let asked_at = Timestamp::now();
        let new = self.new_game(&settings, position, invitation)?;
        allowance.spend(Action::NewGame)?;
        let given = self.service.length_of(&new.from).await?;
        allowance.store(Stored::Moves, given)?;
        let session = self.visitor.session_or_new();
        let started = self.service.start_game(&session.player, new).await?;

        if self.saves_settings() && !started.is_overtaken {
            let has_chosen_pace = !self.form.settings.pace.trim().is_empty();
            let paced = if has_chosen_pace {
                &settings
            } else {
                &session.settings
            };
            let saved = Settings {
                rules: started.report.seated.game.rules(),
                pace: paced.pace,
                ..settings
            };
            self.visitor.save_settings(session, saved, asked_at).await?;
        } else {
            self.visitor.keep_if_new(&session)?;
        }
        Ok(started)
    }

    fn new_game(
        &self,
        settings: &Settings,
        position: Game,
        invitation: Invitation,
    ) -> Result<NewGame, WebError> {
        let form = &self.form.settings;
        let from = match &form.game {
            Some(id) => StartingPoint::FromGame {
                id: id.clone(),
                ply: fields::number("ply", &form.ply)?,
            },
            None => StartingPoint::Given(position),
        };
        let first_move = fields::optional_cell(&form.cell)?.map(|cell| match self.via {
            Some(Via::Board) => FirstMove::Own(cell),
            _ => FirstMove::Any(cell),
        });
        Ok(NewGame {
            from,
            opening: settings.opening,
            first_move,
            opponent: settings.opponent,
            pace: settings.pace,
            side: settings.side,
            names: settings.names.clone(),
            invitation,
        })
    }

    fn saves_settings(&self) -> bool {
        match self.via {
            Some(Via::Form | Via::Board) => true,
            Some(Via::Button) => false,
            None => self.form.settings.cell.is_empty(),
        }
    }

    fn done(&self, started: Started) -> Reply {
        let seated = &started.report.seated;
        let owner = seated.owner.clone();
        let fits = self.form.shown_size == seated.game.rules().size().to_string();
        let plain_url = self.page.cell_url(&seated.id, started.first_move);
        // A game with a friend has a script of its own, which comes with its page.
        let needs_own_page = self.via == Some(Via::Button) || seated.is_between_friends();
        let view = PlayView::new(&self.page, started.report, Some(&owner));
        if self.is_scripted && needs_own_page {
            send_script_to(view.url_in_view())
        } else if self.is_scripted && fits {
            html(&view.changes_from(&[]))
        } else if self.is_scripted {
            html(&view.whole())
        } else if self.via.is_some() && started.first_move.is_none() {
            redirect(view.url_in_view())
        } else {
            redirect(plain_url)
        }
    }

    /// The screen stays as it was, with the message beside the board and the form as it was sent.
    async fn refused(&self, status: StatusCode, notice: Option<String>, faults: Faults) -> Reply {
        if self.is_scripted
            && let Some(message) = notice
        {
            return html_with(status, &Notice { message });
        }
        let mut view = self.shown_view().await?;
        view.notice = notice;
        if self.via == Some(Via::Button) {
            return html_with(status, &view.page(self.visitor.settings()));
        }
        let mut form = self.form.settings.clone();
        if !fields::can_echo(&form.moves) {
            form.moves.clear();
            let fault = view.notice.take().unwrap_or_default();
            let notice = self.page.say("error-not-echoed").with("fault", fault);
            view.notice = Some(notice.to_string());
        }
        let refused = PlayPage {
            page: &self.page,
            view: &view,
            form,
            faults,
        };
        html_with(status, &refused)
    }

    async fn shown_view(&self) -> Result<PlayView<'_>, WebError> {
        let player = self.visitor.player();
        if let Some(id) = &self.form.shown
            && let Ok(report) = self.service.open(player, id).await
        {
            return Ok(PlayView::new(&self.page, report, player));
        }
        if self.via == Some(Via::Board) {
            let sent = self.form.settings.check(&self.page);
            let settings = sent.map_or(self.visitor.settings(), |(settings, _)| settings);
            return Ok(PlayView::unstarted(&self.page, settings));
        }
        current_view(&self.service, &self.page, &self.visitor).await
    }
}
