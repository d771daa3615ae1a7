//! What every template needs: the language, and the site's addresses.

use actix_web::HttpRequest;

use super::{
    Site, assets,
    identity::Identity,
    language::{Language, Phrase},
    look::Look,
    preference,
};
use crate::{
    game::Cell,
    model::{GameId, Name},
};

pub struct Page {
    pub language: Language,
    /// This page in the language that the switch offers.
    pub other_language_url: String,
    pub look: Look,
    /// Such as `https://games.example`, for an address that leaves the site.
    pub origin: String,
    pub identity: Identity,
    base: String,
    /// Below the base; `None` for the answer to a form, which has no address to come back to.
    path: Option<String>,
}

impl Page {
    pub fn of(request: &HttpRequest, site: &Site) -> Page {
        let language = preference::language_of(request);
        let other = language.other();
        let mut page = Page {
            language,
            other_language_url: format!("{}/{}", site.base, preference::switch_to(other, "")),
            look: Look::of(request),
            origin: origin_of(request, site),
            identity: Identity::of(request),
            base: site.base.clone(),
            path: None,
        };
        if request.method().is_safe() {
            page.other_language_url = preference::switch_to(other, request.query_string());
            page.path = request.path().strip_prefix(&site.base).map(String::from);
        } else if request.path() != page.url("/games") {
            // Any other address that takes a post leads back to its own page.
            page.other_language_url = request.path().to_owned() + &preference::switch_to(other, "");
        }
        page
    }

    pub fn say(&self, key: &'static str) -> Phrase {
        Phrase::new(self.language, key)
    }

    pub fn player_name(&self, name: Option<&Name>) -> String {
        match name {
            Some(name) => name.to_string(),
            None => self.say("players-unnamed").to_string(),
        }
    }

    pub fn own_name(&self) -> String {
        self.player_name(self.identity.name.as_ref())
    }

    pub fn url(&self, path: &str) -> String {
        format!("{}{path}", self.base)
    }

    pub fn game_url(&self, id: &GameId, suffix: &str) -> String {
        format!("{}/games/{id}{suffix}", self.base)
    }

    /// The game's page, scrolled to `cell` even without scripts.
    pub fn cell_url(&self, id: &GameId, cell: Option<Cell>) -> String {
        match cell {
            Some(cell) => self.game_url(id, &format!("#{cell}")),
            None => self.game_url(id, ""),
        }
    }

    pub fn asset(&self, name: &str) -> String {
        format!("{}/static/{}", self.base, assets::hashed_name(name))
    }

    pub fn is_at(&self, path: &str) -> bool {
        self.path.as_deref() == Some(path)
    }
}

fn origin_of(request: &HttpRequest, site: &Site) -> String {
    if let Some(public_url) = &site.public_url {
        return public_url.origin.ascii_serialization();
    }
    let header = |name| request.headers().get(name)?.to_str().ok();
    let scheme = match header("x-forwarded-proto") {
        Some("https") => "https",
        _ => "http",
    };
    format!("{scheme}://{}", header("host").unwrap_or("localhost"))
}
