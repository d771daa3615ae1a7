//! The one signed cookie. It names a browser; the database says who plays on it.

use actix_web::{
    HttpRequest, HttpResponse,
    cookie::{Cookie, CookieJar, Key},
};
use jiff::Timestamp;
use sha2::{Digest, Sha256};

use crate::{
    model::BrowserId,
    web::http::{Site, cookies},
};

const RENEW_AFTER_SECONDS: i64 = 24 * 60 * 60;

/// Signs and verifies this instance's cookie.
pub struct CookieSigner {
    key: Key,
    /// Cookies ignore the port, so each instance on a host needs a name of its own.
    name: String,
}

#[derive(Clone, Debug)]
pub struct BrowserCookie {
    pub browser: BrowserId,
    /// Raised to sign out the copies of this cookie.
    pub generation: i64,
    /// When the cookie was last set, in seconds since 1970. Zero if it has not been.
    set_at: i64,
}

impl BrowserCookie {
    pub fn new(browser: BrowserId) -> BrowserCookie {
        BrowserCookie {
            browser,
            generation: 0,
            set_at: 0,
        }
    }

    /// The time serves as the generation, so it outranks any that a copy has been given before.
    pub fn next_generation(&self) -> BrowserCookie {
        BrowserCookie {
            generation: Timestamp::now().as_second().max(self.generation + 1),
            ..self.clone()
        }
    }

    pub fn is_due_for_renewal(&self) -> bool {
        Timestamp::now().as_second() - self.set_at > RENEW_AFTER_SECONDS
    }
}

impl CookieSigner {
    pub fn new(key: &[u8; 64]) -> CookieSigner {
        let instance = format!("{:x}", Sha256::digest(key));
        CookieSigner {
            key: Key::from(key),
            name: format!("inarow_{}", &instance[..8]),
        }
    }

    pub fn read(&self, request: &HttpRequest) -> Option<BrowserCookie> {
        let own = cookies::incoming(request).filter(|cookie| cookie.name() == self.name);
        let read = own.filter_map(|cookie| {
            let value = self.verify(cookie)?;
            let mut parts = value.split('.');
            Some(BrowserCookie {
                browser: parts.next()?.into(),
                generation: parts.next()?.parse().ok()?,
                set_at: parts.next()?.parse().ok()?,
            })
        });
        read.max_by_key(|cookie| cookie.generation)
    }

    pub fn write(&self, response: &mut HttpResponse, site: &Site, cookie: &BrowserCookie) {
        let now = Timestamp::now().as_second();
        let value = format!("{}.{}.{now}", cookie.browser, cookie.generation);
        let mut jar = CookieJar::new();
        jar.signed_mut(&self.key)
            .add(Cookie::new(self.name.clone(), value));
        for signed in jar.iter() {
            cookies::set(response, site, signed.name(), signed.value());
        }
    }

    /// The value of a cookie that this instance signed.
    pub(super) fn verify(&self, cookie: Cookie<'_>) -> Option<String> {
        let verified = CookieJar::new()
            .signed(&self.key)
            .verify(cookie.into_owned())?;
        Some(verified.value().to_owned())
    }
}
