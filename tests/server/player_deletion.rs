//! Deleting a player, and what is left afterwards.

use std::{
    fs,
    io::{Read, Write},
    net::TcpStream,
};

use rusqlite::{Connection, types::ValueRef};
use serde_json::{Value, json};

use crate::{
    players::{TWO_PLAYERS, add, id_of, switch, who},
    support::{Server, Visitor, opened, staged_to_the_end},
};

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
    browser.act(&opened(&browser, "opponent=level-1", "h8"), "resign");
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
