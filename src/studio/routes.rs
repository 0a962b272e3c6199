//! The routes. A failure that a user can bring about is an ordinary answer with an `error`.

use std::convert::Infallible;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::body::Body;
use axum::extract::{DefaultBodyLimit, FromRequest, Request, State};
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router, middleware};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::ReceiverStream;

use super::file::{File, MOST_BYTES};
use super::guard;
use super::jobs::Jobs;
use crate::raster::png;
use kletka_search::{Budget, Progress};
use kletka_service::editor::{Generating, Job, Refusal, SaveRequest, Saved};
use kletka_service::{Error, Registry, battleship, calculator, editor, spiral};

/// JSON can double the size of a text.
const MOST_BODY: usize = 2 * MOST_BYTES;
const GENERATING_TIME: Duration = Duration::from_secs(60);
const BETWEEN_REPORTS: Duration = Duration::from_millis(200);

/// The packs that ship beside the source. The first of each puzzle is the one that it opens on.
const EXAMPLES: &[(&str, &str, &str)] = &[
    ("golf", "Example", include_str!("../../levels/golf/example.txt")),
    ("golf", "Graded pack", include_str!("../../levels/golf/graded.txt")),
    ("cube", "Boards", include_str!("../../levels/cube/boards.txt")),
    ("cube", "Glue", include_str!("../../levels/cube/glue.txt")),
    ("cube", "Paint", include_str!("../../levels/cube/paint.txt")),
    ("ghosts", "Mazes", include_str!("../../levels/ghosts/mazes.txt")),
    ("sokoban", "Graded pack", include_str!("../../levels/sokoban/graded.txt")),
    ("puzzlescript", "Arrows", include_str!("../../examples/puzzlescript/arrows.txt")),
    ("puzzlescript", "Teleports", include_str!("../../examples/puzzlescript/teleports.txt")),
    ("puzzlescript", "Pushable ice", include_str!("../../examples/puzzlescript/blocks.txt")),
    ("puzzlescript", "Two balls", include_str!("../../examples/puzzlescript/two-balls.txt")),
];

static PAGE: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/web");

struct Studio {
    registry: Registry,
    file: Option<File>,
    jobs: Jobs,
    games: editor::Games,
}

type Shared = State<Arc<Studio>>;

/// A request in JSON. One that names an unknown puzzle is refused as one of the wrong shape is.
struct Asked<R>(R);

impl<R: DeserializeOwned> FromRequest<Arc<Studio>> for Asked<R> {
    type Rejection = Response;

    async fn from_request(request: Request, studio: &Arc<Studio>) -> Result<Self, Response> {
        let body = Json::<Value>::from_request(request, studio).await;
        let Json(body) = body.map_err(IntoResponse::into_response)?;
        let refusal = |why: String| (StatusCode::UNPROCESSABLE_ENTITY, why).into_response();
        if let Some(Err(error)) = body["puzzle"].as_str().map(|name| studio.registry.get(name)) {
            return Err(refusal(error.to_string()));
        }
        serde_json::from_value(body).map(Self).map_err(|error| refusal(error.to_string()))
    }
}

pub(super) fn all(port: u16, registry: Registry, file: Option<File>) -> Router {
    Router::new()
        .route("/api/start", post(start))
        .route("/api/kind", brief(editor::kind))
        .route("/api/save", post(save))
        .route("/api/level", brief(editor::report))
        .route("/api/what-if", brief(editor::what_if))
        .route("/api/bench", brief(editor::bench))
        .route("/api/simplify", brief(editor::simplify))
        .route("/api/pack", brief(editor::pack))
        .route("/api/arrange", brief(editor::arrange))
        .route("/api/play", post(play))
        .route("/api/picture", post(export))
        .route("/api/generate", post(find_levels))
        .route("/api/stop", post(stop))
        .route("/api/spiral", brief(|_, request, budget| spiral::view(request, budget)))
        .route("/api/battleship", brief(|_, request, budget| battleship::view(request, budget)))
        .route("/api/calculator", brief(|_, request, budget| calculator::view(request, budget)))
        .fallback(get(page))
        .layer(DefaultBodyLimit::max(MOST_BODY))
        .layer(middleware::from_fn_with_state(port, guard::guard))
        .with_state(Arc::new(Studio {
            registry,
            file,
            jobs: Jobs::new(),
            games: editor::Games::default(),
        }))
}

fn json(reply: impl Serialize) -> String {
    serde_json::to_string(&reply).expect("replies have string keys")
}

fn reply<T: Serialize>(outcome: Result<T, Error>) -> String {
    outcome.map_or_else(|error| json(Refusal { error: error.to_string() }), json)
}

fn json_response(json: String) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], json).into_response()
}

fn brief<R: DeserializeOwned + Send + 'static, T: Serialize + 'static>(
    answer: fn(&Registry, R, &Budget) -> Result<T, Error>,
) -> MethodRouter<Arc<Studio>> {
    post(move |State(studio): Shared, Asked(request): Asked<R>| async move {
        let shared = Arc::clone(&studio);
        let work = move |budget| reply(answer(&shared.registry, request, &budget));
        studio.jobs.finish(work).await.map(json_response)
    })
}

async fn play(
    State(studio): Shared,
    Asked(request): Asked<editor::PlayRequest>,
) -> Result<Response, StatusCode> {
    let shared = Arc::clone(&studio);
    let work = move |budget| reply(shared.games.play(&shared.registry, request, &budget));
    studio.jobs.finish(work).await.map(json_response)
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
    let mut start = editor::start(&studio.registry, EXAMPLES);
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

async fn export(
    State(studio): Shared,
    Asked(request): Asked<editor::PictureRequest>,
) -> Result<Response, StatusCode> {
    let shared = Arc::clone(&studio);
    let draw = move |budget| {
        let picture = editor::picture(&shared.registry, &request, &budget)?;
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
    Asked(request): Asked<editor::GenerateRequest>,
) -> Result<Response, StatusCode> {
    let (lines, received) = tokio::sync::mpsc::channel(2);
    let shared = Arc::clone(&studio);
    let work = move |budget: Budget| {
        let (progress, next_report) = (lines.clone(), Mutex::new(Instant::now()));
        // Progress that the page has no time to read is dropped.
        let budget = budget.on_progress(move |Progress { states, at_least, .. }| {
            let mut due = next_report.lock().expect("no one panics with the lock");
            if Instant::now() >= *due {
                *due = Instant::now() + BETWEEN_REPORTS;
                let _ = progress.try_send(json(Generating { drafts: states, best: at_least }));
            }
        });
        lines.blocking_send(reply(editor::generate(&shared.registry, request, &budget))).is_ok()
    };
    let (ticket, _job) = studio.jobs.start(GENERATING_TIME, work).await?;
    let stream =
        tokio_stream::once(json(Job { job: ticket.number })).chain(ReceiverStream::new(received));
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
