//! What every template needs: the language, the player, and the site's addresses.

use std::net::SocketAddr;

use actix_web::{HttpRequest, web::Data};
use url::{Host, Url};

use super::{assets, look::Look};
use crate::{
    game::Cell,
    model::{GameId, Name, Settings},
    web::{
        error::WebError,
        forms::SettingsForm,
        http::{Site, shared},
        i18n::{Language, Phrase, preference},
        session::Identity,
    },
};

pub struct Page {
    pub language: Language,
    pub look: Look,
    pub identity: Identity,
    site: Data<Site>,
    request: HttpRequest,
}

impl Page {
    pub fn of(request: &HttpRequest) -> Result<Page, WebError> {
        Ok(Page {
            language: preference::language_of(request),
            look: Look::of(request),
            identity: Identity::of(request),
            site: shared::<Site>(request)?.clone(),
            request: request.clone(),
        })
    }

    pub fn say(&self, key: &'static str) -> Phrase {
        Phrase::new(self.language, key)
    }

    /// The player's last settings.
    pub fn settings(&self) -> Settings {
        SettingsForm::stored(self.identity.settings())
    }

    pub fn player_name(&self, name: Option<&Name>) -> String {
        self.language.player_name(name)
    }

    pub fn own_name(&self) -> String {
        self.player_name(self.identity.name())
    }

    pub fn url(&self, path: &str) -> String {
        format!("{}{path}", self.site.base)
    }

    pub fn game_url(&self, id: &GameId, suffix: &str) -> String {
        format!("{}/games/{id}{suffix}", self.site.base)
    }

    /// The game's page, scrolled to `cell` even without scripts.
    pub fn cell_url(&self, id: &GameId, cell: Option<Cell>) -> String {
        match cell {
            Some(cell) => self.game_url(id, &format!("#{cell}")),
            None => self.game_url(id, ""),
        }
    }

    /// Where to go once the player is no longer on this browser.
    pub fn url_after_leaving(&self) -> String {
        self.url(if self.identity.has_others() {
            "/players"
        } else {
            "/"
        })
    }

    /// This page in the language that the switch offers.
    pub fn other_language_url(&self) -> String {
        let (request, other) = (&self.request, self.language.other());
        if request.method().is_safe() {
            preference::switch_to(other, request.query_string())
        } else if self.site.path_of(request) == "/games" {
            self.url("/") + &preference::switch_to(other, "")
        } else {
            // Any other address that takes a post leads back to its own page.
            request.path().to_owned() + &preference::switch_to(other, "")
        }
    }

    /// A link to this very page. The answer to a form has none.
    pub fn own_query(&self) -> Option<String> {
        let request = &self.request;
        request
            .method()
            .is_safe()
            .then(|| format!("?{}", request.query_string()))
    }

    pub fn asset(&self, name: &str) -> String {
        format!("{}/static/{}", self.site.base, assets::hashed_name(name))
    }

    /// False for the answer to a form, which has no address to come back to.
    pub fn is_at(&self, path: &str) -> bool {
        self.request.method().is_safe() && self.site.path_of(&self.request) == path
    }

    /// Such as `https://games.example`, for an address that leaves the site.
    pub fn origin(&self) -> String {
        if let Some(public_url) = &self.site.public_url {
            return public_url.origin.ascii_serialization();
        }
        let header = |name| self.request.headers().get(name)?.to_str().ok();
        let scheme = match header("x-forwarded-proto") {
            Some("https") => "https",
            _ => "http",
        };
        let host = header("host").unwrap_or("localhost");
        match host.parse::<SocketAddr>() {
            // A browser may open `0.0.0.0` on the server itself, but nobody else can.
            Ok(address) if address.ip().is_unspecified() => {
                format!(
                    "{scheme}://{}",
                    SocketAddr::new(self.site.own_ip, address.port())
                )
            }
            _ => format!("{scheme}://{host}"),
        }
    }

    /// Whether a link to the site would lead another device to itself.
    pub fn is_origin_local(&self) -> bool {
        Url::parse(&self.origin()).is_ok_and(|url| match url.host() {
            Some(Host::Ipv4(address)) => address.is_loopback(),
            Some(Host::Ipv6(address)) => address.is_loopback(),
            host => host == Some(Host::Domain("localhost")),
        })
    }
}
