//! Games as files, out and in.

use actix_web::{
    HttpResponse,
    http::{
        StatusCode,
        header::{self, HeaderValue},
    },
    web::Path,
};
use serde::Deserialize;

use super::context::Context;
use crate::{
    model::GameId,
    notation::{self, Format, Record},
    web::{
        error::WebError,
        forms::{ImportForm, Query, fields},
        http::{Reply, html_with, redirect},
        limits::{Rate, Stored},
        views::{ImportPage, NoSgfPage, Page},
    },
};

pub async fn export(cx: Context, path: Path<(GameId, String)>) -> Reply {
    let (id, extension) = path.into_inner();
    let seated = cx.service.games.game(&id).await?;
    let (format, content_type) = match extension.as_str() {
        "txt" => (Format::Text, "text/plain; charset=utf-8"),
        "psq" => (Format::Psq, "text/plain; charset=utf-8"),
        "sgf" => (Format::Sgf, "application/x-go-sgf"),
        _ => return Err(WebError::NoSuchPage),
    };
    let Some(file) = notation::write(format, &Record::from(&seated)) else {
        let refusal = NoSgfPage {
            page: &cx.page,
            seated,
        };
        return html_with(StatusCode::UNPROCESSABLE_ENTITY, &refusal);
    };
    let disposition = format!("inline; filename=\"inarow-{id}.{extension}\"");
    Ok(HttpResponse::Ok()
        .content_type(content_type)
        .insert_header((header::CONTENT_DISPOSITION, disposition))
        .body(file))
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct PartQuery {
    part: String,
}

pub async fn export_all(cx: Context, Query(query): Query<PartQuery>) -> Reply {
    let part = fields::parsed("part", &query.part)?.unwrap_or(1_usize);
    let index = part.checked_sub(1).ok_or(WebError::NoSuchPage)?;
    let export = cx.service.histories.export(cx.player(), index).await?;
    let export = export.ok_or(WebError::NoSuchPage)?;
    let name = match export.part_count {
        1 => "inarow-games.json".into(),
        count => format!("inarow-games-part-{part}-of-{count}.json"),
    };
    let mut response = HttpResponse::Ok();
    let disposition = format!("attachment; filename=\"{name}\"");
    response.insert_header((header::CONTENT_DISPOSITION, disposition));
    if part < export.part_count {
        let next = cx.page.url(&format!("/player/export?part={}", part + 1));
        response.insert_header((header::LINK, format!("<{next}>; rel=\"next\"")));
    }
    Ok(response.json(notation::collection(&export.games, cx.player())))
}

pub async fn import_form(cx: Context, Query(form): Query<ImportForm>) -> Reply {
    form_page(StatusCode::OK, &cx.page, form.checked(cx.page.language))
}

/// A browser may keep this page, so that Back finds the text in it.
fn form_page(status: StatusCode, page: &Page, form: ImportForm) -> Reply {
    let form = form.fit_to_echo(page.language);
    let mut response = html_with(status, &ImportPage { page, form })?;
    let kept = HeaderValue::from_static("private, no-cache");
    response.headers_mut().insert(header::CACHE_CONTROL, kept);
    Ok(response)
}

pub async fn import(cx: Context) -> Reply {
    // Before the body is read, which is the costly part.
    cx.spend(Rate::Import)?;
    let upload = fields::upload(&cx.request).await?;
    let records = match ImportForm::read(upload, cx.page.language) {
        Ok(records) => records,
        Err(form) => return form_page(StatusCode::UNPROCESSABLE_ENTITY, &cx.page, *form),
    };
    let moves = records.iter().map(|record| record.game.moves().len());
    cx.spend_storage(Stored::Moves, moves.sum())?;
    cx.spend_storage(Stored::Games, records.len())?;
    let id = cx.service.histories.import(cx.visitor(), records).await?;
    redirect(cx.page.game_url(&id, ""))
}
