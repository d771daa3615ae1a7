//! A game goes on by itself after the network or the server has been away.

use serde_json::json;

use crate::{
    chromium::Browser,
    network::Proxy,
    support::{Friends, Server},
};

/// A game with clocks, open as Ann's. It is her turn, and her clock runs.
async fn clocked_game(browser: &Browser, server: &Server) -> Friends {
    let settings = "opponent=friend&name=Ann&clock_seconds=600";
    let (ann, game) = browser.start(server, settings).await;
    let bob = server.visitor();
    bob.post(&format!("{game}/join"), "name=Bob").location();
    browser.find("#resign").await;
    let friends = Friends { ann, bob, game };
    friends.play("h8 h9");
    browser.find(".seat.x .clock.running").await;
    friends
}

/// Whether the message or its button lies over any part of a clock.
async fn covers_a_clock(browser: &Browser) -> bool {
    let script = "const boxes = (selector) =>
            [...document.querySelectorAll(selector)].map((it) => it.getBoundingClientRect());
        return boxes('.clock').some((a) => boxes('#notice, #retry').some((b) =>
            a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom))";
    browser.run(script).await == true
}

#[tokio::test]
async fn a_stall_is_reported_and_the_clocks_are_unknown_until_the_server_answers() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    let friends = clocked_game(&browser, &server).await;
    let proxy = Proxy::before(&server);
    browser
        .open(&format!("{}{}", proxy.url, friends.game))
        .await;

    // While nothing happens the server answers before the page gives up, which is within 10 s.
    let quiet_wait = "return new Promise((done) => document.addEventListener('htmx:afterRequest',
        ({detail: {xhr}}) => done([xhr.status, xhr.timeout > 0 && xhr.timeout <= 10000])))";
    assert_eq!(browser.run(quiet_wait).await, json!([200, true]));
    assert_eq!(browser.text("#notice").await, "");

    proxy.set_stalled(true);
    friends.play("a1");
    assert!(browser.notice().await.contains("cannot be reached"));
    assert_eq!(browser.count(".clock.running").await, 0);
    for side in ["x", "o"] {
        assert_eq!(browser.text(&format!(".{side} .clock")).await, "?:??");
    }

    proxy.set_stalled(false);
    browser.find(".seat.o .clock.running").await;
    assert_eq!(browser.count(".clock.unknown, #retry").await, 0);
    assert_eq!(browser.text("#notice").await, "");
}

#[tokio::test]
async fn a_move_that_a_stall_swallows_is_sent_again() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    let Friends { ann, game, .. } = clocked_game(&browser, &server).await;
    let proxy = Proxy::before(&server);
    browser.open(&format!("{}{game}", proxy.url)).await;
    proxy.set_stalled(true);
    browser.click("[data-cell=a1]").await;
    browser.find(".clock.unknown").await;
    proxy.set_stalled(false);
    browser.find("#a1").await;
    browser.find("#notice:empty").await;
    assert_eq!(ann.moves(&game), ["h8", "h9", "a1"]);
}

#[tokio::test]
async fn a_move_made_offline_or_in_a_restart_is_sent_once_and_the_clocks_stay_in_view() {
    let mut server = Server::start();
    for (width, height) in [(360, 640), (1280, 800)] {
        let browser = Browser::sized(width, height).await;
        let friends = clocked_game(&browser, &server).await;

        browser.set_offline(true);
        browser.click("[data-cell=a1]").await;
        assert!(browser.notice().await.contains("will be sent"));
        assert!(browser.is_in_view("#retry").await);
        assert!(!covers_a_clock(&browser).await);
        browser.set_offline(false);
        browser.find("#a1").await;
        friends.play("b1");
        browser.find("#b1").await;

        server.kill();
        browser.click("[data-cell=a2]").await;
        browser.find("#retry").await;
        server.restart();
        browser.find("#a2").await;
        browser.find("#notice:empty").await;
        browser.find(".seat.o .clock.running").await;
        let moves = friends.ann.moves(&friends.game);
        assert_eq!(moves, ["h8", "h9", "a1", "b1", "a2"]);
    }
}

#[tokio::test]
async fn a_move_whose_answer_was_lost_is_sent_again_but_played_once() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    let (visitor, game) = browser.start(&server, "opponent=master").await;
    browser.lose_next_answer_to_a_post().await;
    browser.click("[data-cell=h8]").await;
    assert!(browser.notice().await.contains("will be sent"));
    browser.find("[data-mark=o]").await;
    assert_eq!(browser.text("#notice").await, "");
    assert_eq!(visitor.moves(&game).len(), 2);
}

#[tokio::test]
async fn a_first_move_made_offline_starts_one_game() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    let (visitor, _) = browser.start(&server, "size=3&opponent=human").await;
    browser
        .open(&server.url("/new?size=15&opponent=human"))
        .await;
    browser.set_offline(true);
    browser.click("[data-cell=h8]").await;
    assert!(browser.notice().await.contains("will be sent"));
    browser.set_offline(false);
    browser.find("#h8").await;
    assert_eq!(visitor.history("?board=15-5"), [browser.path().await]);
}
