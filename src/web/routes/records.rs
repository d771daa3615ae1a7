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
    game::Rules,
    model::{Action, GameId},
    notation::{self, Format, Record},
    web::{
        error::WebError,
        forms::{Form, ImportForm, Query, fields, read_rule},
        http::{Reply, html_with, redirect},
        i18n::Phrase,
        limits::Stored,
        views::{ImportPage, NoSgfPage, Page},
    },
};

/// Proxies refuse an answer whose head is long.
const MOST_DAMAGED_NAMED: usize = 50;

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
    let (mut response, mut name) = (HttpResponse::Ok(), "inarow-games".to_owned());
    if export.part_count > 1 {
        name += &format!("-part-{part}-of-{}", export.part_count);
    }
    // The array has no place for a note, so the file's name says it to people and a header to programs.
    if let damaged @ [_, ..] = &export.games.damaged[..] {
        name += &format!("-{}-damaged-left-out", damaged.len());
        let named = damaged.iter().take(MOST_DAMAGED_NAMED);
        let ids: Vec<String> = named
            .map(|id| id.as_str().escape_default().to_string())
            .collect();
        response.insert_header(("inarow-left-out", ids.join(", ")));
    }
    let disposition = format!("attachment; filename=\"{name}.json\"");
    response.insert_header((header::CONTENT_DISPOSITION, disposition));
    if part < export.part_count {
        let next = cx.page.url(&format!("/player/export?part={}", part + 1));
        response.insert_header((header::LINK, format!("<{next}>; rel=\"next\"")));
    }
    Ok(response.json(notation::collection(&export.games.sound, cx.player())))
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
    // A client that is in debt is refused before its body is read.
    cx.pay_for_work(0.0)?;
    let upload = fields::upload(&cx.request).await?;
    let records = match cx.metered(|| ImportForm::read(upload, cx.page.language))? {
        Ok(records) => records,
        Err(form) => return form_page(StatusCode::UNPROCESSABLE_ENTITY, &cx.page, *form),
    };
    let moves = records.iter().map(|record| record.game.moves().len());
    cx.spend_storage(Stored::Moves, moves.sum())?;
    cx.spend_storage(Stored::Games, records.len())?;
    let id = cx.service.histories.import(cx.visitor(), records).await?;
    redirect(cx.page.game_url(&id, ""))
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct RulesForm {
    size: String,
    win_length: String,
    rule: String,
}

/// Reads an import again. A field that is left blank stays as it is.
pub async fn read_as(cx: Context, id: Path<GameId>, Form(form): Form<RulesForm>) -> Reply {
    let language = cx.page.language;
    let refused = |cause: Phrase| WebError::BadPosition(cause.to_string());
    let read = async {
        let now = cx.service.games.game(&id).await?.game.rules();
        let size = fields::board_number(&form.size).unwrap_or(now.size().into());
        let length = fields::board_number(&form.win_length).unwrap_or(now.win_length().into());
        let rule = read_rule(&form.rule, language).map_err(refused)?;
        let rules = Rules::new(size, length).and_then(|it| it.under(rule.unwrap_or(now.rule())));
        let rules = rules.map_err(|error| refused(language.explain_rules(error)))?;
        cx.act(&id, "", Ok(Action::ReadAs(rules))).await
    };
    match read.await {
        Ok(_) => cx.go_to(cx.page.game_url(&id, "")),
        Err(error) => cx.refuse(&id, error, None).await,
    }
}
