//! Where the site is served, as the host describes it.

use std::{net::IpAddr, str::FromStr};

use actix_web::HttpRequest;
use url::{Origin, Url};

pub struct Site {
    /// Empty, or the prefix of every address.
    pub base: String,
    pub public_url: Option<PublicUrl>,
    /// An address of this machine that the server listens on, and that others can reach if any is.
    pub own_ip: IpAddr,
}

impl Site {
    /// The request's path below the prefix. It is empty for an address outside the site.
    pub fn path_of<'a>(&self, request: &'a HttpRequest) -> &'a str {
        request.path().strip_prefix(&self.base).unwrap_or_default()
    }
}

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
        const ADVICE: &str =
            "a prefix is made of letters, digits, dashes, dots and slashes, such as /games";
        let mut path = String::new();
        for segment in text.split('/').filter(|segment| !segment.is_empty()) {
            if !is_plain(segment) {
                return Err(ADVICE);
            }
            path.push('/');
            path.push_str(segment);
        }
        Ok(BasePath(path))
    }
}

fn is_plain(segment: &str) -> bool {
    let is_unreserved = |c: char| c.is_ascii_alphanumeric() || "-_.~".contains(c);
    !matches!(segment, "." | "..") && segment.chars().all(is_unreserved)
}

#[derive(Clone, Debug)]
pub struct PublicUrl {
    pub origin: Origin,
    pub path: BasePath,
}

impl PublicUrl {
    pub fn is_secure(&self) -> bool {
        matches!(&self.origin, Origin::Tuple(scheme, ..) if scheme == "https")
    }
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<PublicUrl, Self::Err> {
        const ADVICE: &str = "give the whole address, such as https://example.org:8443/games";
        let url = Url::parse(text).map_err(|_| ADVICE)?;
        if !matches!(url.scheme(), "http" | "https") {
            return Err(ADVICE);
        }
        Ok(PublicUrl {
            origin: url.origin(),
            path: url.path().parse()?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_origin_is_written_as_browsers_write_it() {
        for (text, origin, path) in [
            ("https://Example.org:443/", "https://example.org", ""),
            ("http://[::1]:8443/a/b/", "http://[::1]:8443", "/a/b"),
            ("https://пример.рф", "https://xn--e1afmkfd.xn--p1ai", ""),
        ] {
            let url: PublicUrl = text.parse().unwrap();
            assert_eq!(url.origin.ascii_serialization(), origin);
            assert_eq!(url.path.as_str(), path);
        }
    }

    #[test]
    fn only_a_whole_web_address_with_a_plain_path_will_do() {
        for text in [
            "example.org",
            "example.org:8080",
            "ftp://example.org",
            "https://example.org/{id}",
        ] {
            assert!(text.parse::<PublicUrl>().is_err(), "{text}");
        }
    }
}
