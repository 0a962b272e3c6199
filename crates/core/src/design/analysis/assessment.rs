//! How a level plays for a person, who thinks in events and not in steps.

use std::fmt;

use kletka_search::Limit;
use kletka_search::graph::{Distances, Edges};
use kletka_search::tuned::Meter;
use serde::{Serialize, Serializer};

use super::Solutions;
use super::areas::Areas;
use super::player::{Chain, LEAST_CHANCE};
use super::solutions::Tight;

/// A figure is `None` if a limit kept it from being found, or if it needs a win and there is none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Assessment {
    /// The fewest events in any win.
    pub events: Option<u64>,
    /// The chance of ever winning for a player who picks evenly among the events that can be walked
    /// to. It is right to 1e-6.
    pub luck: Option<f64>,
    /// How hard people are likely to find it.
    pub difficulty: Option<Difficulty>,
    /// How many different sequences of events the shortest solutions have.
    pub distinct_solutions: Option<Solutions>,
    /// Those of the answer's solution.
    pub key_moments: Option<Vec<KeyMoment>>,
}

/// A chance is never NaN.
impl Eq for Assessment {}

/// An event of a solution that is picked where most choices lose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct KeyMoment {
    /// Its place among the solution's moves, from 1.
    #[serde(rename = "move")]
    pub number: u64,
    /// The events that could be walked to.
    pub choices: u32,
    /// Those of them that lead into a dead end.
    pub losing: u32,
}

impl KeyMoment {
    fn among(number: u64, choices: usize, losing: usize) -> Option<Self> {
        (2 * losing > choices).then_some(Self {
            number,
            choices: choices as u32,
            losing: losing as u32,
        })
    }
}

/// A state that can win, and has at most four moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Prospect {
    /// The fewest moves to a win.
    pub to_win: u8,
    /// The place of the state after each move that can still win. A win is just past the last state.
    pub targets: [u8; 4],
    /// How many such moves there are.
    pub winning: u8,
    /// How many lead into a dead end.
    pub losing: u8,
}

impl Prospect {
    pub(super) fn ways(&self) -> &[u8] {
        &self.targets[..self.winning.into()]
    }
}

/// How many times the tries of a modelled player double before one wins, in hundredths. It prints
/// as a decimal number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Difficulty(pub u32);

impl Difficulty {
    /// The nearest to a number.
    pub fn new(points: f64) -> Self {
        Self((points * 100.0).round() as u32)
    }

    fn of_chance(of_a_try: f64) -> Self {
        Self::new(-of_a_try.max(LEAST_CHANCE).log2())
    }

    /// As a number.
    pub fn points(self) -> f64 {
        f64::from(self.0) / 100.0
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{:02}", self.0 / 100, self.0 % 100)
    }
}

impl Serialize for Difficulty {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.points())
    }
}

/// A level that can be won, as its survey has found it.
pub(super) struct Winnable<'a> {
    pub(super) moves: &'a Edges,
    pub(super) distances: &'a Distances,
    pub(super) has_costs: bool,
    pub(super) areas: &'a Areas<'a>,
    pub(super) solutions: &'a Solutions,
    /// Says of some states that cannot win whether a player would see that.
    pub(super) plainly_lost: &'a dyn Fn(&[u32]) -> Vec<bool>,
}

impl Assessment {
    /// That of a level that cannot be won.
    pub fn hopeless() -> Self {
        let (distinct_solutions, key_moments) = (Some(Solutions::new(0)), Some(Vec::new()));
        Self { luck: Some(0.0), distinct_solutions, key_moments, ..Self::default() }
    }

    /// That of a level with no walking and no costs, from its states that can win, the farthest
    /// first. `solution` has the state before each move. `None` if the states are too many.
    pub fn of_few(states: &[Prospect], solution: &[u8], solutions: Solutions) -> Option<Self> {
        let [luck, a_try] = Chain::of_few(states, solution[0].into()).exact_chances()?;
        let key_moments = (1..).zip(solution).filter_map(|(number, &at)| {
            let Prospect { winning, losing, .. } = states[usize::from(at)];
            KeyMoment::among(number, (winning + losing).into(), losing.into())
        });
        Some(Self {
            events: Some(solution.len() as u64),
            luck: Some(luck),
            difficulty: Some(Difficulty::of_chance(a_try)),
            distinct_solutions: Some(solutions),
            key_moments: Some(key_moments.collect()),
        })
    }

    /// Fills in the figures, the cheapest first, until a limit comes.
    pub(super) fn fill(&mut self, level: &Winnable, meter: &mut Meter) -> Result<(), Limit> {
        let (events, start) = (level.areas.events(), level.areas.of(0));
        let recounted = match level.areas.has_walking() || level.has_costs {
            true => Some(events.steps_to_wins(meter)?),
            false => None,
        };
        let distances = recounted.as_ref().unwrap_or(level.distances);
        self.events = distances.cost(start);
        self.key_moments = Some(level.key_moments(meter)?);
        self.distinct_solutions = level.distinct_solutions(meter)?;
        let chain =
            Chain::new(events, distances, start, &level.plain_losses(distances, meter)?, meter)?;
        if let Some([luck, a_try]) = chain.exact_chances() {
            (self.luck, self.difficulty) = (Some(luck), Some(Difficulty::of_chance(a_try)));
        } else {
            self.difficulty = Some(Difficulty::of_chance(chain.chance_of_a_try(meter)?));
            self.luck = chain.luck(meter)?;
        }
        Ok(())
    }
}

impl Winnable<'_> {
    fn key_moments(&self, meter: &mut Meter) -> Result<Vec<KeyMoment>, Limit> {
        let (Self { areas, distances, .. }, mut moments, mut at) = (self, Vec::new(), 0);
        for number in 1.. {
            if self.moves.edges(at).is_empty() {
                break;
            }
            let from = at;
            at = distances.toward(from);
            if !areas.is_event(from, at) {
                continue;
            }
            let choices = areas.events().targets(areas.of(from));
            let losing =
                choices.iter().filter(|&&to| distances.cost(areas.member(to)).is_none()).count();
            if let Some(moment) = KeyMoment::among(number, choices.len(), losing) {
                meter.reserve(&mut moments, 1)?;
                moments.push(moment);
            }
        }
        Ok(moments)
    }

    /// Counts the paths of a graph with a state for each that a shortest solution has after an event.
    /// `None` if its walks would take far longer to follow than the survey took.
    fn distinct_solutions(&self, meter: &mut Meter) -> Result<Option<Solutions>, Limit> {
        if !self.areas.has_walking() {
            return Ok(Some(self.solutions.clone()));
        }
        let tight = Tight { graph: self.moves, distances: Some(self.distances) };
        // For each state, its number in that graph and the last flood to reach it. Both count from 1.
        let mut marks: Vec<[u32; 2]> = meter.zeros(self.moves.states() as usize)?;
        let (mut strides, mut entries, mut waiting) = (Edges::default(), vec![0], Vec::new());
        let mut work_left = 10_000_000 + 4 * self.moves.edge_count();
        marks[0][0] = 1;
        while let Some(&entry) = entries.get(strides.states() as usize) {
            let flood = strides.states() + 1;
            marks[entry as usize][1] = flood;
            waiting.push(entry);
            while let Some(from) = waiting.pop() {
                let Some(left) = work_left.checked_sub(1) else { return Ok(None) };
                work_left = left;
                for to in tight.targets(from) {
                    let [number, reached_by] = &mut marks[to as usize];
                    if self.areas.is_event(from, to) {
                        if *number == 0 {
                            meter.reserve(&mut entries, 1)?;
                            entries.push(to);
                            *number = entries.len() as u32;
                        }
                        strides.add_edge(*number - 1, meter)?;
                    } else if std::mem::replace(reached_by, flood) != flood {
                        waiting.push(to);
                    }
                }
            }
            strides.add_state(self.moves.is_win(entry), meter)?;
        }
        meter.release(marks);
        let all = Tight { graph: &strides, distances: None };
        all.count(all.walk(meter, &mut |_, _| 0)?, meter).map(Some)
    }

    /// For each area, whether it is plainly lost. Only those one event from a live area are judged.
    fn plain_losses(&self, distances: &Distances, meter: &mut Meter) -> Result<Vec<bool>, Limit> {
        const AT_ONCE: usize = 4096;
        let events = self.areas.events();
        let (mut is_plain, mut asked) = (meter.zeros(events.states() as usize)?, Vec::new());
        let live = (0..events.states()).filter(|&area| distances.cost(area).is_some());
        for &to in live.flat_map(|area| events.targets(area)) {
            if distances.cost(to).is_none() && !std::mem::replace(&mut is_plain[to as usize], true)
            {
                meter.reserve(&mut asked, 1)?;
                asked.push(self.areas.member(to));
            }
        }
        for states in asked.chunks(AT_ONCE) {
            meter.proceed(states.len() as u64)?;
            for (&state, is_lost) in states.iter().zip((self.plainly_lost)(states)) {
                is_plain[self.areas.of(state) as usize] = is_lost;
            }
        }
        meter.release(asked);
        Ok(is_plain)
    }
}
