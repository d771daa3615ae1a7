//! Many players at once, each from an address of its own.

use std::{
    env,
    sync::Barrier,
    thread::{self, Scope, ScopedJoinHandle},
    time::{Duration, Instant},
};

use rand::{RngExt, seq::IndexedRandom};
use serde_json::Value;

use crate::{
    connection::Connection,
    harness::{Target::AtMost, note, report},
    megabytes, milliseconds,
    support::{Server, name, staged},
};

const BETWEEN_MOVES: Duration = Duration::from_secs(5);
const ROUNDS: u32 = 8;
/// A thousand threads that mostly sleep need little each.
const STACK_BYTES: usize = 256 << 10;

/// With the limits and the thinking time that a host gets, behind a proxy.
pub fn public_server() -> Server {
    let flags = "--think-ms 1000 --rate-limit 300 --trusted-proxy 127.0.0.1";
    Server::with(&flags.split(' ').collect::<Vec<_>>())
}

pub fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> ScopedJoinHandle<'scope, T> {
    let thread = thread::Builder::new().stack_size(STACK_BYTES);
    thread.spawn_scoped(scope, work).unwrap()
}

/// The part of `times` that is `percent` of the way up.
pub fn percentile(times: &mut [f64], percent: usize) -> f64 {
    times.sort_by(f64::total_cmp);
    times[(times.len() - 1) * percent / 100]
}

/// One player against the computer, or two friends who move in turn.
struct Table {
    address: String,
    settings: &'static str,
    players: Vec<Connection>,
    game: String,
    times: Vec<f64>,
    /// Each game and cell that the server said it had stored.
    acknowledged: Vec<(String, String)>,
    refused: usize,
}

impl Table {
    fn set(server: &Server, settings: &'static str, numbers: &[usize]) -> Table {
        let connect = |&number: &usize| Connection::as_client(server, number);
        let mut table = Table {
            address: server.address.clone(),
            settings,
            players: numbers.iter().map(connect).collect(),
            game: String::new(),
            times: Vec::new(),
            acknowledged: Vec::new(),
            refused: 0,
        };
        table.start();
        table
    }

    fn start(&mut self) {
        self.players[0].ask("POST /games", self.settings, "303");
        self.game = self.players[0].location.clone();
        if let Some(friend) = self.players.get_mut(1) {
            friend.ask(&format!("POST {}/join", self.game), "", "303");
        }
    }

    fn record(&mut self) -> Value {
        self.players[0].json(&format!("{}.json", self.game))
    }

    /// A free cell near the centre, so that the computer has something to think about.
    fn make_move(&mut self) {
        for player in &mut self.players {
            player.reconnect(&self.address);
        }
        let mut record = self.record();
        if record["result"] != "playing" {
            self.start();
            record = self.record();
        }
        let moves = record["moves"].as_array().unwrap();
        let near = (0..49).map(|at| name((4 + at % 7, 4 + at / 7)));
        let free: Vec<String> = near.filter(|it| !moves.iter().any(|m| m == it)).collect();
        let cell = free.choose(&mut rand::rng()).unwrap().clone();

        let mover = moves.len() % self.players.len();
        let waiter = (self.players.len() == 2).then(|| 1 - mover);
        if let Some(waiter) = waiter {
            let (after, ply) = (&record["revision"], moves.len());
            let line = format!("GET {}/live?after={after}&ply={ply}", self.game);
            self.players[waiter].send(&line, "");
        }
        let line = format!("POST {}/moves", self.game);
        let mut status = 0;
        self.times.push(milliseconds(|| {
            status = self.players[mover].status_of(&line, &format!("cell={cell}"));
            if let Some(waiter) = waiter {
                self.players[waiter].receive("");
            }
        }));
        match status {
            200 => self.acknowledged.push((self.game.clone(), cell)),
            _ => self.refused += 1,
        }
    }

    fn play(&mut self, start: Instant) {
        let players = self.players.len() as u32;
        let gap = BETWEEN_MOVES / players;
        let first = start + gap.mul_f64(rand::rng().random());
        for number in 0..ROUNDS * players {
            thread::sleep((first + gap * number).saturating_duration_since(Instant::now()));
            self.make_move();
        }
    }

    fn lost(&mut self) -> usize {
        self.players[0].reconnect(&self.address);
        let is_lost = |(game, cell): &(String, String)| {
            let record = self.players[0].json(&format!("{game}.json"));
            !record["moves"]
                .as_array()
                .unwrap()
                .iter()
                .any(|m| m == cell)
        };
        self.acknowledged
            .clone()
            .into_iter()
            .filter(is_lost)
            .count()
    }
}

/// `INAROW_PLAYERS` sets how many. Past a thousand, raise `ulimit -n` to match.
pub fn crowd() {
    let players: usize = env::var("INAROW_PLAYERS").map_or(1000, |text| text.parse().unwrap());
    let server = public_server();
    let mut tables = Vec::new();
    // Of every forty: ten with friends, two against `master`, and the others against rivals.
    for number in 0..players {
        let (settings, numbers) = match number % 40 {
            0..10 if number % 2 == 1 => continue,
            0..10 => ("opponent=friend&side=x", vec![number, number + 1]),
            10..12 => ("opponent=master&side=x", vec![number]),
            _ => ("opponent=learner&pace=even&side=x", vec![number]),
        };
        tables.push(Table::set(&server, settings, &numbers));
    }
    let start = Instant::now() + Duration::from_millis(500);
    thread::scope(|scope| {
        for table in &mut tables {
            spawn(scope, move || table.play(start));
        }
    });
    let peak = megabytes(&server, "VmHWM:");

    let mut times: Vec<f64> = tables.iter().flat_map(|it| it.times.clone()).collect();
    let refused: usize = tables.iter().map(|table| table.refused).sum();
    let lost: usize = tables.iter_mut().map(Table::lost).sum();
    let cut_short =
        server.stored("SELECT count(*) FROM games WHERE kind ->> '$.computer.cut_short'");
    note("players, moves", format!("{players}, {}", times.len()));
    note(
        "a move, median",
        format!("{:.1} ms", percentile(&mut times, 50)),
    );
    let slow = percentile(&mut times, 99);
    report("a move, 99th percentile", slow, " ms", AtMost(1500.0));
    report("moves refused", refused as f64, "", AtMost(0.0));
    report("moves lost", lost as f64, "", AtMost(0.0));
    note("games left unrated by a search cut short", cut_short);
    report("peak memory", peak, " MB", AtMost(300.0));
}

pub fn finish_together() {
    const VISITORS: usize = 150;
    /// The rival has let an open three grow, and `l8` wins.
    const ALL_BUT_WON: &str = "e5 f6 d7 f5 f4 g3 e7 e6 g7 d6 c6 f7 f8 g6 h6 d5 c4 g8 h9 i5 \
                               h8 a1 i8 a3 j8 a5 k8 a7";
    let server = public_server();
    let together = Barrier::new(VISITORS);
    let visit = |number: usize, game: String, cookie: String| {
        let mut connection = Connection::as_client(&server, number);
        connection.cookie = cookie;
        together.wait();
        connection.ask(&format!("POST {game}/moves"), "cell=l8", "200");
        let time = milliseconds(|| {
            connection.ask("POST /games", "opponent=learner&side=x", "303");
            let line = format!("POST {}/moves", connection.location);
            connection.ask(&line, "cell=h8", "200");
        });
        let record = connection.json(&format!("{}.json", connection.location));
        assert_eq!(record["moves"].as_array().unwrap().len(), 2);
        time
    };
    let stage = |number| {
        let visitor = server.visitor();
        let game = staged(&server, &visitor, "side=x", ALL_BUT_WON);
        let cookies = visitor.cookies.lock().unwrap();
        let pairs = cookies.iter().map(|(key, value)| format!("{key}={value}"));
        (number, game, pairs.collect::<Vec<_>>().join("; "))
    };
    let staged: Vec<_> = (0..VISITORS).map(stage).collect();
    let mut times: Vec<f64> = thread::scope(|scope| {
        let visits: Vec<_> = staged
            .into_iter()
            .map(|(number, game, cookie)| spawn(scope, move || visit(number, game, cookie)))
            .collect();
        visits.into_iter().map(|it| it.join().unwrap()).collect()
    });
    assert_eq!(
        server.stored("SELECT count(*) FROM trainings"),
        VISITORS as i64
    );
    let median = percentile(&mut times, 50);
    note(
        "a new game and its first move, median",
        format!("{median:.1} ms"),
    );
    let slowest = percentile(&mut times, 100);
    report("the same, slowest", slowest, " ms", AtMost(3000.0));
    let peak = megabytes(&server, "VmHWM:");
    report("peak memory", peak, " MB", AtMost(300.0));
}
