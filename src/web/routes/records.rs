//! Games as files.

use actix_web::{HttpResponse, web::Path};
use serde_json::json;

use super::Reply;
use crate::{
    service::GameId,
    web::{error::WebError, visit::Visit},
};

pub async fn export(visit: Visit, path: Path<(GameId, String)>) -> Reply {
    if path.1 != "json" {
        return Err(WebError::NoSuchPage);
    }
    let stored = visit.service().game(&path.0)?;
    let rules = stored.game.rules();
    Ok(HttpResponse::Ok().json(json!({
        "id": stored.id, "size": rules.size(), "win_length": rules.win_length(), "opponent": stored.opponent,
        "side": stored.side(), "revision": stored.revision, "moves": stored.game.moves(),
        "result": stored.outcome().name(), "winning_line": stored.game.winning_line(),
    })))
}
