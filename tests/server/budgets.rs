//! Memory and connections: what one client may hold, and for how long.

use std::{
    io::{self, Read, Write},
    net::TcpStream,
    time::Duration,
};

use crate::support::{Server, eventually};

const LIMITED: [&str; 2] = ["--rate-limit", "100000"];
const PROXIED: [&str; 4] = ["--rate-limit", "100000", "--trusted-proxy", "127.0.0.1"];
const HOG: &str = "192.0.2.1";
const MEGABYTE_FORM: &str = "Content-Length: 1048576\r\n";

/// Sends `line`, `headers` and the start of a body, and reads nothing.
fn begin(server: &Server, line: &str, headers: &str, body: &str) -> TcpStream {
    let mut stream = TcpStream::connect(&server.address).unwrap();
    let head = format!("{line} HTTP/1.1\r\nHost: x\r\nX-Forwarded-For: {HOG}\r\n{headers}");
    write!(stream, "{head}\r\n{body}").unwrap();
    stream
}

/// All that comes until the server closes the connection. The limit only turns a hang into a failure.
fn until_closed(mut stream: TcpStream) -> String {
    let limit = Duration::from_secs(60);
    stream.set_read_timeout(Some(limit)).unwrap();
    let mut answer = Vec::new();
    if let Err(error) = stream.read_to_end(&mut answer) {
        assert_eq!(error.kind(), io::ErrorKind::ConnectionReset);
    }
    String::from_utf8_lossy(&answer).into_owned()
}

/// The start of the first answer that any of them gets.
fn first_answer(streams: &[TcpStream]) -> String {
    eventually(|| {
        streams.iter().find_map(|stream| {
            let mut start = [0; 1024];
            stream.set_nonblocking(true).unwrap();
            let length = stream.peek(&mut start).ok()?;
            Some(String::from_utf8_lossy(&start[..length]).into_owned())
        })
    })
}

#[track_caller]
fn assert_told_to_retry(answer: &str, status: u16) {
    assert!(
        answer.starts_with(&format!("HTTP/1.1 {status}")),
        "{answer}"
    );
    assert!(answer.contains("retry-after: 2"), "{answer}");
}

fn half_send(server: &Server, count: usize) -> Vec<TcpStream> {
    let send = |_| begin(server, "POST /games", MEGABYTE_FORM, "moves=h8");
    (0..count).map(send).collect()
}

#[test]
fn one_clients_half_sent_bodies_leave_room_for_anothers() {
    let server = Server::with(&PROXIED);
    assert_told_to_retry(&first_answer(&half_send(&server, 9)), 429);
    let other = server.visitor();
    other.start(&format!("opponent=human&moves=h8{}", " ".repeat(500_000)));
}

#[test]
fn large_bodies_share_a_total_that_small_forms_do_not_need_and_that_comes_back() {
    let server = Server::start();
    let visitor = server.visitor();
    let held = half_send(&server, 33);
    assert_told_to_retry(&first_answer(&held), 503);
    let large = format!("opponent=human&moves=h8{}", " ".repeat(20_000));
    let refused = visitor.post("/games", &large);
    refused.assert_refused(503, "try again in 2 s");
    visitor.play_all(&visitor.start("opponent=human"), "h8");
    drop(held);
    eventually(|| (visitor.post("/games", &large).status == 303).then_some(()));
}

#[test]
fn small_forms_and_short_fields_have_a_small_limit() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("opponent=human");
    let long = "a".repeat(17_000);
    visitor.play(&game, &long).assert_refused(413, "16 KiB");
    let settings = visitor.post("/games", &format!("size={long}"));
    settings.assert_refused(413, "16 KiB");
    let import = visitor.upload(&[("size", long.as_bytes())]);
    import.assert_refused(413, "16 KiB");
}

/// In one test, so that they share one wait.
#[test]
fn slow_senders_and_readers_are_let_go() {
    let server = Server::start();
    let text = format!("text={}", "%22".repeat(50_000));
    let length = format!("Content-Length: {}\r\n", text.len());
    let mut deaf = begin(&server, "POST /import", &length, &text);
    let chunked = "Transfer-Encoding: chunked\r\n";
    let unfinished = begin(&server, "POST /games", chunked, "2\r\nsi\r\n");
    let short = begin(&server, "POST /games", "Content-Length: 9\r\n", "si");
    let unwanted = begin(&server, "GET /help", chunked, "2\r\nsi\r\n");
    // However much the system buffers, these fill it.
    let page = "GET /analysis?size=100 HTTP/1.1\r\nHost: x\r\n\r\n";
    deaf.write_all(page.repeat(3).as_bytes()).unwrap();

    assert!(until_closed(unwanted).starts_with("HTTP/1.1 200"));
    for stream in [unfinished, short] {
        let answer = until_closed(stream);
        assert!(answer.starts_with("HTTP/1.1 408"), "{answer}");
        assert!(answer.contains("took too long"), "{answer}");
    }
    // A write fails once the server has closed its end.
    eventually(|| deaf.write_all(b"\r\n").err());
    assert!(server.visitor().history("").is_empty());
}

#[test]
fn unfinished_requests_cannot_take_all_connections() {
    let server = Server::with(&LIMITED);
    let chunked = "Transfer-Encoding: chunked\r\n";
    let send = |_| begin(&server, "POST /games", chunked, "2\r\nsi\r\n");
    let held: Vec<TcpStream> = (0..65).map(send).collect();
    assert_told_to_retry(&first_answer(&held), 429);
    assert_eq!(server.visitor().get("/healthz").status, 200);
}

#[test]
fn a_refusal_echoes_an_ordinary_text_whole_and_a_huge_one_not_at_all() {
    let server = Server::start();
    let visitor = server.visitor();
    let ordinary = format!("h8 h8 # {}", "a remark ".repeat(10_000));
    let refused = visitor.upload(&[("text", ordinary.as_bytes())]);
    assert_eq!(refused.text("#text"), ordinary);

    let quotes = format!("h8 h8 {}", "\"".repeat(1_000_000));
    for refused in [
        visitor.upload(&[("text", quotes.as_bytes())]),
        visitor.post("/games", &format!("moves={quotes}")),
    ] {
        refused.assert_refused(422, "too long to show here");
        assert!(refused.body.len() < 100_000, "{}", refused.body.len());
    }
}

#[test]
fn one_clients_waiting_requests_leave_room_for_anothers() {
    let server = Server::with(&PROXIED);
    let other = server.visitor();
    let game = other.start("opponent=human&moves=h8");
    let line = format!("GET {game}.json?after=1");
    let waiting: Vec<TcpStream> = (0..257).map(|_| begin(&server, &line, "", "")).collect();
    assert_told_to_retry(&first_answer(&waiting), 429);
    assert_eq!(other.get(&format!("{game}.json?after=0")).status, 200);
}

#[test]
fn a_connection_past_a_clients_share_is_told_so_but_may_check_health() {
    let server = Server::with(&LIMITED);
    let visitor = server.visitor();
    let connect = |_| TcpStream::connect(&server.address).unwrap();
    let mut idle: Vec<TcpStream> = (0..520).map(connect).collect();
    let refused = eventually(|| {
        // A request that overtook the idle connections leaves a place free, so one more is opened.
        idle.push(connect(0));
        Some(server.visitor().get("/help")).filter(|page| page.status != 200)
    });
    refused.assert_refused(503, "try again in 2 s");
    assert_eq!(refused.header("connection"), "close");
    assert_eq!(visitor.get("/healthz").status, 200);
}

/// A connection that the backlog has no room for is not completed while the server stands still.
#[cfg(target_os = "linux")]
#[test]
fn a_burst_of_connections_waits_in_the_backlog() {
    let server = Server::start();
    server.send_signal("STOP");
    let address = server.address.parse().unwrap();
    let connect = |_| TcpStream::connect_timeout(&address, Duration::from_secs(10));
    let burst: io::Result<Vec<TcpStream>> = (0..200).map(connect).collect();
    assert_eq!(burst.unwrap().len(), 200);
}

#[test]
fn a_body_that_is_no_form_is_refused_and_a_bare_post_still_starts_a_game() {
    let server = Server::start();
    let visitor = server.visitor();
    for (content_type, body) in [
        ("application/json", r#"{"size":3}"#),
        ("application/x-www-form-urlencoded", r#"{"size":3}"#),
        ("text/plain", "size=3"),
        ("multipart/form-data; boundary=edge", "--edge--\r\n"),
    ] {
        let answer = visitor.send("POST", "/games", content_type, body.as_bytes());
        answer.unwrap().assert_refused(415, "ordinary form");
    }
    assert_eq!(server.stored("SELECT count(*) FROM games"), 0);
    let bare = begin(&server, "POST /games", "Connection: close\r\n", "");
    assert!(until_closed(bare).starts_with("HTTP/1.1 303"));
}

#[test]
fn a_wrong_method_is_told_the_right_ones() {
    let server = Server::start();
    for (path, allowed) in [("/help", "GET, HEAD"), ("/games", "GET, HEAD, POST")] {
        let answer = server.visitor().send("PUT", path, "", b"").unwrap();
        answer.assert_refused(405, "kind of request");
        assert_eq!(answer.header("allow"), allowed);
    }
}
