//! Huge boards, touch and the keyboard.

use fantoccini::key::Key;
use serde_json::json;

use crate::{chromium::Browser, support::Server};

const VIEW: &str = "const frame = document.querySelector('#frame'); return [frame.scrollLeft, frame.scrollTop, frame.scrollWidth]";

async fn middle_of(browser: &Browser, cell: &str) -> [f64; 2] {
    let script = format!(
        "const box = document.querySelector('[data-cell={cell}]').getBoundingClientRect(); return [box.x + box.width / 2, box.y + box.height / 2]"
    );
    serde_json::from_value(browser.run(&script).await).unwrap()
}

async fn is_shown(browser: &Browser, cell: &str) -> bool {
    let [x, y] = middle_of(browser, cell).await;
    browser
        .run(&format!(
            "return document.elementFromPoint({x}, {y})?.dataset.cell"
        ))
        .await
        == cell
}

fn touch(browser: &Browser, path: &[[f64; 2]]) {
    for (at, [x, y]) in path.iter().enumerate() {
        let kind = if at == 0 { "touchStart" } else { "touchMove" };
        let event = json!({"type": kind, "touchPoints": [{"x": x, "y": y}]});
        browser.devtools("Input.dispatchTouchEvent", event);
    }
    browser.devtools(
        "Input.dispatchTouchEvent",
        json!({"type": "touchEnd", "touchPoints": []}),
    );
}

async fn phone() -> Browser {
    Browser::with(
        json!({"mobileEmulation": {"deviceMetrics": {"width": 375, "height": 740, "touch": true}}}),
    )
    .await
}

#[tokio::test]
async fn a_far_reply_comes_into_view_and_stays_one_click_away_and_the_view_survives() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    browser.start(&server, "size=100&opponent=master&moves=b2 a2 c2 cv1 d2 cv9 e2 cv20 ax50 f2 c9 b9 d9 cv30 e9 cv40 f9 g9 b5 a5 c5 cv60 d5 ay50").await;
    assert!(is_shown(&browser, "ay50").await);
    browser.click("#zoom-out").await;
    browser.click("#more summary").await;
    // A four in the far corner, which has to be answered there.
    browser
        .find("#typed-cell")
        .await
        .send_keys(&format!("e5{}", Key::Enter))
        .await
        .unwrap();
    browser.find("[data-cell=f5][aria-current]").await;
    assert!(is_shown(&browser, "f5").await);
    assert!(browser.text("#status").await.contains("O played f5"));
    browser.click("#overview").await;
    assert_eq!(browser.text("#offscreen").await, "Show f5");
    browser.click("#offscreen").await;
    assert!(is_shown(&browser, "f5").await);

    browser.click("#overview").await;
    assert!(is_shown(&browser, "ay50").await);
    let view = browser.run(VIEW).await;
    browser.client.refresh().await.unwrap();
    assert_eq!(browser.run(VIEW).await, view);
}

#[tokio::test]
async fn on_a_phone_a_slip_of_the_finger_only_moves_the_preview() {
    let server = Server::start();
    let browser = phone().await;
    let (visitor, game) = browser.start(&server, "size=19&opponent=human").await;
    for cell in ["j10", "k10"] {
        touch(&browser, &[middle_of(&browser, cell).await]);
        browser
            .find(&format!("[data-cell={cell}][data-ghost]"))
            .await;
    }
    assert!(visitor.moves(&game).is_empty());
    touch(&browser, &[middle_of(&browser, "k10").await]);
    browser.find("[data-mark]").await;
    assert_eq!(visitor.moves(&game), ["k10"]);

    browser.start(&server, "size=3&opponent=human").await;
    touch(&browser, &[middle_of(&browser, "b2").await]);
    browser.find("[data-cell=b2][data-mark]").await;
}

#[tokio::test]
async fn a_tap_on_a_forbidden_cell_says_why_and_offers_no_second_tap() {
    let server = Server::start();
    let browser = phone().await;
    let form = "rule=renju&opponent=human&moves=f8 a1 g8 a5 h9 a9 h10 a13";
    browser.start(&server, form).await;
    touch(&browser, &[middle_of(&browser, "h8").await]);
    assert!(browser.notice().await.contains("two open threes"));
    assert_eq!(browser.count("#preview").await, 0);
}

#[tokio::test]
async fn panning_scrolls_the_frame_and_places_nothing() {
    let server = Server::start();
    let browser = phone().await;
    let (visitor, game) = browser.start(&server, "size=100&opponent=human").await;
    let [x, y] = middle_of(&browser, "ay51").await;
    let view = browser.run(VIEW).await;
    touch(&browser, &[[x, y]]);
    browser.find("[data-ghost]").await;
    touch(
        &browser,
        &[0.0, 30.0, 60.0, 90.0].map(|dragged| [x - dragged, y]),
    );
    assert_ne!(browser.run(VIEW).await, view);
    // A move on its way would not be stored yet, but the page would be waiting for it.
    assert_eq!(browser.count(".thinking, [data-mark]").await, 0);
    assert!(visitor.moves(&game).is_empty());
}

#[tokio::test]
async fn the_board_is_one_tab_stop_with_keys_inside() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    let (visitor, game) = browser.start(&server, "opponent=human").await;
    browser
        .find("#language")
        .await
        .send_keys(&Key::Tab)
        .await
        .unwrap();
    assert_eq!(browser.focused_cell().await, "h8");
    for (key, cell) in [
        (Key::Up, "h9"),
        (Key::Right, "i9"),
        (Key::Home, "a9"),
        (Key::End, "o9"),
        (Key::PageDown, "o1"),
        (Key::PageUp, "o11"),
    ] {
        browser.press(&key).await;
        assert_eq!(browser.focused_cell().await, cell);
    }
    browser.press(" ").await;
    browser.find("[aria-label='o11, X']").await;
    assert_eq!(visitor.moves(&game), ["o11"]);
    browser.press(&Key::Tab).await;
    assert!(browser.focused_cell().await.is_null());
}

#[tokio::test]
async fn arrows_step_through_a_replay_and_the_address_follows() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    let game = server.visitor().start("opponent=human&moves=h8 i9 j10");
    browser.open(&server.url(&format!("{game}/replay"))).await;
    for (key, ply) in [
        (Key::Left, 2),
        (Key::Home, 0),
        (Key::Right, 1),
        (Key::End, 3),
    ] {
        browser.press(&key).await;
        browser.find(&format!("#stepper[data-ply='{ply}']")).await;
        assert_eq!(browser.count("[data-number]").await, ply);
        // The address is changed only so often.
        let follows = format!(
            "return new Promise((done) => setInterval(() => location.search === '?ply={ply}' && done(true), 20))"
        );
        assert_eq!(browser.run(&follows).await, true);
    }
}

#[tokio::test]
async fn the_end_of_a_game_leads_to_what_was_learned_and_through_the_review_to_a_second_try() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    browser
        .start(&server, "size=3&moves=b2 b1 a1 c3 a3 a2")
        .await;
    browser.click("[data-cell=c1]").await;
    browser.find("#training:not([hx-get])").await;
    browser.click("#controls a[href$=review]").await;
    browser.click("#controls a[href*=retry]").await;
    browser.click("button[data-cell=a1]").await;
    browser.find("#pointer.good").await;
    assert_eq!(browser.console_errors(), [""; 0]);
}
