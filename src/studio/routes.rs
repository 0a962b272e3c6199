//! The routes. A failure that a user can bring about is an ordinary answer with an `error`.

use std::convert::Infallible;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::body::Body;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use serde_json::Value;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::ReceiverStream;

use super::file::{File, MOST_BYTES};
use super::guard;
use super::jobs::Jobs;
use crate::EXAMPLES;
use crate::raster::png;
use kletka_search::Progress;
use kletka_service::editor::{self, Generating, Job, SaveRequest, Saved};
use kletka_service::routes::{Misfit, Routes, reply};
use kletka_service::{Error, Limits, Registry};

/// JSON can double the size of a text.
const MOST_BODY: usize = 2 * MOST_BYTES;
const GENERATING_TIME: Duration = Duration::from_secs(60);
const BETWEEN_REPORTS: Duration = Duration::from_millis(200);

static PAGE: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/web");

struct Studio {
    routes: Routes,
    file: Option<File>,
    jobs: Jobs,
}

type Shared = State<Arc<Studio>>;

pub(super) fn all(port: u16, registry: Registry, file: Option<File>) -> Router {
    Router::new()
        .route("/api/start", post(start))
        .route("/api/save", post(save))
        .route("/api/picture", post(export))
        .route("/api/generate", post(find_levels))
        .route("/api/stop", post(stop))
        .route("/api/{route}", post(answer))
        .fallback(get(page))
        .layer(DefaultBodyLimit::max(MOST_BODY))
        .layer(middleware::from_fn_with_state(port, guard::guard))
        .with_state(Arc::new(Studio { routes: Routes::new(registry), file, jobs: Jobs::new() }))
}

fn json_response(json: String) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], json).into_response()
}

fn refuse(misfit: Misfit) -> Response {
    match misfit {
        Misfit::NoRoute => StatusCode::METHOD_NOT_ALLOWED.into_response(),
        Misfit::Malformed(why) => (StatusCode::UNPROCESSABLE_ENTITY, why).into_response(),
    }
}

async fn answer(
    State(studio): Shared,
    Path(route): Path<String>,
    Json(body): Json<Value>,
) -> Result<Response, StatusCode> {
    let shared = Arc::clone(&studio);
    let work = move |limits| shared.routes.answer(&route, body, &limits);
    Ok(studio.jobs.finish(work).await?.map_or_else(refuse, json_response))
}

async fn page(uri: Uri) -> Response {
    let name = Some(uri.path().trim_start_matches('/')).filter(|name| !name.is_empty());
    let name = name.unwrap_or("index.html");
    let (kind, file) = match (name.rsplit('.').next(), PAGE.get_file(name)) {
        (Some("html"), Some(file)) => ("text/html", file),
        (Some("css"), Some(file)) => ("text/css", file),
        (Some("js"), Some(file)) => ("text/javascript", file),
        _ => return StatusCode::NOT_FOUND.into_response(),
    };
    ([(header::CONTENT_TYPE, kind)], file.contents()).into_response()
}

async fn start(State(studio): Shared) -> Json<editor::Start> {
    let mut start = editor::start(&studio.routes.registry, EXAMPLES);
    if let Some(file) = &studio.file {
        start.key = Some(file.key.clone());
        match file.describe() {
            Ok(file) => start.file = Some(file),
            Err(error) => start.error = Some(error),
        }
    }
    Json(start)
}

/// It runs on the server's one thread with no pause, so two saves cannot overlap.
async fn save(State(studio): Shared, Json(request): Json<SaveRequest>) -> Response {
    let file =
        studio.file.as_ref().ok_or_else(|| "the studio was started without a file".to_owned());
    let is_meant = |file: &&File| request.key.as_ref().is_none_or(|key| *key == file.key);
    let file = file.and_then(|file| {
        Some(file)
            .filter(is_meant)
            .ok_or_else(|| "the studio has been started again on another file".to_owned())
    });
    let stamp = file.and_then(|file| file.save(&request.text, &request.stamp)).map_err(Error::new);
    json_response(reply(stamp.map(|stamp| Saved { stamp })))
}

async fn export(State(studio): Shared, Json(body): Json<Value>) -> Result<Response, StatusCode> {
    let request: editor::PictureRequest = match studio.routes.read(body) {
        Ok(request) => request,
        Err(misfit) => return Ok(refuse(misfit)),
    };
    let shared = Arc::clone(&studio);
    let draw = move |limits: Limits| {
        let picture =
            editor::picture(&shared.routes.registry, &request, &limits.budget(limits.memory))?;
        Ok(match request.png {
            true => ("image/png", png(&picture, 2)?),
            false => ("image/svg+xml", picture.svg.into_bytes()),
        })
    };
    Ok(match studio.jobs.finish(draw).await? {
        Ok((kind, bytes)) => ([(header::CONTENT_TYPE, kind)], bytes).into_response(),
        Err(error) => (StatusCode::UNPROCESSABLE_ENTITY, json_response(reply::<()>(Err(error))))
            .into_response(),
    })
}

/// Streams the job's number, its progress and its result, a line each.
async fn find_levels(
    State(studio): Shared,
    Json(body): Json<Value>,
) -> Result<Response, StatusCode> {
    let request: editor::GenerateRequest = match studio.routes.read(body) {
        Ok(request) => request,
        Err(misfit) => return Ok(refuse(misfit)),
    };
    let (lines, received) = tokio::sync::mpsc::channel(2);
    let shared = Arc::clone(&studio);
    let work = move |limits: Limits| {
        let (progress, next_report) = (lines.clone(), Mutex::new(Instant::now()));
        // Progress that the page has no time to read is dropped.
        let budget = limits.budget(limits.memory).on_progress(
            move |Progress { states, at_least, .. }| {
                let mut due = next_report.lock().expect("no one panics with the lock");
                if Instant::now() >= *due {
                    *due = Instant::now() + BETWEEN_REPORTS;
                    let _ =
                        progress.try_send(reply(Ok(Generating { drafts: states, best: at_least })));
                }
            },
        );
        lines
            .blocking_send(reply(editor::generate(&shared.routes.registry, request, &budget)))
            .is_ok()
    };
    let (ticket, _job) = studio.jobs.start(GENERATING_TIME, work).await?;
    let stream = tokio_stream::once(reply(Ok(Job { job: ticket.number })))
        .chain(ReceiverStream::new(received));
    let stream = stream.map(move |line| {
        // The stream holds the ticket, so the search ends with the connection.
        let _ticket = &ticket;
        Ok::<_, Infallible>(format!("{line}\n"))
    });
    Ok(([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(stream))
        .into_response())
}

async fn stop(State(studio): Shared, Json(Job { job }): Json<Job>) -> Response {
    studio.jobs.stop(job);
    json_response("{}".to_owned())
}
