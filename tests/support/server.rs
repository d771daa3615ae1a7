use std::{
    env,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

use tempfile::TempDir;

use super::{ReservedPort, Visitor};

/// The binary that Cargo built, unless `INAROW_BINARY` names another to compare with.
pub fn inarow() -> Command {
    let built = env!("CARGO_BIN_EXE_inarow");
    let mut command = Command::new(env::var_os("INAROW_BINARY").unwrap_or(built.into()));
    command
        .env("RUST_LOG", "error")
        .env("INAROW_THINK_MS", "30")
        .env("INAROW_RATE_LIMIT", "0");
    command
}

pub struct Server {
    pub process: Child,
    /// `127.0.0.1:port`
    pub address: String,
    /// The line that names the database.
    pub data_line: String,
    flags: Vec<String>,
    folder: TempDir,
    /// Keeps other tests off the port while the server is stopped.
    _port: ReservedPort,
}

impl Server {
    pub fn start() -> Server {
        Server::with(&[])
    }

    pub fn with(flags: &[&str]) -> Server {
        Server::in_folder(TempDir::new().unwrap(), flags)
    }

    pub fn in_folder(folder: TempDir, flags: &[&str]) -> Server {
        let flags: Vec<String> = flags.iter().map(|flag| flag.to_string()).collect();
        let port = ReservedPort::any();
        let (process, address, data_line) =
            launch(folder.path(), &port.address().to_string(), &flags);
        Server {
            process,
            address,
            data_line,
            flags,
            folder,
            _port: port,
        }
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.address)
    }

    pub fn visitor(&self) -> Visitor {
        Visitor::new(self.url(""))
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn database(&self) -> PathBuf {
        self.folder.path().join("inarow.db")
    }

    /// Changes the database behind the server's back.
    pub fn alter(&self, sql: &str) {
        let database = rusqlite::Connection::open(self.database()).unwrap();
        database.execute_batch(sql).unwrap();
    }

    /// Copies the `first` stored games in turn, until there are `total`.
    pub fn copy_games(&self, first: u32, total: u32) {
        let database = rusqlite::Connection::open(self.database()).unwrap();
        let columns = |table: &str| -> String {
            let list = "SELECT group_concat(name) FROM pragma_table_info(?)
                WHERE name NOT IN ('seq', 'id', 'game')";
            database.query_row(list, [table], |row| row.get(0)).unwrap()
        };
        let (of_game, of_seat) = (columns("games"), columns("seats"));
        let copy = format!(
            "BEGIN IMMEDIATE;
            CREATE TEMP TABLE copies AS WITH RECURSIVE numbers (n) AS (
                SELECT count(*) FROM games UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < {total}
            ) SELECT hex(randomblob(10)) AS copy, id AS model FROM numbers JOIN games ON games.rowid = 1 + n % {first};
            INSERT INTO games (id, {of_game}) SELECT copy, {of_game} FROM copies CROSS JOIN games ON id = model;
            INSERT INTO seats (game, {of_seat}) SELECT copy, {of_seat} FROM copies CROSS JOIN seats ON game = model;
            COMMIT"
        );
        database.execute_batch(&copy).unwrap();
    }

    /// Makes the given moves of a game count as played.
    pub fn count_as_played(&self, game: &str) {
        let id = game.strip_prefix("/games/").unwrap();
        self.alter(&format!(
            "UPDATE games SET given = 0 WHERE id = '{id}'; UPDATE seats SET counted = 1 WHERE game = '{id}'"
        ));
    }

    /// The number that a query yields first.
    pub fn stored(&self, sql: &str) -> i64 {
        let database = rusqlite::Connection::open(self.database()).unwrap();
        database.query_row(sql, [], |row| row.get(0)).unwrap()
    }

    pub fn send_signal(&self, name: &str) {
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill -{name} {}", self.process.id())])
                .status()
                .unwrap()
                .success()
        );
    }

    /// Sends a signal such as `TERM`, and says whether the server then ended cleanly.
    pub fn signal(&mut self, name: &str) -> bool {
        self.send_signal(name);
        self.process.wait().unwrap().success()
    }

    pub fn kill(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }

    /// Kills it without warning, and starts it again on the same port and data.
    pub fn restart(&mut self) {
        self.kill();
        (self.process, _, self.data_line) = launch(self.folder.path(), &self.address, &self.flags);
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

fn launch(folder: &Path, address: &str, flags: &[String]) -> (Child, String, String) {
    let mut process = inarow()
        .args(["--listen", address, "--data"])
        .arg(folder)
        .args(flags)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(process.stdout.as_mut().unwrap())
        .lines()
        .map(Result::unwrap);
    let greeting = lines.next().expect("the server did not start");
    let data_line = lines.next().unwrap();
    let address = greeting.split('/').nth(2).unwrap().to_owned();
    (process, address, data_line)
}
