//! The files inside the binary, served from one folder that is named after all their content.
//!
//! Modules import one another by relative address, so a change to any file must move them all.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::LazyLock,
};

use crate::game::Rules;

/// The text of a file under `static`.
macro_rules! embed {
    ($path:literal) => {
        include_str!(concat!("../../static/", $path))
    };
}

const STYLE: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

/// What `app.js` imports, directly or not.
const MODULES: &[(&str, &str)] = &[
    ("page.js", embed!("scripts/page.js")),
    ("alerts.js", embed!("scripts/alerts.js")),
    ("requests.js", embed!("scripts/requests.js")),
    ("retries.js", embed!("scripts/retries.js")),
    ("actions.js", embed!("scripts/actions.js")),
    ("taps.js", embed!("scripts/taps.js")),
    ("focus.js", embed!("scripts/focus.js")),
    ("sound.js", embed!("scripts/sound.js")),
    ("moves.js", embed!("scripts/moves.js")),
    ("import.js", embed!("scripts/import.js")),
    ("keyboard.js", embed!("scripts/keyboard.js")),
    ("viewport.js", embed!("scripts/viewport.js")),
    ("settings.js", embed!("scripts/settings.js")),
    ("viewer.js", embed!("scripts/viewer.js")),
    ("print.js", embed!("scripts/print.js")),
    ("language.js", embed!("scripts/language.js")),
    ("analysis-board.js", embed!("scripts/analysis-board.js")),
];

/// Joined into one stylesheet. Between rules of equal weight, the later file wins.
const STYLES: &[&str] = &[
    embed!("styles/theme.css"),
    embed!("styles/base.css"),
    embed!("styles/header.css"),
    embed!("styles/cards.css"),
    embed!("styles/fields.css"),
    embed!("styles/buttons.css"),
    embed!("styles/tables.css"),
    embed!("styles/game.css"),
    embed!("styles/board.css"),
    embed!("styles/marks.css"),
    embed!("styles/overlay.css"),
    embed!("styles/alerts.css"),
    embed!("styles/viewer.css"),
    embed!("styles/summary.css"),
    embed!("styles/controls.css"),
    embed!("styles/settings.css"),
    embed!("styles/history.css"),
    embed!("styles/records.css"),
    embed!("styles/refusal.css"),
    embed!("styles/analysis-board.css"),
    embed!("styles/rival.css"),
    embed!("styles/help.css"),
    embed!("styles/diagram.css"),
    embed!("styles/chart.css"),
    embed!("styles/player.css"),
    embed!("styles/learning.css"),
    embed!("styles/puzzles.css"),
    embed!("styles/progress.css"),
    embed!("styles/print.css"),
];

static ASSETS: LazyLock<Vec<Asset>> = LazyLock::new(|| {
    let style = stylesheet();
    let mut files = vec![
        ("style.css", STYLE, style.as_str()),
        ("icon.svg", "image/svg+xml", embed!("icon.svg")),
        ("htmx.js", SCRIPT, embed!("vendor/htmx.min.js")),
        ("app.js", SCRIPT, embed!("scripts/app.js")),
        // Only a game between friends asks for these.
        ("friends.js", SCRIPT, embed!("scripts/friends.js")),
        ("clocks.js", SCRIPT, embed!("scripts/clocks.js")),
        ("invitation.js", SCRIPT, embed!("scripts/invitation.js")),
        ("friends.css", STYLE, embed!("styles/friends.css")),
    ];
    files.extend(MODULES.iter().map(|&(name, body)| (name, SCRIPT, body)));
    in_one_folder(&files)
});

pub struct Asset {
    name: &'static str,
    /// Such as `0123456789abcdef/app.js`.
    hashed_name: String,
    pub content_type: &'static str,
    pub body: String,
}

/// A name, a content type and a body.
type File<'a> = (&'static str, &'static str, &'a str);

fn in_one_folder(files: &[File<'_>]) -> Vec<Asset> {
    let mut hasher = DefaultHasher::new();
    files.hash(&mut hasher);
    let folder = hasher.finish();
    files
        .iter()
        .map(|&(name, content_type, body)| Asset {
            name,
            hashed_name: format!("{folder:016x}/{name}"),
            content_type,
            body: without_comments(body),
        })
        .collect()
}

/// Leaves out the comments that begin a line, which are much of what our scripts weigh.
fn without_comments(source: &str) -> String {
    let mut kept = String::new();
    let mut rest = source;
    while let Some(line) = rest.split_inclusive('\n').next() {
        let code = line.trim_start();
        if code.starts_with("/*")
            && let Some((_, after)) = rest.split_once("*/")
        {
            rest = after;
            continue;
        }
        if !code.is_empty() && !code.starts_with("//") {
            kept += line;
        }
        rest = &rest[line.len()..];
    }
    kept
}

fn stylesheet() -> String {
    let mut sheet = STYLES.concat();
    // The page's policy allows no inline style, so each board size gets a class.
    for size in 3..=Rules::LARGEST.size() {
        sheet += &format!(".size-{size}{{--size:{size}}}");
    }
    sheet
}

/// The modules for a page to preload, so that they do not wait for `app.js` to arrive.
pub fn modules() -> impl Iterator<Item = &'static str> {
    MODULES.iter().map(|&(name, _)| name)
}

/// Where a file is, under `/static/`.
pub fn hashed_name(name: &str) -> &'static str {
    ASSETS
        .iter()
        .find(|asset| asset.name == name)
        .map_or("", |asset| &asset.hashed_name)
}

pub fn find(hashed_name: &str) -> Option<&'static Asset> {
    ASSETS.iter().find(|asset| asset.hashed_name == hashed_name)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_change_to_one_module_moves_the_module_that_imports_it() {
        let address_of_app = |module: &str| {
            let files = [("app.js", SCRIPT, "same"), ("page.js", SCRIPT, module)];
            in_one_folder(&files).remove(0).hashed_name
        };
        assert_eq!(address_of_app("old"), address_of_app("old"));
        assert_ne!(address_of_app("old"), address_of_app("new"));
    }

    #[test]
    fn comments_are_not_served_but_the_code_beside_them_is() {
        let source = "// a\n/**\n * b\n */\nf('//');\n  /** c */ (g).h();\ni(/* d */ 1);";
        let served = "f('//');\n (g).h();\ni(/* d */ 1);";
        assert_eq!(without_comments(source), served);
    }

    #[test]
    fn every_script_and_style_in_the_source_is_served() {
        for folder in ["static/scripts", "static/styles"] {
            for entry in fs::read_dir(folder).unwrap() {
                let path = entry.unwrap().path();
                let text = without_comments(&fs::read_to_string(&path).unwrap());
                let is_served = ASSETS.iter().any(|asset| asset.body.contains(&text));
                assert!(is_served, "{} is not listed", path.display());
            }
        }
    }
}
