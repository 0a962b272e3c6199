//! `play`: a pack in the terminal, or with its keys from a pipe.

use std::io::{self, BufRead, IsTerminal};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::{Args, ValueHint};
use crossterm::event::KeyCode;

use super::args::Limits;
use super::input::Input;
use super::pack;
use super::puzzle::{Invocation, parsed};
use super::report::{BAD, FAINT, Failure, GOOD, Report, STRONG, UNSURE, printable};
use super::screen::{Press, Screen};
use crate::search::Budget;
use kletka_core::design::{Move, Outlook, Refused, Session, counted};
use kletka_core::grid::{Dir, quoted};
use kletka_core::scene::terminal;
use kletka_service::{Grade, Level, no_such_level};

/// How long a search may hold up the answer to a key.
const GLANCE: Duration = Duration::from_millis(20);
/// How long a search may go on between keys, unless `--timeout` says otherwise.
const PATIENCE: Duration = Duration::from_secs(5);
/// How often signals are looked for.
const IDLE: Duration = Duration::from_millis(100);
/// About what a level and its session take, besides their cells.
const STAGE_BYTES: usize = 1024;
/// The columns and lines of a frame that is printed.
const PAGE: (usize, usize) = (132, 66);

#[derive(Args)]
pub(super) struct PlayArgs {
    /// The levels; standard input if this is missing or `-`
    #[arg(value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,

    /// Begin at this level, counted from 1
    #[arg(long, short, value_name = "N")]
    level: Option<NonZeroUsize>,

    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Play(Move),
    Tick,
    Undo,
    Restart,
    Hint,
    Next,
    Previous,
    Quit,
}

impl Action {
    fn of(key: KeyCode, moves: &[Move]) -> Option<Self> {
        let go = |dir| Self::Play(Move::Go(dir));
        // A capital is the puzzle's own move of that letter. So is a small letter that is free.
        let own = |c: char| {
            moves.iter().find(|&&step| u8::try_from(c).map(Move::Own) == Ok(step)).copied()
        };
        let key = match key {
            KeyCode::Char(c) if own(c).is_some() => return own(c).map(Self::Play),
            KeyCode::Char(c) => KeyCode::Char(c.to_ascii_lowercase()),
            other => other,
        };
        Some(match key {
            KeyCode::Up | KeyCode::Char('w' | '↑') => go(Dir::Up),
            KeyCode::Down | KeyCode::Char('s' | '↓') => go(Dir::Down),
            KeyCode::Left | KeyCode::Char('a' | '←') => go(Dir::Left),
            KeyCode::Right | KeyCode::Char('d' | '→') => go(Dir::Right),
            KeyCode::Char('x' | ' ') => Self::Play(fifth_move(moves).unwrap_or(Move::Action)),
            KeyCode::Char('u' | 'z') | KeyCode::Backspace => Self::Undo,
            KeyCode::Char('.') if moves.contains(&Move::Action) => Self::Tick,
            KeyCode::Char('r') => Self::Restart,
            KeyCode::Char('h' | '?') => Self::Hint,
            KeyCode::Char('n') => Self::Next,
            KeyCode::Char('p') => Self::Previous,
            KeyCode::Char('q') | KeyCode::Esc => Self::Quit,
            KeyCode::Char(c) => Self::Play(own(c.to_ascii_uppercase())?),
            _ => return None,
        })
    }
}

/// The first of a puzzle's moves that is no step.
fn fifth_move(moves: &[Move]) -> Option<Move> {
    moves.iter().copied().find(|step| !matches!(step, Move::Go(_)))
}

/// A level of the pack, whose moves are kept while others are played.
struct Stage {
    number: usize,
    title: Option<String>,
    session: Session,
    level: Arc<dyn Level>,
}

struct Tour {
    stages: Vec<Stage>,
    at: usize,
    /// Those that cannot be played too.
    levels: usize,
    /// What the last key led to, other than a move.
    notice: String,
    /// What the game said to the last key, if that changed nothing.
    refusal_messages: Vec<String>,
    wants_hint: bool,
}

pub(super) fn run(call: Invocation) -> Result<Grade, Failure> {
    let args: PlayArgs = parsed(call.matches)?;
    let has_piped_keys = !Input::is_stdin(args.file.as_deref()) && !io::stdin().is_terminal();
    if !has_piped_keys && !io::stdout().is_terminal() {
        return Err(Failure::new(
            "play needs a terminal to draw on; to play from a script, name the FILE of levels and \
             send the keys to standard input",
        ));
    }
    let mut faults = Report::default();
    let tour = Tour::read(call, &args, &mut faults);
    let exit = faults.print(false)?;
    let budget = (args.limits.budget())
        .timeout(args.limits.timeout.unwrap_or(PATIENCE))
        .max_memory(args.limits.memory() / 2);
    let played = match has_piped_keys {
        true => tour?.over_pipe(&budget),
        false => tour?.on_screen(&budget),
    };
    Ok(exit.max(played?))
}

impl Tour {
    /// The levels that can be played. The others are reported in `faults`.
    fn read(call: Invocation, args: &PlayArgs, faults: &mut Report) -> Result<Self, Failure> {
        let input = Input::open(args.file.as_deref())?;
        let name = input.name.clone();
        let (mut stages, mut levels, mut room) = (Vec::new(), 0, args.limits.memory() / 2);
        for entry in pack::open(call, input, None, &args.limits.for_service())? {
            levels = entry.number;
            let bytes = entry.level.as_ref().map_or(0, |level| level.memory_in_play())
                + entry.title.as_ref().map_or(0, String::len)
                + STAGE_BYTES;
            room = room.checked_sub(bytes).ok_or_else(|| {
                Failure::new(format!("the levels of {name} do not all fit; raise --max-memory"))
            })?;
            match entry
                .level
                .map(|level| Arc::clone(&level).session(entry.par).map(|it| (it, level)))
            {
                Ok(Ok((session, level))) => {
                    stages.push(Stage { number: levels, title: entry.title, session, level })
                }
                Ok(Err(why)) => {
                    faults.remark(format_args!("{BAD}error:{BAD:#} level {levels}: {why}"));
                    faults.exit_with(Grade::BadInput);
                }
                Err(error) if error.is_among_notices() && error.stopped_by().is_some() => {
                    return Err(Failure::new(format!(
                        "{name} cannot be played: {}",
                        error.cause()
                    )));
                }
                Err(error) if error.is_among_notices() => {
                    return Err(Failure::new(format!("{name} cannot be played")));
                }
                Err(error) => faults.read_error(&name, &error),
            }
        }
        let is_wanted = |stage: &Stage| args.level.is_none_or(|n| n.get() == stage.number);
        let at = stages.iter().position(is_wanted).ok_or_else(|| {
            Failure::new(match args.level {
                Some(wanted) if wanted.get() > levels => {
                    no_such_level(wanted.get(), &name, levels).to_string()
                }
                Some(wanted) => format!("level {wanted} cannot be played"),
                None => format!("{name} has no level that can be played"),
            })
        })?;
        let notice = match levels - stages.len() {
            0 => String::new(),
            bad => format!("{} cannot be played.", counted(bad as u128, "other level")),
        };
        Ok(Self { stages, at, levels, notice, refusal_messages: Vec::new(), wants_hint: false })
    }

    fn level(&self) -> &dyn Level {
        &*self.stages[self.at].level
    }

    fn session(&mut self) -> &mut Session {
        &mut self.stages[self.at].session
    }

    fn obey(&mut self, action: Action) {
        self.wants_hint = action == Action::Hint;
        self.notice.clear();
        self.refusal_messages.clear();
        match action {
            Action::Play(step) => self.play(step),
            Action::Tick => self.attempt(Session::tick),
            Action::Undo if self.session().undo() => {}
            Action::Undo => self.notice.push_str("There is no move to undo."),
            Action::Restart => self.session().restart(),
            Action::Next if self.at + 1 < self.stages.len() => self.at += 1,
            Action::Next => self.notice.push_str("This is the last level."),
            Action::Previous if self.at > 0 => self.at -= 1,
            Action::Previous => self.notice.push_str("This is the first level."),
            Action::Hint | Action::Quit => {}
        }
    }

    fn play(&mut self, step: Move) {
        if let Err(Refused { reason, messages }) = self.session().play(step) {
            self.refusal_messages = messages;
            if self.refusal_messages.is_empty() {
                self.refuse(&reason);
            }
        }
    }

    fn refuse(&mut self, reason: &str) {
        self.notice = format!("Not allowed: {}.", printable(reason));
    }

    fn attempt(&mut self, act: impl FnOnce(&mut Session) -> Result<(), Refused>) {
        if let Err(refused) = act(self.session()) {
            self.refuse(&refused.reason);
        }
    }

    fn on_screen(mut self, budget: &Budget) -> Result<Grade, Failure> {
        let screen = Screen::open()?;
        let draw = |tour: &Self| screen.draw(&tour.frame(Screen::size(), &keys(tour.level())));
        let mut ticked = Instant::now();
        loop {
            self.session().look_ahead(&budget.clone().timeout(GLANCE));
            draw(&self)?;
            if *self.session().outlook() == Outlook::Unknown {
                self.session().look_ahead(&screen.until_press(budget.clone()));
                draw(&self)?;
            }
            let is_running = *self.session().outlook() != Outlook::Won;
            let tick = self.session().tick_interval().filter(|_| is_running);
            let action = loop {
                let due = tick.map(|tick| tick.saturating_sub(ticked.elapsed()));
                match screen.press(due.map_or(IDLE, |due| due.min(IDLE)))? {
                    Some(Press::Quit) => break Some(Action::Quit),
                    Some(Press::Key(key)) => break Action::of(key, self.level().moves()),
                    Some(Press::Resize) => break None,
                    None if due == Some(Duration::ZERO) => {
                        ticked = Instant::now();
                        self.attempt(Session::tick);
                        break None;
                    }
                    None => {}
                }
            };
            match action {
                Some(Action::Quit) => return Ok(Grade::Answered),
                Some(action) => self.obey(action),
                None => {}
            }
        }
    }

    /// Prints a frame at the start and after each key.
    fn over_pipe(mut self, budget: &Budget) -> Result<Grade, Failure> {
        let show = |tour: &mut Self| {
            tour.session().look_ahead(budget);
            let frame = anstream::adapter::strip_str(&tour.frame(PAGE, "")).to_string();
            Report::of(format!("{}\n\n", frame.trim_end())).print(false)
        };
        show(&mut self)?;
        let keys = kletka_core::grid::decoded(io::stdin());
        for (number, line) in (1u64..).zip(io::BufReader::new(keys).split(b'\n')) {
            let line =
                line.map_err(|error| Failure::new(format!("cannot read the keys: {error}")))?;
            let mut line = String::from_utf8_lossy(&line).into_owned();
            for (sent, arrow) in
                [("\x1b[A", "↑"), ("\x1b[B", "↓"), ("\x1b[C", "→"), ("\x1b[D", "←")]
            {
                line = line.replace(sent, arrow);
            }
            for key in line.chars().filter(|key| !key.is_whitespace()) {
                match Action::of(KeyCode::Char(key), self.level().moves()) {
                    Some(Action::Quit) => return Ok(Grade::Answered),
                    Some(action) => self.obey(action),
                    None => {
                        return Err(Failure::new(format!(
                            "line {number} of the keys: {} is not a key; move with w, a, s and d, \
                             or use x, u, r, h, n, p or q",
                            quoted(&key.to_string())
                        )));
                    }
                }
                show(&mut self)?;
            }
        }
        Ok(Grade::Answered)
    }

    /// The picture and its words, with the board cut to what the words leave of the room.
    fn frame(&self, (columns, lines): (usize, usize), keys: &str) -> String {
        let Stage { number, title, session, level } = &self.stages[self.at];
        let title = title.as_ref().map(|title| format!(": {}", printable(title)));
        let heading = format!("Level {number} of {}{}", self.levels, title.unwrap_or_default());
        let notice = if self.wants_hint { hint(session, &**level) } else { self.notice.clone() };
        let notice = wrapped(&notice, columns).join("\n");
        let said = if self.refusal_messages.is_empty() {
            session.messages()
        } else {
            &self.refusal_messages
        };
        let said = said.iter().flat_map(|text| wrapped(&printable(text), columns));
        let said: String = said.map(|line| format!("{STRONG}{line}{STRONG:#}\n")).collect();
        let words =
            format!("{said}{}\n{}\n{notice}\n{keys}", score(session), outlook(session, &**level));

        // The heading, a line for the window's place, and the words.
        let lines = lines.saturating_sub(2 + words.split('\n').count());
        let mut rows = lines;
        loop {
            let (scene, window) = session.view((columns / 2, rows));
            let board = terminal::draw(&scene);
            // Labels and a cube's faces take lines of their own.
            let excess = board.lines().count().saturating_sub(lines);
            if excess > 0 && window.size.1 > 1 {
                rows = window.size.1.saturating_sub(excess);
                continue;
            }
            let (corner, (width, height)) = (window.corner, window.whole);
            let place = match window.size == window.whole {
                true => String::new(),
                false => format!("{FAINT}Part of {width}×{height}, from {corner}{FAINT:#}"),
            };
            return format!("{STRONG}{heading}{STRONG:#}\n{place}\n{board}{words}");
        }
    }
}

/// A text in lines that fit.
fn wrapped(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < columns => {
                line.extend([" ", word]);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

fn keys(level: &dyn Level) -> String {
    let first = fifth_move(level.moves());
    let key = |&step: &Move| match step {
        _ if !level.offers(step) => None,
        _ if Some(step) == first => Some(format!("  x {}", level.move_in_words(step))),
        Move::Own(_) => Some(format!("  {} {}", step.letter(), level.move_in_words(step))),
        _ => None,
    };
    let fifth: String = level.moves().iter().filter_map(key).collect();
    format!("{FAINT}arrows/wasd move{fifth}  u undo  r restart  h hint  n/p level  q quit{FAINT:#}")
}

fn score(session: &Session) -> String {
    let cost = session.has_costs().then(|| format!("   Cost: {}", session.cost()));
    let par = session.par().map(|par| format!("   Par: {par}"));
    format!("Moves: {}{}{}", session.moves(), cost.unwrap_or_default(), par.unwrap_or_default())
}

fn outlook(session: &Session, level: &dyn Level) -> String {
    match session.outlook() {
        Outlook::Won => {
            let against = match session.par().map(|par| session.cost().checked_sub(par)) {
                Some(Some(0)) => ", which is par".to_owned(),
                Some(Some(over)) => format!(", {over} over par"),
                Some(None) => ", which is under the file's par".to_owned(),
                None => String::new(),
            };
            format!("{GOOD}Won{GOOD:#} with {}{against}.", level.cost_in_words(session.cost()))
        }
        Outlook::Winnable => "It can still be won.".to_owned(),
        Outlook::DeadEnd if session.is_unsolvable() => {
            format!("{BAD}This level cannot be won.{BAD:#}")
        }
        Outlook::DeadEnd => format!("{BAD}It can no longer be won.{BAD:#} Undo or restart."),
        Outlook::Lost(reason) => format!("{BAD}Lost:{BAD:#} {reason}. Undo or restart."),
        Outlook::Unknown if level.unsearchable().is_some() => String::new(),
        Outlook::Unknown => format!("{UNSURE}It is unknown{UNSURE:#} whether it can still be won."),
    }
}

fn hint(session: &Session, level: &dyn Level) -> String {
    let moves = |count: usize| counted(count as u128, "move");
    if let Some(why) = level.unsearchable() {
        return format!("No hint: {why}.");
    }
    match (session.outlook(), session.hint(), session.undos_to_winnable()) {
        (Outlook::Won, ..) => "No hint is needed.".to_owned(),
        (_, Some((step, left)), _) => {
            format!("Hint: {}, with {} to go.", level.move_in_words(step), moves(left))
        }
        (Outlook::Unknown, ..) => "No hint: the search from here has not finished.".to_owned(),
        (_, _, Some(undos)) => format!("Hint: undo {}.", moves(undos)),
        _ => "No hint: no way to win is known from any position so far.".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use kletka_puzzlescript::GameFile;

    #[test]
    fn the_action_key_is_shown_only_in_a_game_that_has_an_action() {
        let without = include_str!("../../examples/puzzlescript/arrows.txt");
        for (text, is_shown) in [(without, false), (&without.replace("noaction", ""), true)] {
            let keys = super::keys(&GameFile::compile(text).levels()[0]);
            assert_eq!(keys.contains("x act"), is_shown, "{keys}");
        }
    }
}
