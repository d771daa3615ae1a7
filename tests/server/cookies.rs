//! A browser keeps its player and its newest game, in whatever order the answers arrive.

use std::thread;

use actix_web::cookie::{Cookie, CookieJar, Key};
use rusqlite::Connection;

use crate::support::{Answer, Server, Visitor, eventually};

/// Master has to answer h8 before this is answered.
const SLOW: &str = "opponent=master&moves=h8";
const QUICK: &str = "size=7&win_length=4&opponent=human&moves=a1 b2 c3";
const QUICK_STONES: [&str; 3] = ["a1", "b2", "c3"];

fn slow_server() -> Server {
    Server::with(&["--think-ms", "2500"])
}

/// A tab that sends the browser's cookies as they are now, and whose answers wait for `deliver`.
fn delayed_tab(server: &Server, browser: &Visitor) -> Visitor {
    let tab = server.visitor();
    *tab.cookies.lock().unwrap() = browser.cookies.lock().unwrap().clone();
    tab
}

fn deliver(answer: &Answer, browser: &Visitor) {
    for header in answer.headers.get_all("set-cookie") {
        let cookie = Cookie::parse(header.to_str().unwrap()).unwrap();
        let mut jar = browser.cookies.lock().unwrap();
        jar.insert(cookie.name().into(), cookie.value().into());
    }
}

/// A browser that holds only what the first release set: `inarow`, with these fields.
fn browser_with(server: &Server, fields: &str) -> Visitor {
    let key: Vec<u8> = Connection::open(server.database())
        .unwrap()
        .query_row("SELECT value FROM secrets", [], |row| row.get(0))
        .unwrap();
    let mut jar = CookieJar::new();
    jar.signed_mut(&Key::from(&key))
        .add(Cookie::new("inarow", fields.to_owned()));
    let value = jar.get("inarow").unwrap().value().to_owned();
    let browser = server.visitor();
    let mut cookies = browser.cookies.lock().unwrap();
    cookies.insert("inarow".into(), value);
    drop(cookies);
    browser
}

fn saved_settings(browser: &Visitor) -> String {
    let front = browser.get("/");
    let values = front.attributes(
        "#size, #win_length, #opponent [selected], [name=side][checked]",
        "value",
    );
    values.join(" ")
}

#[track_caller]
fn assert_quick_game_is_current(browser: &Visitor) {
    assert_eq!(browser.get("/").stones(), QUICK_STONES);
    assert_eq!(saved_settings(browser), "7 4 human x");
}

#[test]
fn a_setting_that_no_longer_parses_is_dropped_alone_and_the_player_stays() {
    let server = Server::start();
    let game = browser_with(&server, "player=ann").start(QUICK);
    let id = game.strip_prefix("/games/").unwrap();
    for (settings, expected) in [
        ("size=9&win_length=4&opponent=gone&side=o", "9 4 learner o"),
        (
            "size=9&win_length=4&opponent=level-4&side=z",
            "9 4 level-4 x",
        ),
        (
            "size=999&win_length=4&opponent=level-4&side=o",
            "15 5 level-4 o",
        ),
        (
            "size=9&win_length=x&opponent=level-4&side=o",
            "15 5 level-4 o",
        ),
        ("born=then&started=&rule=new", "15 5 learner random"),
    ] {
        let browser = browser_with(&server, &format!("player=ann&game={id}&{settings}"));
        assert_eq!(browser.history(""), [game.as_str()], "{settings}");
        assert_eq!(browser.get("/").stones(), QUICK_STONES, "{settings}");
        assert_eq!(saved_settings(&browser), expected);
    }
}

#[test]
fn the_front_page_that_waited_for_master_does_not_bring_the_old_game_back() {
    let server = slow_server();
    let browser = server.visitor();
    let old = browser.start("opponent=master");
    thread::scope(|scope| {
        scope.spawn(|| browser.htmx().play(&old, "h8"));
        eventually(|| (!browser.moves(&old).is_empty()).then_some(()));
        let tab = delayed_tab(&server, &browser);
        let front = scope.spawn(move || tab.get("/"));
        browser.start(QUICK);
        deliver(&front.join().unwrap(), &browser);
    });
    assert_quick_game_is_current(&browser);
    assert_eq!(browser.history("").len(), 2);
}

#[test]
fn no_late_answer_that_starts_no_game_undoes_a_newer_cookie() {
    let server = Server::start();
    // This cookie is old enough to be renewed.
    let browser = browser_with(&server, "player=ann&size=9&win_length=4&opponent=easy");
    let tabs: [Visitor; 5] = std::array::from_fn(|_| delayed_tab(&server, &browser));
    browser.start(QUICK);
    for late in [
        tabs[0].get("/"),
        tabs[1].get("/games"),
        tabs[2].get("/import"),
        tabs[3].upload(&[("text", b"h8")]),
        tabs[4].post("/games", "size=2"),
    ] {
        deliver(&late, &browser);
        assert_quick_game_is_current(&browser);
    }
}

#[test]
fn a_start_that_waited_for_master_does_not_undo_a_later_one() {
    let server = slow_server();
    let browser = browser_with(&server, "player=ann");
    let slow = thread::scope(|scope| {
        let slow = scope.spawn(|| browser.start(SLOW));
        eventually(|| browser.history("").pop());
        browser.start(QUICK);
        slow.join().unwrap()
    });
    assert_quick_game_is_current(&browser);
    assert!(browser.history("").contains(&slow));
}

#[test]
fn an_import_meanwhile_does_not_keep_a_slow_start_from_being_current() {
    let server = slow_server();
    let browser = browser_with(&server, "player=ann");
    thread::scope(|scope| {
        scope.spawn(|| browser.start(SLOW));
        eventually(|| browser.history("").pop());
        browser.upload(&[("text", b"a1")]).location();
    });
    assert_eq!(browser.get("/").stones().len(), 2);
}

#[test]
fn a_newcomer_who_starts_in_several_tabs_at_once_keeps_every_game() {
    let server = Server::start();
    let browser = server.visitor();
    let first = server.visitor().post("/games", SLOW);
    let imported = server.visitor().upload(&[("text", b"h8")]);
    let quick = browser.start(QUICK);
    let games = [quick, imported.location(), first.location()];
    deliver(&imported, &browser);
    deliver(&first, &browser);

    assert_quick_game_is_current(&browser);
    assert_eq!(browser.history(""), games);
    assert_eq!(browser.get("/games").text("h1 small"), "3 games");
    for game in &games {
        browser.act(game, "resign").location();
    }
    assert_eq!(browser.history("?result=won"), games[..2]);
    assert_eq!(browser.history("?result=lost"), games[2..]);
    let cookies = browser.cookies.lock().unwrap();
    let kept = cookies.values().filter(|value| !value.is_empty());
    assert_eq!(kept.count(), 2, "the twins' cookies are removed");
}

#[test]
fn another_players_cookie_in_the_same_browser_takes_no_games() {
    let server = Server::start();
    let owner = browser_with(&server, "player=ann&born=1000000");
    let game = owner.start(QUICK);
    let stranger = server.visitor();
    deliver(&stranger.post("/games", SLOW), &owner);
    assert_eq!(owner.history(""), stranger.history(""));
    assert_eq!(browser_with(&server, "player=ann").history(""), [game]);
}

#[test]
fn a_player_who_only_looks_is_renewed_and_outlasts_the_first_cookie() {
    let server = Server::start();
    let game = browser_with(&server, "player=ann").start(QUICK);
    for path in ["/", "/games"] {
        let browser = browser_with(&server, "player=ann");
        let renewal = browser.get(path);
        assert!(renewal.header("set-cookie").contains("Max-Age=34560000"));
        browser.cookies.lock().unwrap().remove("inarow");
        assert_eq!(browser.history(""), [game.as_str()]);
    }
}

#[test]
fn the_cookies_of_databases_long_gone_do_not_pile_up() {
    let server = Server::start();
    let browser = server.visitor();
    for number in 0..20 {
        let mut cookies = browser.cookies.lock().unwrap();
        cookies.insert(format!("inarow_player_{number}"), "foreign".into());
    }
    browser.start(QUICK);
    let cookies = browser.cookies.lock().unwrap();
    let left = cookies.values().filter(|value| *value == "foreign");
    assert_eq!(left.count(), 7);
}
