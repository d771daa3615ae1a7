//! The kinds of answer that handlers give.

use actix_web::{
    HttpResponse,
    dev::ServiceResponse,
    http::{StatusCode, header},
};
use askama::Template;

use super::request::Wants;
use crate::web::error::WebError;

pub const HTML: &str = "text/html; charset=utf-8";

pub type Reply = Result<HttpResponse, WebError>;

/// Askama escapes markup, but not the control characters that HTML cannot hold.
pub fn render(view: &impl Template) -> Result<String, WebError> {
    let is_control = |c: char| c.is_ascii_control() && !c.is_ascii_whitespace();
    let rendered = view.render()?;
    // A fold has no early exit, so the compiler checks many bytes at once.
    let has_control = rendered
        .bytes()
        .fold(false, |found, it| found | is_control(it.into()));
    Ok(match has_control {
        true => rendered.replace(is_control, "\u{fffd}"),
        false => rendered,
    })
}

pub fn html(view: &impl Template) -> Reply {
    html_with(StatusCode::OK, view)
}

/// Without the templates' indentation, for the answer that is sent after every move.
pub fn compact_html(view: &impl Template) -> Reply {
    let rendered = render(view)?;
    let mut compact = String::with_capacity(rendered.len());
    compact.extend(
        rendered
            .lines()
            .flat_map(|it| [it.trim_ascii_start(), "\n"]),
    );
    Ok(HttpResponse::Ok().content_type(HTML).body(compact))
}

pub fn html_with(status: StatusCode, view: &impl Template) -> Reply {
    Ok(HttpResponse::build(status)
        .content_type(HTML)
        .body(render(view)?))
}

pub fn redirect(url: String) -> Reply {
    Ok(HttpResponse::SeeOther()
        .insert_header((header::LOCATION, url))
        .finish())
}

/// The browser would follow a 303 and hand htmx the whole page. With this header, htmx goes there.
pub fn send_script_to(location: String) -> Reply {
    Ok(HttpResponse::Ok()
        .insert_header(("hx-redirect", location))
        .finish())
}

/// Leaves a refusal with the page that shows it, for the middleware to log it and set `Retry-After`.
pub fn showing(error: WebError, mut response: HttpResponse) -> HttpResponse {
    response.extensions_mut().insert(error);
    response
}

/// Whether the answer is a whole page that the browser asked to see, and not a swap or a post's answer.
pub fn opens_page(response: &ServiceResponse) -> bool {
    let request = response.request();
    let content_type = response.headers().get(header::CONTENT_TYPE);
    content_type.is_some_and(|kind| kind == HTML)
        && request.method().is_safe()
        && Wants::of(request) == Wants::Page
}
