//! Puzzles, and the summary across games that leads to them.

use actix_web::{HttpResponse, ResponseError, web::Path};
use serde::Deserialize;

use super::context::Context;
use crate::{
    game::Game,
    service::{PuzzleQueue, PuzzleTurn, SetPuzzle},
    web::{
        error::WebError,
        forms::{LongForm, Query, fields},
        http::{Reply, html, html_with, redirect},
        limits::Rate,
        views::{PuzzlePage, PuzzlesJson, PuzzlesPage, SummaryPage, Topic, Typo},
    },
};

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
    let queue = queue(&cx, topic).await?;
    redirect(match queue.following(&query.after) {
        Some(set) => topic.puzzle_url(&cx.page, set),
        None => topic.list_url(&cx.page),
    })
}

pub async fn show(cx: Context, id: Path<String>, Query(query): Query<TopicQuery>) -> Reply {
    let set = find(&cx, &id).await?;
    html(&PuzzlePage::new(&cx.page, query.topic()?, &set))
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
        Err(error) => return refuse(view, &error, Typo::Moves(form.moves)),
    };
    if !set.awaits_verdict(&board) {
        view.turn = PuzzleTurn::shown(board.clone());
    }
    if let Some(cell) = fields::optional_cell(&form.cell).transpose() {
        board = match cell.and_then(|cell| Ok(set.play_on(&board, vec![cell])?)) {
            Ok(board) => board,
            Err(error) => return refuse(view, &error, Typo::Cell(form.cell)),
        };
    }

    cx.spend(Rate::Analysis)?;
    let turn = cx.service.puzzles.play(cx.visitor(), &set, board, hint);
    view.turn = turn.await?;
    html(&view)
}

pub async fn summary(cx: Context) -> Reply {
    let admit = || cx.spend(Rate::Analysis).is_ok();
    let summary = cx.service.puzzles.summary(cx.player(), admit).await?;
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
    let (puzzles, admit) = (&cx.service.puzzles, || cx.spend(Rate::Analysis).is_ok());
    Ok(puzzles.puzzle_queue(cx.player(), motif, admit).await?)
}

fn play_on(set: &SetPuzzle, board: &Game, list: &str) -> Result<Game, WebError> {
    let names = list.split(|it: char| it == ',' || it.is_whitespace());
    let names = names.filter(|name| !name.is_empty());
    // Any move past the board's area is refused, so the rest need not be read.
    let cells = names.take(board.rules().area() + 1).map(fields::cell);
    Ok(set.play_on(board, cells.collect::<Result<_, _>>()?)?)
}

fn refuse(mut view: PuzzlePage<'_>, error: &WebError, typo: Typo) -> Reply {
    view.fault = Some((typo, view.page.language.explain(error)));
    view.refused_foul = error.forbidden_cell();
    html_with(error.status_code(), &view)
}
