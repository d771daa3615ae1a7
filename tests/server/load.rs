//! Benchmarks under load: `cargo test --release --test server load -- --ignored --nocapture --test-threads 1`.

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    sync::Barrier,
    thread,
    time::{Duration, Instant},
};

use crate::{
    faults::survive_kills,
    support::{Server, long_game},
};

/// A bare keep-alive client, so that the load itself takes little of the two cores.
struct Connection {
    stream: BufReader<TcpStream>,
    cookie: String,
    location: String,
}

impl Connection {
    fn to(server: &Server) -> Connection {
        Connection {
            stream: BufReader::new(TcpStream::connect(&server.address).unwrap()),
            cookie: String::new(),
            location: String::new(),
        }
    }

    fn ask(&mut self, line: &str, body: &str, status: &str) {
        let request = format!(
            "{line} HTTP/1.1\r\nHost: x\r\nHX-Request: true\r\nCookie: {}\r\nContent-Length: {}\r\n\r\n{body}",
            self.cookie,
            body.len()
        );
        self.stream.get_mut().write_all(request.as_bytes()).unwrap();
        let mut length = 0;
        for header in self
            .stream
            .by_ref()
            .lines()
            .map(Result::unwrap)
            .take_while(|header| !header.is_empty())
        {
            match header.split_once(' ').unwrap() {
                ("HTTP/1.1", found) => assert!(found.starts_with(status), "{line}: {found}"),
                ("content-length:", value) => length = value.parse().unwrap(),
                ("set-cookie:", value) => self.cookie = value.split(';').next().unwrap().into(),
                ("location:", value) => self.location = value.into(),
                _ => {}
            }
        }
        self.stream.read_exact(&mut vec![0; length]).unwrap();
    }
}

/// Requests a second over five seconds from 64 connections, each calling `request` with a count.
fn rate(server: &Server, request: impl Fn(&mut Connection, usize) + Sync) -> f64 {
    let start = Instant::now();
    let run = || {
        let mut connection = Connection::to(server);
        (0..)
            .take_while(|_| start.elapsed() < Duration::from_secs(5))
            .map(|count| request(&mut connection, count))
            .count()
    };
    let total: usize = thread::scope(|scope| {
        (0..64)
            .map(|_| scope.spawn(run))
            .collect::<Vec<_>>()
            .into_iter()
            .map(|run| run.join().unwrap())
            .sum()
    });
    total as f64 / start.elapsed().as_secs_f64()
}

fn megabytes(server: &Server, field: &str) -> f64 {
    let status = fs::read_to_string(format!("/proc/{}/status", server.process.id())).unwrap();
    status
        .split_once(field)
        .unwrap()
        .1
        .split_whitespace()
        .next()
        .unwrap()
        .parse::<f64>()
        .unwrap()
        / 1000.0
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

#[test]
#[ignore = "a benchmark"]
fn durable_moves() {
    let (server, moves) = (Server::start(), long_game(15, 120));
    let health = rate(&server, |connection, _| {
        connection.ask("GET /healthz", "", "200")
    });
    let played = rate(&server, |connection, count| {
        if count % moves.len() == 0 {
            connection.ask("POST /games", "opponent=human", "303");
        }
        connection.ask(
            &format!("POST {}/moves", connection.location),
            &format!("cell={}", moves[count % moves.len()]),
            "200",
        );
    });
    println!(
        "{played:.0} moves and {health:.0} health checks a second: {:.1}%",
        100.0 * played / health
    );
}

#[test]
#[ignore = "a benchmark"]
fn fifty_visitors_at_once() {
    let server = Server::with(&["--think-ms", "1000"]);
    server.visitor().get("/");
    println!("idle: {:.1} MB", megabytes(&server, "VmRSS:"));
    let (start, mut slowest_page) = (Barrier::new(51), Duration::ZERO);
    let slowest_move = thread::scope(|scope| {
        let visit = || {
            let visitor = server.visitor().htmx();
            let game = visitor.start("size=100&opponent=master&moves=ax50 ay51");
            start.wait();
            let time = timed(|| assert_eq!(visitor.play(&game, "az50").status, 200));
            assert_eq!(visitor.moves(&game).len(), 4);
            time
        };
        let visits: Vec<_> = (0..50).map(|_| scope.spawn(visit)).collect();
        start.wait();
        while !visits.iter().all(|visit| visit.is_finished()) {
            slowest_page =
                slowest_page.max(timed(|| assert_eq!(server.visitor().get("/").status, 200)));
            thread::sleep(Duration::from_millis(20));
        }
        visits
            .into_iter()
            .map(|visit| visit.join().unwrap())
            .max()
            .unwrap()
    });
    println!(
        "slowest move {slowest_move:.2?}, slowest page {slowest_page:.1?}, peak {:.0} MB",
        megabytes(&server, "VmHWM:")
    );
}

#[test]
#[ignore = "a benchmark"]
fn a_hundred_kills() {
    println!(
        "100 kills: all {} acknowledged moves kept, and the integrity check passes",
        survive_kills(100)
    );
}

#[test]
#[ignore = "a benchmark"]
fn many_stored_games() {
    let (server, moves) = (Server::start(), long_game(15, 120));
    let visitor = server.visitor();
    for opponent in ["easy", "medium", "human"] {
        visitor.act(
            &visitor.start(&format!(
                "opponent={opponent}&moves={}",
                moves[..30].join(" ")
            )),
            "resign",
        );
    }
    let database = rusqlite::Connection::open(server.database()).unwrap();
    let copy = "WITH RECURSIVE copies(n) AS (SELECT count(*) FROM games UNION ALL SELECT n + 1 FROM copies WHERE n + 1 < ?)
                INSERT INTO games (id, owner, x_player, o_player, opponent, size, win_length, moves, given, revision, resigned, assisted, touched, standing, created_at)
                SELECT hex(randomblob(10)), owner, x_player, o_player, opponent, size, win_length, moves, given, revision, resigned, assisted, touched, standing, created_at
                FROM copies JOIN games ON seq = 1 + n % 3";
    for count in [100, 10_000, 100_000] {
        database.execute(copy, [count]).unwrap();
        let game = visitor.start("opponent=human");
        let median = |ask: &dyn Fn(&str) -> u16| {
            let mut times: Vec<Duration> = moves
                .iter()
                .map(|cell| timed(|| assert!(ask(cell) < 400)))
                .collect();
            times.sort();
            times[times.len() / 2]
        };
        let pages = ["/games", "/games?result=lost&opponent=easy&before=90"]
            .map(|path| median(&|_| visitor.get(path).status));
        println!(
            "{count} games of one visitor: a move {:.2?}, history and a filtered deep page {pages:.2?}",
            median(&|cell| visitor.htmx().play(&game, cell).status)
        );
    }
}
