//! Games between friends, each with a page that waits for the other's move.

use crate::{
    connection::Connection,
    harness::{Target::AtMost, note, report},
    megabytes, milliseconds,
    support::{Server, long_game},
};

const GAMES: usize = 500;
const MOVES_EACH: usize = 8;

struct Table {
    game: String,
    /// Each friend's cookie, X first.
    cookies: [String; 2],
    /// The page of the one who is not to move.
    waiter: Connection,
}

impl Table {
    fn set(server: &Server) -> Table {
        let mut inviter = Connection::to(server);
        inviter.ask("POST /games", "opponent=friend&clock_seconds=3600", "303");
        let game = inviter.location.clone();
        let mut waiter = Connection::to(server);
        waiter.ask(&format!("POST {game}/join"), "", "303");
        Table {
            game,
            cookies: [inviter.cookie, waiter.cookie.clone()],
            waiter,
        }
    }

    fn wait_for_move(&mut self, ply: usize) {
        // Joining was the first revision.
        let line = format!("GET {}/live?after={}&ply={ply}", self.game, ply + 1);
        self.waiter.cookie = self.cookies[(ply + 1) % 2].clone();
        self.waiter.send(&line, "");
    }
}

pub fn friends() {
    let server = Server::start();
    let mut tables = Vec::new();
    for _ in 0..GAMES {
        let mut table = Table::set(&server);
        table.wait_for_move(0);
        tables.push(table);
    }
    let mut mover = Connection::to(&server);
    let mut times = Vec::new();
    for (ply, cell) in long_game(15, MOVES_EACH).iter().enumerate() {
        for table in &mut tables {
            let line = format!("POST {}/moves", table.game);
            mover.cookie = table.cookies[ply % 2].clone();
            let mut news = String::new();
            times.push(milliseconds(|| {
                mover.send(&line, &format!("cell={cell}"));
                news = table.waiter.receive("200");
            }));
            assert!(news.contains(&format!("id=\"{cell}\"")), "the wait ran out");
            mover.receive("200");
            table.wait_for_move(ply + 1);
        }
    }
    times.sort_by(f64::total_cmp);
    let median = times[times.len() / 2];
    note(
        "a move to the other side, median",
        format!("{median:.1} ms"),
    );
    let slow = times[times.len() * 99 / 100];
    report("the same, 99th percentile", slow, " ms", AtMost(50.0));
    report(
        "peak memory",
        megabytes(&server, "VmHWM:"),
        " MB",
        AtMost(150.0),
    );
}
