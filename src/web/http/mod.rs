//! HTTP basics: where the site is served, cookies, origins, and the kinds of answer.

mod address;
pub mod cookies;
mod origin;
mod request;
mod respond;

pub use address::{BasePath, PublicUrl, Site};
pub use origin::is_cross_site;
pub use request::{Wants, shared};
pub use respond::{
    HTML, Reply, compact_html, html, html_with, opens_page, redirect, render, send_script_to,
    showing,
};
