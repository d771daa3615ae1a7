//! What each released format stored must open, whole, for ever. Never edit a folder in
//! `tests/fixtures`: when the format changes, add one.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::Stdio,
    thread,
};

use rusqlite::Connection;
use serde_json::Value;
use tempfile::TempDir;

use crate::{
    learning::rank,
    support::{Server, Visitor, eventually, inarow},
};

/// Today's server on a release's database, and what that release said of it.
struct Release {
    server: Server,
    expected: Value,
}

const MANY_PLAYERS: &str = "0.2.0-players";

impl Release {
    fn open(version: &str) -> Release {
        Release::in_folder(version, folder_of(version))
    }

    fn in_folder(version: &str, folder: TempDir) -> Release {
        let fixture = Path::new("tests/fixtures").join(version);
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
            visitor.set_cookie(name, value.as_str().unwrap());
        }
        visitor
    }

    /// Returns their addresses.
    fn assert_games_are_whole(&self, visitor: &Visitor, records: &Value) -> Vec<String> {
        let records = records.as_array().unwrap();
        let address = |record: &Value| format!("/games/{}", record["id"].as_str().unwrap());
        let games: Vec<String> = records.iter().map(address).collect();
        assert_eq!(visitor.history(""), games);
        for (game, record) in games.iter().zip(records) {
            let (found, mut record) = (visitor.record(game), record.clone());
            let aliases = [("easy", 2), ("medium", 5), ("hard", 8), ("master", 12)];
            if let Some((_, level)) = aliases.iter().find(|(name, _)| record["opponent"] == *name) {
                record["opponent"] = format!("level-{level}").into();
            }
            // A running clock has gone on for as long as this test has.
            for side in ["x", "o"] {
                if let Some(then) = record["clock"][side].as_i64() {
                    let now = found["clock"][side].as_i64().unwrap();
                    assert!((then - now).abs() < 30_000, "{then} became {now}");
                    record["clock"][side] = now.into();
                }
            }
            assert_holds(&found, &record);
        }
        games
    }

    /// Each browser of the fixture with many players, with its cookies.
    fn assert_browsers_are_whole(&self) {
        for (name, expected) in self.expected["browsers"].as_object().unwrap() {
            let browser = self.visitor(&expected["cookies"]);
            let player = expected["player"]
                .to_string()
                .replace("\"\u{200b}\"", "null");
            assert_is_player(&browser, serde_json::from_str(&player).unwrap());
            assert_eq!(browser.cookies().len(), 1, "{name}");
            assert_holds(&browser.get("/learning.json").json(), &expected["learning"]);
            self.assert_games_are_whole(&browser, &expected["records"]);
            let front = browser.get("/");
            let found = serde_json::json!({
                "size": front.attributes("#size", "value")[0],
                "side": front.attributes("[name=side][checked]", "value")[0],
                "stones": front.stones(),
                "waiting": front.attributes("#waiting a", "href"),
            });
            assert_holds(expected, &found);
        }
    }

    fn browser(&self, name: &str) -> Visitor {
        self.visitor(&self.expected["browsers"][name]["cookies"])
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

fn folder_of(version: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let database = Path::new("tests/fixtures").join(version).join("inarow.db");
    fs::copy(database, folder.path().join("inarow.db")).unwrap();
    folder
}

/// Ratings are worked out again, and only with five in a row.
fn assert_is_player(visitor: &Visitor, mut expected: Value) {
    let ratings = expected["ratings"].as_array_mut().unwrap();
    ratings.retain(|rating| rating["win_length"] == 5);
    for rating in ratings {
        rating.as_object_mut().unwrap().remove("rating");
    }
    assert_holds(&visitor.get("/player.json").json(), &expected);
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
    let games = release.assert_games_are_whole(&visitor, &release.expected["records"]);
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
    let games = release.assert_games_are_whole(&visitor, &release.expected["records"]);
    assert_is_player(&visitor, expected["player"].clone());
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
    let exported: Vec<Value> = serde_json::from_str(release.text("whole_export")).unwrap();
    let restored = newcomer.history("");
    assert_eq!(restored.len(), exported.len());
    for (game, before) in restored.iter().rev().zip(exported) {
        let found = newcomer.record(game);
        let is_with_person = |it: &Value| it["opponent"] == "human" || it["opponent"] == "friend";
        assert_eq!(is_with_person(&found), is_with_person(&before));
        for field in ["side", "result", "pace", "date", "players"] {
            assert_eq!(found[field], before[field], "{field}");
        }
    }
}

/// Its player drew three games on 5x5, beat level 2 as X, lost to level 4 as O and beat level 3 as O.
/// The loss was then deleted.
#[test]
fn what_0_2_0_stored_wrongly_is_corrected_once() {
    let mut release = Release::open("0.2.0-corrections");
    let visitor = release.visitor(&release.expected["cookies"]);
    assert_eq!(release.expected["player"]["ratings"][1]["rating"], 1254);
    let ratings = visitor.get("/player.json").json()["ratings"].take();
    assert_eq!(ratings.as_array().unwrap().len(), 1);
    assert_eq!(ratings[0]["games"], 3);
    assert!(
        (900..1050).contains(&ratings[0]["rating"].as_i64().unwrap()),
        "{ratings}"
    );

    let rule = |game| visitor.record(release.text(game))["rule"].take();
    assert_eq!(
        ["playok", "freestyle", "inferred"].map(rule),
        ["exact", "freestyle", "exact"]
    );
    let note = |game| visitor.get(release.text(game)).text(".record-note");
    assert!(note("playok").contains("leaves a six unplayed"));
    assert!(note("inferred").contains("goes on after a line"));
    let missed_wins = |moves: &Value| moves.to_string().matches("missed-win-in-one").count();
    // Move 9 misses a five, but move 11 only a six.
    assert_eq!(missed_wins(&release.expected["playok_review"]), 2);
    assert_eq!(missed_wins(&visitor.review(release.text("playok"))), 1);
    assert_eq!(visitor.history("?board=15-5-exact").len(), 2);
    let remembering = visitor.get(release.text("remembering"));
    assert_eq!(
        remembering.attributes("#remark a", "href"),
        [release.text("taught")]
    );

    let playok = release.text("playok").to_owned();
    visitor
        .post(&format!("{playok}/rules"), "rule=freestyle")
        .location();
    release.server.restart();
    assert_eq!(visitor.record(&playok)["rule"], "freestyle");
    assert_eq!(visitor.get("/player.json").json()["ratings"], ratings);
}

#[test]
fn every_kind_of_browser_and_shared_game_from_0_2_0_opens_whole_and_goes_on() {
    let release = Release::open(MANY_PLAYERS);
    release.assert_browsers_are_whole();
    let [ann, bob] = ["inviter", "friend"].map(|name| release.browser(name));

    // The clock still runs, and the offer of a draw still stands.
    let clocked = release.text("clocked");
    assert_eq!(
        bob.get(clocked).attributes(".seat.o .running", "role"),
        ["timer"]
    );
    ann.post(&format!("{clocked}/draw"), "answer=yes")
        .location();
    assert_eq!(bob.record(clocked)["result"], "draw");

    let (guest, invitation) = (release.server.visitor(), release.text("invitation"));
    guest.act(invitation, "join").location();
    guest.play_all(invitation, "h8");
    ann.play_all(invitation, "i9");

    let left = release.text("left");
    assert!(bob.get(left).text("#status").contains("has left"));
    // A win each, and the draw above.
    assert_eq!(bob.get(left).text(".seat em"), "111");
    assert_eq!(
        ann.get(release.text("won"))
            .attributes("#to-rematch", "id")
            .len(),
        1
    );

    guest.post(release.text("link"), "").location();
    assert_eq!(guest.history(""), ann.history(""));
    assert_eq!(
        release
            .browser("only_played")
            .history("?opponent=level-8")
            .len(),
        2
    );
    let names = release
        .browser("shared")
        .get("/players")
        .text(".players button");
    assert_eq!(names, "No name yetPetyaPetya (2)No name yet (2)Masha");

    let mut check = inarow();
    let checked = check
        .args(["check", "--data"])
        .arg(release.server.folder())
        .output();
    assert!(checked.unwrap().status.success());
}

#[test]
fn a_newcomer_of_0_2_0_who_started_in_two_tabs_has_both_players() {
    let release = Release::open(MANY_PLAYERS);
    let tabs = &release.expected["two_tabs"];
    let browser = release.visitor(&tabs["cookies"]);
    let mut games = browser.history("");
    let other = &browser.get("/player.json").json()["others"][0]["id"];
    browser
        .post(
            "/players/switch",
            &format!("player={}", other.as_str().unwrap()),
        )
        .location();
    games.extend(browser.history(""));
    assert_eq!(Value::from(games), tabs["games"]);
}

#[test]
fn a_signed_out_cookie_of_0_2_0_brings_no_player_as_a_second_tabs_cookie() {
    let release = Release::open(MANY_PLAYERS);
    let cookies = &release.expected["two_tabs"]["cookies"];
    let mut second_tab = cookies.as_object().unwrap().clone();
    second_tab.retain(|_, value| *value != cookies["inarow"]);
    let owner = release.visitor(&second_tab.into());
    owner.get(&owner.post("/player/sign-out-others", "").location());
    assert_eq!(owner.history("").len(), 1);
    let players = release.visitor(cookies).get("/player.json").json();
    assert_eq!(players["others"], Value::Array(Vec::new()));
}

#[test]
fn a_kill_during_the_migration_loses_nothing() {
    let folder = folder_of(MANY_PLAYERS);
    let database = folder.path().join("inarow.db");
    let alter = |sql| {
        Connection::open(&database)
            .unwrap()
            .execute_batch(sql)
            .unwrap()
    };
    // The migration spills changes into the log, and then never ends.
    alter("CREATE TRIGGER endless AFTER INSERT ON players BEGIN
        INSERT INTO secrets VALUES ('ballast', zeroblob(8000000));
        SELECT count(*) FROM (WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n FROM numbers) SELECT n FROM numbers);
    END");
    let mut command = inarow();
    command
        .args(["--listen", "127.0.0.1:0", "--data"])
        .arg(folder.path());
    let mut server = command.stdout(Stdio::null()).spawn().unwrap();
    let log = folder.path().join("inarow.db-wal");
    eventually(|| log.metadata().ok().filter(|log| log.len() > 4_000_000));
    server.kill().unwrap();
    server.wait().unwrap();

    alter("DROP TRIGGER endless");
    Release::in_folder(MANY_PLAYERS, folder).assert_browsers_are_whole();
}

#[test]
fn servers_that_start_at_once_on_an_old_database_wait_for_each_other() {
    let folder = folder_of(MANY_PLAYERS);
    let greeting = || {
        let mut command = inarow();
        command
            .args(["--listen", "127.0.0.1:0", "--data"])
            .arg(folder.path());
        let mut server = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(server.stdout.as_mut().unwrap())
            .read_line(&mut line)
            .unwrap();
        server.kill().unwrap();
        server.wait().unwrap();
        line
    };
    thread::scope(|scope| {
        for start in [(); 6].map(|()| scope.spawn(greeting)) {
            assert!(start.join().unwrap().starts_with("Playing at"));
        }
    });
    Release::in_folder(MANY_PLAYERS, folder).assert_browsers_are_whole();
}
