//! A stored value that does not parse is an error that names its row, and never a default.

use std::{fs, process::Stdio};

use rusqlite::Connection;
use tempfile::NamedTempFile;

use crate::support::{Answer, Server, Visitor, eventually, inarow};

/// The Rival blocks one end of the four, and loses at the other.
const OPEN_FOUR: &str = "opponent=learner&moves=h8 a1 i8 a3 j8 a5 k8";

/// A server whose standard error is kept.
struct Logged {
    server: Server,
    log: NamedTempFile,
}

impl Logged {
    fn start() -> Logged {
        let mut logged = Logged {
            server: Server::start(),
            log: NamedTempFile::new().unwrap(),
        };
        logged.restart_after("");
        logged
    }

    /// Changes the database while the server is stopped.
    fn restart_after(&mut self, sql: &str) {
        self.server.kill();
        self.alter(sql);
        self.server.process = inarow()
            .args(["--listen", &self.server.address, "--data"])
            .arg(self.server.database().parent().unwrap())
            .env("RUST_LOG", "error,inarow::cli=warn")
            .stdout(Stdio::null())
            .stderr(self.log.reopen().unwrap())
            .spawn()
            .unwrap();
        eventually(|| self.server.visitor().send("GET", "/healthz", "", b"").ok());
    }

    fn alter(&self, sql: &str) {
        let database = Connection::open(self.server.database()).unwrap();
        database.execute_batch(sql).unwrap();
    }

    fn lines_with(&self, words: &str) -> usize {
        let log = fs::read_to_string(self.log.path()).unwrap();
        log.lines().filter(|line| line.contains(words)).count()
    }

    #[track_caller]
    fn assert_names(&self, answer: &Answer, table: &str, row: &str, column: &str) {
        answer.assert_refused(500, &format!("the table is {table}, and the row has {row}"));
        let log = fs::read_to_string(self.log.path()).unwrap();
        let line = log.lines().last().unwrap();
        let (named_row, cause) = line.split_once(" is damaged in ").unwrap();
        assert!(named_row.contains(&format!("{table} with {row}")), "{line}");
        assert!(cause.contains(column), "{line}");
    }
}

fn id(game: &str) -> &str {
    game.strip_prefix("/games/").unwrap()
}

fn beat_the_rival(visitor: &Visitor) -> String {
    let game = visitor.start(OPEN_FOUR);
    visitor.play(&game, "g8");
    visitor.play(&game, "l8");
    assert_eq!(visitor.record(&game)["result"], "x");
    game
}

/// The note on a game's page, once the background thread is done with the game.
fn training_note(visitor: &Visitor, game: &str) -> String {
    eventually(|| {
        let note = visitor.get(game).text("#training:not([hx-get])");
        (!note.is_empty()).then_some(note)
    })
}

#[test]
fn every_column_of_a_game_is_checked() {
    let logged = Logged::start();
    for (column, value) in [
        ("options", "json_set(options, '$.opponent', 'nobody')"),
        ("options", "json_set(options, '$.rules[0]', 2)"),
        ("options", "json_set(options, '$.rules[1]', 99)"),
        ("options", "json_set(options, '$.pace', 'slow')"),
        ("kind", "'\"one_screen\"'"),
        ("kind", "json_set(kind, '$.computer.cut_short', 2)"),
        ("moves", "x'070708'"),
        ("moves", "x'07070707'"),
        ("moves", "x'0707ffff'"),
        ("given", "3"),
        ("given", "-1"),
        ("revision", "-1"),
        ("settlement", "json_object('resigned', 'z')"),
        ("swap2", "json_object('is_extended', json('false'))"),
        ("offer", "'7'"),
        ("assisted", "2"),
        ("touched", "2"),
        ("created_at", "1 << 60"),
        ("remark", "'{'"),
        ("remark", "'\"no_such_remark\"'"),
    ] {
        let visitor = logged.server.visitor();
        let game = visitor.start("opponent=easy&moves=h8 i9");
        let row = format!("id = '{}'", id(&game));
        logged.alter(&format!("UPDATE games SET {column} = {value} WHERE {row}"));
        logged.assert_names(&visitor.get(&game), "games", &row, column);
    }
    for (change, column) in [
        ("player = NULL, result = NULL", "seats"),
        ("side = 'o'", "seats"),
        ("has_left = 2", "x_has_left"),
        ("name = char(10, 65, 10, 65)", "x_name"),
    ] {
        let visitor = logged.server.visitor();
        let game = visitor.start("opponent=easy&moves=h8 i9");
        logged.alter(&format!(
            "UPDATE seats SET {change} WHERE game = '{}' AND is_creator",
            id(&game)
        ));
        logged.assert_names(
            &visitor.get(&game),
            "games",
            &format!("id = '{}'", id(&game)),
            column,
        );
    }
}

#[test]
fn totals_and_reviews_are_checked() {
    let logged = Logged::start();
    let visitor = logged.server.visitor();
    let game = visitor.start("size=3&opponent=human&moves=a1 b1 a2 b2 a3");
    visitor.review(&game);
    logged.alter("UPDATE reviews SET review = '[]'; UPDATE totals SET games = -1");
    for page in ["review", "review.json", "replay", "retry?ply=2"] {
        let answer = visitor.get(&format!("{game}/{page}"));
        let row = format!("game = '{}'", id(&game));
        logged.assert_names(&answer, "reviews", &row, "review");
    }
    logged.assert_names(&visitor.get("/games"), "totals", "player = '", "games");
}

#[test]
fn what_was_learned_is_checked_and_a_rebuild_mends_it() {
    let logged = Logged::start();
    let visitor = logged.server.visitor();
    let game = beat_the_rival(&visitor);
    let rivals =
        "INSERT OR REPLACE INTO rivals SELECT id, 5, 'freestyle', 0, '?', NULL FROM players";
    let findings = "UPDATE trainings SET findings = '7'";
    for (sql, path, table, row, column) in [
        (rivals, "/learning", "rivals", "player = '", "rival"),
        (findings, &game, "trainings", "game = '", "findings"),
    ] {
        training_note(&visitor, &game);
        logged.alter(sql);
        logged.assert_names(&visitor.get(path), table, row, column);
        visitor.post("/learning/rebuild", "").location();
        assert_eq!(visitor.get(path).status, 200);
    }
}

#[test]
fn a_rival_whose_judgement_is_damaged_says_so_and_does_not_play_as_a_beginner() {
    let logged = Logged::start();
    let visitor = logged.server.visitor();
    let game = visitor.start("opponent=learner");
    logged.alter("INSERT INTO rivals SELECT id, 5, 'freestyle', 0, '?', NULL FROM players");
    let answer = visitor.htmx().play(&game, "h8");
    assert!(answer.text("#notice").contains("the table is rivals"));
    assert_eq!(visitor.moves(&game), ["h8"]);
    assert_eq!(logged.lines_with("the row of rivals"), 1);
}

#[test]
fn training_that_meets_a_damaged_row_is_set_aside_once_and_holds_up_no_other() {
    for (damage, table) in [
        ("UPDATE games SET moves = x'00'", "games"),
        (
            "INSERT OR REPLACE INTO rivals SELECT id, 5, 'freestyle', 0, '?', NULL FROM players",
            "rivals",
        ),
    ] {
        let mut logged = Logged::start();
        let unlucky = logged.server.visitor();
        let game = beat_the_rival(&unlucky);
        logged.restart_after(&format!("UPDATE trainings SET findings = NULL; {damage}"));

        let other = logged.server.visitor();
        let later_game = beat_the_rival(&other);
        assert!(!training_note(&other, &later_game).contains("cannot be read"));
        let line = format!("game {} is set aside: the row of {table}", id(&game));
        assert_eq!(logged.lines_with(&line), 1);
        let said = unlucky.get(&game).text("#status, #training");
        assert!(said.contains(&format!("the table is {table}")), "{said}");
    }
}

#[test]
fn a_damaged_game_is_named_once_and_stops_none_of_its_players_pages() {
    for damage in ["moves = x'00'", "kind = 'pending'"] {
        let logged = Logged::start();
        let visitor = logged.server.visitor();
        let sound = visitor.start("size=3&opponent=human&moves=a1 b1 a2 b2 a3");
        let damaged = beat_the_rival(&visitor);
        training_note(&visitor, &damaged);
        let row = format!("id = '{}'", id(&damaged));
        logged.alter(&format!("UPDATE games SET {damage} WHERE {row}"));

        for path in [
            "/",
            "/games",
            "/puzzles",
            "/summary",
            "/learning",
            "/player",
        ] {
            assert_eq!(visitor.get(path).status, 200, "{path}");
        }
        assert_eq!(visitor.history(""), [sound]);
        let export = visitor.get("/player/export").json();
        assert_eq!(export.as_array().unwrap().len(), 1);
        assert_eq!(logged.lines_with(&row), 1);
    }
}

#[test]
fn a_blocked_last_checkpoint_is_logged() {
    let mut logged = Logged::start();
    let reader = Connection::open(logged.server.database()).unwrap();
    reader.execute_batch("BEGIN").unwrap();
    let count = reader.query_row("SELECT count(*) FROM games", [], |row| row.get(0));
    assert_eq!(count, Ok(0));
    logged.server.visitor().start("opponent=human");
    assert!(logged.server.signal("TERM"));
    assert_eq!(logged.lines_with("blocks the checkpoint"), 1);
}
