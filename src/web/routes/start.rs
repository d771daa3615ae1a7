//! The front page, and starting a game.

use actix_web::{ResponseError, http::StatusCode};
use serde::Deserialize;
use strum::EnumString;

use super::context::Context;
use crate::{
    game::Game,
    model::{GameId, Settings},
    service::{FirstMove, NewGame, Started},
    web::{
        error::WebError,
        forms::{FieldErrors, LongForm, SettingsForm, fields},
        http::{Reply, Wants, html, html_with, redirect, send_script_to, showing},
        i18n::Phrase,
        limits::{Rate, Stored},
        views::{Notice, PlayView},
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

/// The part of a page that starts the game.
#[derive(Clone, Copy, Default, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "lowercase")]
enum Via {
    #[default]
    Form,
    /// A click on the empty board, with the form's values.
    Board,
    /// A rematch or the like, which is no change of settings.
    Button,
}

pub async fn front(cx: Context) -> Reply {
    let mut view = current_view(&cx).await?;
    view.list_waiting(cx.service.games.awaiting(cx.player()).await?);
    html(&view.page())
}

pub async fn new_game(cx: Context, LongForm(form): LongForm<StartForm>) -> Reply {
    let via = fields::parsed("via", &form.via)?.unwrap_or_default();
    let is_scripted = cx.wants == Wants::Fragment && via != Via::Form;
    let start = StartRequest {
        cx,
        via,
        is_scripted,
        form,
    };
    let (settings, position) = match start.form.settings.check_start(start.cx.page.language) {
        Ok(checked) => checked,
        Err(faults) => {
            let notice = faults.first().map(Phrase::to_string);
            let status = StatusCode::UNPROCESSABLE_ENTITY;
            return start.refused(status, notice, faults).await;
        }
    };
    match start.begin(settings, position).await {
        Ok(started) => start.done(started),
        Err(error) if error.can_try_again() => {
            let notice = Some(start.cx.page.language.explain(&error).to_string());
            let refused = start.refused(error.status_code(), notice, FieldErrors::default());
            Ok(showing(error, refused.await?))
        }
        Err(error) => Err(error),
    }
}

async fn current_view(cx: &Context) -> Result<PlayView<'_>, WebError> {
    Ok(match cx.service.games.resume(cx.visitor()).await? {
        Some(report) => PlayView::new(&cx.page, report),
        None => PlayView::unstarted(&cx.page, cx.page.settings()),
    })
}

/// One request to start a game.
struct StartRequest {
    cx: Context,
    via: Via,
    /// Whether the page that asked stays on screen, and htmx swaps the answer into it.
    is_scripted: bool,
    form: StartForm,
}

impl StartRequest {
    async fn begin(&self, mut settings: Settings, mut position: Game) -> Result<Started, WebError> {
        let (games, form) = (&self.cx.service.games, &self.form.settings);
        let identity = &self.cx.page.identity;
        let first_move = fields::optional_cell(&form.cell)?.map(match self.via {
            Via::Board => FirstMove::Own,
            Via::Form | Via::Button => FirstMove::Any,
        });
        let ply = fields::parsed("ply", &form.ply)?;
        self.cx.spend(Rate::NewGame)?;
        if let Some(source) = &form.game {
            let source = games.game(source).await?;
            position = source.game.at(ply.unwrap_or(usize::MAX));
            settings.options.rules = position.rules();
            games.admit_help_with(self.cx.player(), &[source]).await?;
        }
        games.admit_help(self.cx.player(), &position, None).await?;
        self.cx
            .spend_storage(Stored::Moves, position.moves().len())?;
        let remembered =
            (self.via != Via::Button).then(|| fields::encoded(&SettingsForm::from(&settings)));
        settings.own_name = settings.own_name.or_else(|| identity.name().cloned());
        let new = NewGame {
            settings,
            position,
            first_move,
            remembered,
        };
        Ok(games.start_game(identity.visitor(), new).await?)
    }

    fn done(&self, started: Started) -> Reply {
        let seated = &started.report.seated;
        let fits = self.form.shown_size == seated.game.rules().size().to_string();
        let url = self.cx.page.cell_url(&seated.id, started.first_move);
        // A game with a friend has scripts of its own, which come with its page.
        let needs_own_page = self.via == Via::Button || seated.is_between_friends();
        let view = PlayView::new(&self.cx.page, started.report);
        if self.is_scripted && needs_own_page {
            send_script_to(view.url_in_view())
        } else if self.is_scripted && fits {
            html(&view.changes_from(&[]))
        } else if self.is_scripted {
            html(&view.whole())
        } else if self.form.via.is_empty() || started.first_move.is_some() {
            redirect(url)
        } else {
            // A page without scripts can be scrolled only by its address.
            redirect(view.url_in_view())
        }
    }

    /// The screen stays as it was, with the message beside the board and the form as it was sent.
    async fn refused(
        &self,
        status: StatusCode,
        notice: Option<String>,
        faults: FieldErrors,
    ) -> Reply {
        if self.is_scripted
            && let Some(message) = notice
        {
            let notice = Notice {
                message,
                link: None,
            };
            return html_with(status, &notice);
        }
        let mut view = self.shown_view().await?;
        view.notice = notice;
        if self.via == Via::Button {
            return html_with(status, &view.page());
        }
        let mut form = self.form.settings.clone();
        if !fields::can_echo(&form.moves) {
            form.moves.clear();
            let fault = view.notice.take().unwrap_or_default();
            let notice = self.cx.page.say("error-not-echoed").with("fault", fault);
            view.notice = Some(notice.to_string());
        }
        let mut page = view.page();
        (page.form, page.faults) = (form, faults);
        html_with(status, &page)
    }

    async fn shown_view(&self) -> Result<PlayView<'_>, WebError> {
        let page = &self.cx.page;
        if let Some(id) = &self.form.shown
            && let Ok(report) = self.cx.service.games.open(self.cx.visitor(), id).await
        {
            return Ok(PlayView::new(page, report));
        }
        if self.via == Via::Board {
            let sent = self.form.settings.check(page.language);
            let settings = sent.map_or(page.settings(), |(settings, _)| settings);
            return Ok(PlayView::unstarted(page, settings));
        }
        current_view(&self.cx).await
    }
}
