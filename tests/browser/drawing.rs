//! How a board fits its window, its floating controls, and the printed page.

use serde_json::{Value, json};

use crate::{chromium::Browser, support::Server};

const OVERFLOW: &str = "const frame = document.querySelector('#frame');
    return [frame.scrollWidth - frame.clientWidth, frame.scrollHeight - frame.clientHeight]";

/// The ids of those that can be seen.
async fn shown(browser: &Browser, selector: &str) -> Value {
    let script = format!(
        "return [...document.querySelectorAll('{selector}')]
            .filter(element => element.checkVisibility()).map(element => element.id)"
    );
    browser.run(&script).await
}

#[tokio::test]
async fn a_board_that_can_fit_does_and_has_no_controls() {
    let server = Server::start();
    let browser = Browser::sized(1366, 768).await;
    for size in [3, 21, 30] {
        let form = format!("size={size}&opponent=human");
        browser.start(&server, &form).await;
        assert_eq!(browser.run(OVERFLOW).await, json!([0, 0]), "{size}");
        assert_eq!(shown(&browser, ".viewer *, #offscreen").await, json!([]));
    }
}

#[tokio::test]
async fn only_controls_that_act_are_shown_and_a_vanished_one_plays_no_stone() {
    let server = Server::start();
    let browser = Browser::sized(375, 740).await;
    let (visitor, game) = browser.start(&server, "size=21&opponent=human").await;
    let controls = async || shown(&browser, ".viewer button").await;
    assert_eq!(controls().await, json!(["overview", "zoom-in", "zoom-out"]));
    browser.click("#zoom-out").await;
    browser.click("#zoom-out").await;
    assert_eq!(controls().await, json!(["zoom-in"]));
    assert_eq!(browser.run(OVERFLOW).await, json!([0, 0]));
    browser.click("#zoom-in").await;
    browser.click("#zoom-in").await;

    let was_dropped = browser.run(
        "const {x, y} = document.querySelector('#zoom-in').getBoundingClientRect();
        const at = {clientX: x + 20, clientY: y + 20, detail: 1, bubbles: true, cancelable: true};
        const under = () => document.elementFromPoint(at.clientX, at.clientY);
        under().dispatchEvent(new MouseEvent('click', at));
        return under().matches('[data-cell]') && !under().dispatchEvent(new MouseEvent('click', at))",
    );
    assert_eq!(was_dropped.await, true);
    assert_eq!(controls().await, json!(["overview", "zoom-out"]));
    assert!(visitor.moves(&game).is_empty());
}

#[tokio::test]
async fn the_overview_shows_both_colours_in_adjacent_rows() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    let form = "size=100&opponent=human&moves=a50 a49 b50 b49 c50 c49";
    browser.start(&server, form).await;
    // Three pixels to a cell: the middles of b50 and b49.
    let colours = browser.run(
        "const context = document.querySelector('#overview canvas').getContext('2d');
        return [151, 154].map(y => [...context.getImageData(4, y, 1, 1).data])",
    );
    let x_then_o = json!([[0x2a, 0x5b, 0xb8, 255], [0xcf, 0x4a, 0x21, 255]]);
    assert_eq!(colours.await, x_then_o);
}

#[tokio::test]
async fn a_printed_game_or_replay_is_the_whole_board_and_the_moves_without_navigation() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    let form = "size=50&opponent=human&moves=h8 i9";
    let (_, game) = browser.start(&server, form).await;
    browser.click("[data-cell=j10]").await;
    browser.find("[data-cell=j10][data-mark]").await;
    assert_eq!(printed_moves(&browser).await, "h8 i9 j10");

    browser.open(&server.url(&format!("{game}/replay"))).await;
    browser.click("#step-previous").await;
    browser.find("#stepper[data-ply='2']").await;
    assert_eq!(printed_moves(&browser).await, "h8 i9");
}

async fn printed_moves(browser: &Browser) -> String {
    browser.run("dispatchEvent(new Event('beforeprint'))").await;
    browser.devtools("Emulation.setEmulatedMedia", json!({"media": "print"}));
    assert_eq!(
        shown(browser, "nav, .side button, .side a, .viewer").await,
        json!([])
    );
    assert_eq!(browser.run(OVERFLOW).await, json!([0, 0]));
    let ink = "return getComputedStyle(document.querySelector('#h8')).printColorAdjust";
    assert_eq!(browser.run(ink).await, "exact");
    let moves = browser.text("#record p").await;
    browser.devtools("Emulation.setEmulatedMedia", json!({"media": ""}));
    moves.split_whitespace().collect::<Vec<_>>().join(" ")
}
