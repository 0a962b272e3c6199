//! New levels as a file, which may have others in it already.

use kletka_core::design::saved::Fingerprint;
use kletka_core::design::{
    Batch, Fillable, Generated, Order, Puzzle, Template, Titled, Want, Written, fill,
};
use kletka_search::Budget;

use super::{GenerateError, NewLevel, NewLevels};

pub(super) struct Destination<'a> {
    /// The text that they are added to.
    pub(super) earlier: Option<&'a str>,
    /// Those with which it is read.
    pub(super) options: &'a [(String, String)],
    /// What stands before the number in each new title.
    pub(super) title: Option<String>,
}

impl Destination<'_> {
    /// Makes levels that the file does not have, and numbers them on from its own.
    pub(super) fn fill<P: Fillable>(
        &self,
        template: &Template,
        setting: &P::Setting,
        mut order: Order,
        budget: &Budget,
        write: impl FnOnce(&[Titled<P>]) -> Result<Written, String>,
    ) -> Result<NewLevels, GenerateError> {
        let earlier = match self.earlier.filter(|text| !text.trim().is_empty()) {
            Some(text) => self
                .levels::<P>(text, budget)
                .map_err(|why| format!("the file to add to cannot be read: {why}"))?,
            None => Vec::new(),
        };
        earlier.iter().for_each(|level| order.exclude(level));
        let Batch { levels, shortfall, rejections, .. } =
            fill::<P>(template, setting, &order, budget)?;
        let numbers = earlier.len() + 1..;
        let stem = self.title.as_deref().unwrap_or("Level");
        // What is varied from `Island 5` and added to its pack is `Island 6`.
        let is_numbered =
            |&(_, last): &(&str, &str)| !earlier.is_empty() && last.parse::<u32>().is_ok();
        let stem = stem.rsplit_once(' ').filter(is_numbered).map_or(stem, |(words, _)| words);
        let title = |number| format!("{stem} {number}");
        let titled = numbers.clone().zip(&levels).map(|(number, found)| Titled {
            title: Some(title(number)),
            par: Some(found.par),
            needs: &order.needs,
            level: &found.level,
        });
        let Written { mut whole, each } =
            if levels.is_empty() { Written::default() } else { write(&Vec::from_iter(titled))? };
        if !earlier.is_empty() && !levels.is_empty() {
            let all = self.levels::<P>(&whole, budget).unwrap_or_default();
            let is_whole = all
                .iter()
                .map(Fingerprint::of)
                .eq(earlier.iter().chain(levels.iter().map(|it| &it.level)).map(Fingerprint::of));
            let has_par = |(level, found): (&P, &Generated<P>)| {
                // What has been found outlives the clock, so only states and memory bound this.
                level
                    .search(
                        Want::Cost,
                        &Budget::default()
                            .max_states(4 * P::MOST_STATES)
                            .max_memory(budget.memory()),
                    )
                    .verdict
                    .cost()
                    == Some(found.par.into())
            };
            if !is_whole || !all[earlier.len()..].iter().zip(&levels).all(has_par) {
                return Err("the new levels would not be the same in that file, whose rules or options differ; it is left as it was".to_owned().into());
            }
        }
        if self.earlier.is_some_and(|text| text.contains("\r\n")) {
            whole = whole.replace('\n', "\r\n");
        }
        let levels = numbers.zip(levels).zip(each).map(|((level, found), text)| NewLevel {
            level,
            title: title(level),
            status: "solved",
            cost: found.par,
            difficulty: found.difficulty,
            moves: found.moves.to_string(),
            text,
        });
        Ok(NewLevels { levels: levels.collect(), text: whole, shortfall, rejections })
    }

    fn levels<P: Puzzle>(&self, text: &str, budget: &Budget) -> Result<Vec<P>, String> {
        let levels = P::levels(text.as_bytes(), self.options, budget)
            .and_then(|all| all.map(|entry| entry.level).collect());
        levels.map_err(|error| error.to_string())
    }
}
