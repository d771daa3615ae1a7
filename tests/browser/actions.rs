//! Stale tabs and hurried clicks play no stone that nobody chose.

use serde_json::json;

use crate::{
    chromium::Browser,
    support::{Server, eventually},
};

#[tokio::test]
async fn an_action_in_a_stale_tab_does_nothing_but_repair_the_board() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    let (visitor, game) = browser.start(&server, "opponent=human").await;
    visitor.play_all(&game, "a1");
    browser.click("#hint").await;
    browser.find("[data-cell=a1][data-mark]").await;
    assert!(browser.notice().await.contains("board has changed"));
    assert_eq!(browser.count("#pointer").await, 0);

    visitor.play_all(&game, "a2");
    browser.resign().await;
    browser.find("[data-cell=a2][data-mark]").await;

    browser.type_move("z99").await;
    assert!(browser.notice().await.contains("z99 is off"));
    visitor.play_all(&game, "a3");
    browser.click("#take-back").await;
    browser.find("[data-cell=a3][data-mark]").await;
    assert_eq!(visitor.moves(&game), ["a1", "a2", "a3"]);
    assert_eq!(visitor.record(&game)["result"], "playing");
}

#[tokio::test]
async fn a_double_tap_on_undo_takes_back_one_move_on_the_same_page() {
    let server = Server::start();
    let browser = Browser::sized(375, 667).await;
    let (visitor, game) = browser.start(&server, "opponent=human").await;
    browser.play("h8").await;
    browser.play("i9").await;
    browser.run("window.isSamePage = true").await;
    browser.click_at_once(&["#take-back", "#take-back"]).await;
    browser.find("[data-cell=i9]:not([data-mark])").await;
    // Actions keep their order, so any second undo is over by the time of this one.
    browser.click("#hint").await;
    browser.find("#pointer").await;
    assert_eq!(visitor.moves(&game), ["h8"]);
    assert_eq!(browser.run("return window.isSamePage").await, true);
}

#[tokio::test]
async fn the_first_move_shows_thinking_turns_down_a_second_and_starts_one_game() {
    let server = Server::with(&["--think-ms", "1500"]);
    let browser = Browser::desktop().await;
    let (visitor, _) = browser.start(&server, "size=3&opponent=human").await;
    browser
        .open(&server.url("/new?size=15&opponent=master"))
        .await;
    let shown = browser.run(
        "const find = selector => document.querySelector(selector);
        find('[data-cell=h8]').click();
        find('[data-cell=a1]').click();
        return [find('#status').matches('.thinking'), find('[data-ghost]').value, find('#notice').textContent]",
    );
    let turned_down = "a1 was not played: wait for the computer's move.";
    assert_eq!(shown.await, json!([true, "h8", turned_down]));
    browser.find("[data-mark=o]").await;
    let game = browser.path().await;
    assert_eq!(visitor.moves(&game).len(), 2);
    assert_eq!(visitor.moves(&game)[0], "h8");
    assert_eq!(visitor.history("?board=15-5"), [game]);
}

#[tokio::test]
async fn moves_made_while_an_answer_is_awaited_are_played_in_their_turn() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    let (visitor, game) = browser.start(&server, "opponent=human").await;
    let clicks = ["#hint", "[data-cell=h8]", "[data-cell=i9]"];
    browser.click_at_once(&clicks).await;
    browser.find("[data-cell=i9][data-mark=o]").await;
    assert_eq!(visitor.moves(&game), ["h8", "i9"]);
    assert_eq!(browser.text("#notice").await, "");
}

#[tokio::test]
async fn the_address_comes_to_name_the_game_on_screen() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    let (visitor, game) = browser.start(&server, "opponent=human").await;
    browser.open(&server.url("/")).await;
    browser.play("h8").await;
    visitor.start("size=7");
    browser.client.refresh().await.unwrap();
    assert_eq!(browser.path().await, game);

    browser.resign().await;
    eventually(|| (visitor.record(&game)["result"] == "x").then_some(()));
    browser.client.refresh().await.unwrap();
    assert_eq!(browser.count("[data-mark], #rematch").await, 2);

    browser.click("#rematch button").await;
    browser.find("#controls[data-revision='0']").await;
    assert_ne!(browser.path().await, game);
    browser.client.back().await.unwrap();
    browser.find("#rematch").await;
}

#[tokio::test]
async fn a_refused_setting_keeps_the_game_and_survives_back_and_the_language_link() {
    let server = Server::start();
    for browser in [Browser::desktop().await, Browser::without_scripts().await] {
        browser.start(&server, "opponent=human&moves=h8").await;
        browser.fill("#size", "3").await;
        browser.fill("#win_length", "5").await;
        browser.click("#new-game .primary").await;
        assert!(browser.notice().await.contains("win length"));
        assert!(browser.is_in_view("#notice").await);
        assert_eq!(browser.count("[data-cell=h8][data-mark]").await, 1);

        browser.click("#notice").await;
        browser.client.goto(&server.url("/help")).await.unwrap();
        browser.client.back().await.unwrap();
        browser.find("[data-cell=h8][data-mark]").await;
        browser.click("#language").await;
        browser
            .find("html[lang=ru] [data-cell=h8][data-mark]")
            .await;
    }
}

#[tokio::test]
async fn without_scripts_the_stones_are_in_view_and_resigning_asks() {
    let server = Server::start();
    let browser = Browser::without_scripts().await;
    browser.open(&server.url("/new?size=100&side=o")).await;
    browser.click("#new-game .primary").await;
    browser.find("[data-mark=x]").await;
    assert!(browser.is_in_view("[data-mark=x]").await);
    browser.click("#hint").await;
    assert!(browser.is_in_view(&browser.hinted_cell().await).await);

    browser.click("#resign").await;
    assert_eq!(browser.text("#question h1").await, "Resign this game?");
    browser.click("#question button").await;
    assert_eq!(browser.text("#status strong").await, "You lost");
}

#[tokio::test]
async fn in_a_short_window_a_refusal_a_hint_the_status_and_the_focus_are_in_view() {
    let server = Server::start();
    let browser = Browser::sized(375, 550).await;
    browser.start(&server, "size=100&opponent=human").await;
    browser.type_move("zz1").await;
    browser.notice().await;
    assert!(browser.is_in_view("#notice").await);

    for cell in ["c3", "cs97"] {
        browser.type_move(cell).await;
        browser
            .find(&format!("[data-cell={cell}][data-mark]"))
            .await;
    }
    browser.click("#take-back").await;
    browser.find("[data-cell=cs97]:not([data-mark])").await;
    for shown in ["[data-cell=c3]", "#status", ":focus"] {
        assert!(browser.is_in_view(shown).await, "{shown}");
    }

    browser.click("#hint").await;
    assert!(browser.is_in_view(&browser.hinted_cell().await).await);
    assert!(browser.is_in_view("#status").await);
}

#[tokio::test]
async fn at_the_end_the_result_the_remark_and_a_focused_rematch_stand_together() {
    let server = Server::start();
    let browser = Browser::sized(375, 667).await;
    browser.start(&server, "size=15&pace=even").await;
    browser.play("h8").await;
    // The driver's own click would scroll the page first.
    browser.run("window.confirm = () => true").await;
    browser.click_at_once(&["#resign"]).await;
    browser.find("#training:not([hx-get])").await;
    let next_paint = "return new Promise(done => requestAnimationFrame(() => setTimeout(done)))";
    browser.run(next_paint).await;
    assert!(browser.has_focus("#rematch button").await);
    for shown in ["#status", "#training", "#rematch button"] {
        assert!(browser.is_in_view(shown).await, "{shown}");
    }
}

#[tokio::test]
async fn without_scripts_a_refused_undo_survives_back_and_the_language_link() {
    let server = Server::start();
    let browser = Browser::without_scripts().await;
    let (visitor, game) = browser.start(&server, "opponent=human").await;
    browser.play("h8").await;
    visitor.play_all(&game, "i9");
    browser.click("#take-back").await;
    assert!(browser.notice().await.contains("board has changed"));
    browser.open(&server.url("/help")).await;
    browser.client.back().await.unwrap();
    browser.click("#language").await;
    browser
        .find("html[lang=ru] [data-cell=i9][data-mark]")
        .await;
    assert_eq!(browser.path().await, game);
}

#[tokio::test]
async fn a_double_click_on_show_goes_to_the_move_and_plays_nothing() {
    let server = Server::start();
    let browser = Browser::sized(375, 667).await;
    browser
        .start(&server, "size=100&opponent=human&moves=aw52")
        .await;
    browser
        .run("document.querySelector('#frame').scrollTo(0, 0)")
        .await;
    browser.find("#offscreen:not([hidden])").await;
    let was_dropped = browser.run(
        "const {x, y} = document.querySelector('#offscreen').getBoundingClientRect();
        const at = {clientX: x + 20, clientY: y + 20, detail: 1, bubbles: true, cancelable: true};
        const under = () => document.elementFromPoint(at.clientX, at.clientY);
        under().dispatchEvent(new MouseEvent('click', at));
        return !document.querySelector('[data-cell=aw48]').dispatchEvent(new MouseEvent('click', at))",
    );
    assert_eq!(was_dropped.await, true);
    assert!(browser.is_in_view("[data-cell=aw52]").await);
    assert_eq!(browser.count("[data-ghost]").await, 0);
}
