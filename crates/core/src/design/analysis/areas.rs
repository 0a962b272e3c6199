//! The areas of a level: the sets of states that the player can walk between.
//!
//! A move is *quiet* if it changes nothing but the player, and does not win. It is walking if other
//! quiet moves can undo it, so the areas are the strongly connected components of the quiet moves,
//! and every edge between two areas is an event.

use kletka_search::Limit;
use kletka_search::graph::Edges;
use kletka_search::tuned::Meter;

const NONE: u32 = u32::MAX;

pub(super) struct Areas<'a> {
    moves: &'a Edges,
    /// `None` if there is no walking, so that each state is an area and each move an event.
    merged: Option<Merged>,
}

struct Merged {
    /// For each state.
    areas: Vec<u32>,
    /// For each area, one of its states.
    members: Vec<u32>,
    events: Edges,
}

impl<'a> Areas<'a> {
    /// `is_quiet` is for each edge, if the puzzle has walking.
    pub(super) fn new(
        moves: &'a Edges,
        is_quiet: Option<&[bool]>,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let merged = is_quiet.map(|is_quiet| Merged::new(moves, is_quiet, meter)).transpose()?;
        Ok(Self { moves, merged })
    }

    pub(super) fn has_walking(&self) -> bool {
        self.merged.is_some()
    }

    /// The graph of areas.
    pub(super) fn events(&self) -> &Edges {
        self.merged.as_ref().map_or(self.moves, |merged| &merged.events)
    }

    pub(super) fn of(&self, state: u32) -> u32 {
        self.merged.as_ref().map_or(state, |merged| merged.areas[state as usize])
    }

    pub(super) fn member(&self, area: u32) -> u32 {
        self.merged.as_ref().map_or(area, |merged| merged.members[area as usize])
    }

    /// For a move between two states.
    pub(super) fn is_event(&self, from: u32, to: u32) -> bool {
        !self.has_walking() || self.of(from) != self.of(to)
    }
}

impl Merged {
    fn new(moves: &Edges, is_quiet: &[bool], meter: &mut Meter) -> Result<Self, Limit> {
        let (areas, in_order) = components(moves, is_quiet, meter)?;
        let (mut members, mut events) = (Vec::new(), Edges::default());
        for states in in_order.chunk_by(|&a, &b| areas[a as usize] == areas[b as usize]) {
            let targets = states.iter().flat_map(|&state| moves.targets(state));
            for area in targets.map(|&to| areas[to as usize]) {
                if area != events.states() {
                    events.add_edge(area, meter)?;
                }
            }
            events.add_state(moves.is_win(states[0]), meter)?;
            meter.reserve(&mut members, 1)?;
            members.push(states[0]);
        }
        meter.release(in_order);
        Ok(Self { areas, members, events })
    }
}

/// Tarjan's algorithm. It gives each state's component, and the states in the order of those.
fn components(
    moves: &Edges,
    is_quiet: &[bool],
    meter: &mut Meter,
) -> Result<(Vec<u32>, Vec<u32>), Limit> {
    let states = moves.states() as usize;
    let (mut areas, mut in_order) = (meter.zeros(states)?, Vec::new());
    areas.fill(NONE);
    meter.reserve(&mut in_order, states)?;
    // For a state that has been seen, the lowest place in `open` that it is known to lead to, from 1.
    let mut lowest: Vec<u32> = meter.zeros(states)?;
    let (mut open, mut path, mut count) = (Vec::new(), Vec::new(), 0);
    for root in 0..moves.states() {
        let mut entered = (lowest[root as usize] == 0).then_some(root);
        loop {
            if let Some(state) = entered.take() {
                meter.proceed(1)?;
                meter.reserve(&mut open, 1)?;
                meter.reserve(&mut path, 1)?;
                open.push(state);
                lowest[state as usize] = open.len() as u32;
                path.push((state as usize, open.len(), moves.edges(state)));
            }
            let Some((state, place, edges)) = path.last_mut() else { break };
            if let Some(edge) = edges.clone().next() {
                let to = moves.target(edge) as usize;
                if is_quiet[edge] && lowest[to] == 0 {
                    // The edge is looked at again on the way back.
                    entered = Some(to as u32);
                    continue;
                } else if is_quiet[edge] && areas[to] == NONE {
                    lowest[*state] = lowest[*state].min(lowest[to]);
                }
                edges.next();
                continue;
            }
            if lowest[*state] as usize == *place {
                open[*place - 1..].iter().for_each(|&member| areas[member as usize] = count);
                in_order.extend(open.drain(*place - 1..));
                count += 1;
            }
            path.pop();
        }
    }
    meter.release(lowest);
    meter.release(open);
    meter.release(path);
    Ok((areas, in_order))
}
