//! Bodies that are never finished, and refusals that are never read.

use std::{io::Write, net::TcpStream, time::Duration};

use crate::{
    connection::Connection,
    harness::{Target::AtMost, report},
    megabytes, milliseconds,
    support::Server,
};

const MEGABYTE: usize = 1_000_000;

pub fn half_sent() {
    // With no limit for each client, only the totals hold.
    let server = Server::start();
    let mut held = Vec::new();
    let mut slowest_check: f64 = 0.0;
    let mut hold = |path: &str, length: usize, body: &str| {
        held.push(post(&server, path, length, body));
        let check = || Connection::to(&server).ask("GET /healthz", "", "200");
        slowest_check = slowest_check.max(milliseconds(check));
    };
    // The longest text that is echoed, and one that is too long.
    for quotes in [50_000, MEGABYTE].repeat(50) {
        let form = format!("text={}", "\"".repeat(quotes));
        hold("/import", form.len(), &form);
    }
    let most_of_a_form = format!("moves={}", "a".repeat(MEGABYTE * 9 / 10));
    for _ in 0..600 {
        hold("/games", MEGABYTE, &most_of_a_form);
    }
    let peak = megabytes(&server, "VmHWM:");
    report("peak memory", peak, " MB", AtMost(150.0));
    report("slowest health check", slowest_check, " ms", AtMost(1000.0));
}

fn post(server: &Server, path: &str, length: usize, body: &str) -> TcpStream {
    let mut stream = TcpStream::connect(&server.address).unwrap();
    let patience = Duration::from_secs(1);
    stream.set_write_timeout(Some(patience)).unwrap();
    let head = format!("POST {path} HTTP/1.1\r\nHost: x\r\nContent-Length: {length}\r\n\r\n");
    stream.write_all(head.as_bytes()).unwrap();
    // The server may refuse, and hang up, before it has the whole body.
    let _ = stream.write_all(body.as_bytes());
    stream
}
