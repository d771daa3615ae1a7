//! Starting on, migrating and backing up the database. Restoring is in `data_restore`.

use std::{
    collections::BTreeMap,
    fs,
    io::{BufRead, BufReader},
    os::unix::fs::symlink,
    path::{Path, PathBuf},
    process::{Command, Output, Stdio},
};

use rusqlite::Connection;
use tempfile::TempDir;

use crate::{
    faults::refusal,
    support::{Server, eventually, inarow},
};

pub const RELEASED: &str = "tests/fixtures/0.1.0/inarow.db";

/// `inarow backup` or `inarow restore`.
pub fn command(name: &str, file: &Path, folder: &Path) -> Command {
    let mut command = inarow();
    command.arg(name).arg(file).arg("--data").arg(folder);
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

#[track_caller]
pub fn assert_refused(output: &Output, cause: &str) {
    let said = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{cause}: {said}");
    assert!(said.contains(cause), "{cause}: {said}");
    assert!(output.stdout.is_empty());
}

pub fn folder_of(server: &Server) -> PathBuf {
    server.database().parent().unwrap().to_owned()
}

pub fn released_folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::copy(RELEASED, folder.path().join("inarow.db")).unwrap();
    folder
}

pub fn make_pipe(path: &Path) {
    assert!(Command::new("mkfifo").arg(path).status().unwrap().success());
}

pub fn count(database: &Path, table: &str) -> i64 {
    let sql = format!("SELECT count(*) FROM {table}");
    let connection = Connection::open(database).unwrap();
    connection.query_row(&sql, [], |row| row.get(0)).unwrap()
}

#[derive(Debug, PartialEq, Eq)]
pub enum Entry {
    File(Vec<u8>),
    Link(PathBuf),
    Folder(BTreeMap<String, Entry>),
    Pipe,
}

/// Everything in `folder`, by name.
pub fn snapshot(folder: &Path) -> BTreeMap<String, Entry> {
    let mut entries = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let path = entry.path();
        let found = match entry.file_type().unwrap() {
            kind if kind.is_file() => Entry::File(fs::read(path).unwrap()),
            kind if kind.is_symlink() => Entry::Link(fs::read_link(path).unwrap()),
            kind if kind.is_dir() => Entry::Folder(snapshot(&path)),
            _ => Entry::Pipe,
        };
        entries.insert(entry.file_name().into_string().unwrap(), found);
    }
    entries
}

#[test]
fn two_backups_to_one_name_give_one_sound_copy_and_one_refusal() {
    let server = Server::in_folder(released_folder(), &[]);
    // Enough to copy that the two overlap.
    Connection::open(server.database())
        .unwrap()
        .execute_batch("INSERT INTO secrets VALUES ('ballast', zeroblob(4000000))")
        .unwrap();
    for _ in 0..10 {
        let shelf = TempDir::new().unwrap();
        let copy = shelf.path().join("copy.db");
        let start = || command("backup", &copy, &folder_of(&server)).spawn();
        let mut outputs = [start(), start()].map(|run| run.unwrap().wait_with_output().unwrap());
        outputs.sort_by_key(|output| output.status.code());

        assert!(outputs[0].status.success(), "{outputs:?}");
        assert_refused(&outputs[1], "already exists");
        assert!(snapshot(shelf.path()).keys().eq(["copy.db"]));
        let verdict: String = Connection::open(&copy)
            .unwrap()
            .query_row("PRAGMA integrity_check", [], |row| row.get(0))
            .unwrap();
        assert_eq!(verdict, "ok");
        assert_eq!(count(&copy, "games"), count(&server.database(), "games"));
    }
}

#[test]
fn a_backup_touches_nothing_that_exists_and_leaves_only_the_copy() {
    let data = released_folder();
    let shelf = TempDir::new().unwrap();
    let at = |name: &str| shelf.path().join(name);
    fs::write(at("copy.partial"), "someone's notes").unwrap();
    fs::write(at("empty"), "").unwrap();
    symlink(at("empty"), at("link")).unwrap();
    symlink(at("nowhere"), at("dangling")).unwrap();
    fs::create_dir(at("folder")).unwrap();
    make_pipe(&at("pipe"));
    let before = snapshot(shelf.path());
    let backup = |name: &str| command("backup", &at(name), data.path()).output().unwrap();

    for name in before.keys() {
        assert_refused(&backup(name), "already exists");
    }
    assert_refused(&backup("nowhere/copy"), "No such file");
    assert!(backup("copy").status.success());

    let mut after = snapshot(shelf.path());
    assert!(after.remove("copy").is_some());
    assert_eq!(after, before);
}

#[test]
fn an_emptied_database_is_refused_and_keeps_its_log() {
    let mut server = Server::start();
    server.visitor().start("");
    server.kill();
    let folder = folder_of(&server);
    for bytes in ["", "S"] {
        fs::write(server.database(), bytes).unwrap();
        let before = snapshot(&folder);
        assert!(before.contains_key("inarow.db-wal"));

        let line = refusal("127.0.0.1:0", &folder);
        assert!(line.contains("it is empty"), "{line}");
        assert!(line.contains("inarow restore"), "{line}");
        let backup = command("backup", &folder.join("copy"), &folder).output();
        assert_refused(&backup.unwrap(), "it is empty");
        assert!(snapshot(&folder) == before);
    }
}

#[test]
fn a_database_without_tables_is_refused_as_empty() {
    let folder = TempDir::new().unwrap();
    Connection::open(folder.path().join("inarow.db"))
        .unwrap()
        .execute_batch("PRAGMA journal_mode = WAL")
        .unwrap();
    assert!(refusal("127.0.0.1:0", folder.path()).contains("it is empty"));
}

#[test]
fn a_kill_as_the_first_database_appears_does_not_stop_the_next_start() {
    let folder = TempDir::new().unwrap();
    let mut first = inarow()
        .args(["--listen", "127.0.0.1:0", "--data"])
        .arg(folder.path())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    // No sleep here: the moment to catch is short.
    while !folder.path().join("inarow.db").exists() {
        assert!(first.try_wait().unwrap().is_none());
    }
    first.kill().unwrap();
    first.wait().unwrap();

    let server = Server::in_folder(folder, &[]);
    let visitor = server.visitor();
    let game = visitor.start("");
    assert_eq!(visitor.history(""), [game]);
}

#[test]
fn a_log_without_its_database_is_set_aside_and_the_new_database_announced() {
    let mut server = Server::start();
    let folder = folder_of(&server);
    let mut logs = Vec::new();
    for _ in 0..2 {
        server.visitor().start("");
        server.kill();
        logs.push(fs::read(folder.join("inarow.db-wal")).unwrap());
        fs::remove_file(server.database()).unwrap();
        server.restart();
        assert!(server.data_line.starts_with("Created a new database"));
    }
    let kept: Vec<Vec<u8>> = snapshot(&folder)
        .keys()
        .filter_map(|name| fs::read(folder.join(name).join("inarow.db-wal")).ok())
        .collect();
    assert!(logs.iter().all(|log| kept.contains(log)));
}

#[test]
fn an_upgrade_keeps_trainings_tolerates_old_orphans_and_ends_with_foreign_keys_on() {
    let folder = released_folder();
    let database = folder.path().join("inarow.db");
    Connection::open(&database)
        .unwrap()
        .execute_batch(
            "DROP TABLE reviews;
             PRAGMA user_version = 2;
             PRAGMA foreign_keys = OFF;
             UPDATE lessons SET game = 'deleted by hand';",
        )
        .unwrap();
    let studies = count(&database, "studies");
    assert!(studies > 0);

    let server = Server::in_folder(folder, &[]);
    assert_eq!(count(&database, "trainings"), studies);

    let visitor = server.visitor();
    let game = visitor.start("size=3&opponent=human");
    visitor.play_all(&game, "a1 b1 a2 b2 a3");
    visitor.review(&game);
    eventually(|| (count(&database, "reviews") == 1).then_some(()));
    assert_eq!(visitor.act(&game, "delete").status, 303);
    assert_eq!(count(&database, "reviews"), 0);
}

#[test]
fn two_servers_may_share_a_folder() {
    let first = Server::start();
    let game = first.visitor().start("opponent=human&moves=h8");
    let mut second = inarow()
        .args(["--listen", "127.0.0.1:0", "--data"])
        .arg(folder_of(&first))
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let greeting = BufReader::new(second.stdout.as_mut().unwrap())
        .lines()
        .next();
    second.kill().unwrap();
    second.wait().unwrap();
    assert!(greeting.unwrap().unwrap().starts_with("Playing at"));
    assert_eq!(first.visitor().moves(&game), ["h8"]);
}
