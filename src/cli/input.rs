//! A file, or standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use super::report::{Failure, Report, printable};

pub(crate) struct Input {
    /// What messages call it.
    pub(crate) name: String,
    /// Where it is, unless it is standard input.
    pub(crate) path: Option<PathBuf>,
    /// Its size, if it is a regular file, which never keeps a reader waiting.
    pub(crate) length: Option<u64>,
    pub(crate) reader: Box<dyn Read + Send>,
}

impl Input {
    pub(crate) fn is_stdin(path: Option<&Path>) -> bool {
        path.is_none_or(|path| path == Path::new("-"))
    }

    pub(crate) fn open(path: Option<&Path>) -> Result<Self, Failure> {
        let Some(path) = path.filter(|_| !Self::is_stdin(path)) else {
            if io::stdin().is_terminal() {
                let mut hint = Report::default();
                hint.remark(format_args!("Reading from the keyboard; Ctrl-D ends the input."));
                hint.print(false)?;
            }
            return Ok(Self {
                name: "<stdin>".to_owned(),
                path: None,
                length: None,
                reader: Box::new(io::stdin()),
            });
        };
        let name = printable(&path.to_string_lossy());
        let unreadable = |error| Failure::new(format!("cannot read {name}: {error}"));
        let file = File::open(path).map_err(unreadable)?;
        let metadata = file.metadata().map_err(unreadable)?;
        if metadata.is_dir() {
            return Err(Failure::new(format!("{name} is a folder; name a file in it")));
        }
        Ok(Self {
            name,
            path: Some(path.to_owned()),
            length: metadata.is_file().then_some(metadata.len()),
            reader: Box::new(file),
        })
    }

    /// As the service takes it: all the levels, with no options.
    pub(crate) fn for_service(self) -> kletka_service::Input {
        let Self { name, length, reader, .. } = self;
        let (file, may_block) = (name.clone(), length.is_none());
        let warn = Box::new(move |notice| {
            let mut report = Report::default();
            report.notice(&file, &notice);
            // It holds nothing for standard output, so printing cannot fail.
            let _ = report.print(false);
        });
        kletka_service::Input {
            name,
            reader,
            may_block,
            options: Vec::new(),
            level: None,
            is_strict: false,
            warn,
        }
    }

    /// All of a text of at most `limit` bytes.
    pub(crate) fn read_text(self, limit: usize) -> Result<String, Failure> {
        Ok(self.for_service().read_text(limit)?)
    }
}
