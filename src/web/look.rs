//! Whether a browser is shown X and O on paper, or stones on wood.

use actix_web::HttpRequest;
use serde::Deserialize;
use strum::{EnumString, IntoStaticStr};

use super::{Site, cookies};

/// Apart from the signed cookies, so that choosing a look creates no player.
const COOKIE: &str = "inarow_look";

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, EnumString, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Look {
    #[default]
    Marks,
    Stones,
}

impl Look {
    pub fn of(request: &HttpRequest) -> Look {
        cookies::incoming(request)
            .filter(|cookie| cookie.name() == COOKIE)
            .find_map(|cookie| cookie.value().parse().ok())
            .unwrap_or_default()
    }

    /// In the form, the cookie and the style sheet.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn remember(self, request: &HttpRequest, site: &Site) {
        let cookie = cookies::lasting(COOKIE.into(), self.name().into(), site);
        cookies::set(request, cookie);
    }
}
