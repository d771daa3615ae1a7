mod history;
mod learning;
mod play;
mod records;
mod review;

use actix_web::{
    FromRequest, Handler, HttpResponse, Resource, Responder,
    http::{StatusCode, header},
    web::{self, Path, ServiceConfig},
};

use super::{assets, error::WebError, views::HelpPage, visit::Visit};

type Reply = Result<HttpResponse, WebError>;

pub fn configure(config: &mut ServiceConfig) {
    config
        .service(page("/healthz", async || "ok\n"))
        .service(page("", async |visit: Visit| {
            visit.redirect(visit.url("/"))
        }))
        .service(page("/", play::front))
        .service(page("/help", async |visit: Visit| {
            visit.render(StatusCode::OK, &HelpPage { visit: &visit })
        }))
        .service(page("/static/{name:.+}", asset))
        .service(page("/games", history::list).post(play::start))
        .service(page("/games/{id:[^/.]+}.{format}", records::export))
        .service(page("/games/{id}", play::show))
        .service(resource("/games/{id}/moves").post(play::make_move))
        .service(resource("/games/{id}/undo").post(play::undo))
        .service(resource("/games/{id}/resign").post(play::resign))
        .service(resource("/games/{id}/delete").post(history::delete))
        .service(resource("/games/{id}/hint").post(play::hint))
        .service(page("/games/{id}/review", review::show))
        .service(page("/games/{id}/review.json", review::as_json))
        .service(page("/games/{id}/retry", review::retry))
        .service(page("/import", records::import_form).post(records::import))
        .service(page("/games/{id}/study", learning::study))
        .service(page("/learning", learning::show))
        .service(resource("/learning/reset").post(learning::reset))
        .service(resource("/learning/rebuild").post(learning::rebuild))
        .service(page("/games/{id}/replay", history::replay));
}

fn resource(path: &str) -> Resource {
    web::resource(path).default_service(web::to(async || -> Reply { Err(WebError::WrongMethod) }))
}

fn page<F, Arguments>(path: &str, handler: F) -> Resource
where
    F: Handler<Arguments, Output: Responder + 'static>,
    Arguments: FromRequest + 'static,
{
    resource(path).get(handler.clone()).head(handler)
}

pub async fn not_found() -> Reply {
    Err(WebError::NoSuchPage)
}

async fn asset(name: Path<String>) -> Reply {
    let asset = assets::find(&name).ok_or(WebError::NoSuchPage)?;
    Ok(HttpResponse::Ok()
        .content_type(asset.content_type)
        .insert_header((header::CACHE_CONTROL, "public, max-age=31536000, immutable"))
        .body(asset.body.as_str()))
}
