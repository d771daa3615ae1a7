//! One cookie names a browser, in whatever order its answers arrive. Those of earlier releases are replaced.

use actix_web::cookie::{Cookie, CookieJar, Key};
use rusqlite::Connection;

use crate::{
    players::{TWO_PLAYERS, id_of, who},
    support::{Server, Visitor},
};

const GAME: &str = "size=7&win_length=4&opponent=human&moves=a1 b2 c3";

/// A browser that holds one cookie with this value, signed by the server's key.
fn browser_with(server: &Server, name: &str, value: &str) -> Visitor {
    let key: Vec<u8> = Connection::open(server.database())
        .unwrap()
        .query_row("SELECT value FROM secrets", [], |row| row.get(0))
        .unwrap();
    let mut jar = CookieJar::new();
    jar.signed_mut(&Key::from(&key))
        .add(Cookie::new("any", value.to_owned()));
    let browser = server.visitor();
    browser.set_cookie(name, jar.get("any").unwrap().value());
    browser
}

fn saved_settings(browser: &Visitor) -> String {
    let fields = "#size, #win_length, #opponent [selected], [name=side][checked]";
    browser.get("/").attributes(fields, "value").join(" ")
}

#[test]
fn the_cookie_comes_with_the_first_page_and_rows_with_the_first_write() {
    let server = Server::start();
    let browser = server.visitor();
    browser.get("/");
    let cookies = browser.cookies();
    assert_eq!(cookies.len(), 1);
    let rows = "SELECT (SELECT count(*) FROM browsers) + (SELECT count(*) FROM players)";
    browser
        .post("/games", "moves=h8&cell=h8")
        .assert_refused(422, "taken");
    assert_eq!(server.stored(rows), 0);

    browser.start(GAME);
    assert_eq!(server.stored(rows), 2);
    assert_eq!(browser.cookies(), cookies);
}

#[test]
fn a_newcomer_who_starts_in_several_tabs_at_once_is_one_player_with_every_game() {
    let server = Server::start();
    let browser = server.visitor();
    browser.get("/");
    std::thread::scope(|scope| {
        for size in 5..13 {
            let tab = browser.copy();
            scope.spawn(move || tab.start(&format!("opponent=human&size={size}&page_player=new")));
        }
    });
    assert_eq!(browser.history("").len(), 8);
    assert_eq!(server.stored("SELECT count(*) FROM players"), 1);
}

#[test]
fn no_answer_to_a_player_sets_a_cookie_so_a_late_one_undoes_nothing() {
    let server = Server::start();
    let browser = server.visitor();
    browser.start(TWO_PLAYERS);
    for answer in [
        browser.post("/games", "opponent=level-1&side=o"),
        browser.post("/games", GAME),
        browser.get("/"),
        browser.upload(&[("text", b"h8")]),
        browser.post("/games", "size=2"),
        browser.post("/player", "name=Ann"),
    ] {
        assert_eq!(answer.header("set-cookie"), "");
    }
    assert_eq!(browser.get("/").stones(), ["a1", "b2", "c3"]);
    assert_eq!(saved_settings(&browser), "7 4 human x");
}

#[test]
fn a_refused_post_from_another_site_cannot_replace_the_cookie() {
    let server = Server::start();
    let stranger = server.visitor().with_header("Sec-Fetch-Site", "cross-site");
    assert_eq!(stranger.post("/games", GAME).status, 403);
    assert!(stranger.cookies().is_empty());
}

#[test]
fn a_cookie_that_is_a_day_old_is_renewed_and_keeps_its_player() {
    let server = Server::start();
    let browser = server.visitor();
    let game = browser.start(GAME);
    let (name, value) = browser.cookies().pop_first().unwrap();
    let id = value.split_once('=').unwrap().1.split('.').next().unwrap();
    let old = browser_with(&server, &name, &format!("{id}.0.1"));
    assert!(
        old.get("/games")
            .header("set-cookie")
            .contains("Max-Age=34560000")
    );
    assert_eq!(old.get("/").header("set-cookie"), "");
    assert_eq!(old.history(""), [game]);
}

#[test]
fn a_former_cookie_is_replaced_and_works_again_if_that_answer_is_lost() {
    let server = Server::start();
    for name in ["inarow", "inarow_main_0123abcd", "inarow_player_ann"] {
        let browser = browser_with(&server, name, "player=ann&size=9");
        assert_eq!(id_of(&browser), "ann");
        let names: Vec<String> = browser.cookies().into_keys().collect();
        assert!(names.len() == 1 && names[0] != name, "{names:?}");
        assert_eq!(id_of(&browser), "ann");
    }
}

#[test]
fn a_setting_that_no_longer_parses_is_dropped_alone_and_the_player_stays() {
    let server = Server::start();
    for (number, (settings, expected)) in [
        ("size=9&win_length=4&opponent=gone&side=o", "9 4 learner o"),
        ("size=9&win_length=4&opponent=hard&side=z", "9 4 level-8 x"),
        (
            "size=999&win_length=4&opponent=level-4&side=o",
            "15 5 level-4 o",
        ),
        (
            "size=9&win_length=x&opponent=level-4&side=o",
            "15 5 level-4 o",
        ),
        ("born=then&started=&rule=new", "15 5 learner random"),
    ]
    .into_iter()
    .enumerate()
    {
        let browser = browser_with(&server, "inarow", &format!("player=p{number}&{settings}"));
        assert_eq!(saved_settings(&browser), expected);
        assert_eq!(who(&browser)["id"], format!("p{number}"));
    }
}
