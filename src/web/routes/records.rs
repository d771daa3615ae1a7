//! Games as files, out and in.

use actix_web::{
    HttpRequest, HttpResponse,
    http::{StatusCode, header},
    web::{Data, Path, Payload},
};

use crate::{
    model::GameId,
    notation::{self, Format, JsonRecord},
    service::Service,
    web::{
        error::WebError,
        extract::{Allowance, Visitor},
        fields,
        import_form::ImportForm,
        limits::Action,
        page::Page,
        respond::{Reply, html, html_with, redirect},
        views::{ImportPage, NoSgfPage},
    },
};

pub async fn export(service: Data<Service>, page: Page, path: Path<(GameId, String)>) -> Reply {
    let (id, extension) = path.into_inner();
    let seated = service.game(&id).await?;
    let format = match extension.as_str() {
        "json" => return Ok(HttpResponse::Ok().json(JsonRecord::from(&seated))),
        "txt" => Format::Text,
        "psq" => Format::Psq,
        "sgf" => Format::Sgf,
        _ => return Err(WebError::NoSuchPage),
    };
    let Some(file) = notation::write(format, &seated.game, seated.settlement) else {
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

fn content_type(format: Format) -> &'static str {
    match format {
        Format::Text | Format::Psq => "text/plain; charset=utf-8",
        Format::Sgf => "application/x-go-sgf",
    }
}

pub async fn import_form(page: Page) -> Reply {
    html(&ImportPage {
        page: &page,
        form: ImportForm::default(),
    })
}

pub async fn import(
    service: Data<Service>,
    page: Page,
    visitor: Visitor,
    allowance: Allowance,
    request: HttpRequest,
    body: Payload,
) -> Reply {
    // Before the body is read, which is the dear part.
    allowance.spend(Action::Import)?;
    let upload = fields::upload(&request, body).await?;
    let record = match ImportForm::read(upload, &page) {
        Ok(record) => record,
        Err(form) => {
            let refusal = ImportPage {
                page: &page,
                form: *form,
            };
            return html_with(StatusCode::UNPROCESSABLE_ENTITY, &refusal);
        }
    };
    let session = visitor.session_or_new();
    let id = service.import(&session.player, record).await?;
    visitor.keep_if_new(&session)?;
    redirect(page.game_url(&id, ""))
}
