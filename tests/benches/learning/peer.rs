//! All out against an outside Gomocup brain. The targets are for Pela.

use std::{
    env,
    ffi::OsStr,
    fs,
    io::{BufRead, BufReader, Write},
    ops::Range,
    path::Path,
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
};

use tempfile::TempDir;

use crate::{
    harness::{
        Target::{AtLeast, AtMost},
        note, report,
    },
    runs::{Runs, mean, seeds},
    sparring::{FULL_PACE, Partner},
    support::{Server, Spot, Visitor},
};

const BOARD: (i32, i32) = (15, 5);
const GAMES: usize = 100;
const EARLY: Range<usize> = 0..10;
const LATE: Range<usize> = 60..GAMES;
const SERVER_FLAGS: [&str; 2] = ["--think-ms", "100"];
/// Pela keeps 30 ms of what it is told in reserve, so this is 100 ms too.
const PEER_THINK_MS: u32 = 130;

const WIPE_JUDGEMENT: &str =
    "UPDATE rivals SET rival = json_remove(rival, '$.judgement'), replay_buffer = NULL";
/// A wiped rival learns again as it plays, so it gets many short series, each on a fresh copy.
const SHORT_SERIES: usize = 2;
const COPIES: usize = 10;

pub fn curve() {
    let Some(command) = env::var_os("INAROW_PEER") else {
        return note("skipped", "INAROW_PEER names no brain");
    };
    let mut brain = Brain::start(&command);
    let mut server = Server::with(&SERVER_FLAGS);
    let runs = brain.play(seeds().map(|_| server.visitor()), GAMES);
    runs.note_by_tens("score", |game| game.points);
    runs.note_by_run("score", LATE, |game| game.points);
    note("rank by run", format!("{:?}", runs.ranks()));
    report("score in games 1-10", runs.score(EARLY), "%", AtMost(20.0));
    report(
        "score in games 61-100",
        runs.score(LATE),
        "%",
        AtLeast(60.0),
    );

    assert!(server.signal("TERM"));
    let mut score_of_copies = |change: Option<&str>| {
        mean((0..COPIES).map(|_| {
            let copy = serve_copy(&server.database(), change);
            let returning = runs.visitors().map(|visitor| {
                let mut returning = copy.visitor();
                returning.cookies = visitor.cookies;
                returning
            });
            brain.play(returning, SHORT_SERIES).score(0..SHORT_SERIES)
        }))
    };
    let intact = score_of_copies(None);
    note("then in short series, as it is", format!("{intact:.0}%"));
    let wiped = score_of_copies(Some(WIPE_JUDGEMENT));
    report(
        "with its judgement wiped, rank kept",
        wiped,
        "%",
        AtMost(intact - 10.0),
    );
}

fn serve_copy(database: &Path, change: Option<&str>) -> Server {
    let folder = TempDir::new().unwrap();
    let copy = folder.path().join("inarow.db");
    fs::copy(database, &copy).unwrap();
    if let Some(statement) = change {
        let connection = rusqlite::Connection::open(&copy).unwrap();
        assert!(connection.execute(statement, []).unwrap() > 0);
    }
    Server::in_folder(folder, &SERVER_FLAGS)
}

struct Brain {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Brain {
    fn start(command: &OsStr) -> Brain {
        let mut process = Command::new(command)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut brain = Brain {
            input: process.stdin.take().unwrap(),
            output: BufReader::new(process.stdout.take().unwrap()),
            process,
        };
        assert_eq!(brain.ask(&format!("START {}", BOARD.0)), "OK");
        writeln!(brain.input, "INFO timeout_turn {PEER_THINK_MS}\r").unwrap();
        brain
    }

    fn play(&mut self, visitors: impl Iterator<Item = Visitor>, games: usize) -> Runs {
        let strategy = |_: &mut Partner, moves: &[Spot]| self.choose(moves);
        Runs::play(visitors, BOARD, FULL_PACE, games, strategy)
    }

    fn choose(&mut self, moves: &[Spot]) -> Spot {
        if moves.len() < 2 {
            assert_eq!(self.ask("RESTART"), "OK");
        }
        let reply = match moves.last() {
            Some((column, row)) => self.ask(&format!("TURN {column},{row}")),
            None => self.ask("BEGIN"),
        };
        let (column, row) = reply.split_once(',').expect(&reply);
        (column.parse().unwrap(), row.parse().unwrap())
    }

    /// The first line of the answer that is not chatter.
    fn ask(&mut self, command: &str) -> String {
        writeln!(self.input, "{command}\r").unwrap();
        let mut lines = (&mut self.output).lines().map(Result::unwrap);
        let is_chatter = |line: &str| line.starts_with("MESSAGE") || line.starts_with("DEBUG");
        let answer = lines.find(|line| !is_chatter(line));
        answer.expect("the brain has gone")
    }
}

impl Drop for Brain {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}
