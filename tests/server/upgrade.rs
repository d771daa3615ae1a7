//! What each released format stored must open, whole, for ever. Never edit a folder in
//! `tests/fixtures`: when the format changes, add one.

use std::fs;

use serde_json::Value;

use crate::{learning::rank, support::Server};

#[test]
fn games_learning_and_identity_from_every_release_open_whole() {
    let releases: Vec<_> = fs::read_dir("tests/fixtures")
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    assert!(!releases.is_empty());
    for release in releases {
        let folder = tempfile::tempdir().unwrap();
        fs::copy(release.join("inarow.db"), folder.path().join("inarow.db")).unwrap();
        let server = Server::in_folder(folder, &[]);
        let visitor = server.visitor();
        let expected = fs::read_to_string(release.join("expected.json")).unwrap();
        let expected: Value = serde_json::from_str(&expected).unwrap();
        let text = |field: &str| expected[field].as_str().unwrap();
        visitor
            .cookies
            .lock()
            .unwrap()
            .insert("inarow".into(), text("cookie").into());

        let records = expected["records"].as_array().unwrap();
        let games: Vec<String> = records
            .iter()
            .map(|record| format!("/games/{}", record["id"].as_str().unwrap()))
            .collect();
        assert_eq!(visitor.history(""), games);
        for (game, record) in games.iter().zip(records) {
            let found = visitor.record(game);
            assert!(
                record
                    .as_object()
                    .unwrap()
                    .iter()
                    .all(|(field, value)| found[field] == *value),
                "{found}"
            );
        }
        assert_eq!(visitor.get("/games").text(".assisted"), "assisted");
        assert_eq!(visitor.record(&games[6])["pace"], "full");
        assert_eq!(visitor.review(text("reviewed"))[1]["verdict"], "losing");

        // The cookie still names the game in progress and the last settings, and still owns the game.
        let front = visitor.get("/");
        assert_eq!(front.attributes("#size", "value"), ["100"]);
        assert_eq!(front.attributes("[name=pace][checked]", "value"), ["even"]);
        assert_eq!(front.stones().len(), 2);
        visitor.play_all(&games[0], "a1");

        // What it knew is inherited as ideas, which have no position to show.
        assert!(rank(&visitor, 5) > 0);
        let learning = visitor.get("/learning");
        assert!(learning.text(".known").contains("an open three"));
        assert!(learning.text("#latest").contains("our earlier games"));
        assert!(learning.attributes(".diagram", "viewBox").is_empty());
        let remembered = visitor.get(&visitor.start("moves=h4 c12 i4 d12 j4"));
        assert_eq!(remembered.attributes("#remark a", "href"), [text("taught")]);
        let reply = visitor
            .moves(&visitor.start("moves=j9 c3 k10 d3 l11"))
            .pop()
            .unwrap();
        assert!(["i8", "m12"].contains(&reply.as_str()));

        for file in expected["exports"].as_array().unwrap() {
            let imported = visitor.record(
                &visitor
                    .upload(&[("file", file.as_str().unwrap().as_bytes())])
                    .location(),
            );
            assert!(
                ["size", "win_length", "moves", "result"]
                    .iter()
                    .all(|field| imported[field] == records[1][field]),
                "{file}"
            );
        }
    }
}
