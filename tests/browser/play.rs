use fantoccini::key::Key;
use serde_json::json;

use crate::{
    chromium::Browser,
    support::{Server, eventually},
};

#[tokio::test]
async fn a_newcomer_plays_a_whole_game_and_finds_it_in_the_history() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    browser.open(&server.url("/")).await;
    browser.click("[name=preset][value='3']").await;
    browser.find("#board[data-size='3']").await;
    while browser.count("#controls[data-turn]").await == 1 {
        let revision = browser
            .find("#controls")
            .await
            .attr("data-revision")
            .await
            .unwrap()
            .unwrap();
        browser.click("button[name=cell]").await;
        browser
            .find(&format!("#controls:not([data-revision='{revision}'])"))
            .await;
    }
    let result = browser.text("#status strong").await;
    browser.click("nav a[href='/games']").await;
    assert_eq!(browser.text(".games .result").await, result);
    assert_eq!(browser.console_errors(), [""; 0]);
}

#[tokio::test]
async fn reload_and_back_show_the_whole_current_page() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    let (visitor, game) = browser.start(&server, "opponent=human").await;
    browser.click("[data-cell=h8]").await;
    browser.find("[data-cell=h8][data-mark=x]").await;
    browser.client.refresh().await.unwrap();
    assert_eq!(browser.count("[data-mark]").await, 1);
    assert_eq!(browser.count("header").await, 1);
    browser.click("nav a[href='/games']").await;
    browser.find(".games").await;
    visitor.play_all(&game, "a1");
    browser.client.back().await.unwrap();
    browser.find("[data-cell=a1][data-mark=o]").await;
    assert_eq!(browser.count("[data-cell]").await, 225);
    assert_eq!(browser.count("header").await, 1);
}

#[tokio::test]
async fn a_stopped_server_gives_a_message_and_a_retry() {
    let mut server = Server::start();
    let browser = Browser::desktop().await;
    browser.start(&server, "opponent=master").await;
    browser.stop_automatic_retries().await;
    server.kill();
    browser.click("[data-cell=h8]").await;
    browser.find("#retry").await;
    assert!(browser.text("#notice").await.contains("cannot be reached"));
    server.restart();
    browser.click("#retry").await;
    browser.find("[data-cell=h8][data-mark=x]").await;
    assert_eq!(browser.text("#notice").await, "");
}

#[tokio::test]
async fn enter_plays_keeps_the_focus_and_announces_the_reply() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    let (visitor, game) = browser.start(&server, "opponent=master").await;
    browser
        .find("[data-cell=h8]")
        .await
        .send_keys(&Key::Enter)
        .await
        .unwrap();
    browser.find("[data-mark=o]").await;
    assert_eq!(browser.focused_cell().await, "h8");
    assert!(
        browser
            .text("#status")
            .await
            .contains(&format!("O played {}", visitor.moves(&game)[1]))
    );
}

#[tokio::test]
async fn the_mark_is_pending_at_once_and_a_second_click_is_dropped() {
    let server = Server::with(&["--think-ms", "1500"]);
    let browser = Browser::desktop().await;
    let (visitor, game) = browser.start(&server, "opponent=master").await;
    let script =
        "for (const cell of ['h8', 'a1']) document.querySelector(`[data-cell=${cell}]`).click();
                  return [...document.querySelectorAll('[data-ghost=x]')].map(cell => cell.value)";
    assert_eq!(browser.run(script).await, json!(["h8"]));
    browser.find("[data-mark=o]").await;
    assert_eq!(visitor.moves(&game).len(), 2);
}

#[tokio::test]
async fn a_stale_tab_is_shown_the_board_and_can_play_on() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    let (visitor, game) = browser.start(&server, "opponent=human").await;
    visitor.play_all(&game, "h8");
    browser.click("[data-cell=a1]").await;
    browser.find("[data-cell=h8][data-mark=x]").await;
    assert!(browser.text("#notice").await.contains("board has changed"));
    browser.click("[data-cell=a1]").await;
    browser.find("[data-cell=a1][data-mark=o]").await;
}

#[tokio::test]
async fn it_plays_with_scripts_off() {
    let server = Server::start();
    let browser = Browser::without_scripts().await;
    browser.open(&server.url("/")).await;
    browser.click("[data-cell=h8]").await;
    browser.find("[data-mark=o]").await;
    browser.type_move("A1").await;
    browser.find("[data-cell=a1][data-mark=x]").await;
    assert_eq!(browser.count("[data-mark]").await, 4);
    assert_eq!(browser.count("[data-cell][tabindex='0']").await, 0);
}

#[tokio::test]
async fn undo_works_while_the_computer_thinks() {
    let server = Server::with(&["--think-ms", "60000"]);
    let browser = Browser::desktop().await;
    let (visitor, game) = browser.start(&server, "opponent=master").await;
    browser.click("[data-cell=h8]").await;
    eventually(|| (visitor.moves(&game) == ["h8"]).then_some(()));
    browser.click("#undo button").await;
    browser.find("#controls[data-revision='2']").await;
    assert_eq!(browser.count("[data-mark]").await, 0);
    assert_eq!(browser.text("#notice").await, "");
}

#[tokio::test]
async fn a_browser_that_runs_htmx_but_not_the_modules_gets_the_plain_forms() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    browser.devtools("Network.enable", json!({}));
    browser.devtools("Network.setBlockedURLs", json!({"urls": ["*/app.js"]}));
    let (visitor, game) = browser.start(&server, "opponent=human").await;
    assert_eq!(browser.run("return 'htmx' in window").await, true);
    browser.play("h8").await;
    browser.play("i9").await;
    assert_eq!(visitor.moves(&game), ["h8", "i9"]);
}
