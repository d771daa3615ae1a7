//! The analysis board with scripts, on a slow line.

use fantoccini::key::Key;
use serde_json::json;

use crate::{
    chromium::Browser,
    support::{Server, long_game},
};

const BUTTON_PLACE: &str =
    "const {x, y} = document.querySelector('#step-next').getBoundingClientRect();
    return [x, y]";

fn slow_down(browser: &Browser) {
    browser.devtools("Network.enable", json!({}));
    browser.devtools(
        "Network.emulateNetworkConditions",
        json!({"offline": false, "latency": 200, "downloadThroughput": -1, "uploadThroughput": -1}),
    );
}

#[tokio::test]
async fn every_key_and_click_counts_under_latency_and_the_buttons_stay() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    let moves = long_game(15, 30).join(" ");
    let game = server
        .visitor()
        .start(&format!("opponent=human&moves={moves}"));
    browser
        .open(&server.url(&format!("{game}/replay?ply=0")))
        .await;
    let place = browser.run(BUTTON_PLACE).await;
    slow_down(&browser);
    for _ in 0..10 {
        browser.press(&Key::Right).await;
    }
    browser.find("#stepper[data-ply='10']").await;
    for _ in 0..12 {
        browser.click("#step-next").await;
    }
    browser.find("#stepper[data-ply='22']").await;
    assert_eq!(browser.count("[data-mark]").await, 22);
    assert_eq!(browser.run(BUTTON_PLACE).await, place);
}

#[tokio::test]
async fn quick_stones_on_the_analysis_board_all_land_and_the_advice_follows() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    browser.open(&server.url("/analysis?size=3")).await;
    slow_down(&browser);
    let clicks =
        "for (const cell of ['b2', 'b1']) document.querySelector(`[data-cell=${cell}]`).click()";
    browser.run(clicks).await;
    assert_eq!(browser.text("#advice-1 .won").await, "wins in 3 moves");
    assert_eq!(browser.count("[data-mark]").await, 2);
    assert_eq!(browser.console_errors(), [""; 0]);
}

#[tokio::test]
async fn a_running_review_of_a_deleted_game_says_so_and_stops_asking() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    let visitor = server.visitor();
    // Long reviews ahead of it keep this one waiting.
    let form = format!("opponent=human&moves={}", long_game(15, 200).join(" "));
    for _ in 0..20 {
        visitor.get(&format!("{}/review.json", visitor.start(&form)));
    }
    let game = visitor.start("size=3&opponent=human&moves=b2");
    browser.open(&server.url(&format!("{game}/review"))).await;
    browser.find("#progress").await;
    visitor.act(&game, "delete").location();
    assert!(
        browser
            .text("#notice:not(:empty)")
            .await
            .contains("deleted")
    );
    let requests_in_four_seconds = "performance.clearResourceTimings();
        return new Promise((done) => setTimeout(done, 4000))
            .then(() => performance.getEntriesByType('resource').length)";
    assert_eq!(browser.run(requests_in_four_seconds).await, 0);
}

#[tokio::test]
async fn a_stone_that_could_not_be_sent_can_be_tried_again() {
    let mut server = Server::start();
    let browser = Browser::desktop().await;
    browser.open(&server.url("/analysis?size=3")).await;
    server.kill();
    browser.type_move("b2").await;
    assert!(browser.notice().await.contains("cannot be reached"));
    server.restart();
    browser.click("#retry").await;
    browser.find("#b2[data-mark=x]").await;
    assert_eq!(browser.value("#typed-cell").await, "");
    assert_eq!(browser.text("#notice").await, "");
}
