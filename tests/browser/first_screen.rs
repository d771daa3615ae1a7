//! The front page: its board, its presets and its form.

use crate::{chromium::Browser, support::Server};

#[tokio::test]
async fn a_small_phone_shows_the_board_the_rival_and_every_preset() {
    let server = Server::start();
    let browser = Browser::sized(375, 667).await;
    for preset in ["3-3", "7-4", "15-5", "100-5"] {
        let control = format!("[data-preset='{preset}']");
        browser.open(&server.url("/")).await;
        for shown in ["#frame", "#seats svg", &control] {
            assert!(browser.is_in_view(shown).await, "{shown}");
        }
        browser.click(&control).await;
        browser.find("#controls[data-url]").await;
        let record = server.visitor().record(&browser.path().await);
        assert_eq!(
            format!("{}-{}", record["size"], record["win_length"]),
            preset
        );
        browser.client.delete_all_cookies().await.unwrap();
    }
}

#[tokio::test]
async fn lowering_the_size_lowers_the_win_length_and_the_outlook_follows() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    browser.open(&server.url("/")).await;
    browser.fill("#size", "4").await;
    assert_eq!(browser.value("#win_length").await, "4");
    browser.find("#board[data-size='4']").await;
    assert!(browser.text("#outlook").await.contains("a draw"));

    browser.fill("#size", "12").await;
    assert_eq!(browser.value("#win_length").await, "5");
    browser.find("#outlook:empty").await;
    browser.play("l12").await;
    assert_eq!(browser.console_errors(), [""; 0]);
}

#[tokio::test]
async fn the_front_board_starts_the_game_that_the_form_shows() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    browser.open(&server.url("/")).await;
    browser.type_move("z9").await;
    assert!(browser.notice().await.contains("z9 is off"));

    // The click comes before the board has followed the form.
    let change_and_click = "const form = document.querySelector('#new-game');
        form.size.value = 9;
        form.win_length.value = 4;
        form.opponent.value = 'human';
        document.querySelector('[data-cell=b2]').click()";
    browser.run(change_and_click).await;
    browser
        .find("[data-size='9'] [data-cell=b2][data-mark]")
        .await;
    let record = server.visitor().record(&browser.path().await);
    assert_eq!(record["win_length"], 4);
    assert_eq!(record["opponent"], "human");
    assert_eq!(browser.text("#notice").await, "");
    browser.play("c3").await;
}
