//! What a player can do while the computer thinks.

use std::{
    thread::{self, JoinHandle},
    time::Duration,
};

use crate::support::{Server, Visitor, eventually};

fn slow_server() -> Server {
    Server::with(&["--think-ms", "2500"])
}

/// Plays h8 in another tab, and returns once it is stored and the reply is being thought about.
fn play_h8_unanswered(visitor: &Visitor, game: &str) -> JoinHandle<()> {
    let tab = visitor.htmx();
    let path = format!("{game}/moves");
    let request = thread::spawn(move || drop(tab.try_post(&path, "cell=h8")));
    eventually(|| visitor.moves(game).contains(&"h8".into()).then_some(()));
    // Nothing shows that the search has begun, and one that has not would see what comes next.
    thread::sleep(Duration::from_millis(100));
    request
}

#[test]
fn a_second_click_or_a_repeated_one_places_no_stone() {
    let server = slow_server();
    let visitor = server.visitor();
    let game = visitor.start("opponent=master");
    let request = play_h8_unanswered(&visitor, &game);
    visitor
        .play(&game, "a1")
        .assert_refused(409, "computer's turn");
    request.join().unwrap();
    let repeated = visitor.post(&format!("{game}/moves"), "cell=h8&revision=0");
    assert_eq!(repeated.status, 409);
    assert_eq!(visitor.play(&game, "h8").status, 422);
    assert_eq!(
        visitor.get(&game).attributes("[data-mark=x]", "data-cell"),
        ["h8"]
    );
}

#[test]
fn the_reply_lands_in_the_old_game_only() {
    let server = slow_server();
    let visitor = server.visitor();
    let old = visitor.start("opponent=master");
    let request = play_h8_unanswered(&visitor, &old);
    let new = visitor.start("opponent=master");
    request.join().unwrap();
    assert_eq!(visitor.moves(&old).len(), 2);
    assert!(visitor.moves(&new).is_empty());
    assert!(visitor.get("/").stones().is_empty());
}

#[test]
fn an_undo_drops_the_reply() {
    let server = slow_server();
    let visitor = server.visitor();
    let game = visitor.start("opponent=master");
    let request = play_h8_unanswered(&visitor, &game);
    visitor.act(&game, "undo").location();
    request.join().unwrap();
    assert_eq!(visitor.moves(&game), [""; 0]);
    assert_eq!(visitor.record(&game)["revision"], 2);
}

#[test]
fn the_move_after_an_undo_gets_a_reply_of_its_own() {
    let server = slow_server();
    let visitor = server.visitor();
    let opening = "a1 o15 a2 o12 a3 l15";
    let game = visitor.start(&format!("opponent=master&moves={opening}"));
    let request = play_h8_unanswered(&visitor, &game);
    visitor.act(&game, "undo").location();
    // This four has one answer, which would be a wasted move after h8.
    visitor.play_all(&game, "a4");
    request.join().unwrap();
    assert_eq!(visitor.moves(&game).join(" "), format!("{opening} a4 a5"));
}

#[test]
fn after_a_kill_the_move_is_there_and_the_reply_arrives() {
    let mut server = slow_server();
    let visitor = server.visitor();
    let game = visitor.start("opponent=master");
    let request = play_h8_unanswered(&visitor, &game);
    server.restart();
    request.join().unwrap();
    assert_eq!(server.visitor().get(&game).stones(), ["h8"]);
    assert_eq!(visitor.get(&game).stones().len(), 2);
}
