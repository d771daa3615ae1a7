//! Games as files, out and in.

use actix_web::{
    HttpResponse,
    http::{StatusCode, header},
    web::{Path, Payload},
};

use super::Reply;
use crate::{
    notation::{self, Assumed, Format, JsonRecord},
    service::GameId,
    web::{
        error::WebError,
        fields,
        limits::Action,
        record_words::explain_record,
        session::Session,
        views::{ImportForm, ImportPage, NoSgfPage},
        visit::Visit,
    },
};

pub async fn export(visit: Visit, path: Path<(GameId, String)>) -> Reply {
    let (id, extension) = path.into_inner();
    let stored = visit.service().game(&id)?;
    let (format, content_type) = match extension.as_str() {
        "json" => {
            let record = JsonRecord::new(
                id.to_string(),
                &stored.game,
                stored.outcome(),
                stored.opponent,
                stored.side(),
                stored.revision,
            );
            return Ok(HttpResponse::Ok().json(record));
        }
        "txt" => (Format::Text, "text/plain; charset=utf-8"),
        "psq" => (Format::Psq, "text/plain; charset=utf-8"),
        "sgf" => (Format::Sgf, "application/x-go-sgf"),
        _ => return Err(WebError::NoSuchPage),
    };
    let Some(file) = notation::write(format, &stored.game, stored.resigned) else {
        return visit.render(
            StatusCode::UNPROCESSABLE_ENTITY,
            &NoSgfPage {
                visit: &visit,
                stored,
            },
        );
    };
    let disposition = format!("inline; filename=\"inarow-{}.{extension}\"", stored.id);
    Ok(HttpResponse::Ok()
        .content_type(content_type)
        .insert_header((header::CONTENT_DISPOSITION, disposition))
        .body(file))
}

pub async fn import_form(visit: Visit) -> Reply {
    visit.render(
        StatusCode::OK,
        &ImportPage {
            visit: &visit,
            form: ImportForm::default(),
        },
    )
}

pub async fn import(mut visit: Visit, body: Payload) -> Reply {
    visit.spend(Action::Import)?;
    let mut parts = fields::upload(&visit.request, body).await?;
    let mut field = |name: &str| parts.remove(name).unwrap_or_default();
    let (file, pasted) = (field("file"), field("text"));
    let [text, size, win_length] = [&pasted, &field("size"), &field("win_length")]
        .map(|bytes| String::from_utf8_lossy(bytes).into_owned());
    let assumed = Assumed {
        size: fields::board_number(&size),
        win_length: fields::board_number(&win_length),
    };
    let record = match (file.is_empty(), text.trim().is_empty()) {
        (false, false) => Err(visit.say("import-both")),
        (true, true) => Err(visit.say("import-neither")),
        (true, false) => notation::read_text(&text, assumed)
            .map_err(|error| explain_record(&error, visit.language)),
        (false, true) => {
            notation::read(&file, assumed).map_err(|error| explain_record(&error, visit.language))
        }
    };
    let record = match record {
        Ok(record) => record,
        Err(fault) => {
            let form = ImportForm {
                text,
                size,
                win_length,
                fault: Some(fault),
            };
            return visit.render(
                StatusCode::UNPROCESSABLE_ENTITY,
                &ImportPage {
                    visit: &visit,
                    form,
                },
            );
        }
    };
    let session = visit.session.get_or_insert_with(Session::new).clone();
    let id = visit.service().import(&session.player, record).await?;
    Ok(visit.redirect(visit.game_url(&id, "")))
}
