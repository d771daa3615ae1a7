//! The choice of marks or stones, and the weight of what draws the pages.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};

use crate::support::{Server, Visitor};

const MOST_ASSET_BYTES: usize = 50_000;
/// The server's own.
const GZIP_LEVEL: u32 = 4;

fn look(visitor: &Visitor, path: &str) -> String {
    visitor.get(path).attributes("body", "class").remove(0)
}

#[test]
fn stones_are_remembered_on_every_page_and_create_no_player() {
    let server = Server::start();
    let visitor = server.visitor();
    assert_eq!(look(&visitor, "/"), "marks");
    assert_eq!(visitor.post("/look", "look=stones").status, 303);
    for path in ["/", "/help", "/games"] {
        assert_eq!(look(&visitor, path), "stones");
    }
    let front = visitor.get("/");
    let chosen = front.attributes("#look [aria-pressed=true]", "value");
    assert_eq!(chosen, ["stones"]);
    assert_eq!(front.attributes(".stars", "d").len(), 1);
    assert_eq!(server.stored("SELECT count(*) FROM players"), 0);

    assert!(visitor.post("/look", "look=gold").status >= 400);
    assert_eq!(look(&visitor, "/"), "stones");
    visitor.post("/look", "look=marks");
    assert_eq!(look(&visitor, "/"), "marks");
}

#[test]
fn choosing_a_look_leads_back_to_the_same_page_of_this_site() {
    let server = Server::start();
    for (from, back) in [
        ("/games/abc/replay?ply=3", "/games/abc/replay?ply=3"),
        ("//games", "/"),
    ] {
        let visitor = server.visitor().with_header("Referer", &server.url(from));
        let answer = visitor.post("/look", "look=stones");
        assert_eq!(answer.header("location"), back);
    }
}

#[test]
fn all_style_and_script_together_stay_within_the_budget() {
    let server = Server::start();
    let visitor = server.visitor();
    // The heaviest page.
    let page = visitor.get(&visitor.start("opponent=friend"));
    let mut files = page.attributes("script", "src");
    files.extend(page.attributes("[rel=stylesheet], [rel=modulepreload]", "href"));
    assert!(files.iter().any(|file| file.ends_with("htmx.js")));
    let gzipped = |file: &String| {
        let answer = visitor.get(file);
        assert_eq!(answer.status, 200, "{file}");
        let mut encoder = GzEncoder::new(Vec::new(), Compression::new(GZIP_LEVEL));
        encoder.write_all(answer.body.as_bytes()).unwrap();
        encoder.finish().unwrap().len()
    };
    let total: usize = files.iter().map(gzipped).sum();
    assert!(total < MOST_ASSET_BYTES, "{total} bytes");
}
