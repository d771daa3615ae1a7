//! Several players on one browser.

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

fn saved_size(browser: &Visitor) -> String {
    browser.get("/").attributes("#size", "value").concat()
}

#[test]
fn each_player_of_a_browser_has_their_own_games_rival_rating_and_settings() {
    let mut server = Server::start();
    let browser = server.visitor();
    let won = staged_to_the_end(&server, &browser, "size=15", "a1 b1 a2 b2 a3 b3 a4 b4 a5");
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
