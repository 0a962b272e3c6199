//! The one file that the studio may read and write.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use similar::{Algorithm, capture_diff_slices_deadline};

use kletka_core::design::saved::Fingerprint;
use kletka_core::grid::printable;
use kletka_service::{Error, Input, Registry, editor};

use crate::output::Output;

pub(super) const MOST_BYTES: usize = 1 << 20;

pub(super) struct File {
    path: PathBuf,
    puzzle: String,
    /// What the browser keeps unsaved work under. It tells apart files of one name.
    pub(super) key: String,
}

/// The file as it is on the disk.
struct Contents {
    bytes: Vec<u8>,
    /// With its own line ends.
    text: String,
}

impl File {
    pub(super) fn open(
        path: &Path,
        puzzle: Option<&str>,
        registry: &Registry,
    ) -> Result<Self, Error> {
        let text = Contents::read(path)?.plain();
        let whole = path.canonicalize().map_err(Error::new)?;
        let key = stamp(whole.as_os_str().as_encoded_bytes());
        let puzzle = match puzzle {
            Some(name) => name.to_lowercase(),
            None => editor::puzzle_of(registry, &text)?.info.name.to_owned(),
        };
        Ok(Self { key, path: path.to_owned(), puzzle })
    }

    pub(super) fn describe(&self) -> Result<editor::OpenFile, String> {
        let contents = Contents::read(&self.path)?;
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let pack =
            editor::Pack { puzzle: self.puzzle.clone(), name: name.into(), text: contents.plain() };
        Ok(editor::OpenFile { pack, stamp: stamp(&contents.bytes) })
    }

    /// Replaces the file if it still has the stamp that the text was made from. Returns the new one.
    pub(super) fn save(&self, text: &str, based_on: &str) -> Result<String, String> {
        let old = Contents::read(&self.path)?;
        if stamp(&old.bytes) != based_on {
            return Err(
                "the file has changed on the disk since it was opened, so it was left as it is"
                    .to_owned(),
            );
        } else if self.path.metadata().is_ok_and(|about| about.permissions().readonly()) {
            return Err("the file is read-only".to_owned());
        }
        let bytes = old.encode(&old.with_line_ends(text));
        if bytes.len() > MOST_BYTES {
            return Err("the studio saves at most 1 MiB".to_owned());
        }
        Output::new(&self.path, [])
            .and_then(|output| output.write(bytes.as_slice()))
            .map_err(|failure| failure.to_string())?;
        Ok(stamp(&bytes))
    }
}

/// The browser stores these, so it is a hash that never changes.
fn stamp(bytes: &[u8]) -> String {
    Fingerprint::EMPTY.and(bytes).to_string()
}

/// Each line with its end, which for the last may be empty.
fn lines(mut text: &str) -> Vec<(&str, &str)> {
    let mut lines = Vec::new();
    while let Some(end) = text.find(['\r', '\n']) {
        let next = end + if text[end..].starts_with("\r\n") { 2 } else { 1 };
        lines.push((&text[..end], &text[end..next]));
        text = &text[next..];
    }
    lines.push((text, ""));
    lines
}

impl Contents {
    fn read(path: &Path) -> Result<Self, String> {
        let name = printable(&path.to_string_lossy());
        if !path.is_file() {
            return Err(format!("there is no file {name}; an empty one will do for a new pack"));
        }
        let mut bytes = Vec::new();
        let read = std::fs::File::open(path)
            .and_then(|file| file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes));
        if read.map_err(|error| format!("cannot read {name}: {error}"))? > MOST_BYTES {
            return Err(format!("{name} is larger than the 1 MiB that the studio opens"));
        }
        let input = Input { name: name.clone(), ..Input::text(bytes.clone()) };
        let text = input.read_text(2 * MOST_BYTES).map_err(|failure| failure.to_string())?;
        let contents = Self { text, bytes };
        // After a byte-order mark, the decoder replaces what it cannot read.
        match contents.encode(&contents.text) == contents.bytes {
            true => Ok(contents),
            false => Err(format!("{name} has bytes that are not text, which a save would change")),
        }
    }

    fn plain(&self) -> String {
        Vec::from_iter(lines(&self.text).into_iter().map(|(line, _)| line)).join("\n")
    }

    /// Gives each line of an edited text the end that it had. A new line gets that of the first.
    fn with_line_ends(&self, edited: &str) -> String {
        let (old, old_ends): (Vec<_>, Vec<_>) = lines(&self.text).into_iter().unzip();
        let new = Vec::from_iter(lines(edited).into_iter().map(|(line, _)| line));
        let mut ends = vec![""; new.len()];
        let deadline = Some(Instant::now() + Duration::from_millis(500));
        for change in capture_diff_slices_deadline(Algorithm::Myers, &old, &new, deadline) {
            change
                .old_range()
                .zip(change.new_range())
                .for_each(|(was, is)| ends[is] = old_ends[was]);
        }
        let usual = Some(old_ends[0]).filter(|end| !end.is_empty()).unwrap_or("\n");
        let ends = ends.iter().map(|&end| if end.is_empty() { usual } else { end });
        let ends = ends.take(new.len() - 1).chain([""]);
        new.iter().zip(ends).flat_map(|(&line, end)| [line, end]).collect()
    }

    /// In the file's own encoding, with its byte-order mark if it has one.
    fn encode(&self, text: &str) -> Vec<u8> {
        let marked = format!("\u{feff}{text}");
        match self.bytes[..] {
            [0xFF, 0xFE, ..] => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            [0xFE, 0xFF, ..] => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            [0xEF, 0xBB, 0xBF, ..] => marked.into_bytes(),
            _ => text.into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_changes_only_what_was_edited() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("pack.txt");
        let utf16 = |text: &str| {
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
        };
        let forms: [fn(&str) -> Vec<u8>; 2] = [|text| text.into(), utf16];
        for form in forms {
            std::fs::write(&path, form("; Пруд\r\n####\n#@o#\r\n####\r; end")).unwrap();
            let file = File::open(&path, None, &Registry::builtin()).unwrap();
            let opened = file.describe().unwrap();
            let edited = opened.pack.text.replace("#@o#", "#@ #\n# o#").replace("Пруд", "Лёд");
            let stamp = &opened.stamp;
            file.save(&edited, stamp).unwrap();
            let saved = form("; Лёд\r\n####\n#@ #\r\n# o#\r\n####\r; end");
            assert_eq!(std::fs::read(&path).unwrap(), saved);
            assert!(file.save("lost", stamp).unwrap_err().contains("changed on the disk"));
            assert_eq!(std::fs::read(&path).unwrap(), saved);
        }
    }

    #[test]
    fn a_file_that_could_not_be_written_back_is_not_opened() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("pack.txt");
        std::fs::write(&path, b"\xef\xbb\xbf; caf\xe9\n####\n#@o#\n####\n").unwrap();
        assert!(File::open(&path, None, &Registry::builtin()).is_err());
    }
}
