//! Every page under axe-core, which `npm ci --prefix .ci` installs.

use fantoccini::Locator;
use serde_json::json;

use crate::{chromium::Browser, support::Server};

const AUDIT: &str = "return axe.run().then(({violations}) => [
    ...violations.map(({id, nodes}) => `${id}: ${nodes[0].html.slice(0, 120)}`),
    ...(document.documentElement.scrollWidth > document.documentElement.clientWidth ? ['scrolls sideways'] : []),
])";

async fn audit(language: &str, [first_width, second_width]: [u32; 2]) {
    let axe = std::fs::read_to_string(".ci/node_modules/axe-core/axe.min.js")
        .expect("run `npm ci --prefix .ci`");
    let server = Server::start();
    let browser = Browser::desktop().await;
    let (visitor, playing) = browser.start(&server, "size=9&moves=e5").await;
    let lost = visitor.start("size=9&moves=c3 a9 d3 b9 e3");
    for cell in ["f3", "b3", "g3"] {
        visitor.play(&lost, cell);
    }
    let rated = visitor.start("size=9&pace=even");
    visitor.play(&rated, "e5");
    visitor.act(&rated, "resign");
    let reviewed = visitor.start("size=3&opponent=human&moves=b2 b1 a1 c3 a3 a2 c1");
    visitor.review(&reviewed);
    let large = visitor.start("size=21&opponent=human&moves=a1 k11");
    let too_large = visitor.start("size=53&opponent=human");
    let mut pages = ["/", "/games", "/learning", "/player", "/help", "/import"]
        .map(String::from)
        .to_vec();
    let puzzle = visitor.get("/puzzles.json").json()["puzzles"][0]["id"].take();
    let puzzle = format!("/puzzles/{}", puzzle.as_str().unwrap());
    pages.extend(["/puzzles".into(), "/summary".into(), puzzle]);
    pages.extend([playing, lost, rated, large]);
    pages.push("/analysis?size=3&moves=b2+b1+a1&threats=yes".into());
    let of_a_game = ["/replay", "/review", "/retry?ply=2", "/delete"];
    pages.extend(of_a_game.map(|page| format!("{reviewed}{page}")));
    visitor.post("/player", "name=Александра Константинова");
    let link = visitor.post("/player/link", "");
    pages.extend(link.attributes("#device-link", "href"));
    pages.extend(["/players", "/player/delete", "/player/signed-out"].map(String::from));
    pages.extend(["/player/leave", "/player/sign-out-others"].map(String::from));
    // It has no address: the form on this page leads to it.
    let link_page = "/player/link?then=link";
    pages.push(link_page.into());
    let refusals = ["/nowhere".to_owned(), format!("{too_large}.sgf")];

    browser
        .open(&server.url(&format!("/help?lang={language}")))
        .await;
    for page in pages.iter().chain(&refusals) {
        browser.open(&server.url(page)).await;
        if page == link_page {
            let button = Locator::Css("[action$='/player/link'] button");
            browser
                .client
                .find(button)
                .await
                .unwrap()
                .click()
                .await
                .unwrap();
            let link = Locator::Id("device-link");
            browser.client.wait().for_element(link).await.unwrap();
        }
        browser.run(&axe).await;
        for (theme, width) in [("light", first_width), ("dark", second_width)] {
            browser.devtools(
                "Emulation.setEmulatedMedia",
                json!({"features": [
                    {"name": "prefers-color-scheme", "value": theme},
                    // Or contrast would be measured halfway from one theme to the other.
                    {"name": "prefers-reduced-motion", "value": "reduce"},
                ]}),
            );
            browser.devtools(
                "Emulation.setDeviceMetricsOverride",
                json!({"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": width < 500}),
            );
            assert_eq!(
                browser.run(AUDIT).await,
                json!([]),
                "{page} {theme} {width}"
            );
        }
        // The browser logs an error page's own status.
        assert_eq!(
            browser.console_errors().len(),
            usize::from(refusals.contains(page)),
            "{page}"
        );
    }
}

#[tokio::test]
async fn no_english_page_has_a_violation_a_console_error_or_a_sideways_scroll() {
    audit("en", [1280, 360]).await;
}

#[tokio::test]
async fn no_russian_page_has_a_violation_a_console_error_or_a_sideways_scroll() {
    audit("ru", [320, 1280]).await;
}
