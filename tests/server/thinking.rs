//! What a player can do while the computer thinks.

use std::thread::{self, JoinHandle};

use crate::support::{Server, Visitor, eventually};

/// A game whose first move, h8, is stored and not yet answered.
fn thinking() -> (Server, Visitor, String, JoinHandle<()>) {
    let server = Server::with(&["--think-ms", "2500"]);
    let visitor = server.visitor();
    let game = visitor.start("opponent=master");
    let (tab, moves) = (visitor.htmx(), format!("{game}/moves"));
    let request = thread::spawn(move || drop(tab.try_post(&moves, "cell=h8")));
    eventually(|| (visitor.moves(&game) == ["h8"]).then_some(()));
    (server, visitor, game, request)
}

#[test]
fn a_second_click_or_a_repeated_one_places_no_stone() {
    let (_server, visitor, game, request) = thinking();
    visitor
        .play(&game, "a1")
        .assert_refused(409, "computer's turn");
    request.join().unwrap();
    assert_eq!(
        visitor
            .post(&format!("{game}/moves"), "cell=h8&revision=0")
            .status,
        409
    );
    assert_eq!(visitor.play(&game, "h8").status, 422);
    assert_eq!(
        visitor.get(&game).attributes("[data-mark=x]", "data-cell"),
        ["h8"]
    );
}

#[test]
fn the_reply_lands_in_the_old_game_only() {
    let (_server, visitor, old, request) = thinking();
    let new = visitor.start("opponent=master");
    request.join().unwrap();
    assert_eq!(
        (visitor.moves(&old).len(), visitor.moves(&new).len()),
        (2, 0)
    );
    assert!(visitor.get("/").stones().is_empty());
}

#[test]
fn an_undo_drops_the_reply() {
    let (_server, visitor, game, request) = thinking();
    visitor.act(&game, "undo").location();
    visitor.play_all(&game, "c3");
    request.join().unwrap();
    let record = visitor.record(&game);
    assert_eq!(
        (&record["moves"][0], &record["revision"]),
        (&"c3".into(), &4.into())
    );
    assert!(
        visitor.moves(&game)[1].as_bytes()[0] <= b'h',
        "the reply answers c3"
    );
}

#[test]
fn after_a_kill_the_move_is_there_and_the_reply_arrives() {
    let (mut server, visitor, game, request) = thinking();
    server.restart();
    request.join().unwrap();
    assert_eq!(server.visitor().get(&game).stones(), ["h8"]);
    assert_eq!(visitor.get(&game).stones().len(), 2);
}
