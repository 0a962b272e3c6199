//! Keeps other sites out. A page from anywhere can make a browser send requests to this port,
//! under its own origin or under a name that it has pointed at 127.0.0.1.

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data: blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'";

fn is_welcome(headers: &HeaderMap, port: u16) -> bool {
    let is_ours = |prefix: &str, value: &HeaderValue| {
        // A browser leaves the default port out.
        let port = if port == 80 { String::new() } else { format!(":{port}") };
        ["127.0.0.1", "localhost"].iter().any(|host| *value == format!("{prefix}{host}{port}"))
    };
    let all = |name, prefix| headers.get_all(name).iter().all(|it| is_ours(prefix, it));
    headers.contains_key(header::HOST) && all(header::HOST, "") && all(header::ORIGIN, "http://")
}

pub(super) async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = match is_welcome(request.headers(), port) {
        true => next.run(request).await,
        false => (StatusCode::FORBIDDEN, "The studio answers only its own page.\n").into_response(),
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
