//! Requests that wait for a game to change.

use std::{
    io::{Read, Write},
    net::TcpStream,
};

use crate::support::{Friends, Server, eventually};

/// A request that has been sent, and whose answer has not been read.
fn waiting(server: &Server, path: &str) -> TcpStream {
    let mut stream = TcpStream::connect(&server.address).unwrap();
    let request = format!("GET {path} HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n");
    stream.write_all(request.as_bytes()).unwrap();
    stream
}

fn answer_to(mut stream: TcpStream) -> String {
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

#[test]
fn eight_games_that_are_waited_on_each_take_a_move_and_report_it() {
    let server = Server::start();
    let games: Vec<_> = (0..8).map(|_| Friends::seated(&server, "")).collect();
    let wait = |friends: &Friends| waiting(&server, &format!("{}.json?after=1", friends.game));
    let waits: Vec<_> = games.iter().map(wait).collect();
    for (friends, wait) in games.iter().zip(waits) {
        friends.play("h8");
        assert!(answer_to(wait).contains(r#""revision":2,"moves":["h8"]"#));
    }
    let Friends { ann, game, .. } = &games[0];
    assert_eq!(
        ann.get(&format!("{game}.json?after=0")).json()["revision"],
        2
    );
    ann.get(&format!("{game}.json?after=soon"))
        .assert_refused(422, "after");
}

#[test]
fn a_page_is_sent_only_the_cells_that_changed() {
    let server = Server::start();
    let friends = Friends::seated(&server, "size=100");
    friends.play("h8 i9 g7");
    let live = format!("{}/live", friends.game);
    for (visitor, buttons) in [(&friends.bob, 2), (&server.visitor(), 0)] {
        let answer = visitor.htmx().get(&format!("{live}?after=3&ply=2"));
        assert_eq!(answer.attributes("[data-cell]", "data-cell"), ["i9", "g7"]);
        assert_eq!(answer.attributes("button[data-cell]", "id").len(), buttons);
    }
    let unchanged = friends
        .bob
        .htmx()
        .get(&format!("{live}?after=4&ply=3&wait=no"));
    assert_eq!(unchanged.attributes("[hx-swap-oob]", "id"), ["seats"]);

    // A page that has missed a takeback cannot be mended cell by cell.
    friends.ann.act(&friends.game, "undo");
    friends.bob.act(&friends.game, "undo");
    friends.play("a1");
    let answer = friends.bob.htmx().get(&format!("{live}?after=4&ply=3"));
    assert_eq!(answer.stones(), ["a1", "h8", "i9"]);
}

#[test]
fn without_scripts_only_a_page_that_waits_refreshes_itself() {
    let server = Server::start();
    let refreshes = |page: crate::support::Answer| page.body.contains(r#"http-equiv="refresh""#);
    let Friends { ann, bob, game } = Friends::seated(&server, "");
    let pages = [&ann, &bob, &server.visitor()].map(|visitor| refreshes(visitor.get(&game)));
    assert_eq!(pages, [false, true, true]);
    assert!(ann.get(&game).text("title").starts_with("Your turn"));
    let open = ann.start("opponent=friend");
    assert_eq!(
        [&ann, &bob].map(|it| refreshes(it.get(&open))),
        [true, false]
    );
}

#[test]
fn a_shutdown_answers_the_requests_that_wait() {
    let mut server = Server::start();
    let friends = Friends::seated(&server, "");
    let wait = waiting(&server, &format!("{}.json?after=1", friends.game));
    // Connections are accepted in order, so after these the one above has been too.
    friends.ann.record(&friends.game);
    friends.bob.record(&friends.game);
    assert!(server.signal("TERM"));
    assert!(answer_to(wait).contains(r#""revision":1"#));
}

#[test]
fn a_waiting_request_that_is_closed_frees_its_place() {
    let server = Server::with(&["--rate-limit", "100000"]);
    let Friends { ann, game, .. } = Friends::seated(&server, "");
    let status_of_next = || ann.get(&format!("{game}.json?after=0")).status;
    let mut waits = Vec::new();
    eventually(|| {
        waits.push(waiting(&server, &format!("{game}.json?after=1")));
        (waits.len() >= 256 && status_of_next() == 429).then_some(())
    });
    // A request that ran out its 25 s would free its place too, so the last one must still wait.
    let mut last = waits.swap_remove(250);
    drop(waits);
    eventually(|| (status_of_next() == 200).then_some(()));
    ann.play_all(&game, "h8");
    let mut answer = String::new();
    last.read_to_string(&mut answer).unwrap();
    assert!(answer.contains(r#""moves":["h8"]"#), "{answer}");
}
