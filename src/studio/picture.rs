//! The same pictures as `render` makes.

use serde::Deserialize;

use super::document::{Editable, Subject, for_kind};
use crate::cli::easel::png;
use crate::design::{View, illustrate};
use crate::scene::svg::{self, Picture};
use crate::search::Budget;

#[derive(Deserialize)]
pub(super) struct Request {
    #[serde(flatten)]
    subject: Subject,
    png: bool,
    analysis: bool,
}

/// The media type, and the bytes.
pub(super) fn draw(request: &Request, budget: &Budget) -> Result<(&'static str, Vec<u8>), String> {
    let picture = for_kind!(request.subject.puzzle, page(request, budget))?;
    match request.png {
        true => Ok(("image/png", png(&picture, 2).map_err(|failure| failure.to_string())?)),
        false => Ok(("image/svg+xml", picture.svg.into_bytes())),
    }
}

fn page<P: Editable>(
    Request { subject, analysis, .. }: &Request,
    budget: &Budget,
) -> Result<Picture, String> {
    let outline = P::outline(&subject.text);
    let leaf = outline.leaf(subject.level)?;
    let (level, view) = (leaf.level()?, if *analysis { View::Analysis } else { View::Solution });
    view.declined_by(level).map_or(Ok(()), Err)?;
    let title = leaf.entry.title.clone().unwrap_or_else(|| format!("Level {}", leaf.entry.number));
    let (card, _) = illustrate(level, title, leaf.entry.par, view, budget)
        .map_err(|error| error.to_string())?;
    Ok(svg::page(&card))
}
