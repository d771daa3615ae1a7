//! The study board: a game's replay and review, second tries, and free analysis.

use actix_web::{
    HttpResponse, ResponseError,
    http::StatusCode,
    web::{Data, Path},
};
use serde::Deserialize;

use super::action::{can_try_again, showing};
use crate::{
    game::Game,
    model::GameId,
    service::{ReviewState, Service},
    web::{
        error::WebError,
        extract::{Allowance, Query, Visitor, Wants},
        fields,
        limits::Action,
        page::Page,
        respond::{Reply, html_with, redirect, send_script_to},
        settings::SettingsForm,
        study_query::StudyQuery,
        views::{
            Analysis, AnalysisJson, MOST_MOVES_ANALYSED, Replay, Retry, ReviewJson, ShownGame,
            StudyBoard, address,
        },
    },
};

pub async fn replay(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    wants: Wants,
    id: Path<GameId>,
    Query(query): Query<StudyQuery>,
) -> Reply {
    let (seated, review) = service.replay(&id).await?;
    let replay = Replay {
        shown: ShownGame::new(&page, seated, visitor.player()),
        state: review.map(ReviewState::done),
        is_review: false,
        query: &query,
    };
    respond(replay.board(), &query, wants, query.ply().1)
}

pub async fn review(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    allowance: Allowance,
    wants: Wants,
    id: Path<GameId>,
    Query(query): Query<StudyQuery>,
) -> Reply {
    let admit = || allowance.spend(Action::Analysis);
    let asker = allowance.asker(&visitor)?;
    let (seated, state) = service.review(&asker, &id, admit).await?;
    let review = Replay {
        shown: ShownGame::new(&page, seated, visitor.player()),
        state: Some(state),
        is_review: true,
        query: &query,
    };
    respond(review.board(), &query, wants, query.ply().1)
}

pub async fn review_json(
    service: Data<Service>,
    visitor: Visitor,
    allowance: Allowance,
    id: Path<GameId>,
) -> Reply {
    let admit = || allowance.spend(Action::Analysis);
    let asker = allowance.asker(&visitor)?;
    let (seated, state) = service.review(&asker, &id, admit).await?;
    Ok(HttpResponse::Ok().json(ReviewJson::new(&seated.game, &state)))
}

pub async fn retry(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    allowance: Allowance,
    wants: Wants,
    id: Path<GameId>,
    Query(query): Query<StudyQuery>,
) -> Reply {
    let (ply, mut refusal) = query.ply();
    let Some(second_try) = service.second_try(&id, ply.unwrap_or(0)).await? else {
        let mut review = page.game_url(&id, "/review");
        if refusal.is_some() {
            review = address(&review, &[("ply", query.ply)]);
        }
        return match wants {
            Wants::Page => redirect(review),
            Wants::Fragment => send_script_to(review),
        };
    };
    let revision = second_try.seated.revision;
    let is_stale = query.known_revision().is_some_and(|it| it != revision);
    let mut attempt = None;
    if !query.cell.is_empty() && !is_stale {
        let asker = allowance.asker(&visitor)?;
        let admit = || allowance.spend(Action::Analysis);
        let judged = async {
            let typed = fields::cell(&query.cell)?;
            let judging = service.judge_second_try(&asker, &second_try, typed, admit);
            judging.await
        };
        match judged.await {
            Ok(judged) => attempt = Some(judged),
            Err(error) if can_try_again(&error) => refusal = Some(error),
            Err(error) => return Err(error),
        }
    }
    let retry = Retry {
        shown: ShownGame::new(&page, second_try.seated, visitor.player()),
        review: second_try.review,
        blunder: second_try.blunder,
        attempt,
        query: &query,
    };
    respond(retry.board(), &query, wants, refusal)
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct PositionQuery {
    #[serde(flatten)]
    typed: SettingsForm,
    /// The move of `typed.game` at which the analysis left it.
    left_at: String,
}

impl PositionQuery {
    fn game(&self, page: &Page) -> Result<Game, WebError> {
        let checked = self.typed.check(page).map_err(|faults| {
            let words = faults.first().map(ToString::to_string);
            WebError::BadPosition(words.unwrap_or_default())
        });
        Ok(checked?.1)
    }

    fn game_for_page(&self, page: &Page) -> Result<Game, WebError> {
        let game = self.game(page)?;
        if game.moves().len() > MOST_MOVES_ANALYSED {
            let words = page.say("analysis-too-long");
            let words = words.with("count", MOST_MOVES_ANALYSED);
            return Err(WebError::BadPosition(words.to_string()));
        }
        Ok(game)
    }
}

pub async fn analysis(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    allowance: Allowance,
    wants: Wants,
    Query(position): Query<PositionQuery>,
    Query(query): Query<StudyQuery>,
) -> Reply {
    let (ply, mut refusal) = query.ply();
    let mut analysis = Analysis::new(&page, &query);
    let left_at = position.left_at.parse().ok();
    analysis.origin = position.typed.game.clone().zip(left_at);
    match position.game_for_page(&page) {
        Ok(game) => analysis.set_line(game, ply),
        Err(error) => {
            analysis.refused = Some(position.typed);
            let whole = StudyQuery::default();
            return respond(analysis.board(), &whole, wants, Some(error));
        }
    }
    if !query.cell.is_empty() {
        let before = analysis.position();
        let played = fields::cell(&query.cell).and_then(|it| Ok(Service::played_on(&before, it)?));
        match played {
            Ok(played) => analysis.go_on_to(played),
            Err(error) => refusal = Some(error),
        }
    }

    let game = analysis.position();
    analysis.advice = service.ready_advice(&game);
    if !query.will_ask_later() {
        let asker = allowance.asker(&visitor)?;
        let admit = || allowance.spend(Action::Analysis);
        match service.advise(&asker, &game, admit).await {
            Ok(advice) => analysis.advice = Some(advice),
            Err(error) => refusal = refusal.or(Some(error)),
        }
    }
    respond(analysis.board(), &query, wants, refusal)
}

pub async fn analysis_json(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    allowance: Allowance,
    Query(position): Query<PositionQuery>,
) -> Reply {
    let ply = fields::number("ply", &position.typed.ply)?;
    let game = position.game(&page)?.at(ply.unwrap_or(usize::MAX));
    let asker = allowance.asker(&visitor)?;
    let admit = || allowance.spend(Action::Analysis);
    let advice = service.advise(&asker, &game, admit).await?;
    Ok(HttpResponse::Ok().json(AnalysisJson::new(&advice)))
}

/// A refusal is told beside the board, and keeps what was typed.
fn respond(
    mut board: StudyBoard<'_>,
    query: &StudyQuery,
    wants: Wants,
    refusal: Option<WebError>,
) -> Reply {
    let page = board.page;
    let mut known = query.known_ply();
    if query.known_revision().is_some() && query.known_revision() != board.revision {
        known = None;
        board.notice = Some(page.say("study-changed").to_string());
    }
    let mut status = StatusCode::OK;
    if let Some(error) = &refusal {
        status = error.status_code();
        board.notice = Some(error.explain(page).to_string());
        board.refused_foul = error.forbidden_cell();
        board.typed.clone_from(&query.cell);
    }
    let response = match wants {
        Wants::Page => html_with(status, &board.whole_page())?,
        Wants::Fragment => html_with(status, &board.changes_from(known))?,
    };
    Ok(match refusal {
        Some(error) => showing(error, response),
        None => response,
    })
}
