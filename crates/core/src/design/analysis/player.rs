//! The chance of a win for a player who picks events at random, some more readily than others.
//!
//! Play is a Markov chain on the areas that can still win. A small chain is solved by taking its
//! areas out one by one. In a large one the player's probability is swept along, from the areas
//! farthest from a win to the nearest. Whatever has not yet won or lost bounds the error.

use kletka_search::Limit;
use kletka_search::graph::{Distances, Edges};
use kletka_search::tuned::Meter;

use super::Prospect;

/// The most areas that are taken out one by one.
const MOST_ELIMINATED: usize = 96;
/// Less than this is no chance at all. It keeps the arithmetic clear of subnormal numbers.
pub(super) const LEAST_CHANCE: f64 = 1e-200;
/// The error that is allowed in [`Chain::luck`].
const TOLERANCE: f64 = 2e-7;

/// How readily each sort of event is picked, where 1 is for one that brings a win nearer, and for
/// one that loses without showing it.
#[derive(Clone, Copy)]
struct Player {
    detour: f64,
    plain_loss: f64,
    /// The chance of going on, before each event.
    patience: f64,
}

impl Player {
    const AIMLESS: Self = Self { detour: 1.0, plain_loss: 1.0, patience: 1.0 };
    const THOUGHTFUL: Self = Self { detour: 0.5, plain_loss: 0.0, patience: 0.99 };
}

/// The events of one area.
struct Choices {
    /// Where those that bring a win nearer end among the targets, and then the detours.
    progress_end: u32,
    detours_end: u32,
    hidden_losses: u32,
    plain_losses: u32,
}

/// The areas that can still win, the farthest first. All the wins have the number after the last.
pub(super) struct Chain {
    areas: Vec<Choices>,
    targets: Vec<u32>,
    start: usize,
}

/// An area's progress and detours, each with the chance of one of them, and the chance of all else.
type Shares<'a> = ([(&'a [u32], f64); 2], f64);

impl Chain {
    /// The start must be able to win. `is_plain` is for each area that is a dead end.
    pub(super) fn new(
        events: &Edges,
        distances: &Distances,
        start: u32,
        is_plain: &[bool],
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let (order, numbers) = farthest_first(events.states(), distances, meter)?;
        let mut chain = Self {
            areas: Vec::new(),
            targets: Vec::new(),
            start: numbers[start as usize] as usize,
        };
        meter.reserve(&mut chain.areas, order.len())?;
        meter.reserve(&mut chain.targets, order.iter().map(|&it| events.edges(it).len()).sum())?;
        for &area in &order {
            meter.proceed(1)?;
            let (own, targets) = (distances.cost(area), events.targets(area));
            let [progress_end, detours_end] = [true, false].map(|is_progress| {
                let is_meant = |to: &&u32| {
                    distances.cost(**to).is_some_and(|it| (Some(it) < own) == is_progress)
                };
                chain
                    .targets
                    .extend(targets.iter().filter(is_meant).map(|&to| numbers[to as usize]));
                chain.targets.len() as u32
            });
            let losses = targets.iter().filter(|&&to| distances.cost(to).is_none());
            let plain_losses = losses.clone().filter(|&&to| is_plain[to as usize]).count() as u32;
            let hidden_losses = losses.count() as u32 - plain_losses;
            chain.areas.push(Choices { progress_end, detours_end, hidden_losses, plain_losses });
        }
        meter.release(order);
        meter.release(numbers);
        Ok(chain)
    }

    /// As [`Assessment::of_few`](super::Assessment::of_few) takes them.
    pub(super) fn of_few(states: &[Prospect], start: usize) -> Self {
        let mut targets = Vec::with_capacity(4 * states.len());
        let to_win = |to: u8| states.get(usize::from(to)).map_or(0, |it| it.to_win);
        let areas = Vec::from_iter(states.iter().map(|state| {
            let [progress_end, detours_end] = [true, false].map(|is_progress| {
                let is_meant = |&&to: &&u8| (to_win(to) < state.to_win) == is_progress;
                targets.extend(state.ways().iter().filter(is_meant).map(|&to| u32::from(to)));
                targets.len() as u32
            });
            Choices {
                progress_end,
                detours_end,
                hidden_losses: state.losing.into(),
                plain_losses: 0,
            }
        }));
        Self { areas, targets, start }
    }

    /// [`Chain::luck`] and [`Chain::chance_of_a_try`], if the chain is small.
    pub(super) fn exact_chances(&self) -> Option<[f64; 2]> {
        (self.areas.len() <= MOST_ELIMINATED).then(|| {
            let [luck, a_try] = self.eliminate([Player::AIMLESS, Player::THOUGHTFUL]);
            [if self.has_losses() { luck } else { 1.0 }, a_try]
        })
    }

    fn has_losses(&self) -> bool {
        self.areas.iter().any(|it| it.hidden_losses + it.plain_losses > 0)
    }

    /// For a player who picks evenly. `None` if it has not settled within a fixed amount of work.
    pub(super) fn luck(&self, meter: &mut Meter) -> Result<Option<f64>, Limit> {
        const PLAIN_SWEEPS: usize = 24;
        if !self.has_losses() {
            return Ok(Some(1.0));
        }
        let sweeps = self.sweeps_within(60_000_000).max(12);
        let (won, rest) =
            self.sweep_from_start(Player::AIMLESS, PLAIN_SWEEPS.min(sweeps), 1e-9, meter)?;
        let more = self.settle(rest, sweeps.saturating_sub(PLAIN_SWEEPS), meter)?;
        Ok(more.map(|more| (won + more.max(0.0)).min(1.0)))
    }

    /// For one try by a player who prefers progress, sees plain losses, and tires. In a large level
    /// a try also ends at a number of setbacks.
    pub(super) fn chance_of_a_try(&self, meter: &mut Meter) -> Result<f64, Limit> {
        let sweeps = self.sweeps_within(20_000_000).clamp(4, 200);
        let (won, rest) = self.sweep_from_start(Player::THOUGHTFUL, sweeps, 2e-3, meter)?;
        meter.release(rest);
        Ok(won)
    }

    fn sweeps_within(&self, work: usize) -> usize {
        work / (self.targets.len() + self.areas.len())
    }

    #[inline(always)]
    fn shares(&self, player: Player, area: usize) -> Shares<'_> {
        let Choices { progress_end, detours_end, hidden_losses, plain_losses } = self.areas[area];
        let first = area.checked_sub(1).map_or(0, |before| self.areas[before].detours_end);
        let progress = &self.targets[first as usize..progress_end as usize];
        let detours = &self.targets[progress_end as usize..detours_end as usize];
        let losing = f64::from(hidden_losses) + player.plain_loss * f64::from(plain_losses);
        let each = player.patience
            / (progress.len() as f64 + player.detour * detours.len() as f64 + losing);
        (
            [(progress, each), (detours, each * player.detour)],
            each * losing + (1.0 - player.patience),
        )
    }

    /// The chance of each player. Whoever would enter an area that is taken out goes straight to
    /// where it leads. That needs no subtraction, so even a tiny chance is exact to its last digits.
    fn eliminate(&self, players: [Player; 2]) -> [f64; 2] {
        let (win, width) = (self.areas.len(), self.areas.len() + 2);
        // A row for each area, and one for the way in. The last columns are the win and the loss.
        let mut table = vec![[0.0; 2]; (win + 1) * width];
        table[win * width + self.start] = [1.0; 2];
        for (area, row) in table.chunks_exact_mut(width).take(win).enumerate() {
            let [(ways, lost), (other_ways, other_lost)] = players.map(|it| self.shares(it, area));
            for ((targets, share), (_, other_share)) in ways.into_iter().zip(other_ways) {
                targets.iter().for_each(|&to| add(&mut row[to as usize], [share, other_share]));
            }
            row[win + 1] = [lost, other_lost];
        }
        for area in 0..win {
            let (own, later) = table[area * width..].split_at_mut(width);
            let (exits, mut leaving) = (&own[area + 1..], [0.0; 2]);
            exits.iter().for_each(|&exit| add(&mut leaving, exit));
            for row in later.chunks_exact_mut(width).filter(|row| row[area][0] > 0.0) {
                let through = [row[area][0] / leaving[0], row[area][1] / leaving[1]];
                for (sum, exit) in row[area + 1..].iter_mut().zip(exits) {
                    add(sum, [through[0] * exit[0], through[1] * exit[1]]);
                }
            }
        }
        table[win * width + win].map(|chance| chance.min(1.0))
    }

    /// What wins within so many sweeps, or until the rest is only this `part` of that; and the rest.
    fn sweep_from_start(
        &self,
        player: Player,
        sweeps: usize,
        part: f64,
        meter: &mut Meter,
    ) -> Result<(f64, Vec<f64>), Limit> {
        let (mut won, mut mass) = (0.0, meter.zeros(self.areas.len() + 1)?);
        mass[self.start] = 1.0;
        for _ in 0..sweeps {
            won += self.sweep(player, &mut mass, meter)?;
            if size(&mass) <= part * won {
                break;
            }
        }
        Ok((won, mass))
    }

    /// Moves on what is in each area in turn, and returns what wins. What goes back is left.
    fn sweep(&self, player: Player, mass: &mut [f64], meter: &mut Meter) -> Result<f64, Limit> {
        for area in 0..self.areas.len() {
            let here = std::mem::take(&mut mass[area]);
            if here.abs() > LEAST_CHANCE {
                for (targets, share) in self.shares(player, area).0 {
                    targets.iter().for_each(|&to| mass[to as usize] += here * share);
                }
            }
        }
        meter.proceed(self.areas.len() as u64 / 8)?;
        Ok(std::mem::take(&mut mass[self.areas.len()]))
    }

    /// How much of `rest` wins in the end, by the stabilised biconjugate gradient method.
    ///
    /// Any amounts, even negative ones, may be taken out of the rest and swept, if what they win is
    /// counted and what they leave is put back. The method only chooses amounts that empty it fast.
    fn settle(
        &self,
        mut rest: Vec<f64>,
        sweeps: usize,
        meter: &mut Meter,
    ) -> Result<Option<f64>, Limit> {
        let mut won = 0.0;
        if size(&rest) > TOLERANCE && sweeps > 0 {
            let length = rest.len();
            meter.claim(4 * size_of_val(&rest[..]))?;
            let (mut shadow, mut direction) = (rest.clone(), rest.clone());
            let (mut first, mut second) = (vec![0.0; length], vec![0.0; length]);
            // Sweeping these amounts takes `taken` out of the rest.
            let mut try_out = |amounts: &[f64], taken: &mut [f64]| {
                taken.copy_from_slice(amounts);
                let won = self.sweep(Player::AIMLESS, taken, meter)?;
                taken.iter_mut().zip(amounts).for_each(|(left, amount)| *left = amount - *left);
                Ok(won)
            };
            let mut rho = dot(&shadow, &rest);
            for _ in 0..sweeps / 2 {
                let wins = try_out(&direction, &mut first)?;
                let alpha = ratio(rho, dot(&shadow, &first));
                won += alpha * wins;
                subtract(&mut rest, alpha, &first);
                let wins = try_out(&rest, &mut second)?;
                let omega = ratio(dot(&second, &rest), dot(&second, &second));
                won += omega * wins;
                subtract(&mut rest, omega, &second);
                if size(&rest) <= TOLERANCE {
                    break;
                }
                let before = std::mem::replace(&mut rho, dot(&shadow, &rest));
                let beta = ratio(rho * alpha, before * omega);
                if beta == 0.0 {
                    shadow.copy_from_slice(&rest);
                    rho = dot(&shadow, &rest);
                }
                subtract(&mut direction, omega, &first);
                direction.iter_mut().zip(&rest).for_each(|(it, rest)| *it = rest + beta * *it);
            }
        }
        Ok((size(&rest) <= TOLERANCE).then_some(won))
    }
}

/// The areas that can win and have not, by a counting sort; and each area's place among them.
fn farthest_first(
    areas: u32,
    distances: &Distances,
    meter: &mut Meter,
) -> Result<(Vec<u32>, Vec<u32>), Limit> {
    let live = || {
        (0..areas)
            .filter_map(|area| Some((area, distances.cost(area).filter(|&it| it > 0)? as usize)))
    };
    let mut places: Vec<u32> =
        meter.zeros(live().map(|(_, distance)| distance).max().unwrap_or(0) + 1)?;
    live().for_each(|(_, distance)| places[distance] += 1);
    let count =
        places.iter_mut().rev().fold(0, |before, place| before + std::mem::replace(place, before));
    let (mut order, mut numbers) = (meter.zeros(count as usize)?, meter.zeros(areas as usize)?);
    numbers.fill(count);
    for (area, distance) in live() {
        (order[places[distance] as usize], numbers[area as usize]) = (area, places[distance]);
        places[distance] += 1;
    }
    meter.release(places);
    Ok((order, numbers))
}

#[inline(always)]
fn add(sums: &mut [f64; 2], amounts: [f64; 2]) {
    *sums = [sums[0] + amounts[0], sums[1] + amounts[1]];
}

fn size(amounts: &[f64]) -> f64 {
    amounts.iter().map(|it| it.abs()).sum()
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

fn subtract(from: &mut [f64], times: f64, other: &[f64]) {
    from.iter_mut().zip(other).for_each(|(it, other)| *it -= times * other);
}

/// 0 where the method breaks down, which makes it begin again.
fn ratio(above: f64, below: f64) -> f64 {
    Some(above / below).filter(|it| it.abs() < 1e8).unwrap_or(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use kletka_search::Budget;

    #[test]
    fn sweeping_a_large_chain_equals_eliminating_it() {
        let (rng, budget) = (&mut fastrand::Rng::with_seed(1), Budget::default());
        let meter = &mut Meter::new(&budget).unwrap();
        for _ in 0..40 {
            let (length, reach, traps) = (rng.i32(120..300), rng.i32(1..12), rng.i32(1..9));
            let mut events = Edges::default();
            for at in 0..length {
                let near = (0..rng.usize(..3)).map(|_| at + rng.i32(-reach..=reach));
                let targets =
                    Vec::from_iter(near.chain([at - 1, at + 1]).map(|to| to.clamp(0, length)));
                let trap = (at == 0 || rng.i32(0..length) < traps).then_some(length + 1);
                targets
                    .into_iter()
                    .chain(trap)
                    .for_each(|to| events.add_edge(to as u32, meter).unwrap());
                events.add_state(false, meter).unwrap();
            }
            [true, false].into_iter().for_each(|is_win| events.add_state(is_win, meter).unwrap());
            let (distances, is_plain) =
                (events.distances(meter).unwrap(), vec![false; length as usize + 2]);
            let chain = Chain::new(&events, &distances, rng.u32(..length as u32), &is_plain, meter)
                .unwrap();
            let [luck, a_try] = chain.eliminate([Player::AIMLESS, Player::THOUGHTFUL]);
            assert!((chain.luck(meter).unwrap().unwrap() - luck).abs() < 1e-6);
            let (swept, _) = chain.sweep_from_start(Player::THOUGHTFUL, 5000, 1e-6, meter).unwrap();
            assert!((swept / a_try - 1.0).abs() < 1e-5, "{swept} is not {a_try}");
            assert!(chain.chance_of_a_try(meter).unwrap() <= swept);
        }
    }
}
