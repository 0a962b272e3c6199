//! Where a picture goes: an SVG, PNG or GIF file, or standard output.

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use serde_json::json;

use super::args::Format;
use super::report::{Failure, Report, printable};
use crate::output::Output;
use crate::raster::{gif, largest, png};
use kletka_core::scene::svg::Picture;
use kletka_service::Grade;

#[derive(Args, Debug)]
pub(super) struct PictureArgs {
    /// The picture to write, ending in .svg, .png or .gif; `-` prints SVG
    #[arg(long, short, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: PathBuf,

    /// The words at the top of the picture
    #[arg(long, value_name = "TEXT")]
    pub(super) title: Option<String>,
}

pub(super) struct PictureFile {
    name: String,
    /// `None` for standard output.
    file: Option<Output>,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Svg,
    Png,
    Gif,
}

impl PictureFile {
    /// Checks the destination before the work begins. `inputs` are as for [`Output::new`].
    pub(super) fn new<'a>(
        args: &PictureArgs,
        inputs: impl IntoIterator<Item = Option<&'a Path>>,
    ) -> Result<Self, Failure> {
        let (path, name) = (&args.output, printable(&args.output.to_string_lossy()));
        if path == Path::new("-") {
            return Ok(Self { name, file: None, kind: Kind::Svg });
        }
        let file = Some(Output::new(path, inputs)?);
        let is = |kind| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(kind));
        let kinds = [("svg", Kind::Svg), ("png", Kind::Png), ("gif", Kind::Gif)];
        let Some((_, kind)) = kinds.into_iter().find(|&(ending, _)| is(ending)) else {
            return Err(Failure::new(format!(
                "cannot tell what to write to {name}; end it in .svg, .png or .gif"
            )));
        };
        Ok(Self { name, file, kind })
    }

    pub(super) fn is_animated(&self) -> bool {
        self.kind == Kind::Gif
    }

    /// Writes a picture, or the frames of one, and says so. Pixels must fit in `memory`.
    pub(super) fn show(
        self,
        mut frames: Vec<Picture>,
        format: Format,
        memory: usize,
    ) -> Result<Grade, Failure> {
        let Some(file) = self.file else {
            return Report::of(frames.swap_remove(0).svg).print(false);
        };
        let (picture, name, (width, height)) = (&frames[0], self.name, largest(&frames));
        // Twice the size stays sharp on a dense screen, which a very large picture can do without.
        let pixels = u64::from(width) * u64::from(height);
        let fits = |pixels: u64| 10 * pixels + 32 * picture.svg.len() as u64 <= memory as u64;
        let zoom =
            if self.kind == Kind::Png && pixels <= 4_000_000 && fits(4 * pixels) { 2 } else { 1 };
        let (width, height) = (width * zoom, height * zoom);
        match self.kind {
            Kind::Svg => file.write(picture.svg.as_bytes())?,
            _ if !fits(pixels) => {
                let kind = if self.kind == Kind::Png { "PNG" } else { "GIF" };
                return Err(Failure::new(format!(
                    "a {kind} of {width}×{height} pixels does not fit; raise --max-memory, or write SVG"
                )));
            }
            Kind::Png => file.write(png(picture, zoom)?.as_slice())?,
            Kind::Gif => file.write(gif(&frames)?.as_slice())?,
        }
        let mut report = Report::default();
        match format {
            Format::Human => report.line(format_args!("Wrote {name}, {width}×{height} pixels.")),
            Format::Answer => report.line(format_args!("{name}")),
            Format::Json => report.json(&json!({ "file": name, "width": width, "height": height })),
        }
        report.print(false)
    }
}
