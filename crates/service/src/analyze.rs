//! `analyze`: how many shortest solutions there are, and where a player can get stuck.

use kletka_core::design::{
    Analysis, Answer, Ask, Assessment, Difficulty, Extra, KeyMoment, Question, Route, Solutions,
    Usage, Want, untouched_cells,
};
use kletka_core::grid::Cell;
use kletka_core::scene::Note;
use kletka_search::{Budget, Limit, Progress, Verdict};
use serde::{Deserialize, Serialize, Serializer};
use web_time::Instant;

use crate::reply::{Text, status};
use crate::solve::AnswerJson;
use crate::{Claims, Finding, Level, Obstacle, Verb, limit_name};

/// The request to explore every state of each level.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Analyze {
    /// Leave out how it plays for a person, and which mechanics it uses.
    pub brief: bool,
    /// List up to this many shortest solutions.
    pub solutions: Option<u32>,
    /// Find the cells whose removal leaves the par as it is, at one search each.
    pub redundant: bool,
    /// Give each cell's distance to the goal, and the dead and the untouched cells.
    pub map: bool,
    /// Give that map too of any level with at most so many columns and rows.
    pub map_up_to: (usize, usize),
}

/// What [`Analyze`] found.
#[derive(Clone, Debug)]
pub struct Analyzed {
    /// The answer and the counts.
    pub analysis: Analysis,
    /// If that was stopped: what a search that tries fewer states has settled.
    pub partial: Option<Box<Analysis>>,
    /// How its wins use each of its mechanics, where that is known.
    pub mechanics: Vec<(String, Option<Usage>)>,
    /// With a map: the open cells that no shortest solution rests on or passes over.
    pub untouched: Vec<Cell>,
    /// If they were asked for and there is a par: those found, and what cut the trials short.
    pub redundant: Option<(Vec<Cell>, Option<Limit>)>,
    size: (usize, usize),
    is_listed: bool,
    is_assessed: bool,
}

impl Analyze {
    /// The most that a front end takes for `solutions`.
    pub const MOST_SOLUTIONS: u32 = 1_000_000;
}

impl Verb for Analyze {
    type Finding = Analyzed;

    #[inline]
    fn ask(&self, level: &dyn Level, _: Claims, budget: &Budget) -> Result<Analyzed, Obstacle> {
        Obstacle::unless(
            level.declines(Question::Solve).or_else(|| level.declines(Question::Analyze)),
        )?;
        let size = level.size();
        let map = self.map || size.0 <= self.map_up_to.0 && size.1 <= self.map_up_to.1;
        let is_assessed = !self.brief && level.declines(Question::DeadEnds).is_none();
        let extra = if is_assessed { Extra::Assessment } else { Extra::Nothing };
        let ask = Ask { traps: true, map, list: self.solutions.unwrap_or(0) as usize, extra };
        let began = budget.has_timeout().then(Instant::now);
        let left = |states| budget.less(began.map(|it| it.elapsed()).unwrap_or_default(), states);
        let (mut analysis, mut partial) = survey_or_solve(level, ask, budget, &|| left(0));
        let mechanics = match self.brief {
            true => Vec::new(),
            false => mechanics(level, &mut analysis, partial.as_deref_mut(), left(0)),
        };
        let redundant = (self.redundant && analysis.answer.verdict.cost().is_some()).then(|| {
            let left = left(analysis.answer.states);
            let search = |left| level.redundant_cells(&mut analysis.answer, &left);
            left.map_or_else(|by| (Vec::new(), Some(by)), search)
        });
        let untouched = match analysis.notes.is_empty() {
            true => Vec::new(),
            false => untouched_cells(&level.start_scene(), &analysis.notes).collect(),
        };
        let is_listed = self.solutions.is_some();
        Ok(Analyzed {
            analysis,
            partial,
            mechanics,
            untouched,
            redundant,
            size,
            is_listed,
            is_assessed,
        })
    }
}

/// A survey, and beside one that is stopped whatever less work can settle. Against the clock that must
/// come first, unless the level soon proves small.
#[inline]
fn survey_or_solve(
    level: &dyn Level,
    ask: Ask,
    budget: &Budget,
    left: &dyn Fn() -> Result<Budget, Limit>,
) -> (Analysis, Option<Box<Analysis>>) {
    const SMALL: u64 = 20_000;
    let mut analysis = match budget.has_timeout() {
        true => level.survey(ask, &budget.clone().for_one_of(1, SMALL)),
        false => level.survey(ask, budget),
    };
    if matches!(analysis.answer.verdict.stopped_by(), None | Some(Limit::Cancelled)) {
        return (analysis, None);
    }
    let is_settled = |it: &Analysis| it.answer.verdict.stopped_by().is_none();
    let solved = left().ok().map(|left| Analysis::bare(level.search(Want::Moves, &left)));
    let is_worth_assessing = ask.extra == Extra::Assessment
        && level.prunes_dead_ends()
        && solved.as_ref().is_some_and(is_settled);
    let assessed = left()
        .ok()
        .filter(|_| is_worth_assessing)
        .map(|left| level.survey(Ask::only(Extra::Assessment), &left.time_over(2)));
    if budget.has_timeout() {
        let so_far = Progress::new(analysis.answer.states, 0);
        analysis = left().map_or_else(
            |by| Analysis::bare(Answer::stopped(so_far, by)),
            |left| level.survey(ask, &left),
        );
    }
    if let (Verdict::Stopped { at_least, .. }, Some(&Verdict::Stopped { at_least: proven, .. })) =
        (&mut analysis.answer.verdict, solved.as_ref().map(|it| &it.answer.verdict))
    {
        *at_least = proven.max(*at_least);
    }
    let partial =
        assessed.into_iter().chain(solved).find(is_settled).filter(|_| !is_settled(&analysis));
    (analysis, partial.map(Box::new))
}

/// A level with no known win has no usages.
fn mechanics(
    level: &dyn Level,
    analysis: &mut Analysis,
    partial: Option<&mut Analysis>,
    budget: Result<Budget, Limit>,
) -> Vec<(String, Option<Usage>)> {
    let (names, stopped_by) = (level.mechanics(), analysis.answer.verdict.stopped_by());
    let Analysis { answer, details, .. } = partial.unwrap_or(analysis);
    let winning_moves =
        details.as_ref().and_then(|it| it.winning_moves).map(Ok).or(stopped_by.map(Err));
    let usages = match budget {
        Ok(budget) if !names.is_empty() && answer.verdict.cost().is_some() => {
            level.usages(&names, answer, winning_moves, &budget).0
        }
        _ => vec![None; names.len()],
    };
    names.into_iter().map(str::to_owned).zip(usages).collect()
}

impl Analyzed {
    /// The analysis, or what has been settled in its place.
    pub fn best(&self) -> &Analysis {
        self.partial.as_deref().unwrap_or(&self.analysis)
    }

    /// How it plays for a person, as far as that is known, if it was asked for and makes sense.
    pub fn assessment(&self) -> Option<&Assessment> {
        static UNKNOWN: Assessment = Assessment {
            events: None,
            luck: None,
            difficulty: None,
            distinct_solutions: None,
            key_moments: None,
        };
        self.is_assessed.then(|| self.best().assessment().unwrap_or(&UNKNOWN))
    }
}

impl Finding for Analyzed {
    #[inline]
    fn warning(&self) -> Option<&str> {
        self.analysis.answer.warning()
    }

    fn status(&self) -> &'static str {
        status(&self.analysis.answer.verdict)
    }

    #[inline]
    fn stopped_by(&self) -> Option<Limit> {
        self.analysis.answer.verdict.stopped_by().or_else(|| self.redundant.as_ref()?.1)
    }
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    answer: AnswerJson<'a>,
    /// Beside a survey that was stopped.
    #[serde(skip_serializing_if = "Option::is_none")]
    winnable: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    optimal_solutions: Option<Text<&'a Solutions>>,
    #[serde(flatten)]
    traps: Option<Traps<'a>>,
    #[serde(flatten)]
    assessment: Option<AssessmentJson<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty", serialize_with = "as_object")]
    mechanics: &'a [(String, Option<Usage>)],
    #[serde(skip_serializing_if = "Option::is_none")]
    escape_map: Option<&'a [String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Vec<Text<&'a Route>>>,
    #[serde(flatten)]
    map: Option<Map<'a>>,
    #[serde(flatten)]
    redundant: Option<Redundant>,
}

fn as_object<S: Serializer>(
    pairs: &[(String, Option<Usage>)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(name, usage)| (name, usage)))
}

#[derive(Serialize)]
pub(crate) struct Traps<'a> {
    reachable: u64,
    dead_ends: u64,
    first_trap: Option<Text<&'a Route>>,
}

impl<'a> Traps<'a> {
    pub(crate) fn of(analysis: &'a Analysis) -> Option<Self> {
        let traps = analysis.traps.as_ref()?;
        Some(Self {
            reachable: traps.reachable,
            dead_ends: traps.dead_ends,
            first_trap: traps.first_trap.as_ref().map(Text),
        })
    }
}

#[derive(Serialize)]
struct AssessmentJson<'a> {
    events: Option<u64>,
    luck: Option<f64>,
    difficulty: Option<Difficulty>,
    distinct_solutions: Option<Text<&'a Solutions>>,
    key_moments: Option<&'a [KeyMoment]>,
}

#[derive(Serialize)]
struct Map<'a> {
    distances: Vec<Distances<'a>>,
    dead_end_cells: Vec<[u32; 2]>,
    untouched_cells: Vec<[u32; 2]>,
}

#[derive(Serialize)]
struct Redundant {
    redundant_cells: Vec<[u32; 2]>,
    redundant_stopped_by: Option<&'static str>,
}

struct Distances<'a>(&'a [Note]);

impl Serialize for Distances<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|note| note.distance))
    }
}

fn pairs(cells: impl Iterator<Item = Cell>) -> Vec<[u32; 2]> {
    cells.map(|cell| [cell.x, cell.y]).collect()
}

impl Serialize for Analyzed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { analysis, redundant, .. } = self;
        let (size, width, notes) = (self.size, self.size.0, &analysis.notes);
        let map = (!notes.is_empty()).then(|| Map {
            distances: notes.chunks(width).map(Distances).collect(),
            dead_end_cells: pairs(Cell::all(size).filter(|cell| notes[cell.index(width)].dead_end)),
            untouched_cells: pairs(self.untouched.iter().copied()),
        });
        let is_listed = self.is_listed && analysis.optimal_solutions.is_some();
        let json = Json {
            answer: match &self.partial {
                Some(it) => AnswerJson::beside(&it.answer, &analysis.answer),
                None => AnswerJson::new(&analysis.answer),
            },
            winnable: self.partial.as_ref().map(|it| it.answer.cost().is_some()),
            optimal_solutions: analysis.optimal_solutions.as_ref().map(Text),
            traps: Traps::of(analysis),
            assessment: self.assessment().map(|it| AssessmentJson {
                events: it.events,
                luck: it.luck,
                difficulty: it.difficulty,
                distinct_solutions: it.distinct_solutions.as_ref().map(Text),
                key_moments: it.key_moments.as_deref(),
            }),
            mechanics: &self.mechanics,
            escape_map: analysis.escape_map.as_deref(),
            solutions: is_listed.then(|| analysis.listed.iter().map(Text).collect()),
            map,
            redundant: redundant.as_ref().map(|(cells, stopped)| Redundant {
                redundant_cells: pairs(cells.iter().copied()),
                redundant_stopped_by: stopped.map(limit_name),
            }),
        };
        json.serialize(serializer)
    }
}
