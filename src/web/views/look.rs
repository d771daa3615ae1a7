//! Whether a browser is shown X and O on paper, or stones on wood.

use actix_web::{HttpRequest, HttpResponse};
use serde::Deserialize;
use strum::{EnumString, IntoStaticStr};

use crate::web::http::{Site, cookies};

/// The look belongs to the browser, not to a player.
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
        cookies::value(request, COOKIE).unwrap_or_default()
    }

    /// In the form, the cookie and the style sheet.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn remember(self, response: &mut HttpResponse, site: &Site) {
        cookies::set(response, site, COOKIE, self.name());
    }
}
