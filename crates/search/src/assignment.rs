//! The cheapest way to give each of some things a place of its own: a bound for any puzzle in which
//! things must be brought to places.

use std::hint::select_unpredictable;

/// The Hungarian method, with its buffers. Each row gets a column that no other has.
#[derive(Clone, Debug, Default)]
pub struct Assignment {
    /// No row's price and column's price add up to more than their cost. For a pair that is
    /// assigned, they add up to just that.
    row_prices: Vec<i32>,
    column_prices: Vec<i32>,
    /// For each column.
    holders: Vec<u32>,
    /// For each column, while a row is being added.
    trails: Vec<Trail>,
}

/// The cheapest chain of exchanges that is known to end in a column.
#[derive(Clone, Copy, Debug)]
struct Trail {
    cost: i32,
    before: u32,
    is_final: bool,
}

const NONE: u32 = u32::MAX;

impl Assignment {
    /// The least total, for no more rows than columns. `costs` gives a row's cost in each column.
    pub fn solve<'a>(
        &mut self,
        (rows, columns): (usize, usize),
        costs: impl Fn(usize) -> &'a [u16],
    ) -> u32 {
        self.row_prices.clear();
        self.row_prices.resize(rows, 0);
        self.column_prices.clear();
        self.column_prices.resize(columns, 0);
        self.holders.clear();
        self.holders.resize(columns, NONE);
        (0..rows).for_each(|row| self.add(row, &costs));
        self.total()
    }

    /// The least total for costs that differ in one row from those that `solved` was given. There
    /// must be as many rows as columns. This one lends only its buffers.
    pub fn solve_like<'a>(
        &mut self,
        solved: &Self,
        row: usize,
        costs: impl Fn(usize) -> &'a [u16],
    ) -> u32 {
        // If the row still likes its own column best, no other row need move.
        let (mut own, mut least) = (i32::MAX, i32::MAX);
        for ((&cost, price), &holder) in
            costs(row).iter().zip(&solved.column_prices).zip(&solved.holders)
        {
            least = least.min(i32::from(cost) - price);
            own = if holder == row as u32 { i32::from(cost) - price } else { own };
        }
        if own == least {
            return (solved.total() as i32 - solved.row_prices[row] + own) as u32;
        }
        self.row_prices.clone_from(&solved.row_prices);
        self.column_prices.clone_from(&solved.column_prices);
        self.holders.clone_from(&solved.holders);
        self.holders.iter_mut().filter(|it| **it == row as u32).for_each(|it| *it = NONE);
        self.add(row, &costs);
        self.total()
    }

    /// What each row is worth. Give each column the most that any row's worth exceeds its cost
    /// there, or 0: the rows' worth less that of the columns is then the least total.
    pub fn prices(&self) -> &[i32] {
        &self.row_prices
    }

    #[inline]
    fn total(&self) -> u32 {
        self.row_prices.iter().chain(&self.column_prices).sum::<i32>() as u32
    }

    /// Dijkstra's algorithm from a row to a free column.
    #[inline]
    fn add<'a>(&mut self, new: usize, costs: &impl Fn(usize) -> &'a [u16]) {
        let Self { row_prices, column_prices, holders, trails } = self;
        trails.clear();
        trails.resize(holders.len(), Trail { cost: i32::MAX, before: NONE, is_final: false });
        row_prices[new] = 0;
        let (mut row, mut column, mut reached) = (new as u32, NONE, 0);
        while row != NONE {
            let (base, before) = (reached - row_prices[row as usize], column);
            let mut least = i64::MAX;
            let options = trails.iter_mut().zip(costs(row as usize)).zip(&*column_prices);
            // Written with no branch, since none could be predicted. A final trail is never cheaper.
            for (place, (((trail, &cost), price), &holder)) in options.zip(&*holders).enumerate() {
                let cost = base + i32::from(cost) - price;
                trail.before = select_unpredictable(cost < trail.cost, before, trail.before);
                trail.cost = trail.cost.min(cost);
                // Among equals, a free column ends the work.
                let rank =
                    i64::from(trail.cost) << 32 | i64::from(holder != NONE) << 31 | place as i64;
                least = least.min(select_unpredictable(trail.is_final, i64::MAX, rank));
            }
            column = least as u32 & !(1 << 31);
            trails[column as usize].is_final = true;
            (row, reached) = (holders[column as usize], (least >> 32) as i32);
        }
        row_prices[new] = reached;
        for ((trail, price), &holder) in trails.iter().zip(column_prices).zip(&*holders) {
            if trail.is_final && holder != NONE {
                *price -= reached - trail.cost;
                row_prices[holder as usize] += reached - trail.cost;
            }
        }
        while column != NONE {
            let before = trails[column as usize].before;
            holders[column as usize] = holders.get(before as usize).copied().unwrap_or(new as u32);
            column = before;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn by_trying_all(rows: &[Vec<u16>], taken: u32) -> u32 {
        let Some((first, rest)) = rows.split_first() else { return 0 };
        let free = (0..first.len()).filter(|column| taken >> column & 1 == 0);
        free.map(|it| u32::from(first[it]) + by_trying_all(rest, taken | 1 << it)).min().unwrap()
    }

    #[test]
    fn the_total_is_the_least_of_all_assignments() {
        let mut rng = fastrand::Rng::with_seed(1);
        let (mut first, mut second) = (Assignment::default(), Assignment::default());
        for _ in 0..500 {
            let (rows, spare) = (rng.usize(1..6), rng.usize(..4).saturating_sub(1));
            let mut row = || Vec::from_iter((0..rows + spare).map(|_| rng.u16(..9)));
            let mut costs = Vec::from_iter((0..rows).map(|_| row()));
            let total = first.solve((rows, rows + spare), |row| &costs[row]);
            assert_eq!(total, by_trying_all(&costs, 0));
            let worth = |column: usize| {
                let excess = |(costs, price): (&Vec<u16>, _)| price - i32::from(costs[column]);
                costs.iter().zip(first.prices()).map(excess).fold(0, i32::max)
            };
            let columns: i32 = (0..rows + spare).map(worth).sum();
            assert_eq!(first.prices().iter().sum::<i32>() - columns, total as i32);
            if spare == 0 {
                costs[rows / 2] = row();
                let total = second.solve_like(&first, rows / 2, |row| &costs[row]);
                assert_eq!(total, by_trying_all(&costs, 0));
            }
        }
    }
}
