//! The form for a new game, with the empty board that it would start.

use serde::Deserialize;

use super::context::Context;
use crate::web::{
    forms::{Query, SettingsForm},
    http::{Reply, Wants, html},
    views::{PlayView, Preview},
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct PreviewQuery {
    /// Set while the asking page shows no game.
    board: String,
}

/// Stores nothing. Values that make no game leave the saved settings, or the page, as they are.
pub async fn show(
    cx: Context,
    Query(form): Query<SettingsForm>,
    Query(query): Query<PreviewQuery>,
) -> Reply {
    let asked = match form.check(cx.page.language) {
        Ok((settings, _)) if !form.size.is_empty() => Some(settings),
        _ => None,
    };
    let shows_board = asked.is_some() && !query.board.is_empty();
    let settings = asked.unwrap_or_else(|| cx.page.settings());
    let view = PlayView::unstarted(&cx.page, settings);
    match cx.wants {
        Wants::Page => html(&view.page()),
        Wants::Fragment => html(&Preview {
            outlook: form.comment(&cx.page.language),
            view: shows_board.then_some(&view),
        }),
    }
}
