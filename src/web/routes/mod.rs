//! Every address. A handler parses, calls one use case and hands what that returns to a view.

mod action;
mod analysis_board;
mod context;
mod devices;
mod follow;
mod friends;
mod history;
mod learning;
mod look;
mod play;
mod players;
mod profile;
mod puzzles;
mod records;
mod setup;
mod start;

use actix_web::{
    FromRequest, Handler, HttpRequest, HttpResponse, Resource, Responder,
    http::header,
    web::{self, Path, ServiceConfig},
};
use context::Context;
pub use devices::LINK_PREFIX;
pub use puzzles::shows_refusals_in_place;

use super::{
    error::WebError,
    http::{Reply, html, redirect},
    views::{HelpPage, assets},
};

pub fn configure(config: &mut ServiceConfig) {
    config
        .service(get("/healthz", async || "ok\n"))
        .service(get("", async |cx: Context| cx.redirect("/")))
        .service(get("/", start::front))
        .service(get("/new", setup::show))
        .service(get("/help", help))
        .service(get("/look", async |cx: Context| cx.redirect("/")).post(look::choose))
        // Routes are tried in order, and each that has a pattern costs a match, so moves come first.
        .service(post("/games/{id}/moves", play::make_move))
        .service(get("/static/{name:.+}", asset))
        .service(get("/games", history::list).post(start::new_game))
        .service(get("/games/{id:[^/.]+}.json", follow::as_json))
        .service(get("/games/{id:[^/.]+}.{format}", records::export))
        .service(get("/games/{id}", play::show))
        .service(post(
            "/games/{id}/{verb:choose|hint|resign|draw|claim}",
            play::act,
        ))
        .service(post("/games/{id}/undo", play::undo))
        .service(post("/games/{id}/rules", records::read_as))
        .service(post("/games/{id}/join", friends::join))
        .service(get("/games/{id}/rematch", friends::rematch_news).post(friends::rematch))
        .service(post("/games/{id}/cancel", friends::cancel_invitation))
        .service(get("/games/{id}/live", follow::live))
        .service(get("/games/{id}/picture.png", friends::picture))
        .service(get("/games/{id}/ask/{verb:resign|draw}", play::ask))
        .service(get("/games/{id}/delete", history::ask_to_delete).post(history::delete))
        .service(get("/games/{id}/replay", analysis_board::replay))
        .service(get("/games/{id}/review", analysis_board::review))
        .service(get("/games/{id}/review.json", analysis_board::review_json))
        .service(get("/games/{id}/retry", analysis_board::retry))
        .service(get("/analysis", analysis_board::analysis))
        .service(get("/analysis.json", analysis_board::analysis_json))
        .service(get("/games/{id}/training", learning::training_note))
        .service(get("/player", profile::show).post(profile::rename))
        .service(get("/player/delete", profile::ask_to_delete).post(profile::delete))
        .service(get("/player/link", devices::ask_for_new_link).post(devices::make_link))
        .service(get("/player/link/{secret}", devices::ask_to_follow).post(devices::follow))
        .service(
            get("/player/sign-out-others", devices::ask_to_sign_out).post(devices::sign_out_others),
        )
        .service(get("/player/leave", devices::ask_to_leave).post(devices::leave))
        .service(get("/player/signed-out", devices::signed_out))
        .service(get("/players", players::list).post(players::add))
        .service(post("/players/switch", players::switch))
        .service(get("/player.json", profile::as_json))
        .service(get("/puzzles", puzzles::list))
        .service(get("/puzzles.json", puzzles::as_json))
        .service(get("/puzzles/next", puzzles::next))
        .service(get("/puzzles/{id}", puzzles::show).post(puzzles::play))
        .service(get("/summary", puzzles::summary))
        .service(get("/player/export", records::export_all))
        .service(get("/import", records::import_form).post(records::import))
        .service(get("/learning", learning::show))
        .service(get("/learning.json", learning::as_json))
        .service(post("/learning/reset", learning::reset))
        .service(post("/learning/rebuild", learning::rebuild));
}

/// A resource that answers GET and HEAD.
fn get<F, Arguments>(path: &str, handler: F) -> Resource
where
    F: Handler<Arguments, Output: Responder + 'static>,
    Arguments: FromRequest + 'static,
{
    web::resource(path).get(handler.clone()).head(handler)
}

/// A resource that only takes posts. Back, a reload or a link may still ask for it, and is sent to
/// its page, which is the address one step up.
fn post<F, Arguments>(path: &str, handler: F) -> Resource
where
    F: Handler<Arguments, Output: Responder + 'static>,
    Arguments: FromRequest + 'static,
{
    get(path, to_own_page).post(handler)
}

async fn to_own_page(request: HttpRequest) -> Reply {
    let (page, _) = request
        .path()
        .rsplit_once('/')
        .ok_or(WebError::NoSuchPage)?;
    match request.query_string() {
        "" => redirect(page.into()),
        query => redirect(format!("{page}?{query}")),
    }
}

pub async fn not_found() -> Reply {
    Err(WebError::NoSuchPage)
}

async fn help(cx: Context) -> Reply {
    html(&HelpPage { page: &cx.page })
}

async fn asset(name: Path<String>) -> Reply {
    let asset = assets::find(&name).ok_or(WebError::NoSuchPage)?;
    Ok(HttpResponse::Ok()
        .content_type(asset.content_type)
        .insert_header((header::CACHE_CONTROL, "public, max-age=31536000, immutable"))
        .body(asset.body.as_str()))
}
