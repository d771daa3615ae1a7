//! The files inside the binary, served from one folder that is named after all their content.
//!
//! Modules import one another by relative address, so a change to any file must move them all.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::LazyLock,
};

use include_dir::{Dir, include_dir};

use crate::game::Rules;

static STATIC: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/static");

const STYLE: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

/// Only the page of a game between friends asks for these scripts.
const FOR_FRIENDS: [&str; 3] = ["friends.js", "clocks.js", "invitation.js"];

/// The files of `styles` that are joined into one sheet. Between rules of equal weight, the later wins.
const STYLES: &str = "theme base header cards fields buttons tables game board marks overlay alerts
    viewer summary controls settings history records refusal analysis-board rival help diagram chart
    player learning puzzles progress print";

static ASSETS: LazyLock<Vec<Asset>> = LazyLock::new(|| {
    let style = stylesheet();
    let mut files = vec![
        ("style.css", STYLE, style.as_str()),
        ("friends.css", STYLE, text_of("styles/friends.css")),
        ("icon.svg", "image/svg+xml", text_of("icon.svg")),
        ("htmx.js", SCRIPT, text_of("vendor/htmx.min.js")),
    ];
    files.extend(scripts().map(|name| (name, SCRIPT, text_of(&format!("scripts/{name}")))));
    in_one_folder(&files)
});

fn text_of(path: &str) -> &'static str {
    let text = STATIC.get_file(path).and_then(|file| file.contents_utf8());
    text.unwrap_or_default()
}

fn scripts() -> impl Iterator<Item = &'static str> {
    let files = STATIC.get_dir("scripts").into_iter().flat_map(Dir::files);
    files.filter_map(|file| file.path().file_name()?.to_str())
}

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

/// Leaves out the indentation and the comments that begin a line, which are much of what our scripts weigh.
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
            // A type cast is the only comment that our scripts have in the middle of a line.
            let mut parts = code.split("/** @type");
            kept.extend(parts.next());
            kept.extend(parts.filter_map(|part| Some(part.split_once("*/ ")?.1)));
        }
        rest = &rest[line.len()..];
    }
    kept
}

fn stylesheet() -> String {
    let text = |name| text_of(&format!("styles/{name}.css"));
    let mut sheet: String = STYLES.split_whitespace().map(text).collect();
    // The page's policy allows no inline style, so each board size gets a class.
    for size in 3..=Rules::LARGEST.size() {
        sheet += &format!(".size-{size}{{--size:{size}}}");
    }
    sheet
}

/// The modules for a page to preload, so that they do not wait for `app.js` to arrive.
pub fn modules() -> impl Iterator<Item = &'static str> {
    scripts().filter(|name| !["app.js", "early.js"].contains(name) && !FOR_FRIENDS.contains(name))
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
        let source = "// a\n/**\n * b\n */\nf('//');\n  /** c */ (g).h();\ni(/* d */ 1, /** @type {T} */ (j));";
        let served = "f('//');\n(g).h();\ni(/* d */ 1, (j));";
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
