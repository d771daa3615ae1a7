//! Puzzles, and the summary across games that leads to them.

use actix_web::{HttpResponse, ResponseError, http::StatusCode, web::Path};
use serde::Deserialize;

use super::context::Context;
use crate::{
    game::Game,
    service::{PuzzleQueue, PuzzleTurn, SetPuzzle, Skipped},
    web::{
        error::WebError,
        forms::{LongForm, Query, fields},
        http::{Reply, Site, Wants, cookies, html, html_with, redirect, shared, showing},
        views::{PuzzlePage, PuzzlesJson, PuzzlesPage, SummaryPage, Topic, Unplayed},
    },
};

/// Skips are kept in the browser, since a link may not create a player. The cookie holds the player's
/// id and then the puzzles', with dots between.
const SKIPPED_COOKIE: &str = "inarow_skipped";

/// Whether the handlers of this path call `Context::admitted`.
pub fn shows_refusals_in_place(path: &str) -> bool {
    path.strip_prefix("/puzzles/")
        .is_some_and(|id| id != "next")
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TopicQuery {
    motif: String,
    /// For `next`: the puzzle that the visitor is leaving.
    after: String,
}

impl TopicQuery {
    fn topic(&self) -> Result<Topic, WebError> {
        fields::parsed("motif", &self.motif).map(Topic)
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct PuzzleForm {
    moves: String,
    /// One more move, as a click on the board sends it.
    cell: String,
    hint: String,
}

pub async fn list(cx: Context, Query(query): Query<TopicQuery>) -> Reply {
    let topic = query.topic()?;
    let queue = queue(&cx, topic).await?;
    html(&PuzzlesPage {
        page: &cx.page,
        topic,
        queue,
    })
}

pub async fn as_json(cx: Context, Query(query): Query<TopicQuery>) -> Reply {
    let queue = queue(&cx, query.topic()?).await?;
    Ok(HttpResponse::Ok().json(PuzzlesJson::new(&queue)))
}

pub async fn next(cx: Context, Query(query): Query<TopicQuery>) -> Reply {
    let topic = query.topic()?;
    let next = cx
        .service
        .puzzles
        .next_puzzle(cx.player(), topic.0, &query.after, skipped(&cx));
    let (next, Skipped(ids)) = next.await?;
    let mut response = redirect(match next {
        Some(set) => topic.puzzle_url(&cx.page, &set),
        None => topic.list_url(&cx.page),
    })?;
    if ids != skipped(&cx).0 {
        let value = format!("{}.{}", cx.player().as_str(), ids.join("."));
        cookies::set(
            &mut response,
            shared::<Site>(&cx.request)?,
            SKIPPED_COOKIE,
            &value,
        );
    }
    Ok(response)
}

fn skipped(cx: &Context) -> Skipped {
    let cookie: String = cookies::value(&cx.request, SKIPPED_COOKIE).unwrap_or_default();
    let own = cookie
        .strip_prefix(cx.player().as_str())
        .unwrap_or_default();
    Skipped(
        own.split('.')
            .filter(|id| !id.is_empty())
            .map(String::from)
            .collect(),
    )
}

/// With `moves` it shows an attempt as it stood, so that a reload or Back loses nothing.
pub async fn show(
    cx: Context,
    id: Path<String>,
    Query(query): Query<TopicQuery>,
    Query(form): Query<PuzzleForm>,
) -> Reply {
    let set = find(&cx, &id).await?;
    let mut view = PuzzlePage::new(&cx.page, query.topic()?, &set);
    match play_on(&set, &set.puzzle.game, &form.moves) {
        Ok(board) => view.turn = PuzzleTurn::before_verdict(&set, board),
        Err(error) => return refuse(&cx, view, error, Unplayed::Moves(form.moves)),
    }
    match cx.admitted() {
        Ok(()) => answer(&cx, StatusCode::OK, &view),
        Err(error) => refuse(
            &cx,
            view,
            error,
            Unplayed::Postponed(vec![("moves", form.moves)]),
        ),
    }
}

pub async fn play(
    cx: Context,
    id: Path<String>,
    Query(query): Query<TopicQuery>,
    LongForm(form): LongForm<PuzzleForm>,
) -> Reply {
    let set = find(&cx, &id).await?;
    let hint = fields::parsed("hint", &form.hint)?;
    let mut view = PuzzlePage::new(&cx.page, query.topic()?, &set);

    let mut board = match play_on(&set, &set.puzzle.game, &form.moves) {
        Ok(board) => board,
        Err(error) => return refuse(&cx, view, error, Unplayed::Moves(form.moves)),
    };
    view.turn = PuzzleTurn::before_verdict(&set, board.clone());
    if let Some(cell) = fields::optional_cell(&form.cell).transpose() {
        board = match cell.and_then(|cell| Ok(set.play_on(&board, vec![cell])?)) {
            Ok(board) => board,
            Err(error) => return refuse(&cx, view, error, Unplayed::Cell(form.cell)),
        };
    }

    let turn = async {
        cx.admitted()?;
        Ok::<_, WebError>(
            cx.service
                .puzzles
                .play(cx.visitor(), &set, board, hint)
                .await?,
        )
    };
    match turn.await {
        Ok(turn) => view.turn = turn,
        // A script still has the board, and sends the move again by itself.
        Err(error) if error.retry_after().is_none() || cx.wants == Wants::Fragment => {
            return Err(error);
        }
        Err(error) => {
            let again = vec![
                ("moves", form.moves),
                ("cell", form.cell),
                ("hint", form.hint),
            ];
            return refuse(&cx, view, error, Unplayed::Postponed(again));
        }
    }
    answer(&cx, StatusCode::OK, &view)
}

pub async fn summary(cx: Context) -> Reply {
    let summary = cx.service.puzzles.summary(cx.player()).await?;
    html(&SummaryPage {
        page: &cx.page,
        summary,
    })
}

async fn find(cx: &Context, id: &str) -> Result<SetPuzzle, WebError> {
    let found = cx.service.puzzles.puzzle(id).await?;
    found.ok_or(WebError::NoSuchPuzzle)
}

async fn queue(cx: &Context, Topic(motif): Topic) -> Result<PuzzleQueue, WebError> {
    Ok(cx
        .service
        .puzzles
        .puzzle_queue(cx.player(), motif, skipped(cx))
        .await?)
}

fn play_on(set: &SetPuzzle, board: &Game, list: &str) -> Result<Game, WebError> {
    let names = list.split(|it: char| it == ',' || it.is_whitespace());
    let names = names.filter(|name| !name.is_empty());
    // Any move past the board's area is refused, so the rest need not be read.
    let cells = names.take(board.rules().area() + 1).map(fields::cell);
    Ok(set.play_on(board, cells.collect::<Result<_, _>>()?)?)
}

fn answer(cx: &Context, status: StatusCode, view: &PuzzlePage<'_>) -> Reply {
    match cx.wants {
        Wants::Page => html_with(status, view),
        Wants::Fragment => html_with(status, &view.changes()),
    }
}

fn refuse(cx: &Context, mut view: PuzzlePage<'_>, error: WebError, unplayed: Unplayed) -> Reply {
    view.fault = Some((unplayed, view.page.language.explain(&error)));
    view.refused_foul = error.forbidden_cell();
    let response = answer(cx, error.status_code(), &view)?;
    Ok(showing(error, response))
}
