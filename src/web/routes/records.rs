//! Games as files, out and in.

use actix_web::{
    HttpRequest, HttpResponse,
    http::{
        StatusCode,
        header::{self, HeaderValue},
    },
    web::{Data, Path},
};
use serde::Deserialize;

use crate::{
    model::GameId,
    notation::{self, Format, Record},
    service::Service,
    web::{
        error::WebError,
        extract::{Allowance, Query, Visitor},
        fields,
        import_form::ImportForm,
        limits::{Action, Stored},
        page::Page,
        respond::{Reply, html_with, redirect},
        views::{ImportPage, NoSgfPage},
    },
};

pub async fn export(service: Data<Service>, page: Page, path: Path<(GameId, String)>) -> Reply {
    let (id, extension) = path.into_inner();
    let seated = service.game(&id).await?;
    let format = match extension.as_str() {
        "txt" => Format::Text,
        "psq" => Format::Psq,
        "sgf" => Format::Sgf,
        _ => return Err(WebError::NoSuchPage),
    };
    let Some(file) = notation::write(format, &Record::from(&seated)) else {
        let refusal = NoSgfPage {
            page: &page,
            seated,
        };
        return html_with(StatusCode::UNPROCESSABLE_ENTITY, &refusal);
    };
    let disposition = format!("inline; filename=\"inarow-{id}.{extension}\"");
    Ok(HttpResponse::Ok()
        .content_type(content_type(format))
        .insert_header((header::CONTENT_DISPOSITION, disposition))
        .body(file))
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct PartQuery {
    part: String,
}

pub async fn export_all(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    Query(query): Query<PartQuery>,
) -> Reply {
    let part = fields::number("part", &query.part)?.unwrap_or(1_usize);
    let index = part.checked_sub(1).ok_or(WebError::NoSuchPage)?;
    let export = service.export(visitor.player(), index).await?;
    let export = export.ok_or(WebError::NoSuchPage)?;
    let name = match export.part_count {
        1 => "inarow-games.json".into(),
        count => format!("inarow-games-part-{part}-of-{count}.json"),
    };
    let mut response = HttpResponse::Ok();
    let disposition = format!("attachment; filename=\"{name}\"");
    response.insert_header((header::CONTENT_DISPOSITION, disposition));
    if part < export.part_count {
        let next = page.url(&format!("/player/export?part={}", part + 1));
        response.insert_header((header::LINK, format!("<{next}>; rel=\"next\"")));
    }
    Ok(response.json(notation::collection(&export.games)))
}

fn content_type(format: Format) -> &'static str {
    match format {
        Format::Text | Format::Psq => "text/plain; charset=utf-8",
        Format::Sgf => "application/x-go-sgf",
    }
}

pub async fn import_form(page: Page, Query(form): Query<ImportForm>) -> Reply {
    form_page(StatusCode::OK, &page, form.checked(&page))
}

/// A browser may keep this page, so that Back finds the text in it.
fn form_page(status: StatusCode, page: &Page, form: ImportForm) -> Reply {
    let form = form.fit_to_echo(page);
    let mut response = html_with(status, &ImportPage { page, form })?;
    let kept = HeaderValue::from_static("private, no-cache");
    response.headers_mut().insert(header::CACHE_CONTROL, kept);
    Ok(response)
}

pub async fn import(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    allowance: Allowance,
    request: HttpRequest,
) -> Reply {
    // Before the body is read, which is the dear part.
    allowance.spend(Action::Import)?;
    let upload = fields::upload(&request).await?;
    let records = match ImportForm::read(upload, &page) {
        Ok(records) => records,
        Err(form) => return form_page(StatusCode::UNPROCESSABLE_ENTITY, &page, *form),
    };
    let moves = records.iter().map(|record| record.game.moves().len());
    allowance.store(Stored::Moves, moves.sum())?;
    allowance.store(Stored::Games, records.len())?;
    let session = visitor.session_or_new();
    let id = service.import(&session.player, records).await?;
    visitor.keep_if_new(&session)?;
    redirect(page.game_url(&id, ""))
}
