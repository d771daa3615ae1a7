//! The analysis board: a game's replay and review, second tries, and free analysis.

use actix_web::{HttpResponse, ResponseError, http::StatusCode, web::Path};
use serde::Deserialize;

use super::context::Context;
use crate::{
    game::Game,
    model::{GameId, Refusal},
    service::{ReviewState, ServiceError},
    web::{
        error::WebError,
        forms::{BoardQuery, Query, SettingsForm, fields},
        http::{Reply, Wants, html_with, showing},
        views::{
            Analysis, AnalysisBoard, AnalysisJson, MOST_MOVES_ANALYSED, Page, Replay, Retry,
            ReviewJson, ShownGame, address,
        },
    },
};

pub async fn replay(cx: Context, id: Path<GameId>, Query(query): Query<BoardQuery>) -> Reply {
    let (seated, review) = cx.service.reviews.replay(&id).await?;
    // A game at one screen may be a copy of one that the visitor is playing.
    if query.shows_threats() && seated.seats.are_shared() {
        let position = seated.game.at(query.ply().0.unwrap_or(usize::MAX));
        cx.service
            .games
            .admit_help(cx.player(), &position, None)
            .await?;
    }
    let replay = Replay {
        shown: ShownGame::new(&cx.page, seated),
        state: review.map(ReviewState::done),
        is_review: false,
        query: &query,
    };
    respond(replay.board(), &query, cx.wants, query.ply().1)
}

pub async fn review(cx: Context, id: Path<GameId>, Query(query): Query<BoardQuery>) -> Reply {
    let (seated, state) = cx.service.reviews.review(cx.player(), &id).await?;
    let review = Replay {
        shown: ShownGame::new(&cx.page, seated),
        state: Some(state),
        is_review: true,
        query: &query,
    };
    respond(review.board(), &query, cx.wants, query.ply().1)
}

pub async fn review_json(cx: Context, id: Path<GameId>) -> Reply {
    let (seated, state) = cx.service.reviews.review(cx.player(), &id).await?;
    Ok(HttpResponse::Ok().json(ReviewJson::new(&seated.game, &state)))
}

pub async fn retry(cx: Context, id: Path<GameId>, Query(query): Query<BoardQuery>) -> Reply {
    let reviews = &cx.service.reviews;
    let (ply, mut refusal) = query.ply();
    let Some(second_try) = reviews.second_try(&id, ply.unwrap_or(0)).await? else {
        let mut review = cx.page.game_url(&id, "/review");
        if refusal.is_some() {
            review = address(&review, &[("ply", query.ply)]);
        }
        return cx.go_to(review);
    };
    let revision = second_try.seated.revision;
    let is_stale = query.known_revision().is_some_and(|it| it != revision);
    let mut attempt = None;
    if !query.cell.is_empty() && !is_stale {
        let judged = async {
            let typed = fields::cell(&query.cell)?;
            Ok::<_, WebError>(
                reviews
                    .judge_second_try(cx.player(), &second_try, typed)
                    .await?,
            )
        };
        match judged.await {
            Ok(judged) => attempt = Some(judged),
            Err(error) if error.can_try_again() => refusal = Some(error),
            Err(error) => return Err(error),
        }
    }
    let retry = Retry {
        shown: ShownGame::new(&cx.page, second_try.seated),
        review: second_try.review,
        blunder: second_try.blunder,
        attempt,
        query: &query,
    };
    respond(retry.board(), &query, cx.wants, refusal)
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
        let checked = self.typed.check(page.language).map_err(|faults| {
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
    cx: Context,
    Query(position): Query<PositionQuery>,
    Query(query): Query<BoardQuery>,
) -> Reply {
    let (ply, mut refusal) = query.ply();
    let mut analysis = Analysis::new(&cx.page, &query);
    let left_at = position.left_at.parse().ok();
    analysis.origin = position.typed.game.clone().zip(left_at);
    match position.game_for_page(&cx.page) {
        Ok(game) => analysis.set_line(game, ply),
        Err(error) => {
            analysis.refused = Some(position.typed);
            let whole = BoardQuery::default();
            return respond(analysis.board(), &whole, cx.wants, Some(error));
        }
    }
    if !query.cell.is_empty() {
        let before = analysis.position();
        let played = fields::cell(&query.cell).and_then(|it| Ok(it.played_in(&before)?));
        match played {
            Ok(played) => analysis.go_on_to(played),
            Err(error) => refusal = Some(error),
        }
    }

    let (game, analyses) = (analysis.position(), &cx.service.analyses);
    let advice = if query.will_ask_later() {
        analyses.ready_advice(cx.player(), &game).await
    } else {
        analyses.advise(cx.player(), &game).await.map(Some)
    };
    match advice {
        Ok(advice) => analysis.advice = advice,
        Err(error) => {
            analysis.is_withheld = matches!(error, ServiceError::Refused(Refusal::NoHelp));
            refusal = refusal.or(Some(error.into()));
        }
    }
    respond(analysis.board(), &query, cx.wants, refusal)
}

pub async fn analysis_json(cx: Context, Query(position): Query<PositionQuery>) -> Reply {
    let ply = fields::parsed("ply", &position.typed.ply)?;
    let game = position.game(&cx.page)?.at(ply.unwrap_or(usize::MAX));
    let advice = cx.service.analyses.advise(cx.player(), &game);
    Ok(HttpResponse::Ok().json(AnalysisJson::new(&advice.await?)))
}

/// A refusal is told beside the board, and keeps what was typed.
fn respond(
    mut board: AnalysisBoard<'_>,
    query: &BoardQuery,
    wants: Wants,
    refusal: Option<WebError>,
) -> Reply {
    let page = board.page;
    let mut known = query.known_ply();
    if query.known_revision().is_some() && query.known_revision() != board.revision {
        known = None;
        board.notice = Some(page.say("board-changed").to_string());
    }
    let mut status = StatusCode::OK;
    if let Some(error) = &refusal {
        status = error.status_code();
        board.notice = Some(page.language.explain(error).to_string());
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
