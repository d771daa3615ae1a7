//! The kinds of answer that handlers give.

use actix_web::{
    HttpResponse,
    http::{StatusCode, header},
};
use askama::Template;

use super::error::WebError;

pub const HTML: &str = "text/html; charset=utf-8";

pub type Reply = Result<HttpResponse, WebError>;

pub fn html(view: &impl Template) -> Reply {
    html_with(StatusCode::OK, view)
}

/// Without the templates' indentation, for the answer that is sent after every move.
pub fn compact_html(view: &impl Template) -> Reply {
    let rendered = view.render()?;
    let lines: Vec<&str> = rendered.lines().map(str::trim_ascii_start).collect();
    Ok(HttpResponse::Ok().content_type(HTML).body(lines.join("\n")))
}

pub fn html_with(status: StatusCode, view: &impl Template) -> Reply {
    Ok(HttpResponse::build(status)
        .content_type(HTML)
        .body(view.render()?))
}

pub fn redirect(url: String) -> Reply {
    Ok(HttpResponse::SeeOther()
        .insert_header((header::LOCATION, url))
        .finish())
}

/// A script cannot see a redirect, since the browser follows it. This one it follows itself.
pub fn send_script_to(location: String) -> Reply {
    Ok(HttpResponse::Ok()
        .insert_header(("hx-redirect", location))
        .finish())
}
