//! What is known of a request's browser and its players. It is worked out once, before the handler runs.

use std::{cell::Cell, rc::Rc};

use actix_web::{HttpMessage, HttpRequest};

use crate::{
    model::{BrowserId, BrowserRefusal, Name, PlayerId, Profile, Visitor},
    service::BrowserState,
    web::error::WebError,
};

/// The form field that names the player for whom the asking page was made.
pub const PAGE_PLAYER_FIELD: &str = "page_player";
/// Stands for the player on a page that was made while the browser had none.
const NEWCOMER: &str = "new";

#[derive(Clone)]
pub struct Identity(Rc<Known>);

struct Known {
    visitor: Visitor,
    browser: BrowserState,
    signs_out_copies: Cell<bool>,
}

impl Identity {
    pub(super) fn new(id: BrowserId, browser: BrowserState) -> Identity {
        let visitor = match browser.playing() {
            Some(playing) => Visitor {
                browser: id,
                player: playing.profile.id.clone(),
                newcomer: None,
            },
            None => Visitor::newcomer(id, browser.newcomers),
        };
        Identity(Rc::new(Known {
            visitor,
            browser,
            signs_out_copies: Cell::new(false),
        }))
    }

    /// A request that was refused before it was identified counts as a newcomer's.
    pub fn of(request: &HttpRequest) -> Identity {
        let known = request.extensions().get().cloned();
        known.unwrap_or_else(|| Identity::new(BrowserId::random(), BrowserState::default()))
    }

    pub fn visitor(&self) -> &Visitor {
        &self.0.visitor
    }

    /// A newcomer has an id too, under which nothing is stored yet.
    pub fn player(&self) -> &PlayerId {
        &self.0.visitor.player
    }

    /// `None` for a newcomer.
    pub fn profile(&self) -> Option<&Profile> {
        Some(&self.0.browser.playing()?.profile)
    }

    pub fn name(&self) -> Option<&Name> {
        self.profile()?.name.as_ref()
    }

    /// The player's last settings, as the form for a new game sends them.
    pub fn settings(&self) -> Option<&str> {
        self.0.browser.playing()?.settings.as_deref()
    }

    /// Everybody on this browser, the oldest first.
    pub fn players(&self) -> impl Iterator<Item = &Profile> {
        self.0.browser.players.iter().map(|held| &held.profile)
    }

    pub fn has_others(&self) -> bool {
        self.0.browser.players.len() > 1
    }

    /// The players who have signed this browser out from another one.
    pub fn signed_out(&self) -> &[PlayerId] {
        &self.0.browser.signed_out
    }

    /// What a page sends back for `check_page`.
    pub fn page_player(&self) -> &str {
        self.profile()
            .map_or(NEWCOMER, |profile| profile.id.as_str())
    }

    /// Refuses a post from a page that was made for a player who is no longer the one playing.
    pub fn check_page(&self, page_player: &str) -> Result<(), WebError> {
        let Known {
            visitor, browser, ..
        } = &*self.0;
        if page_player == self.page_player() {
            return Ok(());
        }
        let expected = match page_player {
            // The page's own first move may have made its newcomer a player.
            NEWCOMER => {
                Visitor::newcomer(visitor.browser.clone(), browser.newcomers.saturating_sub(1))
                    .player
            }
            id => id.into(),
        };
        match self.profile() {
            Some(playing) if playing.id == expected => Ok(()),
            _ if self.signed_out().contains(&expected) => Err(WebError::SignedOut),
            None => Err(BrowserRefusal::NotHere.into()),
            Some(playing) => Err(WebError::OtherPlayer {
                playing: playing.name.clone(),
                page_player: expected,
            }),
        }
    }

    /// Gives this browser a cookie of a new generation with the answer.
    pub fn sign_out_copies(&self) {
        self.0.signs_out_copies.set(true);
    }

    pub(super) fn signs_out_copies(&self) -> bool {
        self.0.signs_out_copies.get()
    }
}
