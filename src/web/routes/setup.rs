//! The form for a new game, with the empty board that it would start.

use serde::Deserialize;

use crate::web::{
    extract::{Query, Visitor, Wants},
    page::Page,
    respond::{Reply, html},
    settings::SettingsForm,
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
    page: Page,
    visitor: Visitor,
    wants: Wants,
    Query(form): Query<SettingsForm>,
    Query(query): Query<PreviewQuery>,
) -> Reply {
    let asked = match form.check(&page) {
        Ok((settings, _)) if !form.size.is_empty() => Some(settings),
        _ => None,
    };
    let shows_board = asked.is_some() && !query.board.is_empty();
    let settings = asked.unwrap_or_else(|| visitor.settings());
    let view = PlayView::unstarted(&page, settings.clone());
    match wants {
        Wants::Page => html(&view.page(settings)),
        Wants::Fragment => html(&Preview {
            outlook: form.comment(&page),
            view: shows_board.then_some(&view),
        }),
    }
}
