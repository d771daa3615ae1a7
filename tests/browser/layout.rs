//! What a page is about is in view, and nothing on it is cut or covered.

use serde_json::json;

use crate::{
    chromium::Browser,
    support::{Server, staged},
};

/// Whether any part of a seat is cut, overlaps another or leaves the window.
const IS_CRAMPED: &str = "
    const parts = [...document.querySelectorAll('.seat > :is(span, em, .clock)')];
    const boxes = parts.map(part => {
        const range = document.createRange();
        range.selectNodeContents(part);
        return range.getBoundingClientRect();
    });
    const overlap = (a, b) => a !== b && Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 5;
    return parts.some(part => part.scrollWidth > part.clientWidth + 1)
        || boxes.some(a => a.right > innerWidth || boxes.some(b => overlap(a, b)))";

async fn phone_without_scripts() -> Browser {
    let blocked = json!({"profile.managed_default_content_settings.javascript": 2});
    let metrics = json!({"width": 375, "height": 667, "touch": false, "mobile": false});
    Browser::with(json!({"prefs": blocked, "mobileEmulation": {"deviceMetrics": metrics}})).await
}

#[tokio::test]
async fn the_rivals_name_fits_on_one_line_in_russian() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    let (visitor, _) = browser.start(&server, "size=3").await;
    for moves in ["a1 b1 a2 b2 a3", "b2 a1 a2 c2 b1 b3 a3 c1 c3"] {
        staged(&server, &visitor, "size=3", moves);
    }
    server.copy_games(3, 60);
    browser
        .open(&server.url(&format!("{}?lang=ru", visitor.start("size=3"))))
        .await;
    assert_eq!(browser.count("#draws").await, 1);
    assert_eq!(browser.run(IS_CRAMPED).await, false);
    let lines = "const range = document.createRange();
        range.selectNodeContents(document.querySelector('.seat.o > span:last-of-type'));
        return range.getClientRects().length";
    assert_eq!(browser.run(lines).await, 1);
}

#[tokio::test]
async fn long_names_clocks_and_scores_fit_on_the_narrowest_phone() {
    let server = Server::start();
    let browser = Browser::sized(320, 568).await;
    let form = "opponent=friend&clock_seconds=10800&name=Wolfeschlegelsteinhausen";
    let (ann, first) = browser.start(&server, form).await;
    let (bob, second) = (server.visitor(), ann.start(form));
    for game in [&first, &second] {
        bob.post(&format!("{game}/join"), "name=Maria-Magdalena Wolkowa")
            .location();
        ann.play_all(game, "h8");
        bob.play_all(game, "i9");
    }
    bob.act(&first, "resign").location();
    browser.open(&server.url(&second)).await;
    assert_eq!(browser.count(".seat em, .clock").await, 4);
    assert_eq!(browser.run(IS_CRAMPED).await, false);
}

#[tokio::test]
async fn without_scripts_a_refusal_covers_nothing_and_a_large_board_opens_on_its_middle() {
    let server = Server::start();
    let browser = phone_without_scripts().await;
    browser.start(&server, "opponent=human").await;
    browser.type_move("z99").await;
    browser.notice().await;
    for shown in ["#notice", ".brand", "#language", "#seats"] {
        assert!(browser.is_in_view(shown).await, "{shown}");
    }
    browser.open(&server.url("/new")).await;
    browser.click("[data-preset='100-5']").await;
    browser.find("#board[data-size='100']").await;
    browser.find(".scroll-anchor:focus").await;
    assert!(browser.is_in_view("[data-cell=ax50]").await);
}

#[tokio::test]
async fn on_a_phone_a_review_of_a_large_board_shows_the_blamed_move() {
    let server = Server::start();
    let form = "size=100&opponent=human&moves=ax50 a1 ay50 a5 az50 cs97 ba50 bb50 aw50";
    for browser in [
        Browser::sized(375, 667).await,
        phone_without_scripts().await,
    ] {
        let (visitor, game) = browser.start(&server, form).await;
        visitor.review(&game);
        browser
            .open(&server.url(&format!("{game}/review?ply=6")))
            .await;
        browser.find("#viewer, .scroll-anchor:focus").await;
        assert!(browser.is_in_view("[data-cell=cs97]").await);
    }
}

#[tokio::test]
async fn on_paper_a_white_stone_has_a_black_outline() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    browser.start(&server, "opponent=human&moves=h8 i9").await;
    browser.run("document.body.className = 'stones'").await;
    browser.devtools("Emulation.setEmulatedMedia", json!({"media": "print"}));
    let drawn =
        browser.run("return getComputedStyle(document.querySelector('#i9')).backgroundImage");
    assert!(drawn.await.to_string().contains("stroke='%23000'"));
}
