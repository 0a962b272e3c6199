//! The studio: a local web server, and the page that it serves.
//!
//! The page owns the text that is being edited, and sends it with each request. So the server
//! needs no state but the one file that it was given, and every rule runs in the service.

mod file;
mod guard;
mod jobs;
mod routes;

use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;

use file::File;
use kletka_service::{Error, Registry};

/// A fixed port lets the browser find unsaved work again, and makes links portable.
const USUAL_PORT: u16 = 8634;

/// A studio that is listening, and not yet answering.
pub(crate) struct Server {
    listener: TcpListener,
    port: u16,
    registry: Registry,
    file: Option<File>,
}

impl Server {
    /// Opens the file, as one of `puzzle` if that is given, and a port on 127.0.0.1.
    pub(crate) fn bind(
        registry: Registry,
        file: Option<&Path>,
        puzzle: Option<&str>,
        port: Option<u16>,
    ) -> Result<Self, Error> {
        let file = file.map(|path| File::open(path, puzzle, &registry)).transpose()?;
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let wanted = port.unwrap_or(USUAL_PORT);
        let listener = match bind(wanted) {
            Err(_) if port.is_none() => bind(0),
            bound => bound,
        };
        let listener = listener
            .map_err(|error| format!("cannot listen on port {wanted}: {error}; try --port 0"))?;
        let port = listener.local_addr().map_err(Error::new)?.port();
        Ok(Self { listener, port, registry, file })
    }

    pub(crate) fn url(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Answers requests until the process ends.
    pub(crate) fn serve(self) -> Result<(), Error> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let serving = async {
            self.listener.set_nonblocking(true)?;
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            axum::serve(listener, routes::all(self.port, self.registry, self.file)).await
        };
        runtime.and_then(|runtime| runtime.block_on(serving)).map_err(Error::new)
    }
}
