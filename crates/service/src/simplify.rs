//! `simplify`: smaller levels with the same pars.

use kletka_core::design::saved::Fingerprint;
use kletka_core::design::{
    Demands, Editable, Flaw, Placement, Puzzle, Refillable, Simplified, Titled, Written, simplify,
};
use kletka_core::grid::{Levels as _, Notice, Place};
use kletka_search::Limit;
use serde::{Deserialize, Serialize, Serializer};

use crate::check::Fault;
use crate::generate::as_pack;
use crate::reply::status;
use crate::solve::AnswerJson;
use crate::{
    Error, Finding, Grade, Input, Inspected, Limits, Obstacle, Reply, limit_name, no_such_level,
};

/// The request to take out of each level whatever its par, its `needs:` and these do not depend on.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Simplify {
    /// Only one shortest solution.
    pub unique: bool,
    /// No way to get stuck.
    pub no_dead_ends: bool,
    /// More mechanics that every win must use.
    pub needs: Vec<String>,
}

/// The reply to [`Simplify`].
#[derive(Debug)]
pub struct SmallerLevels {
    /// All of them, as a file that reads back. `None` if some level could not be read.
    pub text: Option<String>,
    /// One for each level.
    pub levels: Vec<Reply<SmallerLevel>>,
    /// What is wrong with the file as a whole.
    pub notices: Vec<Notice>,
}

/// A level, which is as it was if it has a flaw.
#[derive(Debug)]
pub struct SmallerLevel {
    /// Its rows, under any options.
    pub text: String,
    /// Its answer, and the demands that it does not meet.
    pub inspected: Inspected,
    /// Its columns and rows, before and after.
    pub sizes: [(usize, usize); 2],
    /// How many cells were emptied, beside those of rows and columns that went.
    pub emptied: usize,
}

/// A puzzle's way to simplify levels and write them back.
#[derive(Clone, Copy, Debug)]
pub struct Simplifier(fn(Input, &Simplify, &Limits) -> Result<SmallerLevels, Error>);

impl Simplifier {
    pub(crate) fn of_packs<P: Puzzle>() -> Self {
        Self(|input, request, limits| {
            simplify_all::<P>(input, request, limits, as_new_pack, |_, _| None)
        })
    }

    pub(crate) fn of_editable_packs<P: Editable>() -> Self {
        Self(|input, request, limits| match input.level {
            Some(_) => simplify_all::<P>(input, request, limits, as_new_pack, |_, _| None),
            None => simplify_all::<P>(input, request, limits, as_new_pack, with_new_rows),
        })
    }

    pub(crate) fn of_games<P: Refillable>() -> Self {
        Self(|input, request, limits| {
            simplify_all(
                input,
                request,
                limits,
                |source, levels| P::rewrite(source, levels, Placement::InPlace),
                |source, changed| {
                    let titled = |&(_, level)| Titled { title: None, par: None, needs: &[], level };
                    let levels = Vec::from_iter(changed.iter().map(titled));
                    Some(P::rewrite(source, &levels, Placement::InPlace).ok()?.whole)
                },
            )
        })
    }

    /// Simplifies the levels of a text. The limits on time and states are for all the searches of one level.
    ///
    /// # Errors
    ///
    /// If the text is too long, or an option is wrong.
    pub fn simplify(
        &self,
        input: Input,
        request: &Simplify,
        limits: &Limits,
    ) -> Result<SmallerLevels, Error> {
        self.0(input, request, limits)
    }
}

/// Some levels of a text, each with its place from 0.
type Changed<'a, P> = [(usize, &'a P)];

fn as_new_pack<P: Puzzle>(_: &str, levels: &[Titled<P>]) -> Result<Written, String> {
    as_pack(levels, Ok)
}

/// A pack with other rows for some of its levels, if they are all written as rows.
fn with_new_rows<P: Editable>(source: &str, changed: &Changed<P>) -> Option<String> {
    let source = source.replace("\r\n", "\n");
    let (outline, mut lines) =
        (P::outline(&source), Vec::from_iter(source.split('\n').map(str::to_owned)));
    for &(place, level) in changed.iter().rev() {
        let old = outline.levels.get(place)?.rows?;
        let rows =
            level.rows_in(&source).ok()?.into_iter().map(|row| " ".repeat(old.indent) + &row);
        lines.get(old.first..old.first + old.count)?;
        lines.splice(old.first..old.first + old.count, rows);
    }
    Some(lines.join("\n"))
}

/// `write` gives all the levels afresh. It serves where `edit`, which changes only rows, cannot.
fn simplify_all<P: Puzzle>(
    input: Input,
    request: &Simplify,
    limits: &Limits,
    write: fn(&str, &[Titled<P>]) -> Result<Written, String>,
    edit: fn(&str, &Changed<P>) -> Option<String>,
) -> Result<SmallerLevels, Error> {
    let (name, options, wanted, is_strict) =
        (input.name.clone(), input.options.clone(), input.level, input.is_strict);
    let source = input.read_text((limits.memory / 64).min(16 << 20))?;
    let budget = limits.budget(limits.memory / 2).threads(limits.threads);
    let mut pack = P::levels(source.as_bytes(), &options, &budget)?;
    if is_strict {
        pack.refuse_errors();
    }
    let (mut levels, mut kept, mut seen) = (Vec::new(), Vec::new(), 0);
    // For each that is kept, its place if it has changed.
    let mut places = Vec::new();
    for mut entry in &mut pack {
        seen = entry.number;
        if wanted.is_some_and(|it| it != seen)
            && !entry.level.as_ref().is_err_and(|it| it.is_among_notices())
        {
            continue;
        }
        let more =
            Vec::from_iter(request.needs.iter().filter(|it| !entry.needs.contains(it)).cloned());
        entry.needs.extend(more);
        let demands = Demands {
            unique: request.unique,
            no_dead_ends: request.no_dead_ends,
            seeds: 1,
            needs: &entry.needs,
        };
        let outcome = entry.level.map_err(Obstacle::Unread).and_then(|level| {
            level.prepare(&budget).map_err(Obstacle::Stopped)?;
            let Simplified { level: smaller, inspection, emptied } =
                simplify(&level, demands, &budget).map_err(Obstacle::Unsupported)?;
            places.push(smaller.is_some().then_some(seen - 1));
            let (before, level) = (level.size(), smaller.unwrap_or(level));
            let par = entry.par.or(inspection.answer.verdict.cost().map(|cost| cost as u64));
            let (sizes, inspected) =
                ([before, level.size()], Inspected { flaws: inspection.flaws(None), inspection });
            kept.push((entry.title.clone(), par, entry.needs.clone(), level));
            Ok(SmallerLevel { text: String::new(), inspected, sizes, emptied })
        });
        levels.push(Reply { level: entry.number, title: entry.title, par: entry.par, outcome });
    }
    if let Some(wanted) = wanted.filter(|_| levels.is_empty()) {
        return Err(no_such_level(wanted, &name, seen));
    }
    let titled = kept.iter().map(|(title, par, needs, level)| Titled {
        title: title.clone(),
        par: *par,
        needs,
        level,
    });
    let Written { whole, each } =
        if kept.is_empty() { Written::default() } else { write(&source, &Vec::from_iter(titled))? };
    levels
        .iter_mut()
        .filter_map(|it| it.outcome.as_mut().ok())
        .zip(each)
        .for_each(|(level, text)| level.text = text);
    let mut notices = [pack.notices().to_vec(), pack.take_warnings()].concat();
    let changed =
        Vec::from_iter(places.iter().zip(&kept).filter_map(|(&place, it)| Some((place?, &it.3))));
    let reads_back = |text: &String| {
        let all = P::levels(text.as_bytes(), &options, &budget);
        let all = Vec::from_iter(
            all.into_iter().flatten().map(|it| it.level.ok().map(|it| Fingerprint::of(&it))),
        );
        all.len() == seen
            && changed.iter().all(|&(place, level)| all[place] == Some(Fingerprint::of(level)))
    };
    let edited = edit(&source, &changed).filter(reads_back);
    if edited.is_none() && wanted.is_none() && kept.len() == levels.len() {
        let message =
            "the levels are written afresh, with their titles and options but no comments";
        notices.push(Notice::warning(Place::new(1, 1), message));
    }
    let mut text = edited.unwrap_or(whole);
    if source.contains("\r\n") {
        text = text.replace('\n', "\r\n");
    }
    Ok(SmallerLevels { text: (kept.len() == levels.len()).then_some(text), levels, notices })
}

impl Finding for SmallerLevel {
    fn status(&self) -> &'static str {
        if self.stopped_by().is_some() {
            "stopped"
        } else {
            status(&self.inspected.inspection.answer.verdict)
        }
    }

    fn stopped_by(&self) -> Option<Limit> {
        self.inspected.inspection.stopped_by
    }

    fn grade(&self) -> Grade {
        match self.stopped_by() {
            _ if self.inspected.flaws.iter().any(|flaw| *flaw != Flaw::Unsolvable) => Grade::Fault,
            Some(_) => Grade::Stopped,
            None => Grade::Answered,
        }
    }
}

impl Serialize for SmallerLevel {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            text: &'a str,
            #[serde(flatten)]
            answer: AnswerJson<'a>,
            #[serde(skip_serializing_if = "Option::is_none")]
            stopped_by: Option<&'static str>,
            size: (usize, usize),
            emptied: usize,
            faults: Vec<Fault<'a>>,
        }
        let Inspected { inspection, flaws } = &self.inspected;
        let (answer, is_answered) =
            (&inspection.answer, inspection.answer.verdict.stopped_by().is_none());
        let json = Json {
            text: &self.text,
            answer: AnswerJson::new(answer),
            stopped_by: self.stopped_by().filter(|_| is_answered).map(limit_name),
            size: self.sizes[1],
            emptied: self.emptied,
            faults: flaws.iter().map(|flaw| Fault::new(flaw, Some(answer.route()))).collect(),
        };
        json.serialize(serializer)
    }
}
