//! What each released format stored must open, whole, for ever. Never edit a folder in
//! `tests/fixtures`: when the format changes, add one.

use std::{fs, path::Path};

use serde_json::Value;

use crate::{
    learning::rank,
    support::{Server, Visitor},
};

/// Today's server on a release's database, and what that release said of it.
struct Release {
    server: Server,
    expected: Value,
}

impl Release {
    fn open(version: &str) -> Release {
        let fixture = Path::new("tests/fixtures").join(version);
        let folder = tempfile::tempdir().unwrap();
        fs::copy(fixture.join("inarow.db"), folder.path().join("inarow.db")).unwrap();
        let expected = fs::read_to_string(fixture.join("expected.json")).unwrap();
        Release {
            server: Server::in_folder(folder, &[]),
            expected: serde_json::from_str(&expected).unwrap(),
        }
    }

    fn text(&self, field: &str) -> &str {
        self.expected[field].as_str().unwrap()
    }

    fn visitor(&self, cookies: &Value) -> Visitor {
        let visitor = self.server.visitor();
        for (name, value) in cookies.as_object().unwrap() {
            let mut jar = visitor.cookies.lock().unwrap();
            jar.insert(name.clone(), value.as_str().unwrap().into());
        }
        visitor
    }

    /// Returns their addresses.
    fn assert_games_are_whole(&self, visitor: &Visitor) -> Vec<String> {
        let records = self.expected["records"].as_array().unwrap();
        let address = |record: &Value| format!("/games/{}", record["id"].as_str().unwrap());
        let games: Vec<String> = records.iter().map(address).collect();
        assert_eq!(visitor.history(""), games);
        for (game, record) in games.iter().zip(records) {
            assert_holds(&visitor.record(game), record);
        }
        games
    }

    fn assert_exports_import_as(&self, visitor: &Visitor, record: &Value, fields: &[&str]) {
        for file in self.expected["exports"].as_array().unwrap() {
            let upload = visitor.upload(&[("file", file.as_str().unwrap().as_bytes())]);
            let imported = visitor.record(&upload.location());
            for field in fields {
                assert_eq!(imported[field], record[field], "{field} of {file}");
            }
        }
    }
}

/// A later release may add fields.
fn assert_holds(found: &Value, expected: &Value) {
    match expected {
        Value::Object(fields) => {
            for (field, value) in fields {
                assert_holds(&found[field], value);
            }
        }
        Value::Array(items) => {
            assert_eq!(found.as_array().unwrap().len(), items.len(), "{found}");
            for (at, item) in items.iter().enumerate() {
                assert_holds(&found[at], item);
            }
        }
        _ => assert_eq!(found, expected),
    }
}

#[test]
fn games_learning_and_identity_from_0_1_0_open_whole() {
    let release = Release::open("0.1.0");
    let visitor = release.visitor(&serde_json::json!({"inarow": release.text("cookie")}));
    let games = release.assert_games_are_whole(&visitor);
    assert_eq!(visitor.get("/games").text(".assisted"), "assisted");
    assert_eq!(visitor.record(&games[6])["pace"], "full");
    assert_eq!(
        visitor.review(release.text("reviewed"))[1]["verdict"],
        "losing"
    );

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
    assert_eq!(
        remembered.attributes("#remark a", "href"),
        [release.text("taught")]
    );
    let reply = visitor
        .moves(&visitor.start("moves=j9 c3 k10 d3 l11"))
        .pop();
    assert!(["i8", "m12"].contains(&reply.unwrap().as_str()));

    let fields = ["size", "win_length", "moves", "result"];
    release.assert_exports_import_as(&visitor, &release.expected["records"][1], &fields);
}

#[test]
fn games_players_ratings_learning_and_friends_from_0_2_0_open_whole() {
    let release = Release::open("0.2.0");
    let expected = &release.expected;
    let visitor = release.visitor(&expected["cookies"]);
    let games = release.assert_games_are_whole(&visitor);
    assert_holds(&visitor.get("/player.json").json(), &expected["player"]);
    assert_holds(&visitor.get("/learning.json").json(), &expected["learning"]);
    assert_holds(
        &visitor.review(release.text("reviewed")),
        &expected["review"],
    );

    let front = visitor.get("/");
    assert_eq!(front.attributes("#size", "value"), ["100"]);
    assert_eq!(front.stones().len(), 2);
    visitor.play_all(&games[0], "a1");

    // Both friends still have their seats.
    let with_friend = release.text("with_friend");
    visitor.play_all(with_friend, "k11");
    release
        .visitor(&expected["friends_cookies"])
        .play_all(with_friend, "j11");

    let fields = ["size", "win_length", "rule", "moves", "result"];
    release.assert_exports_import_as(&visitor, &expected["exported"], &fields);
    let newcomer = release.server.visitor();
    newcomer.upload(&[("file", release.text("whole_export").as_bytes())]);
    assert_eq!(newcomer.history("").len(), games.len());
}
