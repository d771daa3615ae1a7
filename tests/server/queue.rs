//! One visitor's searches hold up nobody else's. Nothing is timed: each test has work in the queue
//! that takes minutes, and finds it still there when the other's is done.

use std::{fs, io::Write, net::TcpStream, process::Stdio, thread};

use tempfile::NamedTempFile;

use crate::support::{Server, Visitor, eventually, inarow, scattered, staged, studied};

const DUE: &str = "SELECT count(*) FROM studies WHERE findings IS NULL";
const SMALL_GAME: &str = "size=3&opponent=human&moves=b2 b1 a1 c3 a3 a2 c1";

/// A server, and the file that its warnings go to.
fn logged(think_ms: &str) -> (Server, NamedTempFile) {
    let mut server = Server::start();
    let log = NamedTempFile::new().unwrap();
    server.kill();
    server.process = inarow()
        .args([
            "--think-ms",
            think_ms,
            "--listen",
            &server.address,
            "--data",
        ])
        .arg(server.database().parent().unwrap())
        .env("RUST_LOG", "warn")
        .stdout(Stdio::null())
        .stderr(log.reopen().unwrap())
        .spawn()
        .unwrap();
    eventually(|| server.visitor().send("GET", "/healthz", "", b"").ok());
    (server, log)
}

fn lines_with(log: &NamedTempFile, words: &str) -> Vec<String> {
    let log = fs::read_to_string(log.path()).unwrap();
    let lines = log.lines().filter(|line| line.contains(words));
    lines.map(String::from).collect()
}

fn costly_to_study(server: &Server, visitor: &Visitor) -> String {
    staged(
        server,
        visitor,
        "size=100&side=x",
        &scattered(100).join(" "),
    )
}

fn ask_for_costly_review(visitor: &Visitor) -> String {
    let moves = scattered(100).join(" ");
    let game = visitor.start(&format!("size=100&opponent=human&moves={moves}"));
    assert!(!is_reviewed(visitor, &game));
    game
}

fn is_reviewed(visitor: &Visitor, game: &str) -> bool {
    visitor.get(&format!("{game}/review.json")).json()["done"] == true
}

#[test]
fn visitors_who_finish_together_get_their_next_moves_before_the_studies() {
    let server = Server::start();
    let visitors: Vec<Visitor> = (0..20).map(|_| server.visitor()).collect();
    let games: Vec<String> = visitors
        .iter()
        .map(|visitor| costly_to_study(&server, visitor))
        .collect();
    for (visitor, game) in visitors.iter().zip(&games) {
        visitor.act(game, "resign").location();
    }
    thread::scope(|scope| {
        for visitor in &visitors {
            scope.spawn(move || {
                let next = visitor.start("opponent=learner&side=o");
                assert_eq!(visitor.moves(&next).len(), 1);
            });
        }
    });
    assert!(server.stored(DUE) >= 10);
    assert_eq!(server.stored("SELECT count(*) FROM studies"), 20);
}

#[test]
fn a_rebuild_of_thousands_of_games_holds_up_no_other_study() {
    let server = Server::start();
    let eager = server.visitor();
    let game = staged(&server, &eager, "side=x", "h8 h9 i8 g10 j8 g8");
    eager.act(&game, "resign").location();
    server.copy_games(1, 4000);
    eager.post("/learning/rebuild", "").location();

    let other = server.visitor();
    let game = staged(&server, &other, "size=3&side=x", "a1 b1 a2 b2");
    other.play_all(&game, "a3");
    studied(&other, &game);
    assert!(server.stored(DUE) > 3000);
}

#[test]
fn a_pile_of_costly_reviews_holds_up_no_other_and_deleting_cancels_them() {
    let server = Server::start();
    let eager = server.visitor();
    let pile: Vec<String> = (0..65).map(|_| ask_for_costly_review(&eager)).collect();
    let other = server.visitor();
    other.review(&other.start(SMALL_GAME));
    assert!(!is_reviewed(&eager, &pile[64]));

    let own = eager.start(SMALL_GAME);
    assert!(
        eager
            .get(&format!("{own}/review"))
            .body
            .contains("Waiting for")
    );
    for game in &pile {
        eager.act(game, "delete").location();
    }
    eventually(|| {
        let page = eager.get(&format!("{own}/review"));
        (!page.body.contains("Waiting for")).then_some(())
    });
    eager.review(&own);
}

#[test]
fn a_move_and_a_hint_are_answered_through_a_flood_of_searches_with_no_cookie() {
    let server = Server::start();
    let moves = scattered(60).join("+");
    let request = format!("GET /analysis.json?size=100&moves={moves} HTTP/1.1\r\nHost: x\r\n\r\n");
    let ask = |_| {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream.set_nonblocking(true).unwrap();
        stream
    };
    let flood: Vec<TcpStream> = (0..190).map(ask).collect();

    let visitor = server.visitor();
    let game = visitor.start("opponent=hard");
    visitor.play_all(&game, "h8");
    assert_eq!(visitor.moves(&game).len(), 2);
    visitor.act(&game, "hint").location();
    let unanswered = flood.iter().filter(|stream| stream.peek(&mut [0]).is_err());
    assert!(unanswered.count() > 100);
}

#[test]
fn under_overload_searches_are_cut_short_the_game_is_not_rated_and_the_log_has_two_lines() {
    let (server, log) = logged("500");
    let start = |_| {
        let visitor = server.visitor();
        let game = visitor.start("opponent=master&side=x");
        (visitor, game)
    };
    let tables: Vec<(Visitor, String)> = (0..40).map(start).collect();
    thread::scope(|scope| {
        for (visitor, game) in &tables {
            scope.spawn(move || visitor.play_all(game, "h8"));
        }
    });
    let mut unrated = 0;
    for (visitor, game) in &tables {
        assert_eq!(visitor.moves(game).len(), 2);
        visitor.act(game, "resign").location();
        let is_cut_short = visitor.get(game).text("#rating").contains("was busy");
        let ratings = visitor.get("/player.json").json()["ratings"].take();
        assert_eq!(ratings.as_array().unwrap().is_empty(), is_cut_short);
        unrated += usize::from(is_cut_short);
    }
    assert!(unrated > 0);

    let recovered = eventually(|| lines_with(&log, "recovered").pop());
    let shedding = lines_with(&log, "shedding load");
    assert_eq!(shedding.len(), 1);
    for line in [&shedding[0], &recovered] {
        assert!(line.contains("jobs in the queue") && line.contains("cut short"));
    }
}

#[test]
fn a_review_that_cannot_be_stored_says_so_and_is_stored_once_it_can_be() {
    let (server, log) = logged("30");
    let visitor = server.visitor();
    let game = visitor.start(SMALL_GAME);
    server.alter(
        "CREATE TRIGGER full BEFORE INSERT ON reviews BEGIN SELECT RAISE(FAIL, 'disk full'); END",
    );
    assert_eq!(visitor.review(&game)[1]["verdict"], "losing");
    let page = || visitor.get(&format!("{game}/review")).body;
    assert!(page().contains("cannot store this review"));
    assert_eq!(lines_with(&log, "a review cannot be stored").len(), 1);

    server.alter("DROP TRIGGER full");
    assert!(!page().contains("cannot store this review"));
    assert_eq!(server.stored("SELECT count(*) FROM reviews"), 1);
}
