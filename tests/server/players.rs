//! Several players on one browser, and deleting one.

use std::{
    fs,
    io::{Read, Write},
    net::TcpStream,
};

use rusqlite::{Connection, types::ValueRef};
use serde_json::{Value, json};

use crate::support::{Server, Visitor, staged_to_the_end};

pub const TWO_PLAYERS: &str = "size=7&win_length=4&opponent=human";

pub fn who(browser: &Visitor) -> Value {
    browser.get("/player.json").json()
}

pub fn id_of(browser: &Visitor) -> String {
    who(browser)["id"].as_str().unwrap().into()
}

pub fn add(browser: &Visitor, name: &str) -> String {
    browser.post("/players", &format!("name={name}")).location();
    id_of(browser)
}

pub fn switch(browser: &Visitor, player: &str) -> u16 {
    let form = format!("player={player}");
    browser.post("/players/switch", &form).status
}

/// The tables with `text` in any column.
pub fn tables_holding(server: &Server, text: &str) -> Vec<String> {
    let holds = |value: ValueRef<'_>| match value {
        ValueRef::Text(bytes) | ValueRef::Blob(bytes) => {
            String::from_utf8_lossy(bytes).contains(text)
        }
        _ => false,
    };
    let database = Connection::open(server.database()).unwrap();
    let mut tables = tables_where(&database, "true");
    tables.retain(|table| {
        let mut all = database.prepare(&format!("SELECT * FROM {table}")).unwrap();
        let columns = 0..all.column_count();
        let found = all.query_map([], |row| {
            Ok(columns
                .clone()
                .any(|column| holds(row.get_ref_unwrap(column))))
        });
        found.unwrap().any(Result::unwrap)
    });
    tables
}

fn tables_where(database: &Connection, condition: &str) -> Vec<String> {
    let sql = format!(
        "SELECT name FROM sqlite_schema AS tables WHERE type = 'table' AND {condition} ORDER BY name"
    );
    let mut names = database.prepare(&sql).unwrap();
    let names = names.query_map([], |row| row.get(0)).unwrap();
    names.map(Result::unwrap).collect()
}

fn saved_size(browser: &Visitor) -> String {
    browser.get("/").attributes("#size", "value").concat()
}

#[test]
fn each_player_of_a_browser_has_their_own_games_rival_rating_and_settings() {
    let mut server = Server::start();
    let browser = server.visitor();
    let won = staged_to_the_end(&server, &browser, "size=3&win_length=3", "a1 b1 a2 b2 a3");
    let playing = browser.start(&format!("{TWO_PLAYERS}&moves=a1"));
    assert_eq!(browser.get("/").text("#who"), "");
    let first = who(&browser);
    let learned = browser.get("/learning.json").json();
    assert_eq!(first["ratings"][0]["games"], 1);

    let bob = add(&browser, "Bob");
    let others = json!([{"id": first["id"], "name": null}]);
    let expected = json!({"id": bob, "name": "Bob", "ratings": [], "others": others});
    assert_eq!(who(&browser), expected);
    assert_eq!(browser.get("/help").text("#who"), "Bob");
    assert!(browser.history("").is_empty());
    assert!(browser.get("/").stones().is_empty());
    assert_eq!(browser.get("/learning.json").json()["games"], json!([]));
    assert_eq!(saved_size(&browser), "15");
    assert_eq!(browser.play(&playing, "b2").status, 403);
    browser.start("size=9&opponent=human");
    browser.post("/learning/reset", "").location();

    server.restart();
    assert_eq!(switch(&browser, first["id"].as_str().unwrap()), 303);
    assert_eq!(browser.history(""), [playing, won]);
    assert_eq!(browser.get("/").stones(), ["a1"]);
    assert_eq!(browser.get("/learning.json").json(), learned);
    assert_eq!(who(&browser)["ratings"], first["ratings"]);
    assert_eq!(saved_size(&browser), "7");
    switch(&browser, &bob);
    assert_eq!(saved_size(&browser), "9");
}

#[test]
fn a_browser_holds_forty_players_in_the_same_cookie_and_refuses_more() {
    let server = Server::start();
    let browser = server.visitor();
    let first = add(&browser, "Child 1");
    let cookies = browser.cookies.lock().unwrap().clone();
    for number in 2..=40 {
        add(&browser, &format!("Child {number}"));
    }
    assert_eq!(*browser.cookies.lock().unwrap(), cookies);
    browser
        .post("/players", "name=Late")
        .assert_refused(409, "40 players");

    let elsewhere = server.visitor();
    add(&elsewhere, "Guest");
    let link = elsewhere
        .post("/player/link", "")
        .attributes("#device-link", "href");
    browser.post(&link[0], "").assert_refused(409, "40 players");
    assert_eq!(who(&browser)["name"], "Child 40");
    assert_eq!(
        browser
            .get("/players")
            .attributes(".players button", "value")
            .len(),
        40
    );
    assert_eq!(switch(&browser, &first), 303);
}

#[test]
fn an_id_is_no_credential_and_no_get_makes_a_player() {
    let server = Server::start();
    let ann = add(&server.visitor(), "Ann");
    let other = server.visitor();
    for path in [
        "/player",
        "/players",
        "/players/switch",
        "/player/link",
        "/player/delete",
    ] {
        assert!(other.get(path).status < 400, "{path}");
    }
    assert_eq!(switch(&other, &ann), 403);
    assert_eq!(server.stored("SELECT count(*) FROM players"), 1);

    let game = other.start(TWO_PLAYERS);
    for path in ["/players/switch", "/player/sign-out-others"] {
        let refused = other.post(path, &format!("player={ann}"));
        refused.assert_refused(403, "not in this browser");
    }
    assert_eq!(other.history(""), [game]);
}

#[test]
fn a_name_is_bounded_and_stays_text() {
    let server = Server::start();
    let browser = server.visitor();
    let long = "я".repeat(25);
    for path in ["/player", "/players"] {
        let refused = browser.post(path, &format!("name={long}"));
        refused.assert_refused(422, "at most 24");
        assert_eq!(refused.attributes("#name", "value"), [long.as_str()]);
        browser
            .post(path, "name=a%0Ab")
            .assert_refused(422, "control character");
    }
    assert_eq!(who(&browser)["id"], Value::Null);

    let name = "\"><i>{ $x }</i>";
    browser.post("/player", &format!("name={name}")).location();
    assert_eq!(who(&browser)["name"], name);
    let link = browser
        .post("/player/link", "")
        .attributes("#device-link", "href");
    for path in [
        "/player",
        "/players",
        "/player/delete",
        "/nowhere",
        &link[0],
    ] {
        let page = browser.get(path);
        assert_eq!(page.text("#who"), name, "{path}");
        assert!(!page.body.contains("<i>{"), "{path}");
    }
    browser.post("/player", "name=").location();
    assert_eq!(who(&browser)["name"], Value::Null);
}

#[test]
fn a_page_from_before_a_switch_does_nothing_as_the_new_player() {
    let server = Server::start();
    let browser = server.visitor();
    let newcomers_page = browser.get("/").attributes("body", "data-player").concat();
    browser.start(TWO_PLAYERS);
    let game = browser.start(&format!("{TWO_PLAYERS}&page_player={newcomers_page}"));
    let first = id_of(&browser);
    for path in [
        "/",
        "/new",
        "/import",
        "/learning",
        "/player",
        "/player/delete",
        &game,
    ] {
        let page = browser.get(path);
        let forms = "form[method=post]:not(#look)";
        let senders = page.attributes(&format!("{forms} [name=page_player]"), "value");
        assert_eq!(
            senders,
            vec![first.clone(); page.attributes(forms, "action").len()],
            "{path}"
        );
    }

    add(&browser, "Bob");
    let before = who(&browser);
    for stale in [&first, &newcomers_page] {
        let form = format!("page_player={stale}&name=Ann&confirm=yes&text=h8&opponent=human");
        for path in [
            "/games",
            "/import",
            "/learning/reset",
            "/player",
            "/player/link",
            "/player/delete",
        ] {
            browser
                .post(path, &form)
                .assert_refused(409, "Playing now: Bob");
        }
        let upload = browser.upload(&[("text", b"h8"), ("page_player", stale.as_bytes())]);
        upload.assert_refused(409, "Playing now: Bob");
        let script = browser.htmx().with_header("Page-Player", stale);
        script
            .post("/games", TWO_PLAYERS)
            .assert_refused(409, "Playing now: Bob");
    }
    assert_eq!(who(&browser), before);
    assert!(browser.history("").is_empty());
}

#[test]
fn a_classmates_game_or_page_on_a_shared_browser_says_whose_it_is_and_offers_the_switch() {
    let server = Server::start();
    let browser = server.visitor();
    let ann = add(&browser, "Ann");
    let game = browser.start(TWO_PLAYERS);
    let anns_page = browser.get("/player");
    add(&browser, "Bob");

    let refused = anns_page.submit(&browser, "form:has(#name)", "name=Anna");
    refused.assert_refused(409, "Playing now: Bob");
    assert_eq!(refused.attributes("#switch button", "value"), [&*ann]);
    browser
        .play(&game, "a1")
        .assert_refused(403, "belongs to Ann");
    let page = browser.get(&game);
    assert!(page.text("#watching").contains("belongs to Ann"));
    assert_eq!(
        page.submit(&browser, "#switch", &format!("player={ann}"))
            .location(),
        game
    );
    browser.play_all(&game, "a1");
}

#[test]
fn a_name_that_is_on_the_browser_offers_that_player_and_an_invisible_one_is_blank() {
    let server = Server::start();
    let browser = server.visitor();
    let petya = add(&browser, "Petya");
    add(&browser, "Masha");
    for (path, name) in [
        ("/players", "Petya"),
        ("/players", " pet%E2%80%8Bya "),
        ("/player", "PETYA"),
    ] {
        let refused = browser.post(path, &format!("name={name}"));
        refused.assert_refused(409, "Petya already plays in this browser");
        assert_eq!(refused.attributes("#switch button", "value"), [&*petya]);
    }
    assert_eq!(who(&browser)["others"].as_array().unwrap().len(), 1);

    add(&browser, "%E2%80%8B");
    assert_eq!(who(&browser)["name"], Value::Null);
    add(&browser, "%E3%85%A4");
    assert_eq!(who(&browser)["name"], Value::Null);
    assert!(
        browser
            .get("/players")
            .text(".players button")
            .ends_with("(2)")
    );
}

#[test]
fn one_opponent_has_one_score_and_one_filter_under_either_name() {
    let server = Server::start();
    let browser = server.visitor();
    for opponent in ["hard", "level-8"] {
        let game = browser.start(&format!("opponent={opponent}"));
        browser.play_all(&game, "a1");
        browser.act(&game, "resign").location();
        assert_eq!(browser.record(&game)["opponent"], "level-8");
    }
    assert_eq!(browser.history("?opponent=hard").len(), 2);
    assert_eq!(
        browser
            .get("/games")
            .attributes("[name=opponent] option", "value"),
        ["", "level-8"]
    );
    assert_eq!(
        browser
            .get(&browser.start("opponent=hard"))
            .text(".seat.o em"),
        "2"
    );
}

#[test]
fn a_start_that_is_under_way_when_its_player_is_deleted_stores_nothing() {
    let server = Server::start();
    let browser = server.visitor();
    let ann = add(&browser, "Ann");
    // The player is identified from the head, and the start then waits for the rest of its body.
    let (name, value) = browser.cookies().pop_first().unwrap();
    let mut start = TcpStream::connect(&server.address).unwrap();
    let head = format!(
        "GET /healthz HTTP/1.1\r\nHost: x\r\n\r\nPOST /games HTTP/1.1\r\nHost: x\r\nConnection: close\r\nCookie: {name}={value}\r\nContent-Length: 6\r\n\r\nsize"
    );
    start.write_all(head.as_bytes()).unwrap();
    // The answer to the request before it on the connection shows that the server has got that far.
    start.read_exact(&mut [0]).unwrap();
    browser.get("/player/delete");
    browser.post("/player/delete", "confirm=yes").location();
    start.write_all(b"=9").unwrap();
    let mut answer = String::new();
    start.read_to_string(&mut answer).unwrap();

    assert!(answer.contains("HTTP/1.1 403"), "{answer}");
    assert_eq!(server.stored("SELECT count(*) FROM games"), 0);
    assert_eq!(tables_holding(&server, &ann), [""; 0]);
}

#[test]
fn a_deleted_players_name_is_in_no_file() {
    let mut server = Server::start();
    let browsers: Vec<Visitor> = (0..150).map(|_| server.visitor()).collect();
    let name = |number: usize| format!("Zebedee{number:03}");
    for (number, browser) in browsers.iter().enumerate() {
        add(browser, &name(number));
        let game = browser.start(&format!("opponent=human&x_name={}", name(number)));
        browser.act(&game, "resign").location();
        let shared = browser.start("opponent=friend");
        browsers[0].act(&shared, "join");
    }
    let deleted = (1..browsers.len()).step_by(3);
    for number in deleted.clone() {
        browsers[number]
            .post("/player/delete", "confirm=yes")
            .location();
    }
    server.kill();

    let files = fs::read_dir(server.folder()).unwrap();
    let bytes: Vec<u8> = files
        .flat_map(|file| fs::read(file.unwrap().path()).unwrap())
        .collect();
    let text = String::from_utf8_lossy(&bytes);
    assert!(text.contains(&name(2)));
    let left: Vec<String> = deleted
        .map(name)
        .filter(|name| text.contains(name))
        .collect();
    assert_eq!(left, [""; 0]);
}

#[test]
fn a_delete_leaves_the_id_in_no_table_and_no_cookie_brings_the_player_back() {
    let server = Server::start();
    let browser = server.visitor();
    let game = staged_to_the_end(
        &server,
        &browser,
        "size=3&win_length=3",
        "b2 b1 a1 c3 a3 a2 c1",
    );
    browser.review(&game);
    let puzzles = browser.get("/puzzles.json").json();
    let puzzle = puzzles["puzzles"]
        .as_array()
        .unwrap()
        .iter()
        .find(|puzzle| puzzle["game"].is_null());
    let puzzle = format!("/puzzles/{}", puzzle.unwrap()["id"].as_str().unwrap());
    browser.post(&puzzle, "hint=where");
    browser.post("/player", "name=Annabel").location();
    let ann = id_of(&browser);

    // A new table that names a player must be filled above, or this test would not watch it.
    let names_a_player = "EXISTS (SELECT 1 FROM pragma_table_info(tables.name)
                          WHERE name = 'player')";
    let database = Connection::open(server.database()).unwrap();
    let filled = tables_holding(&server, &ann);
    for table in tables_where(&database, names_a_player) {
        assert!(
            filled.contains(&table),
            "nothing of the player's is in {table}"
        );
    }

    let old = browser.copy();
    assert_eq!(browser.get("/player/delete").status, 200);
    browser
        .post("/player/delete", "")
        .assert_refused(422, "not confirmed");
    assert_eq!(id_of(&browser), ann);
    browser.post("/player/delete", "confirm=yes").location();
    assert_eq!(browser.get(&game).status, 404);

    for browser in [browser, old] {
        assert_eq!(who(&browser)["id"], Value::Null);
        let new = browser.start(TWO_PLAYERS);
        assert_eq!(browser.history(""), [new]);
        assert_eq!(switch(&browser, &ann), 403);
    }
    for trace in [&ann, "Annabel", &game["/games/".len()..]] {
        assert_eq!(tables_holding(&server, trace), [""; 0], "{trace}");
    }
}

#[test]
fn deleting_the_first_player_leaves_the_browsers_others() {
    let server = Server::start();
    let browser = server.visitor();
    let ann = add(&browser, "Ann");
    let bob = add(&browser, "Bob");
    let game = browser.start(TWO_PLAYERS);
    switch(&browser, &ann);
    assert_eq!(
        browser.post("/player/delete", "confirm=yes").location(),
        "/players"
    );
    assert_eq!(id_of(&browser), bob);
    assert_eq!(browser.history(""), [game]);
    assert_eq!(tables_holding(&server, &ann), [""; 0]);
}

#[test]
fn a_friend_sees_the_players_name_and_keeps_their_copy_after_a_delete() {
    let server = Server::start();
    for leaver in 0..2 {
        let browsers = [server.visitor(), server.visitor()];
        let ids = [add(&browsers[0], "Ann"), add(&browsers[1], "Bob")];
        let game = browsers[0].start("opponent=friend&side=x");
        browsers[1].act(&game, "join").location();
        assert_eq!(
            browsers[0].record(&game)["players"],
            json!({"x": "Ann", "o": "Bob"})
        );
        browsers[0].play_all(&game, "h8");
        browsers[1].play_all(&game, "i9");

        browsers[leaver]
            .post("/player/delete", "confirm=yes")
            .location();
        let friend = &browsers[1 - leaver];
        assert_eq!(friend.history(""), [game.as_str()]);
        assert_eq!(friend.moves(&game), ["h8", "i9"]);
        assert_eq!(tables_holding(&server, &ids[leaver]), [""; 0]);
    }
}
