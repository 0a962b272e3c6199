//! `verify`: whether some moves win, and are shortest.

use std::collections::BTreeMap;

use kletka_core::design::{Fact, Illegal, Verification};
use kletka_core::scene::svg;
use kletka_search::{Budget, Limit};
use serde::{Deserialize, Serialize, Serializer};

use crate::reply::{Stop, status};
use crate::{Claims, Finding, Grade, Level, Obstacle, Verb};

/// The request to play the same moves on each level.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Verify {
    /// Letters, each with an optional count.
    pub moves: String,
    /// Whether it is a fault if they are not a shortest solution.
    #[serde(default)]
    pub optimal: bool,
}

/// What [`Verify`] found.
#[derive(Clone, Debug)]
pub struct Judgement {
    /// What the moves and the search showed.
    pub found: Verification,
    /// Why no shortest solution was looked for, as a clause.
    pub not_searched: Option<String>,
    /// The rows of the board after the legal moves, unless it is too large to draw.
    pub board: Option<Vec<String>>,
    must_be_optimal: bool,
}

impl Verb for Verify {
    type Finding = Judgement;

    fn ask(&self, level: &dyn Level, _: Claims, budget: &Budget) -> Result<Judgement, Obstacle> {
        let not_searched = level.unsearchable();
        let declined = not_searched.as_ref().filter(|_| self.optimal);
        Obstacle::unless(declined.map(|why| format!("{why}; leave out --optimal")))?;
        let found = level.verify(&self.moves, budget).map_err(Obstacle::BadMoves)?;
        let board = (found.judged && svg::fits(level.size()))
            .then(|| level.rows_after(&found.route))
            .flatten();
        Ok(Judgement { found, not_searched, board, must_be_optimal: self.optimal })
    }
}

impl Finding for Judgement {
    fn status(&self) -> &'static str {
        status(&self.found.shortest)
    }

    fn stopped_by(&self) -> Option<Limit> {
        self.found.shortest.stopped_by()
    }

    fn grade(&self) -> Grade {
        match self.found.optimal() {
            _ if !self.found.judged => Grade::Stopped,
            _ if !self.found.wins => Grade::Fault,
            Some(false) if self.must_be_optimal => Grade::Fault,
            None if self.must_be_optimal => Grade::Stopped,
            _ => Grade::Answered,
        }
    }
}

impl Judgement {
    /// Why the moves do not win, as a clause, if that is known.
    pub fn why_not_a_win(&self) -> Option<String> {
        let found = &self.found;
        match (&found.illegal, found.claimed_cost) {
            _ if found.wins || !found.judged => None,
            (Some(Illegal { number, step, reason, .. }), _) => {
                Some(format!("move {number} ({step}) fails: {reason}"))
            }
            (_, Some(claim)) if claim != found.cost => {
                Some(format!("the route costs {}, not {claim} as claimed", found.cost))
            }
            _ => Some("every move is legal, but the level is not won after the last".to_owned()),
        }
    }
}

#[derive(Serialize)]
struct Json<'a> {
    wins: Option<bool>,
    cost: u128,
    optimal: Option<bool>,
    shortest: Option<u128>,
    #[serde(flatten)]
    stop: Option<Stop>,
    #[serde(skip_serializing_if = "Option::is_none")]
    not_searched: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<&'a str>,
    illegal: Option<IllegalJson<'a>>,
    reason: Option<String>,
    board: Option<&'a [String]>,
    #[serde(flatten)]
    facts: BTreeMap<&'a str, &'a Fact>,
}

#[derive(Serialize)]
struct IllegalJson<'a> {
    number: u128,
    #[serde(rename = "move")]
    step: &'a str,
    reason: &'a str,
}

impl Serialize for Judgement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let found = &self.found;
        let json = Json {
            wins: found.judged.then_some(found.wins),
            cost: found.cost,
            optimal: found.optimal(),
            shortest: found.shortest.cost(),
            stop: Stop::of(&found.shortest).filter(|_| self.not_searched.is_none()),
            not_searched: self.not_searched.as_deref(),
            seed: found.seed.as_deref(),
            illegal: (found.illegal.as_ref()).map(|it| IllegalJson {
                number: it.number,
                step: &it.step,
                reason: &it.reason,
            }),
            reason: self.why_not_a_win(),
            board: self.board.as_deref(),
            facts: found.facts.iter().map(|(name, fact)| (*name, fact)).collect(),
        };
        json.serialize(serializer)
    }
}
