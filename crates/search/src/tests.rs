//! Every algorithm and store against Bellman-Ford, on seeded random graphs.

use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use super::graph::{self, Reach};
use super::tuned::{Frontier, best_first};
use super::*;

/// Node 0 is the start. A move is an index into a node's edges.
struct Graph {
    edges: Vec<Vec<(u32, u32)>>,
    wins: Vec<bool>,
}

impl Graph {
    fn random(rng: &mut fastrand::Rng, costs: &[u32]) -> Self {
        // The largest have layers that are wide enough for threads.
        let nodes = if rng.u8(..40) == 0 {
            20_000
        } else {
            [rng.u32(1..10), rng.u32(1..600)][rng.usize(..2)]
        };
        let mut edges = vec![Vec::new(); nodes as usize];
        for out in &mut edges {
            for _ in 0..rng.u32(0..6) {
                out.push((rng.u32(..nodes), costs[rng.usize(..costs.len())]));
            }
        }
        Self { edges, wins: (0..nodes).map(|_| rng.u32(..nodes) == 0).collect() }
    }

    /// Each node's cheapest way to a win.
    fn remaining(&self) -> Vec<Option<u64>> {
        let mut best: Vec<_> = self.wins.iter().map(|&win| win.then_some(0)).collect();
        loop {
            let before = best.clone();
            for (node, out) in self.edges.iter().enumerate() {
                let through =
                    out.iter().filter_map(|&(to, cost)| Some(best[to as usize]? + u64::from(cost)));
                best[node] = through.chain(best[node]).min();
            }
            if best == before {
                return best;
            }
        }
    }

    /// The cost of some moves, which must win.
    fn replay(&self, moves: &[usize]) -> u64 {
        let (end, paid) = moves.iter().fold((0, 0), |(node, paid), &edge| {
            let (to, cost) = self.edges[node][edge];
            (to as usize, paid + u64::from(cost))
        });
        assert!(self.wins[end]);
        paid
    }

    fn assert_answers(&self, outcome: Outcome<Vec<usize>>) {
        let expected = self.remaining()[0];
        match outcome.verdict {
            Verdict::Solved { cost, moves } => {
                assert_eq!((Some(cost), self.replay(&moves)), (expected, cost))
            }
            Verdict::Unsolvable => assert_eq!(expected, None),
            Verdict::Stopped { at_least, .. } => {
                assert!(expected.is_none_or(|cost| at_least <= cost))
            }
        }
    }
}

/// A node as each store wants it.
trait Node: Clone {
    fn new(number: u32) -> Self;
    fn number(&self) -> usize;
}

impl Node for u32 {
    fn new(number: u32) -> Self {
        number
    }
    fn number(&self) -> usize {
        *self as usize
    }
}

impl Node for Vec<u8> {
    fn new(number: u32) -> Self {
        number.to_le_bytes()[..3].to_vec()
    }
    fn number(&self) -> usize {
        self.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte))
    }
}

struct Stored<'a, N, S>(&'a Graph, PhantomData<fn() -> (N, S)>);

impl<N: Node, S: Store<N>> Rules for Stored<'_, N, S> {
    type State = N;
    type Move = usize;
    type Store = S;

    fn start(&self) -> N {
        N::new(0)
    }

    fn successors(&self, node: &mut N, mut visit: impl FnMut(usize, &N, u32)) {
        for (edge, &(to, cost)) in self.0.edges[node.number()].iter().enumerate() {
            visit(edge, &N::new(to), cost);
        }
    }

    fn is_win(&self, node: &N) -> bool {
        self.0.wins[node.number()]
    }
}

/// The same graph seven states at a time, in keys that grow. It leaves out the moves from the
/// node that it is given.
struct Batched<'a>(&'a Graph, Option<usize>);

impl BatchRules for Batched<'_> {
    type State = Vec<u8>;
    type Move = usize;
    type Store = Padded;
    type Scratch<'a>
        = Vec<u8>
    where
        Self: 'a;

    const BATCH: usize = 7;

    fn initial(&self) -> Vec<u8> {
        vec![0; 3]
    }

    fn is_goal(&self, node: &Vec<u8>) -> bool {
        self.0.wins[node.number()]
    }

    fn scratch(&self, _: Watch) -> Vec<u8> {
        Vec::new()
    }

    fn expand(
        &self,
        key: &mut Vec<u8>,
        nodes: &mut [Vec<u8>],
        mut visit: impl FnMut(usize, usize, &Vec<u8>, u32),
    ) -> Result<Expansion, Limit> {
        if nodes.iter().any(|node| Some(node.number()) == self.1) {
            return Ok(Expansion::Incomplete);
        }
        for (place, node) in nodes.iter().enumerate() {
            for (edge, &(to, cost)) in self.0.edges[node.number()].iter().enumerate() {
                key.clear();
                key.extend(&to.to_le_bytes()[..4 - to.leading_zeros() as usize / 8]);
                visit(place, edge, key, cost);
            }
        }
        Ok(Expansion::Complete)
    }
}

/// Depth first.
impl<N> Frontier<N> for Vec<u32> {
    fn push(&mut self, new: tuned::Arrival<N>, _: &mut Meter) -> Result<(), Limit> {
        self.push(new.id);
        Ok(())
    }

    fn pop(&mut self) -> Option<u32> {
        self.pop()
    }
}

fn agrees_with_bellman_ford<'a, R>(rules_of: impl Fn(&'a Graph) -> R)
where
    R: BatchRules<State: Node, Move = usize, Store: Store<R::State, Arena: Send>> + Sync,
{
    let mut rng = fastrand::Rng::with_seed(7);
    let (mut search, unlimited) = (Search::new(), Budget::default());
    for round in 0..400 {
        let limited = round % 4 == 3;
        let budget = match limited {
            true => Budget::default().max_states([rng.u64(..50), 9000][rng.usize(..2)]),
            false => Budget::default(),
        };
        let check = |graph: &Graph, outcome: Outcome<_>| {
            assert!(limited || !matches!(outcome.verdict, Verdict::Stopped { .. }));
            graph.assert_answers(outcome);
        };
        let unit = &*Box::leak(Box::new(Graph::random(&mut rng, &[1])));
        let alone = search.bfs(&rules_of(unit), &budget);
        assert_eq!(search.par_bfs(&rules_of(unit), &budget.clone().threads(2 + round % 3)), alone);
        check(unit, alone);

        let costs = [0, 0, 1, 2, 7, 1000, u32::MAX];
        let weighted = &*Box::leak(Box::new(Graph::random(&mut rng, &costs)));
        let (rules, remaining) = (rules_of(weighted), weighted.remaining());
        check(weighted, search.dijkstra(&rules, &budget));
        check(weighted, search.par_astar(&rules, &budget.clone().threads(2 + round % 3)));

        // Admissible but wildly inconsistent, so that states must be reopened.
        let estimates: Vec<_> =
            remaining.iter().map(|left| rng.u64(..=left.unwrap_or(99))).collect();
        check(weighted, search.astar(&rules, |node| estimates[node.number()], &budget));

        let threaded = unlimited.clone().threads(1 + round % 2);
        let meter = &mut Meter::new(&threaded).unwrap();
        let any = best_first(&rules, &mut Vec::new(), meter).unwrap();
        assert_eq!(any.is_some(), remaining[0].is_some());
        if let Some(moves) = any {
            let [near, far] = [10, 1 << 20].map(|it| tuned::shorten(&rules, &moves, it, meter));
            assert!(weighted.replay(&near.unwrap()) <= weighted.replay(&moves));
            assert_eq!(Some(weighted.replay(&far.unwrap())), remaining[0]);
        }

        let whole = graph::Graph::explore(&rules, Reach::AllByCost, meter).unwrap();
        let (distances, mut node) = (whole.distances(meter).unwrap(), rules.initial());
        for id in 0..whole.states() {
            whole.load(id, &mut node);
            assert_eq!(distances.cost(id), remaining[node.number()]);
        }
    }
}

#[test]
fn each_store_agrees_with_bellman_ford() {
    agrees_with_bellman_ford(|graph| Stored::<u32, Dense>(graph, PhantomData));
    agrees_with_bellman_ford(|graph| Stored::<u32, Hashed<_>>(graph, PhantomData));
    agrees_with_bellman_ford(|graph| Stored::<Vec<u8>, Hashed<_>>(graph, PhantomData));
    agrees_with_bellman_ford(|graph| Stored::<Vec<u8>, Packed>(graph, PhantomData));
}

#[test]
fn batches_of_growing_keys_agree_with_bellman_ford() {
    agrees_with_bellman_ford(|graph| Batched(graph, None));
}

/// A graph whose nodes are small states, expanded five at a time.
struct SmallBatched<'a>(&'a Graph);

impl BatchRules for SmallBatched<'_> {
    type State = u32;
    type Move = usize;
    type Store = Hashed<u32>;
    type Scratch<'a>
        = ()
    where
        Self: 'a;

    const BATCH: usize = 5;

    fn initial(&self) -> u32 {
        0
    }

    fn is_goal(&self, node: &u32) -> bool {
        self.0.wins[node.number()]
    }

    fn scratch(&self, _: Watch) {}

    fn expand(
        &self,
        (): &mut (),
        nodes: &mut [u32],
        mut visit: impl FnMut(usize, usize, &u32, u32),
    ) -> Result<Expansion, Limit> {
        for (place, node) in nodes.iter().enumerate() {
            for (edge, (to, cost)) in self.0.edges[node.number()].iter().enumerate() {
                visit(place, edge, to, *cost);
            }
        }
        Ok(Expansion::Complete)
    }
}

#[test]
fn batches_of_small_states_agree_with_bellman_ford() {
    agrees_with_bellman_ford(SmallBatched);
}

/// A graph's edges in reverse, from one more node that leads to each win.
struct Reversed(Vec<Vec<(u32, u32)>>);

impl Rules for Reversed {
    type State = u32;
    type Move = ();
    type Store = Dense;

    fn start(&self) -> u32 {
        self.0.len() as u32 - 1
    }

    fn successors(&self, node: &mut u32, mut visit: impl FnMut((), &u32, u32)) {
        self.0[*node as usize].iter().for_each(|(to, cost)| visit((), to, *cost));
    }

    fn is_win(&self, _: &u32) -> bool {
        false
    }
}

#[test]
fn a_search_from_both_ends_agrees_with_bellman_ford() {
    let mut rng = fastrand::Rng::with_seed(8);
    for round in 0..600 {
        let graph = Graph::random(&mut rng, &[0, 1, 1, 2, 7, 1000]);
        let mut edges = vec![Vec::new(); graph.edges.len()];
        for (from, out) in (0..).zip(&graph.edges) {
            out.iter().for_each(|&(to, cost)| edges[to as usize].push((from, cost)));
        }
        let back = Graph { wins: (0..edges.len()).map(|node| node == 0).collect(), edges };
        let (ahead, behind, mut edges) = (graph.remaining(), back.remaining(), back.edges);
        edges.push((0..).zip(&graph.wins).filter(|it| *it.1).map(|(win, _)| (win, 0)).collect());

        let parts = [rng.u64(1..4), rng.u64(1..4)];
        let bounds = |&node: &u32| match round % 3 {
            0 => Some([0, 0]),
            _ => {
                let exact = [ahead[node as usize]?, behind[node as usize]?];
                Some([0, 1].map(|side| (exact[side] / parts[side]) as u32))
            }
        };
        let states = if round % 4 == 3 { rng.u64(..50) } else { u64::MAX };
        let budget = Budget::default().max_states(states).threads(1 + round % 2);
        let sides = (&Stored::<u32, Dense>(&graph, PhantomData), &Reversed(edges));
        let outcome = Meter::run(&budget, |it| tuned::from_both_ends(sides, bounds, u64::MAX, it));
        assert!(states < u64::MAX || outcome.verdict.stopped_by().is_none());
        graph.assert_answers(outcome);
    }
}

#[test]
fn a_move_that_is_left_out_spoils_a_proof() {
    let line = Graph { edges: vec![vec![(1, 1)], vec![(2, 1)], vec![]], wins: vec![false; 3] };
    let (rules, budget) = (Batched(&line, Some(1)), Budget::default());
    for outcome in [Search::new().bfs(&rules, &budget), Search::new().dijkstra(&rules, &budget)] {
        assert_eq!(outcome.verdict.stopped_by(), Some(Limit::Endless));
    }
}

/// A plane with no end and no win.
struct Endless;

impl Rules for Endless {
    type State = (u32, u32);
    type Move = ();
    type Store = Hashed<(u32, u32)>;

    fn start(&self) -> (u32, u32) {
        (0, 0)
    }

    fn successors(
        &self,
        &mut (x, y): &mut (u32, u32),
        mut visit: impl FnMut((), &(u32, u32), u32),
    ) {
        visit((), &(x + 1, y), 1);
        visit((), &(x, y + 1), 1);
    }

    fn is_win(&self, _: &(u32, u32)) -> bool {
        false
    }
}

#[test]
fn each_limit_stops_an_endless_search() {
    let flag = Arc::new(AtomicBool::new(false));
    let raised = flag.clone();
    let cancelling = Budget::default()
        .cancel_on(flag)
        .on_progress(move |_| raised.store(true, Ordering::Relaxed));
    for (budget, limit) in [
        (Budget::default().max_states(1000), Limit::States),
        (Budget::default().max_memory(100_000), Limit::Memory),
        (Budget::default().timeout(Duration::ZERO), Limit::Time),
        (cancelling, Limit::Cancelled),
    ] {
        for outcome in
            [Search::new().bfs(&Endless, &budget), Search::new().dijkstra(&Endless, &budget)]
        {
            assert!(matches!(outcome.verdict, Verdict::Stopped { by, .. } if by == limit));
        }
    }
}

#[test]
fn tables_stay_within_the_memory_budget() {
    let mut search = Search::new();
    for bytes in [1 << 20, 50_000, 3 << 20] {
        let outcome = search.bfs(&Endless, &Budget::default().max_memory(bytes));
        assert!(search.bytes() <= bytes);
        assert!(outcome.states as usize > bytes / 50, "most of the budget is put to use");
    }
}

#[test]
fn progress_reports_a_rising_bound() {
    let bound = Arc::new(AtomicU64::new(0));
    let seen = bound.clone();
    let budget = Budget::default().max_states(100_000).on_progress(move |progress| {
        assert!(seen.swap(progress.at_least, Ordering::Relaxed) <= progress.at_least);
    });
    Search::new().bfs(&Endless, &budget);
    assert!(bound.load(Ordering::Relaxed) > 400);
}
