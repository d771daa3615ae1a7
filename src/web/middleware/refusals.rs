//! Putting a refusal into words: on a page of its own, or as a notice for htmx to swap in.

use actix_web::{
    Error, ResponseError,
    body::BoxBody,
    dev::{ServiceRequest, ServiceResponse},
    http::header::{self, HeaderValue},
    middleware::Next,
};

use super::request_log::LoggedError;
use crate::web::{
    error::WebError,
    http::{HTML, Wants, render},
    views::{ErrorPage, Notice, Page},
};

pub async fn explain_refusals(
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> Result<ServiceResponse, Error> {
    let mut response = next.call(request).await?;
    // actix's own answer to a wrong method lists the right ones, but has no words.
    if let Some(allowed) = response.headers().get(header::ALLOW).cloned() {
        response = response.error_response(WebError::WrongMethod);
        response.headers_mut().insert(header::ALLOW, allowed);
    }
    Ok(in_words(response)?)
}

pub fn in_words(mut response: ServiceResponse) -> Result<ServiceResponse, WebError> {
    if response.status().as_u16() < 400 {
        return Ok(response);
    }
    // A handler that has shown the refusal on its own page leaves the error with that page.
    let shown = response
        .response_mut()
        .extensions_mut()
        .remove::<WebError>();
    let unshown = response
        .response()
        .error()
        .and_then(Error::as_error::<WebError>);
    let Some(error) = shown.as_ref().or(unshown) else {
        return Ok(response);
    };
    let (logged, retry_after) = (LoggedError::of(error), error.retry_after());
    if let Some(error) = unshown {
        let page = Page::of(response.request())?;
        let words = match Wants::of(response.request()) {
            Wants::Fragment => render(&Notice::of(&page, error))?,
            Wants::Page => render(&ErrorPage {
                page: &page,
                status: error.status_code(),
                error,
            })?,
        };
        response = response.map_body(|_, _| BoxBody::new(words));
        response
            .headers_mut()
            .insert(header::CONTENT_TYPE, HeaderValue::from_static(HTML));
    }
    if let Some(seconds) = retry_after {
        response
            .headers_mut()
            .insert(header::RETRY_AFTER, seconds.into());
    }
    response.response_mut().extensions_mut().insert(logged);
    Ok(response)
}
