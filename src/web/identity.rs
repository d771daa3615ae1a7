//! Who is asking: what the cookies say, and then who is playing on that browser. It is worked out
//! once for a request, before its handler runs.

use actix_web::{HttpMessage, HttpRequest};

use super::{
    Site, cookies,
    error::WebError,
    session::{self, Recognised, Session},
};
use crate::model::{Name, PlayerId, Presence};

/// Both name the player for whom the asking page was made.
pub const PAGE_PLAYER_FIELD: &str = "page_player";
const PAGE_PLAYER_HEADER: &str = "page-player";
/// Stands for the player on a stranger's page.
const NEWCOMER: &str = "new";

#[derive(Clone, Default)]
pub struct Identity {
    /// `None` for a stranger.
    pub session: Option<Session>,
    /// The cookie of a browser whose players have all gone. Its bearer is a stranger again.
    pub emptied: Option<Session>,
    pub name: Option<Name>,
    pub has_others: bool,
    /// Whether the player's settings are kept in the database, and not by the cookie.
    pub is_registered: bool,
}

pub async fn establish(request: &HttpRequest, site: &Site) -> Result<(), WebError> {
    let Some(recognised) = session::recognise(request, site) else {
        return Ok(());
    };
    merge_twins(request, site, &recognised).await?;
    let presence = site.service.presence(&recognised.session.browser).await?;
    let identity = Identity::new(recognised.session, presence);
    // Only for a look, so that no move waits for this write.
    if let Some(player) = identity.player()
        && request.method().is_safe()
    {
        site.service.note_visit(player);
    }
    request.extensions_mut().insert(identity);

    let header = request.headers().get(PAGE_PLAYER_HEADER);
    match header.and_then(|value| value.to_str().ok()) {
        Some(player) if !request.method().is_safe() => check_page(request, player),
        _ => Ok(()),
    }
}

/// Refuses a post from a page that was made before another tab switched players.
pub fn check_page(request: &HttpRequest, page_player: &str) -> Result<(), WebError> {
    let Some(session) = Identity::of(request).session else {
        return Ok(());
    };
    let expected = match page_player {
        // The page's own first move may have made its stranger a player.
        NEWCOMER => session.browser.founder(),
        id => id.into(),
    };
    if session.player != expected {
        return Err(WebError::OtherPlayer);
    }
    Ok(())
}

impl Identity {
    pub fn of(request: &HttpRequest) -> Identity {
        request.extensions().get().cloned().unwrap_or_default()
    }

    pub fn player(&self) -> Option<&PlayerId> {
        self.session.as_ref().map(|session| &session.player)
    }

    /// What a page sends back for `check_page`.
    pub fn page_player(&self) -> &str {
        self.player().map_or(NEWCOMER, PlayerId::as_str)
    }

    fn new(mut session: Session, presence: Presence) -> Identity {
        match presence {
            Presence::Unregistered => Identity {
                session: Some(session),
                ..Identity::default()
            },
            Presence::Nobody => Identity {
                emptied: Some(session),
                ..Identity::default()
            },
            Presence::Playing {
                profile,
                settings,
                has_others,
            } => {
                session.switch_to(profile.id, settings.as_deref());
                Identity {
                    session: Some(session),
                    emptied: None,
                    name: profile.name,
                    has_others,
                    is_registered: true,
                }
            }
        }
    }
}

/// A twin's cookie stays until their games are handed over, so a failure is only tried again.
async fn merge_twins(
    request: &HttpRequest,
    site: &Site,
    recognised: &Recognised,
) -> Result<(), WebError> {
    if recognised.twins.is_empty() {
        return Ok(());
    }
    let heir = &recognised.session;
    for twin in &recognised.twins {
        let merged = site
            .service
            .merge_browsers(heir.to_browser()?, twin.to_browser()?);
        match merged.await {
            Ok(()) => cookies::remove(request, site, twin.player_cookie_name()),
            Err(error) => log::warn!("a newcomer's two tabs are not merged yet: {error}"),
        }
    }
    cookies::set(request, heir.player_cookie(site)?);
    Ok(())
}
