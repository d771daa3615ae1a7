//! The server under load: `cargo bench --bench load`. Memory is read from Linux's `/proc`.
#![cfg(test)]

mod classroom;
mod connection;
mod crowd;
mod friends;
mod half_sent;
#[path = "../harness.rs"]
pub mod harness;
#[path = "../../support/mod.rs"]
pub mod support;
mod worst_client;

use std::{
    env, fs,
    sync::Barrier,
    thread,
    time::{Duration, Instant},
};

use connection::Connection;
use harness::{
    Target::{AtLeast, AtMost},
    note, report,
};
use support::{Server, Visitor, long_game, survive_kills};

fn main() {
    harness::run(&[
        ("durable_moves", durable_moves),
        ("fifty_visitors_at_once", fifty_visitors_at_once),
        ("friends", friends::friends),
        ("crowd", crowd::crowd),
        ("finish_together", crowd::finish_together),
        ("classroom", classroom::classroom),
        ("worst_client", worst_client::worst_client),
        ("half_sent", half_sent::half_sent),
        ("kills", kills),
        ("many_stored_games", many_stored_games),
    ]);
}

fn durable_moves() {
    let server = Server::start();
    let moves = long_game(15, 120);
    let health = rate(&server, |connection, _| {
        connection.ask("GET /healthz", "", "200");
    });
    let played = rate(&server, |connection, count| {
        let ply = count % moves.len();
        if ply == 0 {
            connection.ask("POST /games", "opponent=human", "303");
        }
        let line = format!("POST {}/moves", connection.location);
        connection.ask(&line, &format!("cell={}", moves[ply]), "200");
    });
    note("health checks a second", health.round());
    note("moves a second", played.round());
    let share = 100.0 * played / health;
    report("moves against health checks", share, "%", AtLeast(18.0));
}

/// Requests a second over five seconds from 64 connections, each calling `request` with a count.
fn rate(server: &Server, request: impl Fn(&mut Connection, usize) + Sync) -> f64 {
    let start = Instant::now();
    let client = || {
        let mut connection = Connection::to(server);
        let mut count = 0;
        while start.elapsed() < Duration::from_secs(5) {
            request(&mut connection, count);
            count += 1;
        }
        count
    };
    let total: usize = thread::scope(|scope| {
        let clients: Vec<_> = (0..64).map(|_| scope.spawn(client)).collect();
        clients.into_iter().map(|run| run.join().unwrap()).sum()
    });
    total as f64 / start.elapsed().as_secs_f64()
}

fn fifty_visitors_at_once() {
    const VISITORS: usize = 50;
    let server = Server::with(&["--think-ms", "1000"]);
    server.visitor().get("/");
    let idle = megabytes(&server, "VmRSS:");
    report("memory when idle", idle, " MB", AtMost(25.0));

    let start = Barrier::new(VISITORS + 1);
    let visit = || {
        let visitor = server.visitor().htmx();
        let game = visitor.start("size=100&opponent=master&moves=ax50 ay51");
        start.wait();
        let time = milliseconds(|| assert_eq!(visitor.play(&game, "az50").status, 200));
        assert_eq!(visitor.moves(&game).len(), 4);
        time
    };
    let mut slowest_move: f64 = 0.0;
    let mut slowest_page: f64 = 0.0;
    thread::scope(|scope| {
        let visits: Vec<_> = (0..VISITORS).map(|_| scope.spawn(visit)).collect();
        start.wait();
        while !visits.iter().all(|visit| visit.is_finished()) {
            let time = milliseconds(|| assert_eq!(server.visitor().get("/").status, 200));
            slowest_page = slowest_page.max(time);
            thread::sleep(Duration::from_millis(20));
        }
        for visit in visits {
            slowest_move = slowest_move.max(visit.join().unwrap());
        }
    });
    report("slowest move", slowest_move, " ms", AtMost(3000.0));
    report("slowest front page", slowest_page, " ms", AtMost(250.0));
    let peak = megabytes(&server, "VmHWM:");
    report("peak memory", peak, " MB", AtMost(200.0));
}

fn kills() {
    let count = env::var("INAROW_KILLS").map_or(1000, |count| count.parse().unwrap());
    note("kills", count);
    // This panics at the first lost move, or if `inarow check` fails.
    let acknowledged = survive_kills(count) as f64;
    let all = AtLeast(acknowledged);
    report("acknowledged moves kept", acknowledged, "", all);
}

fn many_stored_games() {
    let server = Server::start();
    let visitor = server.visitor();
    let moves = long_game(15, 30).join(" ");
    for opponent in ["easy", "medium", "human"] {
        let game = visitor.start(&format!("opponent={opponent}&moves={moves}"));
        visitor.act(&game, "resign").location();
    }

    server.copy_games(3, 100);
    let with_few = costs(&visitor);
    for (what, time) in with_few {
        note(&format!("100 games: {what}"), format!("{time:.1} ms"));
    }
    for count in [10_000, 100_000] {
        server.copy_games(3, count);
        for ((what, time), (_, before)) in costs(&visitor).into_iter().zip(with_few) {
            // The cost should not grow at all; the margin is for noise.
            let target = AtMost(1.5 * before);
            report(&format!("{count} games: {what}"), time, " ms", target);
        }
    }
}

/// The median milliseconds of three kinds of request.
fn costs(visitor: &Visitor) -> [(&'static str, f64); 3] {
    let moves = long_game(15, 120);
    let game = visitor.start("opponent=human");
    let median = |ask: &dyn Fn(&str) -> u16| {
        let mut times: Vec<f64> = moves
            .iter()
            .map(|cell| milliseconds(|| assert_eq!(ask(cell), 200)))
            .collect();
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    };
    let history = median(&|_| visitor.get("/games").status);
    let deep_page = "/games?result=lost&opponent=easy&before=90";
    let filtered = median(&|_| visitor.get(deep_page).status);
    let play = median(&|cell| visitor.htmx().play(&game, cell).status);
    [
        ("a history page", history),
        ("a filtered page far back", filtered),
        ("a move", play),
    ]
}

fn megabytes(server: &Server, field: &str) -> f64 {
    let status = fs::read_to_string(format!("/proc/{}/status", server.process.id())).unwrap();
    let (_, rest) = status.split_once(field).unwrap();
    let kilobytes: f64 = rest.split_whitespace().next().unwrap().parse().unwrap();
    kilobytes / 1000.0
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    1000.0 * start.elapsed().as_secs_f64()
}
