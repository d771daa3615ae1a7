//! One client hammers each costly route in turn, while another's move, page and review are timed.

use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
    time::Duration,
};

use crate::{
    connection::Connection,
    crowd::{percentile, public_server, spawn},
    harness::{Target::AtMost, note, report},
    milliseconds,
    support::{Server, name, scattered},
};

const CONNECTIONS: usize = 32;
const HOSTILE: usize = 0;
const OTHER: usize = 1;
/// O lets an open three grow with its sixth move.
const LOST_GAME: &str = "opponent=human&moves=h8+h9+i8+g10+j8+a1+k8+g8+l8";

/// One round of requests, with a number that no other round has. Refusals are ignored.
type Hammer = fn(&mut Connection, usize);

const ROUTES: [(&str, Hammer); 6] = [
    ("moves", moves),
    ("hints", hints),
    ("analyses", analyses),
    ("second tries", second_tries),
    ("reviews", reviews),
    ("rebuilds", rebuilds),
];

pub fn worst_client() {
    let alone = costs(&public_server());
    for (what, time) in alone {
        note(&format!("alone: {what}"), format!("{time:.1} ms"));
    }
    for (route, hammer) in ROUTES {
        for ((what, time), (_, before)) in costs_beside(hammer).into_iter().zip(alone) {
            let what = format!("beside {route}: {what} ({time:.1} ms)");
            report(&what, time / before, " times", AtMost(3.0));
        }
    }
}

fn costs_beside(hammer: Hammer) -> [(&'static str, f64); 3] {
    let mut server = public_server();
    let is_over = AtomicBool::new(false);
    let connect = |_| Connection::as_client(&server, HOSTILE);
    let connections: Vec<Connection> = (0..CONNECTIONS).map(connect).collect();
    thread::scope(|scope| {
        for (first, mut connection) in connections.into_iter().enumerate() {
            let rounds = (first..).step_by(CONNECTIONS);
            let rounds = rounds.take_while(|_| !is_over.load(Relaxed));
            spawn(scope, move || {
                for round in rounds {
                    hammer(&mut connection, round);
                    // Or spinning on refusals would take the cores that the server is measured on.
                    thread::sleep(Duration::from_millis(100));
                }
            });
        }
        thread::sleep(Duration::from_secs(1));
        let costs = costs(&server);
        is_over.store(true, Relaxed);
        // This ends the requests that still wait.
        server.process.kill().unwrap();
        costs
    })
}

/// Median milliseconds.
fn costs(server: &Server) -> [(&'static str, f64); 3] {
    let mut other = Connection::as_client(server, OTHER);
    let mut median = |count: usize, time: &dyn Fn(&mut Connection) -> f64| {
        let mut times: Vec<f64> = (0..count).map(|_| time(&mut other)).collect();
        percentile(&mut times, 50)
    };
    let play = median(9, &|other| {
        other.ask("POST /games", "opponent=level-10&moves=h8+h9+i9+g7", "303");
        let line = format!("POST {}/moves", other.location);
        milliseconds(|| other.ask(&line, "cell=i8", "200"))
    });
    let page = median(51, &|other| {
        milliseconds(|| other.ask("GET /games", "", "200"))
    });
    let review = median(1, &|other| {
        other.ask("POST /games", LOST_GAME, "303");
        let path = format!("{}/review.json", other.location);
        milliseconds(|| {
            while other.json(&path)["done"] != true {
                thread::sleep(Duration::from_millis(20));
            }
        })
    });
    [("a move", play), ("a page", page), ("a review", review)]
}

/// Starts a game, and sends `method` to `route` below it.
fn in_new_game(connection: &mut Connection, settings: &str, method: &str, route: &str) {
    if connection.status_of("POST /games", settings) == 303 {
        connection.status_of(&format!("{method} {}/{route}", connection.location), "");
    }
}

fn moves(connection: &mut Connection, _: usize) {
    connection.cookie.clear();
    connection.status_of("POST /games", "opponent=master&side=x&moves=h8+h9+i9");
}

fn hints(connection: &mut Connection, _: usize) {
    in_new_game(connection, "opponent=human&moves=h8+h9", "POST", "hint");
}

fn analyses(connection: &mut Connection, round: usize) {
    let moves = scattered(40 + round as i32 % 60).join("+");
    connection.status_of(&format!("GET /analysis.json?size=100&moves={moves}"), "");
}

fn second_tries(connection: &mut Connection, round: usize) {
    if connection.location.is_empty() {
        in_new_game(connection, LOST_GAME, "GET", "review.json");
    }
    let cell = name((round as i32 % 15, round as i32 / 15 % 15));
    let line = format!("GET {}/retry?ply=6&cell={cell}", connection.location);
    connection.status_of(&line, "");
}

fn reviews(connection: &mut Connection, _: usize) {
    let settings = format!("size=100&opponent=human&moves={}", scattered(100).join("+"));
    in_new_game(connection, &settings, "GET", "review.json");
}

fn rebuilds(connection: &mut Connection, _: usize) {
    if connection.status_of("POST /games", "size=100&opponent=learner&side=x") == 303 {
        let game = connection.location.clone();
        for cell in scattered(4) {
            connection.status_of(&format!("POST {game}/moves"), &format!("cell={cell}"));
        }
        connection.status_of(&format!("POST {game}/resign"), "");
    }
    connection.status_of("POST /learning/rebuild", "");
}
