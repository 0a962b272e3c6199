//! What follows from the graph of a level's states.

use super::areas::Areas;
use super::assessment::Winnable;
use super::event_graph::{Area, Event, MOST_AREAS};
use super::solutions::Tight;
use super::{Analysis, Ask, Assessment, EventGraph, Extra, Frame, Solutions, Traps};
use crate::design::{Answer, Move, Route};
use crate::grid::Cell;
use crate::scene::Note;
use kletka_search::graph::{Distances, Edges};
use kletka_search::tuned::Meter;
use kletka_search::{Limit, Verdict};

/// A [`Sight`](super::Sight) of states by their numbers, and the move of each edge.
pub(super) trait States {
    /// The move that an edge stands for.
    fn step(&self, edge: usize) -> Move;
    /// Where the player is.
    fn cell(&self, id: u32) -> Option<Cell>;
    /// Answers for each of the `others`.
    fn differ_only_in_player(&self, one: u32, others: &[u32], answers: &mut [bool]);
    /// Answers for each of some dead ends.
    fn plainly_lost(&self, ids: &[u32]) -> Vec<bool>;
}

/// A level whose states have been found, and numbered in the order of a breadth-first search.
pub(super) struct Survey<'a> {
    pub(super) graph: &'a Edges,
    pub(super) states: &'a dyn States,
    pub(super) has_walking: bool,
    pub(super) frame: Frame,
    pub(super) ask: Ask,
}

impl Survey<'_> {
    pub(super) fn analyze(&self, meter: &mut Meter) -> Result<Analysis, Limit> {
        let Self { graph, ask, .. } = *self;
        let mut analysis = Analysis::bare(Answer::of(Verdict::Unsolvable, graph.states().into()));
        let is_roaming = ask.extra == Extra::Roaming;
        let distances = &graph.distances_to(if is_roaming { &[0] } else { graph.wins() }, meter)?;
        if meter.left_out && (is_roaming || distances.cost(0).is_none()) {
            meter.report(graph.states().into(), 1);
            return Err(Limit::Endless);
        }
        analysis.traps = ask.traps.then(|| self.traps(distances));
        if is_roaming {
            return Ok(analysis);
        } else if ask.map {
            self.map(distances, &mut analysis, meter)?;
        }
        self.find_solutions(distances, &mut analysis, meter)?;
        if matches!(ask.extra, Extra::WinningMoves | Extra::Assessment) {
            let live = |id: &u32| distances.cost(*id).is_some();
            let moves = (0..graph.states()).filter(live).flat_map(|id| graph.targets(id));
            analysis.details.get_or_insert_default().winning_moves =
                Some(moves.filter(|to| live(to)).count() as u64);
        }
        if ask.extra == Extra::Assessment {
            let assessment = self.assess(distances, &analysis, meter);
            analysis.details.get_or_insert_default().assessment = Some(assessment);
        } else if ask.extra == Extra::EventGraph {
            analysis.details.get_or_insert_default().event_graph = self.event_graph(meter)?;
        }
        Ok(analysis)
    }

    fn traps(&self, distances: &Distances) -> Traps {
        let graph = self.graph;
        let dead_ends =
            || (0..graph.states()).filter(|&id| distances.cost(id).is_none() && !graph.is_win(id));
        // The first is the nearest.
        let first_trap = dead_ends().next().map(|mut at| {
            let mut steps = Vec::new();
            while let Some(parent) = distances.parent(at) {
                let edge = graph.edges(parent).find(|&edge| graph.target(edge) == at);
                steps.push(self.states.step(edge.expect("a parent has an edge to its child")));
                at = parent;
            }
            steps.reverse();
            Route::from_steps(steps)
        });
        let reachable = u64::from(graph.states()) - graph.wins().len() as u64;
        Traps { reachable, dead_ends: dead_ends().count() as u64, first_trap }
    }

    fn map(
        &self,
        distances: &Distances,
        analysis: &mut Analysis,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let (width, height) = self.frame.size;
        let [mut notes, mut at_start] = [Vec::new(), Vec::new()];
        for notes in [&mut notes, &mut at_start].into_iter().take(1 + usize::from(self.has_walking))
        {
            meter.reserve(notes, width * height)?;
            notes.resize(width * height, Note::default());
        }
        let mut do_objects_move = false;
        for id in 0..self.graph.states() {
            meter.proceed(1)?;
            let Some(cell) = self.states.cell(id).map(|cell| cell.index(width)) else { continue };
            let add_to = |note: &mut Note| {
                note.distance = note.distance.into_iter().chain(distances.cost(id)).min();
                note.dead_end |= distances.cost(id).is_none();
            };
            add_to(&mut notes[cell]);
            if self.has_walking {
                let mut is_as_at_start = [false];
                self.states.differ_only_in_player(0, &[id], &mut is_as_at_start);
                if is_as_at_start[0] { add_to(&mut at_start[cell]) } else { do_objects_move = true }
            }
        }
        analysis.notes = notes;
        if do_objects_move {
            analysis.details.get_or_insert_default().notes_at_start = at_start;
        }
        Ok(())
    }

    fn find_solutions(
        &self,
        distances: &Distances,
        analysis: &mut Analysis,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let Self { graph, states, frame, ask, .. } = *self;
        let Some(cost) = distances.cost(0) else {
            analysis.optimal_solutions = Some(Solutions::new(0));
            return Ok(());
        };
        let cost = cost + frame.opening_cost.map_or(0, u64::from);
        meter.report(graph.states().into(), cost);
        let tight = Tight { graph, distances: Some(distances) };
        let mut touch_between = |from, to| match ask.map {
            true => touch(&mut analysis.notes, frame, [states.cell(from), states.cell(to)]),
            false => 0,
        };
        touch_between(0, 0);
        let entering = tight.walk(meter, &mut touch_between)?;
        analysis.optimal_solutions = Some(tight.count(entering, meter)?);
        analysis.listed = tight.list(ask.list.max(1), &|edge| states.step(edge), meter)?;
        analysis.answer.verdict =
            Verdict::Solved { cost: cost.into(), moves: analysis.listed[0].clone() };
        analysis.listed.truncate(ask.list);
        Ok(())
    }

    fn areas(&self, meter: &mut Meter) -> Result<Areas<'_>, Limit> {
        let graph = self.graph;
        if !self.has_walking {
            return Areas::new(graph, None, meter);
        }
        let mut is_quiet = meter.zeros(graph.edge_count())?;
        for id in 0..graph.states() {
            meter.proceed(1)?;
            // A win has no moves, so it is an area by itself whatever is said of the way in.
            self.states.differ_only_in_player(
                id,
                graph.targets(id),
                &mut is_quiet[graph.edges(id)],
            );
        }
        let areas = Areas::new(graph, Some(&is_quiet), meter);
        meter.release(is_quiet);
        areas
    }

    /// A limit only leaves figures out.
    fn assess(&self, distances: &Distances, analysis: &Analysis, meter: &mut Meter) -> Assessment {
        let Some(solutions) =
            analysis.optimal_solutions.as_ref().filter(|_| distances.cost(0).is_some())
        else {
            return Assessment::hopeless();
        };
        let (mut assessment, has_costs) =
            (Assessment::default(), self.frame.opening_cost.is_some());
        let _ = self.areas(meter).and_then(|areas| {
            let plainly_lost = &|ids: &[u32]| self.states.plainly_lost(ids);
            let level = Winnable {
                moves: self.graph,
                distances,
                has_costs,
                areas: &areas,
                solutions,
                plainly_lost,
            };
            assessment.fill(&level, meter)
        });
        assessment
    }

    fn event_graph(&self, meter: &mut Meter) -> Result<Option<EventGraph>, Limit> {
        let (Self { graph, states, .. }, areas) = (self, self.areas(meter)?);
        if areas.events().states() as usize > MOST_AREAS {
            return Ok(None);
        }
        let to_win = areas.events().steps_to_wins(meter)?;
        let mut drawn = EventGraph { areas: Vec::new(), events: Vec::new() };
        let mut numbers = vec![None; areas.events().states() as usize];
        let mut number_of = |state| {
            *numbers[areas.of(state) as usize].get_or_insert_with(|| {
                drawn
                    .areas
                    .push(Area { cell: states.cell(state), to_win: to_win.cost(areas.of(state)) });
                drawn.areas.len() - 1
            })
        };
        number_of(0);
        for from in 0..graph.states() {
            for edge in graph.edges(from).filter(|&edge| areas.is_event(from, graph.target(edge))) {
                let (ends, cell) =
                    ([from, graph.target(edge)].map(&mut number_of), states.cell(from));
                meter.reserve(&mut drawn.events, 1)?;
                drawn.events.push(Event {
                    ends,
                    step: states.step(edge),
                    cell: cell.filter(|_| self.has_walking),
                });
            }
        }
        Ok(Some(drawn))
    }
}

/// Marks both ends of a move, and the cells between if it slides along a line. Returns the work
/// done.
fn touch(notes: &mut [Note], frame: Frame, ends: [Option<Cell>; 2]) -> u64 {
    let (width, _) = frame.size;
    ends.iter().flatten().for_each(|cell| notes[cell.index(width)].touched = true);
    let [Some(from), Some(to)] = ends else { return 0 };
    let Some(dir) = from.toward(to).filter(|_| frame.slides) else { return 0 };
    let [from, to] = [from, to].map(|cell| cell.index(width));
    let line =
        notes[from.min(to)..from.max(to)].iter_mut().step_by(dir.offset(width).unsigned_abs());
    let work = line.len() as u64 / 8;
    line.for_each(|note| note.touched = true);
    work
}
