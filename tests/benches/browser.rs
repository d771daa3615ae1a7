//! The largest board in headless Chromium: `cargo bench --bench browser`.
#![cfg(test)]

#[path = "../browser/chromium.rs"]
pub mod chromium;
pub mod harness;
#[path = "../support/mod.rs"]
pub mod support;

use std::process::Command;

use chromium::Browser;
use harness::{
    Target::{self, AtMost},
    note, report, rounded,
};
use support::{Server, long_game};

/// Median milliseconds from `act` until the frame after the element it names appears.
const MEDIAN: &str = "
    const painted = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    const appears = selector => new Promise(done => {
        const watcher = new MutationObserver(() => {
            if (!document.querySelector(selector)) return;
            watcher.disconnect();
            done();
        });
        watcher.observe(document.body, {childList: true, subtree: true});
    });
    async function median(act) {
        const times = [];
        for (let turn = 0; turn < 21; turn++) {
            await new Promise(done => setTimeout(done, 150));
            const start = performance.now();
            await act(turn);
            await painted();
            times.push(performance.now() - start);
        }
        return times.sort((a, b) => a - b)[10];
    }";

const REBUILD_DIVS: &str = "turn => {
    const grid = document.createElement('div');
    grid.style = 'display:grid;grid-template-columns:repeat(100,30px);grid-auto-rows:30px';
    for (let at = 0; at < 10000; at++) {
        grid.appendChild(document.createElement('div')).style.border = '1px solid';
    }
    grid.children[turn].textContent = 'X';
    document.body.replaceChildren(grid);
}";

const STEP_BACK: &str = "turn => {
    const ply = document.querySelector('#stepper').dataset.ply;
    document.querySelector('#step-previous').click();
    return appears(`#stepper[data-ply='${ply - 1}']`);
}";

const PAGE_BYTES: &str = "return performance.getEntriesByType('navigation')[0].encodedBodySize";

fn main() {
    harness::run(&[("largest_board", largest_board)]);
}

#[tokio::main(flavor = "current_thread")]
async fn largest_board() {
    if Command::new("chromedriver")
        .arg("--version")
        .output()
        .is_err()
    {
        note("skipped", "needs chromium and chromedriver on the PATH");
        return;
    }
    let browser = Browser::desktop().await;
    browser.open("about:blank").await;
    let rebuild = median_ms(&browser, REBUILD_DIVS).await;
    note(
        "a script rebuilds 10,000 divs",
        format!("{} ms", rounded(rebuild)),
    );
    for stones in [0, 9900] {
        play_and_replay(&browser, stones, AtMost(rebuild / 4.0)).await;
    }
}

async fn play_and_replay(browser: &Browser, stones: usize, quick: Target) {
    let server = Server::start();
    let moves = long_game(100, stones).join(" ");
    let form = format!("size=100&opponent=human&moves={moves}");
    let (visitor, game) = browser.start(&server, &form).await;
    let label = |what: &str| format!("after {stones} moves: {what}");

    let page = browser.run(PAGE_BYTES).await.as_f64().unwrap() / 1000.0;
    report(&label("the page, gzipped"), page, " KB", AtMost(120.0));

    let empty_row = if stones == 0 { 50 } else { 100 };
    let click = median_ms(browser, &click_along(empty_row)).await;
    report(&label("click to painted stone"), click, " ms", quick);

    let answer = visitor.htmx().play(&game, &format!("a{empty_row}"));
    assert_eq!(answer.status, 200);
    let reply = answer.body.len() as f64 / 1000.0;
    report(&label("a move's reply"), reply, " KB", AtMost(3.0));

    browser.open(&server.url(&format!("{game}/replay"))).await;
    let step = median_ms(browser, STEP_BACK).await;
    report(&label("a step in the replay"), step, " ms", quick);
}

fn click_along(row: usize) -> String {
    format!(
        "turn => {{
            const cell = document.querySelectorAll('[role=row]')[100 - {row}].children[40 + turn];
            cell.scrollIntoView({{block: 'nearest', inline: 'nearest'}});
            cell.click();
            return appears(`[data-cell=${{cell.value}}][data-mark]`);
        }}"
    )
}

async fn median_ms(browser: &Browser, act: &str) -> f64 {
    let script = format!("{MEDIAN} return median({act})");
    browser.run(&script).await.as_f64().unwrap()
}
