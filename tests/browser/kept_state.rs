//! Forms, puzzles and the analysis board keep their state through Back, a reload and a lost connection.

use serde_json::json;

use crate::{chromium::Browser, support::Server};

/// A page that comes back from the browser's cache loads itself again, and this waits for that.
async fn leave_and_come_back(browser: &Browser) {
    browser.run("document.body.dataset.left = true").await;
    browser.click("nav [href='/help']").await;
    browser.find("#options-help").await;
    browser.client.back().await.unwrap();
    browser.find("body:not([data-left], [hx-disable])").await;
}

#[tokio::test]
async fn after_back_the_page_shows_the_game_that_a_click_starts() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    browser.open(&server.url("/")).await;
    browser.fill("#size", "9").await;
    browser.click("#opponent [value=level-12]").await;
    browser.click("[name=side][value=o]").await;
    browser.find("#board[data-size='9']").await;
    leave_and_come_back(&browser).await;
    browser.find("#board[data-size='9']").await;
    assert!(browser.text(".seat.x").await.contains("Level 12"));
    assert_eq!(browser.value("#opponent").await, "level-12");

    browser.click("[data-cell=e5]").await;
    browser.find("#controls[data-url]").await;
    let record = server.visitor().record(&browser.path().await);
    assert_eq!([&record["opponent"], &record["side"]], ["level-12", "o"]);
}

#[tokio::test]
async fn a_filled_form_outlasts_a_change_of_look_and_a_reload() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    browser.start(&server, "opponent=human&moves=h8").await;
    browser.fill("#size", "19").await;
    browser.click("#more > summary").await;
    browser.click("[name=look][value=stones]").await;
    browser.find("body.stones:not([hx-disable])").await;
    assert_eq!(browser.value("#size").await, "19");

    browser.open(&server.url("/import")).await;
    browser.fill("#text", "h8 i9").await;
    browser.client.refresh().await.unwrap();
    assert_eq!(browser.value("#text").await, "h8 i9");
}

#[tokio::test]
async fn setting_up_the_board_keeps_the_moves_and_back_undoes_a_link() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    browser.open(&server.url("/analysis?later=yes")).await;
    for cell in ["h8", "i9", "j10", "g7"] {
        browser.play(cell).await;
    }
    browser.click("#minor-2").await;
    browser.find("[data-cell=h8]:not([data-mark])").await;
    browser.client.back().await.unwrap();
    browser.find("#g7[data-mark]").await;

    browser.fill("#setup [name=size]", "19").await;
    browser.click("#setup button").await;
    browser.find("#board[data-size='19']").await;
    assert_eq!(browser.count("[data-mark]").await, 4);
}

#[tokio::test]
async fn back_from_a_winning_line_returns_to_the_mistake() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    let (visitor, game) = browser
        .start(&server, "size=3&opponent=human&moves=b2 b1 a1 c3 a3 a2 c1")
        .await;
    visitor.review(&game);
    browser
        .open(&server.url(&format!("{game}/review?ply=2")))
        .await;
    browser.click("#controls [href*='line=mistake']").await;
    browser.find("#controls[data-address*='line=']").await;
    browser.client.back().await.unwrap();
    browser.find("#controls [href*='line=mistake']").await;
    assert_eq!(browser.count("[data-mark]").await, 2);
}

#[tokio::test]
async fn a_puzzle_outlasts_a_lost_connection_a_reload_and_back() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    let (visitor, _) = browser
        .start(&server, "opponent=human&moves=h8 a1 i8 a5 j8 a9 k8 l8 g8")
        .await;
    browser
        .open(&server.url(&visitor.get("/puzzles/next").location()))
        .await;
    assert_eq!(browser.count("[data-mark]").await, 6);
    browser.set_offline(true);
    browser.click("[data-cell=k8]").await;
    assert!(browser.notice().await.contains("sent"));
    browser.set_offline(false);
    browser.find("[data-answer=right]").await;
    assert_eq!(browser.text("#notice").await, "");

    browser.client.refresh().await.unwrap();
    assert_eq!(browser.count("[data-mark]").await, 8);
    leave_and_come_back(&browser).await;
    browser.find("#k8[data-mark]").await;
    browser.click("button[value=g8], button[value=l8]").await;
    browser.find("[rel=next].primary").await;
}

#[tokio::test]
async fn an_old_browser_gets_either_the_scripts_or_the_forms_whole() {
    let server = Server::start();
    for (lack, has_scripts) in [
        ("AbortSignal.timeout", true),
        ("SubmitEvent.prototype.submitter", false),
    ] {
        let browser = Browser::desktop().await;
        let source = json!({"source": format!("delete {lack}")});
        browser.devtools("Page.addScriptToEvaluateOnNewDocument", source);
        let (_, game) = browser.start(&server, "opponent=human").await;
        assert_eq!(
            browser.count("[hx-disable]").await,
            usize::from(!has_scripts)
        );
        for cell in ["h8", "a1", "i8", "a5"] {
            browser.play(cell).await;
        }
        browser.open(&server.url(&format!("{game}/replay"))).await;
        browser.click("#step-previous").await;
        browser.find("#stepper[data-ply='3']").await;
        browser.play("o15").await;
        // A review that is still running has to come to its end by itself.
        browser.open(&server.url(&format!("{game}/review"))).await;
        browser.find("#controls:not([data-awaits])").await;
        assert_eq!(browser.console_errors(), Vec::<serde_json::Value>::new());
    }
}
