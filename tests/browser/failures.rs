//! A server that is down, hung or behind a proxy's error page, and answers that get lost.

use std::{
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    thread,
};

use crate::{
    chromium::Browser,
    support::{Server, eventually},
};

const BAD_GATEWAY: &str = "HTTP/1.1 502 Bad Gateway\r\nConnection: close\r\nContent-Length: 52\r\n\r\n\
    <p id=\"status\" hx-swap-oob=\"true\">Bad Gateway...</p>";

/// Takes the server's place, and never answers until it is dropped.
fn hang(server: &mut Server) -> TcpListener {
    server.kill();
    TcpListener::bind(&server.address).unwrap()
}

/// Takes the server's place for one request, as a proxy with nothing behind it.
fn answer_as_proxy(server: &mut Server) -> thread::JoinHandle<()> {
    let listener = hang(server);
    thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        let mut lines = BufReader::new(stream.try_clone().unwrap()).lines();
        lines.find(|line| line.as_ref().unwrap().is_empty());
        stream.write_all(BAD_GATEWAY.as_bytes()).unwrap();
        // Until the browser hangs up.
        lines.map_while(Result::ok).for_each(drop);
    })
}

#[tokio::test]
async fn undo_after_a_move_that_was_never_sent_cancels_only_that_move() {
    let mut server = Server::start();
    let browser = Browser::desktop().await;
    let (visitor, game) = browser.start(&server, "opponent=human").await;
    browser.play("h8").await;
    browser.stop_automatic_retries().await;
    server.kill();
    browser.click("[data-cell=i9]").await;
    browser.find("#retry").await;
    server.restart();
    browser.click("#take-back").await;
    browser.find("#controls[data-revision='2']").await;
    assert_eq!(visitor.moves(&game), ["h8"]);
    assert_eq!(browser.count("[data-ghost], #retry").await, 0);
}

#[tokio::test]
async fn retrying_a_move_whose_answer_was_lost_shows_the_board_and_no_error() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    let (visitor, game) = browser.start(&server, "opponent=master").await;
    browser.stop_automatic_retries().await;
    browser.lose_next_answer_to_a_post().await;
    browser.click("[data-cell=h8]").await;
    browser.click("#retry").await;
    browser.find("[data-mark=o]").await;
    assert_eq!(browser.text("#notice").await, "");
    assert_eq!(visitor.moves(&game).len(), 2);
}

#[tokio::test]
async fn undo_hint_and_rematch_can_be_tried_again_after_a_proxy_a_hang_or_a_stop() {
    let mut server = Server::start();
    let browser = Browser::desktop().await;
    browser.start(&server, "opponent=human").await;
    browser.play("h8").await;

    let proxy = answer_as_proxy(&mut server);
    browser.click("#take-back").await;
    assert!(browser.notice().await.contains("cannot be reached"));
    assert!(!browser.text("body").await.contains("Bad Gateway"));
    proxy.join().unwrap();
    server.restart();
    browser.click("#retry").await;
    browser.find("[data-cell=h8]:not([data-mark])").await;

    let hung = hang(&mut server);
    browser.click("#hint").await;
    assert!(browser.notice().await.contains("has not answered"));
    drop(hung);
    server.restart();
    browser.click("#retry").await;
    browser.find("#pointer").await;

    browser.resign().await;
    browser.find("#rematch").await;
    server.kill();
    browser.click("#rematch button").await;
    assert!(browser.notice().await.contains("cannot be reached"));
    server.restart();
    browser.click("#retry").await;
    browser.find("#controls[data-revision='0']").await;
}

#[tokio::test]
async fn a_poll_outlasts_a_stop_and_clears_no_message_but_its_own() {
    let mut server = Server::start();
    let browser = Browser::desktop().await;
    let (_, game) = browser.start(&server, "size=9").await;
    browser.play("e5").await;
    browser.resign().await;
    browser.find("#training:not([hx-get])").await;
    // Training this short may be over before the page asks, so it is made to ask once more.
    let poll = format!(
        "const note = document.querySelector('#training').cloneNode();
        document.querySelector('#training').replaceWith(note);
        note.setAttribute('hx-get', '{game}/training');
        note.setAttribute('hx-trigger', 'load');
        note.setAttribute('hx-swap', 'outerHTML');
        htmx.process(note)"
    );

    server.kill();
    browser.run(&poll).await;
    assert!(browser.notice().await.contains("cannot be reached"));
    server.restart();
    browser.find("#training:not([hx-get])").await;
    browser.find("#notice:empty").await;

    browser.type_move("a1").await;
    let message = browser.notice().await;
    browser.run(&poll).await;
    browser.find("#training:not([hx-get])").await;
    assert_eq!(browser.text("#notice").await, message);
}

#[tokio::test]
async fn a_poll_made_of_markup_alone_outlasts_a_stop_and_is_not_replaced_by_a_refusal() {
    let mut server = Server::start();
    let browser = Browser::desktop().await;
    let (visitor, game) = browser.start(&server, "opponent=human&moves=h8").await;
    browser.open(&server.url(&format!("{game}/replay"))).await;
    let other = visitor.start("opponent=human&size=7");
    let poll = format!(
        "document.querySelector('.side').insertAdjacentHTML('beforeend',
            `<p id=poll hx-get='{other}/training' hx-trigger='every 300ms' hx-swap=outerHTML></p>`);
        htmx.process(document.querySelector('#poll'))"
    );
    visitor.act(&other, "delete").location();

    server.kill();
    browser.run(&poll).await;
    assert!(browser.notice().await.contains("cannot be reached"));
    server.restart();
    browser.find(".alerts:not(:has(#retry))").await;
    assert!(browser.notice().await.contains("deleted"));
    assert_eq!(browser.count("#poll").await, 1);
}

#[tokio::test]
async fn a_page_on_which_the_computer_is_to_move_looks_again_by_itself() {
    let mut server = Server::with(&["--think-ms", "60000"]);
    let browser = Browser::desktop().await;
    let (visitor, game) = browser.start(&server, "opponent=master").await;
    let other_tab = {
        let (visitor, path) = (visitor.clone(), format!("{game}/moves"));
        let form = "application/x-www-form-urlencoded";
        thread::spawn(move || visitor.send("POST", &path, form, b"cell=h8").is_ok())
    };
    eventually(|| (visitor.moves(&game) == ["h8"]).then_some(()));
    // The refusal shows the board as it stands, and does not wait for the reply.
    browser.click("#hint").await;
    browser.find("#resume").await;
    visitor.act(&game, "undo").location();
    browser.find("#controls[data-revision='2']").await;
    assert_eq!(browser.count("[data-mark], #resume").await, 0);
    // The other tab would wait for the whole search.
    server.kill();
    other_tab.join().unwrap();
}
