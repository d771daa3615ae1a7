//! Gzip with a known length. A streamed body would be chunked, which HTTP/1.0 clients such as w3m cannot read.

use std::io::Write;

use actix_web::{
    Error, HttpMessage,
    body::{BoxBody, MessageBody},
    dev::{ServiceRequest, ServiceResponse},
    http::header::{self, AcceptEncoding, Encoding, HeaderValue},
    middleware::Next,
};
use flate2::{Compression, write::GzEncoder};

/// Less than this fits in one packet anyway.
const SMALLEST: usize = 1300;

pub async fn compress(
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> Result<ServiceResponse, Error> {
    Ok(gzip(next.call(request).await?))
}

fn gzip(response: ServiceResponse) -> ServiceResponse {
    let offered = [Encoding::gzip(), Encoding::identity()];
    let chosen = response
        .request()
        .get_header::<AcceptEncoding>()
        .and_then(|accepted| accepted.negotiate(offered.iter()));
    response.map_body(|head, body| {
        head.headers
            .append(header::VARY, HeaderValue::from_static("accept-encoding"));
        let bytes = match body.try_into_bytes() {
            Ok(bytes) if bytes.len() >= SMALLEST && chosen == Some(Encoding::gzip()) => bytes,
            Ok(bytes) => return BoxBody::new(bytes),
            Err(streamed) => return streamed,
        };
        let mut encoder = GzEncoder::new(Vec::new(), Compression::new(4));
        let Ok(compressed) = encoder.write_all(&bytes).and_then(|()| encoder.finish()) else {
            return BoxBody::new(bytes);
        };
        head.headers
            .insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
        BoxBody::new(compressed)
    })
}
