//! The device link: the form that makes it, and the page that shows it.

use std::fmt::Write;

use askama::Template;
use qrcode::{Color, QrCode};

use crate::{model::random_id, service::Devices, web::views::page::Page};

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
}

/// A QR code as an SVG path, one unit a module.
struct Code {
    side: usize,
    path: String,
}

impl<'a> LinkPage<'a> {
    pub fn new(page: &'a Page, path: String) -> LinkPage<'a> {
        let address = format!("{}{path}", page.origin());
        LinkPage {
            page,
            code: Code::of(&address),
            path,
            address,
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

/// With these, sending the form again shows the same link, and an old form replaces no newer link.
pub fn link_fields(devices: Devices) -> Vec<(&'static str, String)> {
    vec![
        ("nonce", random_id()),
        ("version", devices.version.to_string()),
    ]
}

#[derive(Template)]
#[template(path = "signed-out.html")]
pub struct SignedOutPage<'a> {
    pub page: &'a Page,
}
