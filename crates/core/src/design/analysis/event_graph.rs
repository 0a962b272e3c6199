//! The graph of events, and its text in Graphviz's DOT.

use std::fmt::Write;

use crate::design::{Move, counted};
use crate::grid::{Cell, printable};

/// The most areas that a graph is kept for.
pub const MOST_AREAS: usize = 10_000;

/// The areas that the player can walk about in, and the events between them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EventGraph {
    /// In the order in which play comes to them, so the start is first.
    pub(super) areas: Vec<Area>,
    pub(super) events: Vec<Event>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Area {
    /// Where the player first enters it.
    pub(super) cell: Option<Cell>,
    /// The fewest events from it to a win.
    pub(super) to_win: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Event {
    pub(super) ends: [usize; 2],
    pub(super) step: Move,
    /// Where it is made, if the player may have to walk there.
    pub(super) cell: Option<Cell>,
}

impl EventGraph {
    /// As a digraph with a title. The events of the wins with the fewest are bold.
    pub fn dot(&self, title: &str) -> String {
        let title =
            printable(title).replace('&', "&amp;").replace('\\', "\\\\").replace('"', "\\\"");
        let mut dot = format!("digraph {{\n  label=\"{title}\" labelloc=t\n");
        dot += "  node [shape=box style=\"rounded,filled\" fillcolor=white]\n";
        for (number, Area { cell, to_win }) in self.areas.iter().enumerate() {
            let (outlook, look) = match *to_win {
                Some(0) => ("win".to_owned(), " fillcolor=palegreen peripheries=2"),
                Some(events) => (counted(events.into(), "event") + " to win", ""),
                None => ("dead end".to_owned(), " fillcolor=mistyrose shape=octagon"),
            };
            let start = if number == 0 { "start\\n" } else { "" };
            let place = cell.map(|cell| format!("{cell}\\n")).unwrap_or_default();
            let _ = writeln!(dot, "  {number} [label=\"{start}{place}{outlook}\"{look}]");
        }
        let on_a_best_way = self.best_ways();
        for event @ Event { ends: [from, to], step, cell } in &self.events {
            let place = cell.map(|cell| format!(" from {cell}")).unwrap_or_default();
            let look =
                if on_a_best_way[*from] && self.is_progress(event) { " penwidth=3" } else { "" };
            let _ = writeln!(dot, "  {from} -> {to} [label=\"{}{place}\"{look}]", step.letter());
        }
        dot + "}\n"
    }

    fn is_progress(&self, event: &Event) -> bool {
        let [before, after] = event.ends.map(|area| self.areas[area].to_win);
        after.is_some() && after < before
    }

    /// For each area, whether progress alone leads there.
    fn best_ways(&self) -> Vec<bool> {
        let mut progress =
            Vec::from_iter(self.events.iter().filter(|it| self.is_progress(it)).map(|it| it.ends));
        progress.sort_by_key(|&[from, _]| std::cmp::Reverse(self.areas[from].to_win));
        let mut is_reached = Vec::from_iter((0..self.areas.len()).map(|area| area == 0));
        progress.into_iter().for_each(|[from, to]| is_reached[to] |= is_reached[from]);
        is_reached
    }
}
