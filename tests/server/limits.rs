use std::{
    fs,
    net::TcpStream,
    process::{Command, Stdio},
    thread,
};

use tempfile::NamedTempFile;

use crate::support::{Answer, Server, Visitor, eventually, inarow, long_game};

fn first_refusal(mut ask: impl FnMut(usize) -> Answer) -> Option<(usize, Answer)> {
    (0..2000)
        .map(|number| (number, ask(number)))
        .find(|(_, answer)| answer.status == 429)
}

fn forwarded(server: &Server, chain: &str) -> Visitor {
    server.visitor().with_header("X-Forwarded-For", chain)
}

#[test]
fn a_flood_is_refused_in_words_whatever_address_it_claims_and_health_checks_pass() {
    let server = Server::with(&["--rate-limit", "1"]);
    let (_, answer) = first_refusal(|number| {
        forwarded(&server, &format!("192.0.2.{}", number % 250)).get("/help")
    })
    .unwrap();
    answer.assert_refused(429, "Too many requests");
    assert!(answer.header("retry-after").parse::<u32>().unwrap() >= 1);
    assert_eq!(server.visitor().get("/healthz").status, 200);
}

#[test]
fn a_trusted_proxy_tells_clients_apart_by_the_address_that_it_added() {
    let server = Server::with(&["--rate-limit", "1", "--trusted-proxy", "127.0.0.1"]);
    assert!(
        first_refusal(|number| forwarded(
            &server,
            &format!("198.51.100.{}, 192.0.2.1", number % 250)
        )
        .get("/help"))
        .is_some()
    );
    assert!(
        (2..12)
            .filter(|host| forwarded(&server, &format!("192.0.2.{host}"))
                .get("/help")
                .status
                == 200)
            .count()
            >= 9
    );
}

#[test]
fn pictures_are_charged_apart_from_play_and_small_imports_cost_next_to_nothing() {
    let server = Server::with(&["--rate-limit", "100000"]);
    let visitor = server.visitor();
    assert!((0..300).all(|_| visitor.upload(&[("text", b"h8")]).status == 303));
    let picture = format!("{}/picture.png", visitor.start("size=3&opponent=human"));
    let is_refused = |_: &usize| visitor.send("HEAD", &picture, "", b"").unwrap().status == 429;
    assert!((0..2000).find(is_refused).unwrap() >= 100);
    visitor.play_all(&visitor.start("opponent=human"), "h8");
}

#[test]
fn a_refusal_costs_nothing() {
    let server = Server::with(&["--rate-limit", "100000"]);
    let visitor = server.visitor();
    // Each is charged for a game and 9,000 moves before its last cell turns out to be taken.
    let moves = long_game(100, 9000).join(" ");
    let (first, _) = moves.split_once(' ').unwrap();
    let start = format!("size=100&win_length=100&opponent=human&moves={moves}");
    for _ in 0..60 {
        let refused = visitor.post("/games", &format!("{start}&cell={first}"));
        assert_eq!(refused.status, 422);
    }
    visitor.start(&start);
}

#[test]
fn a_class_at_one_address_is_not_refused_its_puzzles_or_its_first_pages() {
    let server = Server::with(&["--rate-limit", "300"]);
    let page = server.visitor().get("/");
    let assets = [
        page.attributes("script", "src"),
        page.attributes("link", "href"),
    ]
    .concat();
    let puzzle = server.visitor().get("/puzzles/next").location();
    for pupil in [(); 40].map(|()| server.visitor()) {
        assert!(assets.iter().all(|asset| pupil.get(asset).status == 200));
        assert!((0..10).all(|_| pupil.post(&puzzle, "hint=what").status == 200));
    }
}

#[test]
fn visitors_with_no_cookie_are_not_taken_for_one_player() {
    let server = Server::with(&["--rate-limit", "300"]);
    thread::scope(|scope| {
        let asking = (1..=12).map(|row| {
            let visitor = server.visitor();
            scope.spawn(move || visitor.get(&format!("/analysis.json?moves=a{row}")).status)
        });
        for answer in asking.collect::<Vec<_>>() {
            assert_eq!(answer.join().unwrap(), 200);
        }
    });
}

#[test]
fn a_refused_puzzle_move_keeps_the_board_and_can_be_sent_again() {
    let server = Server::with(&["--rate-limit", "1"]);
    let visitor = server.visitor();
    let puzzle = visitor.get("/puzzles/next").location();
    let stones = visitor.get(&puzzle).stones();
    let (_, refused) = first_refusal(|_| visitor.post(&puzzle, "hint=where")).unwrap();
    refused.assert_refused(429, "Too many requests");
    assert_eq!(refused.stones(), stones);
    assert!(!refused.header("retry-after").is_empty());
    let again =
        eventually(|| Some(refused.submit(&visitor, "#again", "")).filter(|it| it.status == 200));
    assert!(again.text("#status").contains("The answer is"));

    let (_, page) = first_refusal(|_| visitor.get("/games?result=won")).unwrap();
    assert_eq!(page.attributes(".primary", "href"), ["?result=won"]);
}

#[test]
fn under_a_low_limit_of_open_files_it_keeps_answering() {
    for limit in ["-S -n 256", "-n 256"] {
        let mut server = Server::start();
        server.kill();
        let log = NamedTempFile::new().unwrap();
        server.process = Command::new("sh")
            .args(["-c", &format!("ulimit {limit} && exec \"$0\" \"$@\"")])
            .arg(inarow().get_program())
            .args(["--rate-limit", "0", "--listen", &server.address, "--data"])
            .arg(server.folder())
            .stdout(Stdio::null())
            .stderr(log.reopen().unwrap())
            .spawn()
            .unwrap();
        let answer = |path| eventually(|| server.visitor().send("GET", path, "", b"").ok());
        answer("/healthz");
        let connect = |_| TcpStream::connect(&server.address).unwrap();
        let held: Vec<TcpStream> = (0..400).map(connect).collect();
        assert_eq!(answer("/healthz").status, 200);
        drop(held);
        eventually(|| (answer("/games").status == 200).then_some(()));
        let log = fs::read_to_string(log.path()).unwrap();
        assert!(!log.contains("Too many open files"), "{log}");
        assert_eq!(log.contains("allows 256 open files"), limit == "-n 256");
    }
}
