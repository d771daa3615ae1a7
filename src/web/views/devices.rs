//! The device link: the page that shows it, and the one that it leads to.

use std::fmt::Write;

use askama::Template;
use qrcode::{Color, QrCode};
use url::{Host, Url};

use crate::{model::Profile, web::page::Page};

/// Scanners need this many light modules around a code.
const QUIET_ZONE: usize = 4;

#[derive(Template)]
#[template(path = "link.html")]
pub struct LinkPage<'a> {
    page: &'a Page,
    path: String,
    address: String,
    /// `None` if the address is too long for one.
    code: Option<Code>,
    /// Whether the address means "this computer" on every device.
    is_local: bool,
}

/// A QR code as an SVG path, one unit a module.
struct Code {
    side: usize,
    path: String,
}

impl<'a> LinkPage<'a> {
    pub fn new(page: &'a Page, path: String) -> LinkPage<'a> {
        let address = format!("{}{path}", page.origin);
        let url = Url::parse(&address).ok();
        LinkPage {
            page,
            code: Code::of(&address),
            path,
            address,
            is_local: match url.as_ref().and_then(Url::host) {
                Some(Host::Ipv4(address)) => address.is_loopback(),
                Some(Host::Ipv6(address)) => address.is_loopback(),
                host => host == Some(Host::Domain("localhost")),
            },
        }
    }
}

impl Code {
    fn of(text: &str) -> Option<Code> {
        let code = QrCode::new(text).ok()?;
        let width = code.width();
        let mut path = String::new();
        for (index, color) in code.into_colors().into_iter().enumerate() {
            if color == Color::Dark {
                let x = index % width + QUIET_ZONE;
                let y = index / width + QUIET_ZONE;
                write!(path, "M{x} {y}h1v1h-1z").ok()?;
            }
        }
        Some(Code {
            side: width + 2 * QUIET_ZONE,
            path,
        })
    }
}

#[derive(Template)]
#[template(path = "follow-link.html")]
pub struct FollowLinkPage<'a> {
    pub page: &'a Page,
    pub player: Profile,
    pub action: String,
}

#[derive(Template)]
#[template(path = "signed-out.html")]
pub struct SignedOutPage<'a> {
    pub page: &'a Page,
}
