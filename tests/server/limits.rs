use crate::support::{Answer, Server, Visitor};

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
fn imports_have_a_rate_of_their_own_that_leaves_play_alone() {
    let server = Server::with(&["--rate-limit", "100000"]);
    let visitor = server.visitor();
    let (allowed, _) = first_refusal(|_| visitor.upload(&[("text", b"h8")])).unwrap();
    assert!(allowed >= 200);
    visitor.play_all(&visitor.start("opponent=human"), "h8");
}
