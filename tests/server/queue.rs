//! One visitor's searches hold up nobody else's. Nothing races the engine: the work that must not get
//! in the way is endless. The order of turns is held by the unit tests of `service::queue`.

use std::{fs, num::NonZero, process::Stdio, thread};

use tempfile::NamedTempFile;

use crate::support::{Server, Visitor, eventually, inarow, scattered, staged, trained};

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

/// As many as the server shares between its searches.
fn cores() -> usize {
    thread::available_parallelism()
        .map_or(1, NonZero::get)
        .min(8)
}

/// Finishes a game against the Rival whose training falls due again whenever it is done.
fn start_endless_training(server: &Server, visitor: &Visitor) {
    let game = staged(server, visitor, "size=100&side=x", &scattered(20).join(" "));
    let id = game.strip_prefix("/games/").unwrap();
    server.alter(&format!(
        "CREATE TRIGGER endless AFTER UPDATE OF findings ON trainings WHEN new.game = '{id}'
         BEGIN UPDATE trainings SET findings = NULL WHERE game = new.game; END"
    ));
    visitor.act(&game, "resign").location();
}

#[cfg(target_os = "linux")]
#[test]
fn with_every_core_busy_a_move_is_made_before_its_training_and_deleting_a_game_ends_its_search() {
    use crate::thinking::{ENDLESS, post_in_a_tab, searches_under_way};

    let (server, log) = logged(ENDLESS[1]);
    let ask_for_hint = |_| {
        let visitor = server.visitor();
        let game = visitor.start("opponent=level-1&moves=h8 i9");
        let request = post_in_a_tab(&visitor, format!("{game}/hint"), "");
        (visitor, game, request)
    };
    // One address may have no more answers under way, so a training that is waited for cannot begin.
    let hints: Vec<_> = (0..=cores()).map(ask_for_hint).collect();
    eventually(|| (searches_under_way(&server) == hints.len()).then_some(()));

    let mover = server.visitor();
    start_endless_training(&server, &mover);
    let next = mover.start("opponent=learner&side=o");
    assert_eq!(mover.moves(&next).len(), 1);
    assert_eq!(lines_with(&log, "moves come before").len(), 1);

    for (visitor, game, request) in hints {
        visitor.act(&game, "delete").location();
        assert_eq!(request.join().unwrap().unwrap().status, 404);
    }
}

#[test]
fn a_rebuild_of_thousands_of_games_holds_up_no_other_training() {
    let server = Server::start();
    let eager = server.visitor();
    start_endless_training(&server, &eager);
    server.copy_games(1, 4000);
    eager.post("/learning/rebuild", "").location();

    let other = server.visitor();
    let game = staged(&server, &other, "size=3&side=x", "a1 b1 a2 b2");
    other.play_all(&game, "a3");
    trained(&other, &game);
    assert_eq!(
        server.stored("SELECT count(*) FROM trainings WHERE findings IS NULL"),
        4000
    );
}

#[test]
fn a_review_behind_another_of_the_same_player_says_that_it_waits() {
    let server = Server::start();
    let visitor = server.visitor();
    let [first, second] = [(); 2].map(|()| visitor.start(SMALL_GAME));
    // A first look at a page stores the visit, which must not wait behind the trigger.
    visitor.get("/games");
    // Storing the first review never ends, so it stays in the queue.
    server.alter(
        "CREATE TRIGGER endless BEFORE INSERT ON reviews BEGIN SELECT count(*) FROM (
             WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n FROM numbers) SELECT n FROM numbers
         ); END",
    );
    let waits = |game| {
        visitor
            .get(&format!("{game}/review"))
            .body
            .contains("Waiting for")
    };
    assert!(!waits(&first));
    assert!(waits(&second));
}

#[test]
fn under_overload_searches_are_cut_short_the_game_is_not_rated_and_the_log_has_two_lines() {
    let (server, log) = logged("500");
    let start = |_| {
        let visitor = server.visitor();
        let game = visitor.start("opponent=master&side=x");
        (visitor, game)
    };
    // Master uses all of its time however fast the engine is, so these cannot all have a core.
    let tables: Vec<(Visitor, String)> = (0..20 * cores()).map(start).collect();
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
