//! Puzzles, and the summary across games that leads to them.

use actix_web::{
    HttpResponse, ResponseError,
    web::{Data, Path},
};
use serde::Deserialize;

use crate::{
    analysis::Motif,
    game::Game,
    service::{HintStep, PuzzleQueue, PuzzleTurn, Service, SetPuzzle},
    web::{
        error::WebError,
        extract::{Allowance, LongForm, Query, Visitor},
        fields,
        limits::Action,
        page::Page,
        respond::{Reply, html, html_with, redirect},
        views::{PuzzlePage, PuzzlesJson, PuzzlesPage, SummaryPage, Topic, Typo},
    },
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TopicQuery {
    motif: String,
}

impl TopicQuery {
    fn topic(&self) -> Result<Topic, WebError> {
        let motif: Option<Motif> = fields::optional("motif", &self.motif, Topic::motif_named)?;
        Ok(Topic(motif))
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

pub async fn list(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    allowance: Allowance,
    Query(query): Query<TopicQuery>,
) -> Reply {
    let topic = query.topic()?;
    let queue = queue(&service, &visitor, &allowance, topic).await?;
    visitor.renew()?;
    html(&PuzzlesPage {
        page: &page,
        topic,
        queue,
    })
}

pub async fn as_json(
    service: Data<Service>,
    visitor: Visitor,
    allowance: Allowance,
    Query(query): Query<TopicQuery>,
) -> Reply {
    let queue = queue(&service, &visitor, &allowance, query.topic()?).await?;
    Ok(HttpResponse::Ok().json(PuzzlesJson::new(&queue)))
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct NextQuery {
    /// The puzzle that the visitor is leaving.
    after: String,
}

pub async fn next(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    allowance: Allowance,
    Query(query): Query<TopicQuery>,
    Query(NextQuery { after }): Query<NextQuery>,
) -> Reply {
    let topic = query.topic()?;
    let queue = queue(&service, &visitor, &allowance, topic).await?;
    redirect(match queue.following(&after) {
        Some(set) => topic.puzzle_url(&page, set),
        None => topic.list_url(&page),
    })
}

pub async fn show(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    id: Path<String>,
    Query(query): Query<TopicQuery>,
) -> Reply {
    let set = service.puzzle(&id).await?.ok_or(WebError::NoSuchPuzzle)?;
    html(&PuzzlePage::new(
        &page,
        query.topic()?,
        &set,
        visitor.player(),
    ))
}

pub async fn play(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    allowance: Allowance,
    id: Path<String>,
    Query(query): Query<TopicQuery>,
    LongForm(form): LongForm<PuzzleForm>,
) -> Reply {
    let set = service.puzzle(&id).await?.ok_or(WebError::NoSuchPuzzle)?;
    let hint = fields::optional("hint", &form.hint, hint_named)?;
    let mut view = PuzzlePage::new(&page, query.topic()?, &set, visitor.player());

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

    allowance.spend(Action::Analysis)?;
    let session = visitor.session_or_new();
    let asker = allowance.asker(&visitor)?;
    let turn = service.play_puzzle(&asker, &session.player, &set, board, hint);
    view.turn = turn.await?;
    if view.turn.counted.is_some() {
        visitor.keep_if_new(&session)?;
    }
    html(&view)
}

pub async fn summary(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    allowance: Allowance,
) -> Reply {
    let admit = || allowance.spend(Action::Analysis).is_ok();
    let summary = service.summary(visitor.player(), admit).await?;
    html(&SummaryPage {
        page: &page,
        summary,
    })
}

async fn queue(
    service: &Data<Service>,
    visitor: &Visitor,
    allowance: &Allowance,
    Topic(motif): Topic,
) -> Result<PuzzleQueue, WebError> {
    let admit = || allowance.spend(Action::Analysis).is_ok();
    Ok(service.puzzle_queue(visitor.player(), motif, admit).await?)
}

fn play_on(set: &SetPuzzle, board: &Game, list: &str) -> Result<Game, WebError> {
    let names = list.split(|it: char| it == ',' || it.is_whitespace());
    let names = names.filter(|name| !name.is_empty());
    // Any move past the board's area is refused, so the rest need not be read.
    let cells = names.take(board.rules().area() + 1).map(fields::cell);
    Ok(set.play_on(board, cells.collect::<Result<_, _>>()?)?)
}

fn refuse(mut view: PuzzlePage<'_>, error: &WebError, typo: Typo) -> Reply {
    view.fault = Some((typo, error.explain(view.page)));
    view.refused_foul = error.forbidden_cell();
    html_with(error.status_code(), &view)
}

fn hint_named(name: &str) -> Option<HintStep> {
    match name {
        "what" => Some(HintStep::What),
        "where" => Some(HintStep::Where),
        _ => None,
    }
}
