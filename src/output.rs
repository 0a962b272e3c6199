//! Files that are written whole or not at all, and never over an input.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use kletka_core::grid::printable;
use kletka_service::Error;
use same_file::Handle;

/// A place to write that is known to be no input.
pub(crate) struct Output(PathBuf);

impl Output {
    /// Checks a path before the work begins. An input of `None` or `-` is standard input.
    pub(crate) fn new<'a>(
        path: &Path,
        inputs: impl IntoIterator<Item = Option<&'a Path>>,
    ) -> Result<Self, Error> {
        let name = printable(&path.to_string_lossy());
        // Asking a pipe or a device for its identity could block, and renaming would replace it.
        if path.exists() && !path.is_file() {
            return Err(Error::new(format!("{name} is not a regular file; name one to write")));
        }
        let target = Handle::from_path(path).ok();
        let identity = |input: Option<&Path>| match input.filter(|&input| input != Path::new("-")) {
            Some(input) => input.is_file().then(|| Handle::from_path(input).ok())?,
            None => Handle::stdin().ok(),
        };
        if target.is_some() && inputs.into_iter().any(|input| identity(input) == target) {
            return Err(Error::new(format!("{name} is an input; name another file to write")));
        }
        // Through a symbolic link, it is the file that is written and not the link. A loop of
        // links is left for the system to refuse.
        const MOST_LINKS: usize = 64;
        let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
        let end = std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last();
        let output = Self(end.expect("the path itself is the first"));
        output.check().map_err(|why| Error::new(format!("cannot write {name}: {why}")))?;
        Ok(output)
    }

    /// Finds out whether writing would work, and leaves nothing behind.
    fn check(&self) -> io::Result<()> {
        if !self.folder().is_dir() || self.0.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::Error::other("its folder does not exist"));
        }
        if self.0.try_exists()? {
            // Renaming needs no leave from the file, so that is asked for here.
            if self.0.metadata()?.permissions().readonly() {
                return Err(io::Error::other("it is read-only"));
            }
            File::options().append(true).open(&self.0)?;
        }
        tempfile::tempfile_in(self.folder()).map(drop)
    }

    /// Where levels are to be written, unless that is standard output.
    pub(crate) fn for_text<'a>(
        path: Option<&Path>,
        inputs: impl IntoIterator<Item = Option<&'a Path>>,
    ) -> Result<Option<Self>, Error> {
        let path = path.filter(|&path| path != Path::new("-"));
        let ending = path.and_then(Path::extension).map(OsStr::to_ascii_lowercase);
        if ending.is_some_and(|ending| ending == "png" || ending == "svg" || ending == "gif") {
            return Err(Error::new("this writes levels as text; `render` then draws them"));
        }
        if path.is_some_and(crate::cli::is_tiled_map) {
            return Err(Error::new("this writes levels as text, not as a Tiled map"));
        }
        path.map(|path| Self::new(path, inputs)).transpose()
    }

    pub(crate) fn folder(&self) -> &Path {
        self.0.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
    }

    /// Writes beside the file, and then renames.
    pub(crate) fn write(&self, mut contents: impl Read) -> Result<(), Error> {
        let _whole = crate::signals::Postponed::new();
        let mut replace = || {
            let create = |path: &Path| File::create_new(path);
            let mut draft = tempfile::Builder::new().make_in(self.folder(), create)?;
            io::copy(&mut contents, &mut draft)?;
            if let Ok(old) = self.0.metadata() {
                draft.as_file().set_permissions(old.permissions())?;
            }
            draft.as_file().sync_all()?;
            draft.persist(&self.0).map(drop).map_err(io::Error::from)
        };
        replace().map_err(|error| {
            Error::new(format!("cannot write {}: {error}", printable(&self.0.to_string_lossy())))
        })
    }
}
