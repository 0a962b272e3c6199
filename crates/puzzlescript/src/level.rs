//! One level of a game, as a puzzle.

use std::fmt;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::board::Board;
use super::picture;
use super::remarks::Remarks;
use super::rule::{Command, Push};
use super::script::{Map, Script, Stage};
use super::solver::{self, Start};
use super::stepwise::Stepwise;
use super::turn::{self, AGAIN_LIMIT, Fault, Outcome, Position, WORK_LIMIT};
use kletka_core::design::{
    Analysis, Answer, Ask, Described, Drawable, Evidence, Frame, Gridded, Info, Line, Live, Move,
    Optimality, Playable, Question, Replay, Route, Searchable, Verifiable, Want, replay_with,
};
use kletka_core::grid::Cell;
use kletka_core::scene::{Scene, Screen};
use kletka_search::{Budget, Limit, Meter, Progress, Watch};

/// A level of a [`GameFile`](super::GameFile), with that game's rules. It prints as rows of the
/// legend's characters.
#[derive(Clone)]
pub struct Level {
    pub(super) script: Arc<Script>,
    /// Its place among the script's stages.
    stage: usize,
    /// Before any rule has run.
    pub(super) board: Board,
    seed: Arc<str>,
    /// For each move that is made outside a search, as in play or for a picture.
    move_budget: Budget,
    /// Its rules run only for a level that is used.
    opening: OnceLock<Opening>,
}

/// What came of the rules of a level's start.
#[derive(Clone)]
struct Opening {
    state: State,
    /// What cut them short.
    fault: Option<Fault>,
    /// As [`Outcome::drew`].
    drew: Option<usize>,
}

/// A position, and what only live play keeps beside it. In a search that is always empty.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(super) position: Position,
    checkpoint: Option<Arc<Board>>,
    messages: Vec<String>,
}

impl From<Position> for State {
    fn from(position: Position) -> Self {
        Self { position, checkpoint: None, messages: Vec::new() }
    }
}

impl State {
    /// The state of live play after a move, or after the rules of a level's start.
    fn after(outcome: Outcome, checkpoint: Option<&Arc<Board>>) -> Self {
        Self {
            position: outcome.position,
            checkpoint: outcome.checkpoint.map(Arc::new).or_else(|| checkpoint.cloned()),
            messages: outcome.messages.into_iter().map(str::to_owned).collect(),
        }
    }
}

/// Why a move is illegal.
#[derive(Debug)]
pub enum Refusal {
    NoAction,
    NoClock,
    /// With what the rules had to say.
    Rules(Fault, Vec<String>),
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoAction => f.write_str("this game has no action, since it says `noaction`"),
            Self::NoClock => f.write_str("only a real-time game has a move that waits"),
            Self::Rules(fault, messages) => {
                write!(f, "{fault}")?;
                messages.iter().try_for_each(|text| write!(f, "; the game says \"{text}\""))
            }
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unchanged => f.write_str("it changes nothing"),
            Self::Cancelled => f.write_str("the rules cancel it"),
            Self::Restart => f.write_str("a rule restarts the level"),
            Self::Endless => write!(f, "`again` goes on for more than {AGAIN_LIMIT} turns"),
            Self::Stopped(Limit::Memory) => {
                f.write_str("the rules need more memory than is allowed")
            }
            Self::Stopped(_) => f.write_str("the rules take longer than is allowed"),
            Self::Overworked => write!(f, "the rules look at more than {WORK_LIMIT} cells"),
        }
    }
}

impl Level {
    pub(super) fn new(
        script: Arc<Script>,
        stage: usize,
        board: Board,
        seed: Arc<str>,
        move_budget: Budget,
    ) -> Self {
        Self { script, stage, board, seed, move_budget, opening: OnceLock::new() }
    }

    /// The level in the same place of its game, with other rules or other cells.
    pub(super) fn altered(&self, script: Arc<Script>, board: Board) -> Self {
        Self::new(script, self.stage, board, Arc::clone(&self.seed), self.move_budget.clone())
    }

    /// The line of its first row in its game's text, from 1.
    pub(crate) fn first_line(&self) -> Option<usize> {
        Some(self.map()?.line)
    }

    pub(super) fn map(&self) -> Option<&Map> {
        let Stage::Map(map) = self.script.stages.get(self.stage)? else { return None };
        Some(map)
    }

    fn opening(&self) -> &Opening {
        self.opening.get_or_init(|| self.open(&self.watch()))
    }

    fn open(&self, watch: &Watch) -> Opening {
        let outcome = turn::open(&self.script, self.loaded(), watch);
        let (fault, drew) = (outcome.fault, outcome.drew);
        let mut state = State::after(outcome, None);
        let before = self.script.stages.get(..self.stage).unwrap_or_default();
        let first = before.iter().rposition(|stage| matches!(stage, Stage::Map(_)));
        state.messages.splice(..0, messages(&before[first.map_or(0, |map| map + 1)..]));
        Opening { state, fault, drew }
    }

    /// The position before any rule has run.
    pub(super) fn loaded(&self) -> Position {
        Position::new(&self.script, self.board.clone(), &self.seed)
    }

    /// The limits of one move that begins now.
    fn watch(&self) -> Watch {
        Meter::new(&self.move_budget).map(|meter| meter.watch()).unwrap_or_default()
    }

    /// Where a search of the whole level begins.
    pub(super) fn search_start(&self) -> Start<'_> {
        let Opening { state, drew, .. } = self.opening();
        let before_draws = drew.map(|line| (&self.board, line));
        Start { script: &self.script, position: &state.position, before_draws }
    }

    fn solve_from_start(&self, optimality: Optimality, budget: &Budget) -> Answer {
        if let Err(by) = self.prepare(budget) {
            return Answer::stopped(Progress::default(), by);
        }
        let (answer, remarks) = self.solve_from(self.search_start(), optimality, budget);
        self.remarked(answer, remarks)
    }

    fn solve_from(
        &self,
        start: Start,
        optimality: Optimality,
        budget: &Budget,
    ) -> (Answer, Remarks) {
        match solver::suits(&self.script, start.position) {
            true => solver::solve(start, optimality, budget),
            false => (Stepwise::new(self, start.position).solve(budget), self.plain_remarks()),
        }
    }

    /// The plain engine follows the seed wherever a game has a random rule.
    fn plain_remarks(&self) -> Remarks {
        Remarks { seed_line: self.script.random_line(), ..Remarks::default() }
    }

    fn remarked(&self, mut answer: Answer, remarks: Remarks) -> Answer {
        let wins_under_message = self.wins_under_message(answer.route());
        answer.evidence = self.evidence(Remarks { wins_under_message, ..remarks });
        answer
    }

    pub(super) fn evidence(&self, remarks: Remarks) -> Option<Box<Evidence>> {
        remarks.evidence(&self.seed)
    }

    fn wins_under_message(&self, route: &Route) -> bool {
        let rules = self.script.early.rules().chain(self.script.late.rules());
        if !rules.flat_map(|rule| &rule.commands).any(|it| matches!(it, Command::Message(_))) {
            return false;
        }
        let watch = &self.watch();
        let last = route.moves().try_fold((self.start().position, false), |(from, _), step| {
            let outcome = self.perform(&from, step, watch).ok().filter(|it| it.fault.is_none())?;
            Some((outcome.position, outcome.won_under_message))
        });
        last.is_some_and(|(_, is_under_message)| is_under_message)
    }

    fn push(&self, step: Move) -> Result<Option<Push>, Refusal> {
        match Push::of(step) {
            Some(Push::Action) if self.script.prelude.no_action => Err(Refusal::NoAction),
            None if self.tick().is_none() => Err(Refusal::NoClock),
            push => Ok(push),
        }
    }

    /// A move that leaves the board as it is still counts if it uses up time or draws.
    pub(super) fn perform(
        &self,
        from: &Position,
        step: Move,
        watch: &Watch,
    ) -> Result<Outcome<'_>, Refusal> {
        let mut outcome = turn::perform(&self.script, from.clone(), self.push(step)?, watch);
        let counts = step == Move::Wait || outcome.position != *from;
        outcome
            .fault
            .take_if(|fault| counts && matches!(fault, Fault::Unchanged | Fault::Cancelled));
        Ok(outcome)
    }

    fn play_watched(
        &self,
        from: &State,
        step: Move,
        watch: &Watch,
    ) -> Result<(State, u32), Refusal> {
        let Outcome { position, fault, .. } = self.perform(&from.position, step, watch)?;
        fault.map_or(Ok((position.into(), 1)), |fault| Err(Refusal::Rules(fault, Vec::new())))
    }

    /// Brings back the checkpoint or the level as it was drawn, and runs the rules of a start.
    fn restart(&self, from: &State) -> State {
        let board = from.checkpoint.as_deref().unwrap_or(&self.board).clone();
        let outcome = turn::open(&self.script, from.position.with_board(board), &self.watch());
        State::after(outcome, from.checkpoint.as_ref())
    }
}

fn messages(stages: &[Stage]) -> impl Iterator<Item = String> {
    stages.iter().filter_map(|stage| match stage {
        Stage::Message(text) => Some(text.clone()),
        Stage::Map(_) => None,
    })
}

impl Playable for Level {
    const MOVES: &'static [Move] =
        &[Move::UP, Move::DOWN, Move::LEFT, Move::RIGHT, Move::Action, Move::Wait];

    const HAS_WALKING: bool = true;
    type Position = State;

    type Fault = Refusal;

    fn start(&self) -> State {
        self.opening().state.position.clone().into()
    }

    fn offers(&self, step: Move) -> bool {
        self.push(step).is_ok()
    }

    fn play(&self, from: &State, step: Move) -> Result<(State, u32), Refusal> {
        self.play_watched(from, step, &self.watch())
    }

    fn is_won(&self, state: &State) -> bool {
        state.position.won
    }

    fn differ_only_in_player(&self, one: &State, other: &State) -> bool {
        self.script.differ_only_in_player(&one.position, &other.position)
    }
}

impl Gridded for Level {
    fn size(&self) -> (usize, usize) {
        self.board.size()
    }

    fn memory(&self) -> usize {
        2 * self.board.memory()
    }

    /// Leaves only the background in a cell that has no player.
    fn cleared(&self, cell: Cell) -> Option<Self> {
        let (script, cell) = (&self.script, cell.index(self.size().0));
        if script.player.selects(&self.board, cell) {
            return None;
        }
        let mut board = self.board.clone();
        for object in self.board.objects(cell).filter(|&id| !script.is_background(id)) {
            board.set(cell, object, false);
        }
        (board != self.board).then(|| self.altered(Arc::clone(script), board))
    }
}

impl Drawable for Level {
    fn scene(&self, state: &State) -> Scene {
        picture::scene(&self.script, &state.position.board)
    }

    fn cell(&self, state: &State) -> Option<Cell> {
        self.script.first_player(&state.position.board)
    }
}

impl Described for Level {
    const INFO: Info = Info {
        name: "puzzlescript",
        title: "PuzzleScript",
        welcome: "The rules below make the game. \
                  Paint the level or change a rule, and it is solved again.",
        about: "Any game written in PuzzleScript, with rules of your own",
        guide: include_str!("guide.txt"),
    };

    fn game_title(&self) -> Option<&str> {
        self.script.prelude.title.as_deref().filter(|title| !title.is_empty())
    }

    fn is_meant_unwinnable(&self) -> bool {
        self.map().is_some_and(|map| map.is_meant_unwinnable && map.board == self.board)
    }

    fn without_line(&self, line: Line) -> Option<Self> {
        let is_kept = |cell: &Cell| {
            ![Line::Column(cell.x as usize), Line::Row(cell.y as usize)].contains(&line)
        };
        let (kept, (width, height)) =
            (Vec::from_iter(Cell::all(self.size()).filter(is_kept)), self.size());
        let size = if let Line::Row(_) = line { (width, height - 1) } else { (width - 1, height) };
        let mut board = (!kept.is_empty() && kept.len() < width * height)
            .then(|| Board::new(size, self.script.objects.len()))?;
        for (place, cell) in kept.into_iter().enumerate() {
            self.board.objects(cell.index(width)).for_each(|object| board.set(place, object, true));
        }
        Some(self.altered(Arc::clone(&self.script), board))
    }

    /// The names of each cell's objects, which no edit of the rules, legend or layers changes.
    fn write_identity(&self, out: &mut impl fmt::Write) -> fmt::Result {
        write!(out, "{}", self.size().0)?;
        (0..self.board.cells()).try_for_each(|cell| {
            let objects = self.board.objects(cell).map(|id| self.script.objects[id].name.as_str());
            let mut names = Vec::from_iter(objects);
            names.sort_unstable();
            write!(out, "|{}", names.join(" "))
        })
    }
}

impl Searchable for Level {
    fn search(&self, _want: Want, budget: &Budget) -> Answer {
        self.solve_from_start(Optimality::Shortest, budget)
    }

    fn search_any(&self, budget: &Budget) -> Answer {
        self.solve_from_start(Optimality::Any, budget)
    }

    fn search_from(&self, from: &State, optimality: Optimality, budget: &Budget) -> Answer {
        let start = Start { script: &self.script, position: &from.position, before_draws: None };
        let (mut answer, mut remarks) = self.solve_from(start, optimality, budget);
        // The moves that led there may have met draws that the search has not.
        if from.position != self.loaded().with_board(from.position.board.clone()) {
            remarks.seed_line = remarks.seed_line.or(self.script.random_line());
        }
        answer.evidence = self.evidence(remarks);
        answer
    }

    fn mechanics(&self) -> Vec<&str> {
        self.script.mechanics.iter().map(|(name, _)| name.as_str()).collect()
    }

    /// The rules of the level's start are no move, and may use anything.
    fn forbidding(&self, mechanics: &[&str]) -> Option<Self> {
        let lines =
            mechanics.iter().map(|name| self.script.lines_of(name)).collect::<Option<Vec<_>>>()?;
        let script = Arc::new(self.script.forbidding(&lines.concat()));
        Some(Self {
            opening: self.opening().clone().into(),
            ..self.altered(script, self.board.clone())
        })
    }

    fn survey(&self, ask: Ask, budget: &Budget) -> Analysis {
        if let Err(by) = self.prepare(budget) {
            return Analysis::bare(Answer::stopped(Progress::default(), by));
        }
        let start = self.search_start();
        let (mut analysis, remarks) = match solver::suits(&self.script, start.position) {
            true => solver::survey(start, Frame::of(self), ask, budget),
            false => {
                (Stepwise::new(self, start.position).survey(ask, budget), self.plain_remarks())
            }
        };
        analysis.answer = self.remarked(analysis.answer, remarks);
        analysis
    }

    fn under_seed(&self, seed: &str) -> Option<Self> {
        Some(Self { seed: seed.into(), opening: OnceLock::new(), ..self.clone() })
    }

    fn prepare(&self, budget: &Budget) -> Result<(), Limit> {
        let check = |opening: &Opening| match opening.fault {
            Some(Fault::Stopped(by)) => Err(by),
            _ => Ok(()),
        };
        if let Some(known) = self.opening.get() {
            return check(known);
        }
        let opening = self.open(&Meter::new(budget)?.watch());
        check(&opening).map(|()| _ = self.opening.set(opening))
    }

    fn declines(&self, _question: Question) -> Option<String> {
        self.unsearchable().map(|why| format!("{why}; it can still be played, verified and drawn"))
    }

    fn unsearchable(&self) -> Option<String> {
        let is_cut_short =
            |it: &Fault| matches!(it, Fault::Endless | Fault::Overworked | Fault::Stopped(_));
        let fault = self.opening().fault.filter(is_cut_short);
        fault.map(|fault| format!("as the level starts, {fault}"))
    }
}

impl Verifiable for Level {
    fn replay(&self, route: &Route, budget: &Budget) -> Result<Replay, Limit> {
        let (watch, mut stopped_by) = (Meter::new(budget)?.watch(), None);
        self.prepare(budget)?;
        let play = |from: &State, step| {
            self.play_watched(from, step, &watch).inspect_err(|refusal| {
                if let Refusal::Rules(Fault::Stopped(by), _) = refusal {
                    stopped_by = Some(*by);
                }
            })
        };
        let replay = replay_with(self, route, play, |_| {});
        stopped_by.map_or(Ok(replay), Err)
    }
}

impl Live for Level {
    const REWINDS: bool = true;

    fn start_live(&self) -> State {
        self.opening().state.clone()
    }

    fn play_live(&self, from: &State, step: Move) -> Result<(State, u32), Refusal> {
        let outcome = self.perform(&from.position, step, &self.watch())?;
        let fault = outcome.fault;
        let mut state = State::after(outcome, from.checkpoint.as_ref());
        match fault {
            Some(Fault::Restart) => {
                let said = std::mem::take(&mut state.messages);
                state = self.restart(&state);
                state.messages.splice(..0, said);
            }
            Some(Fault::Unchanged) if state.checkpoint != from.checkpoint => {}
            Some(fault) => return Err(Refusal::Rules(fault, state.messages)),
            None => {}
        }
        // The clock must not wipe a message before it can be read.
        if step == Move::Wait && state.messages.is_empty() {
            state.messages.clone_from(&from.messages);
        }
        let rest = &self.script.stages[self.stage + 1..];
        if state.position.won && rest.iter().all(|stage| matches!(stage, Stage::Message(_))) {
            state.messages.extend(messages(rest));
        }
        Ok((state, 1))
    }

    fn checkpoint(&self, state: &State) -> Option<State> {
        state.checkpoint.as_ref().map(|_| self.restart(state))
    }

    fn messages<'a>(&self, state: &'a State) -> &'a [String] {
        &state.messages
    }

    fn messages_of_refusal(fault: Refusal) -> Vec<String> {
        match fault {
            Refusal::Rules(Fault::Unchanged, messages) => messages,
            _ => Vec::new(),
        }
    }

    fn screen(&self) -> Option<Screen> {
        self.script.prelude.screen
    }

    fn tick(&self) -> Option<Duration> {
        let seconds = self.script.prelude.realtime_interval?;
        Some(Duration::try_from_secs_f64(seconds.clamp(0.01, 3600.0)).unwrap_or_default())
    }
}

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        (&self.board, &self.seed, &self.script) == (&other.board, &other.seed, &other.script)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.board.cells()).try_for_each(|cell| {
            let glyph = picture::glyph(&self.script, &Vec::from_iter(self.board.objects(cell)));
            write!(f, "{glyph}{}", if (cell + 1) % self.size().0 == 0 { "\n" } else { "" })
        })
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Level").field(&self.to_string()).finish()
    }
}
