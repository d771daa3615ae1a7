//! Games as files, out and in.

use actix_web::{
    HttpRequest, HttpResponse,
    http::{
        StatusCode,
        header::{self, HeaderValue},
    },
    web::{Data, Path, Payload},
};

use crate::{
    model::GameId,
    notation::{self, Format},
    service::Service,
    web::{
        error::WebError,
        extract::{Allowance, Query, Visitor},
        fields,
        import_form::ImportForm,
        limits::Action,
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

pub async fn import_form(page: Page, Query(form): Query<ImportForm>) -> Reply {
    form_page(StatusCode::OK, &page, form.checked(&page))
}

/// A browser may keep this page, so that Back finds the text in it.
fn form_page(status: StatusCode, page: &Page, form: ImportForm) -> Reply {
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
    body: Payload,
) -> Reply {
    // Before the body is read, which is the dear part.
    allowance.spend(Action::Import)?;
    let upload = fields::upload(&request, body).await?;
    let record = match ImportForm::read(upload, &page) {
        Ok(record) => record,
        Err(form) => return form_page(StatusCode::UNPROCESSABLE_ENTITY, &page, *form),
    };
    let session = visitor.session_or_new();
    let id = service.import(&session.player, record).await?;
    visitor.keep_if_new(&session)?;
    redirect(page.game_url(&id, ""))
}
