//! Where the site is served, as the host describes it.

use std::str::FromStr;

use actix_web::http::Uri;

/// Empty, or a prefix such as `/games` with no slash at its end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BasePath(String);

impl BasePath {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for BasePath {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<BasePath, Self::Err> {
        let segments: Vec<&str> = text
            .split('/')
            .filter(|segment| !segment.is_empty())
            .collect();
        let is_plain = |segment: &&str| {
            !matches!(*segment, "." | "..")
                && segment
                    .chars()
                    .all(|c| c.is_ascii_alphanumeric() || "-_.~".contains(c))
        };
        if !segments.iter().all(is_plain) {
            return Err(
                "a prefix is made of letters, digits, dashes, dots and slashes, such as /games",
            );
        }
        Ok(BasePath(
            segments
                .into_iter()
                .flat_map(|segment| ["/", segment])
                .collect(),
        ))
    }
}

#[derive(Clone, Debug)]
pub struct PublicUrl {
    /// As a browser writes it in `Origin`.
    pub origin: String,
    pub path: BasePath,
}

impl PublicUrl {
    pub fn is_secure(&self) -> bool {
        self.origin.starts_with("https:")
    }
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<PublicUrl, Self::Err> {
        const ADVICE: &str = "give the whole address, such as https://example.org:8443/games";
        let uri: Uri = text.parse().map_err(|_| ADVICE)?;
        let (scheme, default_port) = match uri.scheme_str() {
            Some("http") => ("http", 80),
            Some("https") => ("https", 443),
            _ => return Err(ADVICE),
        };
        let host = uri
            .host()
            .filter(|host| !host.is_empty())
            .ok_or(ADVICE)?
            .to_ascii_lowercase();
        let port = uri
            .port_u16()
            .filter(|&port| port != default_port)
            .map(|port| format!(":{port}"));
        Ok(PublicUrl {
            origin: format!("{scheme}://{host}{}", port.unwrap_or_default()),
            path: uri.path().parse()?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_origin_is_written_as_browsers_write_it() {
        for (url, origin, path) in [
            ("https://Example.org:443/", "https://example.org", ""),
            ("http://[::1]:8443/a/b/", "http://[::1]:8443", "/a/b"),
        ] {
            let url: PublicUrl = url.parse().unwrap();
            assert_eq!((url.origin.as_str(), url.path.as_str()), (origin, path));
        }
        assert!(
            [
                "example.org",
                "ftp://example.org",
                "https://example.org/{id}"
            ]
            .iter()
            .all(|url| url.parse::<PublicUrl>().is_err())
        );
    }
}
