//! The settings above the first heading.

use std::collections::BTreeMap;

use super::super::diagnostic::Diagnostics;
use super::super::script::{Colour, Prelude};
use super::colour::{self, Palette};
use super::cursor::{Cursor, Word};
use super::forks;
use super::lines::Line;
use super::objects::SIDE;
use super::palettes::PALETTES;
use kletka_core::scene::Screen;

const VALUED: [&str; 12] = [
    "again_interval",
    "author",
    "background_color",
    "color_palette",
    "flickscreen",
    "homepage",
    "key_repeat_interval",
    "realtime_interval",
    "text_color",
    "title",
    "youtube",
    "zoomscreen",
];

const SWITCHES: [&str; 10] = [
    "debug",
    "noaction",
    "norepeat_action",
    "norestart",
    "noundo",
    "require_player_movement",
    "run_rules_on_level_start",
    "scanline",
    "throttle_movement",
    "verbose_logging",
];

/// How the objects are drawn.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub(super) palette: Palette,
    /// The pixels along a side of a sprite.
    pub(super) side: usize,
    /// Whether some setting shows that the game is written for a fork.
    pub(super) is_fork: bool,
}

pub(super) fn read(lines: &[Line], diagnostics: &mut Diagnostics) -> (Prelude, Style) {
    let settings = settings(lines, diagnostics);
    let get = |key: &str| settings.get(key).copied();
    let palette = get("color_palette").and_then(|name| palette(name, diagnostics));
    let palette = palette.unwrap_or_default();
    let [background, _] = ["background_color", "text_color"]
        .map(|key| get(key).and_then(|value| colour(value, palette, diagnostics)));
    let [realtime_interval, ..] = ["realtime_interval", "again_interval", "key_repeat_interval"]
        .map(|key| get(key).and_then(|value| seconds(value, diagnostics)));
    let [flick, zoom] = ["flickscreen", "zoomscreen"].map(|key| size(get(key)?, diagnostics));
    let screen = flick.map(Screen::Pages).or(zoom.map(Screen::Following));
    if let Some(video) = get("youtube") {
        video.warning("is ignored, since `youtube` has no effect", diagnostics);
    }
    let prelude = Prelude {
        title: get("title").map(|title| title.text.to_owned()),
        background_colour: background.unwrap_or_default(),
        run_rules_on_level_start: get("run_rules_on_level_start").is_some(),
        require_player_movement: get("require_player_movement").is_some(),
        no_action: get("noaction").is_some(),
        no_undo: get("noundo").is_some(),
        no_restart: get("norestart").is_some(),
        realtime_interval: realtime_interval.filter(|&seconds| seconds > 0.0),
        screen,
    };
    let side = get("sprite_size").and_then(|size| side(size, diagnostics)).unwrap_or(SIDE);
    let is_fork = settings.keys().any(|key| forks::is_for_looks(key));
    (prelude, Style { palette, side, is_fork })
}

/// The last value of each key. A switch is its own value.
fn settings<'a>(lines: &'a [Line], diagnostics: &mut Diagnostics) -> BTreeMap<String, Word<'a>> {
    let mut settings = BTreeMap::new();
    for line in lines {
        let mut words = Cursor::new(line.head(diagnostics), line.number);
        let Some(key) = words.next() else { continue };
        if key.is_one_of(&SWITCHES) {
            if let Some(extra) = words.rest() {
                extra.warning(&format!("is ignored: {} takes no value", key.quoted()), diagnostics);
            }
            settings.insert(key.folded(), key);
        } else if forks::is_for_looks(&key.folded()) {
            settings.insert(key.folded(), words.rest().unwrap_or(key));
        } else if let Some(feature) = forks::setting(key) {
            key.error(&feature, diagnostics);
        } else if !key.is_one_of(&VALUED) {
            let hint = key.hint(VALUED.into_iter().chain(SWITCHES), diagnostics);
            key.slip(&format!("is not a setting of the prelude{hint}"), diagnostics);
        } else if let Some(value) = words.rest() {
            if let Some(old) = settings.insert(key.folded(), value) {
                key.warning(&format!("replaces its value from line {}", old.line), diagnostics);
            }
        } else {
            key.slip("needs a value after it", diagnostics);
        }
    }
    settings
}

fn palette(name: Word, diagnostics: &mut Diagnostics) -> Option<Palette> {
    let palette = Palette::find(&name.folded());
    if palette.is_none() {
        let hint = name.hint(PALETTES.iter().map(|(name, _)| *name), diagnostics);
        let fault = format!("is not a palette's name or a number from 1 to {}", PALETTES.len());
        name.slip(&(fault + &hint), diagnostics);
    }
    palette
}

fn colour(value: Word, palette: Palette, diagnostics: &mut Diagnostics) -> Option<Colour> {
    match palette.leading(value.text) {
        Some((colour, length)) if length == value.text.len() => colour,
        _ => {
            colour::reject(value, diagnostics);
            None
        }
    }
}

fn side(value: Word, diagnostics: &mut Diagnostics) -> Option<usize> {
    let side = value.text.parse().ok().filter(|&side| side > 0);
    if side.is_none() {
        value.error("is not a number of pixels, such as `8`", diagnostics);
    }
    side
}

fn seconds(value: Word, diagnostics: &mut Diagnostics) -> Option<f64> {
    let seconds = value.text.parse().ok().filter(|&s: &f64| s.is_finite() && s >= 0.0);
    if seconds.is_none() {
        value.warning("is ignored: it is not a number of seconds, such as `0.2`", diagnostics);
    }
    seconds
}

fn size(value: Word, diagnostics: &mut Diagnostics) -> Option<(usize, usize)> {
    let count = |text: &str| {
        text.trim().parse::<u32>().ok().filter(|&count| count > 0).map(|count| count as usize)
    };
    let size =
        value.folded().split_once('x').and_then(|(width, height)| count(width).zip(count(height)));
    if size.is_none() {
        value.warning("is not a width and a height, such as `12x8`", diagnostics);
    }
    size
}
