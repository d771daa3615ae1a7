//! Benchmarks, not tests: `cargo test --release --test browser -- --ignored --nocapture`.

use crate::{
    chromium::Browser,
    support::{Server, long_game},
};

/// Median milliseconds from `act` until the frame after the element it names appears.
const MEDIAN: &str = "
    const painted = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    const appears = selector => new Promise(done => {
        const watcher = new MutationObserver(() => document.querySelector(selector) && (watcher.disconnect(), done()));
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
        return times.sort((a, b) => a - b)[10].toFixed(1);
    }";

async fn time(browser: &Browser, act: &str) -> String {
    browser
        .run(&format!("{MEDIAN} return median({act})"))
        .await
        .as_str()
        .unwrap()
        .to_owned()
}

#[tokio::test]
#[ignore = "a benchmark"]
async fn the_largest_board() {
    let (server, browser) = (Server::start(), Browser::desktop().await);
    for stones in [0, 9900] {
        let (visitor, game) = browser
            .start(
                &server,
                &format!(
                    "size=100&opponent=human&moves={}",
                    long_game(100, stones).join(" ")
                ),
            )
            .await;
        let page = browser
            .run("return performance.getEntriesByType('navigation')[0].encodedBodySize")
            .await;
        let row = if stones == 0 { 50 } else { 100 };
        let click = format!(
            "turn => {{
                const cell = document.querySelectorAll('[role=row]')[{}].children[40 + turn];
                cell.scrollIntoView({{block: 'nearest', inline: 'nearest'}});
                cell.click();
                return appears(`[data-cell=${{cell.value}}][data-mark]`);
            }}",
            100 - row
        );
        let click = time(&browser, &click).await;
        let reply = visitor.htmx().play(&game, &format!("a{row}")).body.len();
        println!(
            "after {stones} moves: page {page} bytes gzipped, reply {reply} bytes, click to paint {click} ms"
        );

        browser.open(&server.url(&format!("{game}/replay"))).await;
        let step = "turn => {
            const ply = document.querySelector('#stepper').dataset.ply;
            document.querySelector('#step-previous').click();
            return appears(`#stepper[data-ply='${ply - 1}']`);
        }";
        println!(
            "    a step back in its replay {} ms",
            time(&browser, step).await
        );
    }
    browser.open("about:blank").await;
    let rebuild = "turn => {
        const grid = document.createElement('div');
        grid.style = 'display:grid;grid-template-columns:repeat(100,30px);grid-auto-rows:30px';
        for (let at = 0; at < 10000; at++) grid.appendChild(document.createElement('div')).style.border = '1px solid';
        grid.children[turn].textContent = 'X';
        document.body.replaceChildren(grid);
    }";
    println!(
        "a script rebuilds 10,000 divs in {} ms",
        time(&browser, rebuild).await
    );
}
