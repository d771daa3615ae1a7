//! The files inside the binary. Each is served under a name that changes with its content.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::LazyLock,
};

use crate::game::Rules;

pub struct Asset {
    name: &'static str,
    pub hashed_name: String,
    pub content_type: &'static str,
    pub body: String,
}

const SCRIPT: &str = "text/javascript; charset=utf-8";

static ASSETS: LazyLock<[Asset; 4]> = LazyLock::new(|| {
    [
        Asset::new("style.css", "text/css; charset=utf-8", stylesheet()),
        Asset::new(
            "htmx.js",
            SCRIPT,
            include_str!("../../static/vendor/htmx.min.js").into(),
        ),
        Asset::new("app.js", SCRIPT, include_str!("../../static/app.js").into()),
        Asset::new(
            "icon.svg",
            "image/svg+xml",
            include_str!("../../static/icon.svg").into(),
        ),
    ]
});

impl Asset {
    fn new(name: &'static str, content_type: &'static str, body: String) -> Asset {
        let mut hasher = DefaultHasher::new();
        body.hash(&mut hasher);
        Asset {
            name,
            hashed_name: name.replace('.', &format!(".{:016x}.", hasher.finish())),
            content_type,
            body,
        }
    }
}

/// The page's policy allows no inline style, so each board size gets a class.
fn stylesheet() -> String {
    let sheets = [
        include_str!("../../static/page.css"),
        include_str!("../../static/board.css"),
        include_str!("../../static/panels.css"),
        include_str!("../../static/figures.css"),
    ];
    let sizes = (3..=Rules::LARGEST.size()).map(|size| format!(".size-{size}{{--size:{size}}}"));
    sheets.into_iter().map(String::from).chain(sizes).collect()
}

pub fn hashed_name(name: &str) -> &'static str {
    ASSETS
        .iter()
        .find(|asset| asset.name == name)
        .map_or("", |asset| &asset.hashed_name)
}

pub fn find(hashed_name: &str) -> Option<&'static Asset> {
    ASSETS.iter().find(|asset| asset.hashed_name == hashed_name)
}
