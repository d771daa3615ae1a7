//! "Download all" brings a history back as it was, and says what it left out.

use serde_json::{Value, json};

use crate::support::{Friends, Server, Visitor, opened, staged_to_the_end};

/// What the list shows of each game, and the totals.
fn history_as_read(visitor: &Visitor) -> [String; 2] {
    [".entry .about", "#totals"].map(|part| visitor.get("/games").text(part))
}

fn download(visitor: &Visitor) -> Vec<Value> {
    let mut games: Vec<Value> =
        serde_json::from_value(visitor.get("/player/export").json()).unwrap();
    for game in &mut games {
        (game["id"], game["revision"]) = (Value::Null, Value::Null);
    }
    games
}

#[test]
fn a_history_reads_as_it_did_for_a_new_player_and_is_not_rated() {
    let server = Server::start();
    let friends = Friends::seated(&server, "size=3");
    friends.play("a1 b1 a2 b2 a3");
    let own = &friends.bob;
    let unfinished = friends.ann.start("opponent=friend&name=Ann");
    own.act(&unfinished, "join").location();
    staged_to_the_end(&server, own, "size=15", "a1 b1 a2 b2 a3 b3 a4 b4 a5");
    let assisted = opened(own, "opponent=level-3", "h8");
    own.act(&assisted, "hint").location();
    let swapped = own.start("opponent=level-2&opening=swap2&side=o&rule=renju");
    own.post(&format!("{swapped}/choose"), "choice=x")
        .location();
    own.act(&swapped, "resign").location();
    own.start("opponent=level-1&opening=balanced");
    own.start("opponent=level-1&size=9&moves=e5 d4");
    opened(own, "opponent=human&x_name=Eve", "h8");
    own.upload(&[("text", b"Date: 2019\nh8 i9 0-1")]).location();

    let newcomer = server.visitor();
    let file = own.get("/player/export").body;
    newcomer.upload(&[("file", file.as_bytes())]).location();
    assert_eq!(history_as_read(&newcomer), history_as_read(own));
    assert_eq!(download(&newcomer), download(own));
    for filter in [
        "?result=won",
        "?result=lost",
        "?opponent=friend",
        "?opponent=level-1",
    ] {
        assert_eq!(newcomer.history(filter).len(), own.history(filter).len());
    }
    for game in newcomer.history("") {
        for page in ["", "/replay", "/delete"] {
            assert_eq!(newcomer.get(&format!("{game}{page}")).status, 200);
        }
        newcomer.act(&game, "resign");
    }
    assert_ne!(own.get("/player.json").json()["ratings"], json!([]));
    assert_eq!(newcomer.get("/player.json").json()["ratings"], json!([]));
    assert_eq!(newcomer.get("/learning.json").json()["games"], json!([]));
}

#[test]
fn one_games_record_stays_an_import_and_an_entry_that_does_not_fit_is_refused() {
    let server = Server::start();
    let (own, other) = (server.visitor(), server.visitor());
    let game = opened(&own, "opponent=level-3", "h8");
    let copy = other.upload(&[("file", own.get(&format!("{game}.json")).body.as_bytes())]);
    assert_eq!(other.record(&copy.location())["opponent"], "human");
    let file = own
        .get("/player/export")
        .body
        .replace("\"given\":0", "\"given\":9");
    other
        .upload(&[("file", file.as_bytes())])
        .assert_refused(422, "damaged");
}

#[test]
fn a_damaged_game_is_said_to_be_left_out_and_its_owner_can_delete_it() {
    let server = Server::start();
    let visitor = server.visitor();
    let [damaged, sound] = ["a1", "b2"].map(|cell| opened(&visitor, "opponent=human", cell));
    let id = damaged.strip_prefix("/games/").unwrap();
    server.alter(&format!(
        "UPDATE games SET moves = x'ffff' WHERE id = '{id}'"
    ));
    let export = visitor.get("/player/export");
    assert_eq!(export.json().as_array().unwrap().len(), 1);
    assert_eq!(export.header("inarow-left-out"), id);
    assert!(
        export
            .header("content-disposition")
            .contains("1-damaged-left-out")
    );
    assert!(
        visitor
            .get("/player")
            .text("#export-damaged")
            .contains("One of your games")
    );

    let question = visitor.get(&visitor.get("/games").attributes(".damaged a", "href")[0]);
    assert_eq!(server.visitor().act(&damaged, "delete").status, 403);
    question.submit(&visitor, "#question", "").location();
    assert_eq!(visitor.get(&damaged).status, 404);
    assert_eq!(visitor.history(""), [sound]);
    assert_eq!(visitor.get("/player/export").header("inarow-left-out"), "");
}
