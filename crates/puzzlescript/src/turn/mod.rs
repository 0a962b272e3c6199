//! The rules of a turn in their plainest form, a cell at a time.
//!
//! In a turn the players are pushed, the early rules run, whatever can move moves, the late rules
//! run, and the commands of the rules that matched are obeyed. A move is one turn and the turns
//! that `again` adds to it.

mod chance;
mod field;
mod matching;
mod rewrite;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use super::board::Board;
use super::rule::{Command, Push};
use super::script::{Condition, Quantifier, Script, Selector};
pub(crate) use chance::Chance;
use field::Field;
use kletka_search::{Limit, Watch};
use rewrite::Attempt;

/// The most turns that `again` may add to a move.
pub(crate) const AGAIN_LIMIT: usize = 500;

/// The most times that a group goes round, or that the loops of a phase jump back.
pub(crate) const LOOP_LIMIT: usize = 200;

/// The most tries at a turn whose rigid groups keep being blocked.
pub(crate) const RIGID_LIMIT: usize = 50;

/// The most cells that the rules may look at in one move.
pub(crate) const WORK_LIMIT: usize = 1 << 28;

/// How a level stands between moves.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub board: Board,
    pub won: bool,
    /// Only a game with random rules has any.
    chance: Option<Box<Chance>>,
}

/// Why a move leads nowhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It neither changes the board nor wins.
    Unchanged,
    /// By `cancel`, or by `require_player_movement`.
    Cancelled,
    /// A rule gave the `restart` command.
    Restart,
    /// It passed [`AGAIN_LIMIT`].
    Endless,
    /// It passed [`WORK_LIMIT`].
    Overworked,
    /// A limit of the caller's came first, so what it leads to is not known.
    Stopped(Limit),
}

/// Everything that came of a move.
pub(crate) struct Outcome<'a> {
    /// After the last turn that was completed. Even a cancelled turn uses up its draws.
    pub position: Position,
    pub fault: Option<Fault>,
    pub messages: Vec<&'a str>,
    /// The board that a restart is to bring back from here on.
    pub checkpoint: Option<Board>,
    /// The lines of the rules that changed something or gave a command.
    pub fired: BTreeSet<usize>,
    /// The line of the first rule that drew one of several choices.
    pub drew: Option<usize>,
    /// Whether the turn that won showed a message.
    pub won_under_message: bool,
}

/// What is left of a move's [`WORK_LIMIT`], and its caller's limits.
struct Work<'a> {
    left: usize,
    watch: &'a Watch,
}

impl Work<'_> {
    fn spend(&mut self, cells: usize) -> Result<(), Fault> {
        const BETWEEN_LOOKS: usize = 1 << 16;
        let before = self.left;
        self.left = before.checked_sub(cells).ok_or(Fault::Overworked)?;
        match before / BETWEEN_LOOKS == self.left / BETWEEN_LOOKS {
            true => Ok(()),
            false => self.watch.check().map_err(Fault::Stopped),
        }
    }

    /// Fails if a list of this many bytes is more than a move may hold.
    fn hold(&self, bytes: usize) -> Result<(), Fault> {
        if bytes > self.watch.scratch { Err(Fault::Stopped(Limit::Memory)) } else { Ok(()) }
    }
}

impl Position {
    /// A board on which no rule has run yet.
    pub fn new(script: &Script, board: Board, seed: &str) -> Self {
        Self { board, won: false, chance: script.is_random().then(|| Box::new(Chance::new(seed))) }
    }

    /// The draws to come.
    pub(crate) fn chance(&self) -> Option<Chance> {
        self.chance.as_deref().copied()
    }

    /// A key of the same length for every position of a level. Its first byte says if it is won.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let chance = self.chance.as_deref().map_or(&[][..], bytemuck::bytes_of);
        [&[self.won.into()], self.board.bytes(), chance].concat()
    }

    /// The position of the same level that has this key.
    pub(crate) fn like(&self, key: &[u8]) -> Self {
        let (mut position, (board, chance)) =
            (self.clone(), key[1..].split_at(self.board.memory()));
        position.won = key[0] != 0;
        position.board.bytes_mut().copy_from_slice(board);
        position.chance.iter_mut().for_each(|own| **own = *bytemuck::from_bytes(chance));
        position
    }

    /// Another board, with the same draws to come.
    pub(crate) fn with_board(&self, board: Board) -> Self {
        Self { board, won: false, chance: self.chance.clone() }
    }
}

/// One move. Without a push it is a tick of a real-time game's clock.
#[cfg(test)]
pub fn play(
    script: &Script,
    from: &Position,
    push: Option<Push>,
    watch: &Watch,
) -> Result<Position, Fault> {
    let outcome = perform(script, from.clone(), push, watch);
    outcome.fault.map_or(Ok(outcome.position), Err)
}

/// Runs the rules on a level that has just been loaded or restarted, if the game asks for that.
/// The first turn can neither win nor restart, but those that `again` adds can.
pub fn open<'a>(script: &'a Script, position: Position, watch: &Watch) -> Outcome<'a> {
    let mut outcome = Outcome::of(position);
    if script.prelude.run_rules_on_level_start {
        outcome.fault = outcome.run(script, None, false, watch).err();
    }
    outcome
}

/// [`play`], with all that a player would see and a restart would need.
pub(crate) fn perform<'a>(
    script: &'a Script,
    from: Position,
    push: Option<Push>,
    watch: &Watch,
) -> Outcome<'a> {
    let before = from.board.clone();
    let mut outcome = Outcome::of(from);
    outcome.fault = outcome.run(script, push, true, watch).err();
    if outcome.position.board == before && !outcome.position.won {
        outcome.fault.get_or_insert(Fault::Unchanged);
    }
    outcome
}

impl<'a> Outcome<'a> {
    fn of(position: Position) -> Self {
        Self {
            position,
            fault: None,
            messages: Vec::new(),
            checkpoint: None,
            fired: BTreeSet::new(),
            drew: None,
            won_under_message: false,
        }
    }

    fn run(
        &mut self,
        script: &'a Script,
        push: Option<Push>,
        in_play: bool,
        watch: &Watch,
    ) -> Result<(), Fault> {
        let work = &mut Work { left: WORK_LIMIT, watch };
        let first = Turn::take(script, self, push, work)?;
        let mut again = self.obey(script, first, in_play)?;
        for added in 0.. {
            if !again {
                break;
            }
            // A further turn is rehearsed, and taken only if it would do something. The
            // rehearsal uses up draws, so under chance the real turn may go another way.
            let mut turn = Turn::take(script, self, None, work)?;
            if !turn.matters(&self.position.board) {
                break;
            }
            if added == AGAIN_LIMIT {
                return Err(Fault::Endless);
            }
            if self.position.chance.is_some() {
                turn = Turn::take(script, self, None, work)?;
            }
            again = match self.obey(script, turn, true) {
                Err(Fault::Cancelled) => false,
                other => other?,
            };
        }
        Ok(())
    }

    /// Lets a turn take effect, and says whether it calls for another.
    fn obey(&mut self, script: &Script, turn: Turn<'a>, in_play: bool) -> Result<bool, Fault> {
        let message = turn.commands.iter().find_map(|command| match command {
            Command::Message(text) => Some(text.as_str()),
            _ => None,
        });
        self.messages.extend(message);
        if turn.gives(&Command::Cancel) {
            return Err(Fault::Cancelled);
        }
        if in_play && turn.gives(&Command::Restart) {
            return Err(Fault::Restart);
        }
        let won = in_play && (turn.gives(&Command::Win) || script.is_won(&turn.board));
        if !won && turn.gives(&Command::Checkpoint) {
            self.checkpoint = Some(turn.board.clone());
        }
        let again = !won && turn.gives(&Command::Again) && turn.board != self.position.board;
        (self.position.board, self.position.won) = (turn.board, won);
        self.won_under_message = won && message.is_some();
        Ok(again)
    }
}

/// What a turn would leave, before its commands are obeyed.
struct Turn<'a> {
    board: Board,
    commands: Vec<&'a Command>,
}

impl<'a> Turn<'a> {
    /// Nothing of the position changes but its draws.
    fn take(
        script: &'a Script,
        Outcome { position: from, fired, drew, .. }: &mut Outcome,
        push: Option<Push>,
        work: &mut Work,
    ) -> Result<Self, Fault> {
        // Setting out a large board takes long too, but is no work of the rules.
        work.watch.check().map_err(Fault::Stopped)?;
        work.hold(Field::bytes(script, &from.board) / 2)?;
        let mut start = Field::new(script, from.board.clone());
        let players = push.map_or_else(Vec::new, |push| start.push_players(push));
        let mut banned = Vec::new();
        let mut turn = Self { board: from.board.clone(), commands: Vec::new() };
        for _ in 0..RIGID_LIMIT {
            let (field, chance) = (start.clone(), from.chance.as_deref_mut());
            let mut attempt = Attempt { field, commands: Vec::new(), chance, work, fired, drew };
            attempt.phase(&script.early, &banned)?;
            let blocked = attempt.field.resolve();
            if blocked.is_empty() {
                attempt.phase(&script.late, &[])?;
                turn = Self { board: attempt.field.board, commands: attempt.commands };
                break;
            }
            banned.extend(blocked);
        }
        let manned = |&cell: &usize| script.player.objects.iter().any(|&o| turn.board.has(cell, o));
        let stayed = !players.is_empty() && players.iter().all(manned);
        if script.prelude.require_player_movement && stayed {
            return Err(Fault::Cancelled);
        }
        Ok(turn)
    }

    fn gives(&self, command: &Command) -> bool {
        self.commands.contains(&command)
    }

    fn matters(&self, before: &Board) -> bool {
        if self.gives(&Command::Cancel) {
            return self.commands.len() > 1;
        }
        self.board != *before || self.gives(&Command::Win) || self.gives(&Command::Restart)
    }
}

impl Script {
    /// The line of the first rule that calls on chance.
    pub(crate) fn random_line(&self) -> Option<usize> {
        let groups = self.early.groups.iter().chain(&self.late.groups);
        let rules = groups.flat_map(|group| group.rules.iter().map(|rule| (group.random, rule)));
        let random = rules.filter(|(drawn, rule)| *drawn || rule.draws());
        random.map(|(_, rule)| rule.line).min()
    }

    pub(crate) fn is_random(&self) -> bool {
        self.random_line().is_some()
    }

    pub(crate) fn differ_only_in_player(&self, one: &Position, other: &Position) -> bool {
        let is_no_player = |object: &usize| !self.player.objects.contains(object);
        let [first, second] = [&one.board, &other.board];
        let is_alike = |cell| {
            first.objects(cell).filter(is_no_player).eq(second.objects(cell).filter(is_no_player))
        };
        one.chance == other.chance && (0..first.cells()).all(is_alike)
    }

    /// Whether there are win conditions, and all of them hold.
    pub(crate) fn is_won(&self, board: &Board) -> bool {
        !self.conditions.is_empty() && self.conditions.iter().all(|it| it.holds(board))
    }
}

impl Condition {
    fn holds(&self, board: &Board) -> bool {
        let mut subjects = (0..board.cells()).filter(|&cell| self.subject.selects(board, cell));
        let on = |cell| self.on.selects(board, cell);
        match self.quantifier {
            Quantifier::No => !subjects.any(on),
            Quantifier::Some => subjects.any(on),
            Quantifier::All => subjects.all(on),
        }
    }
}

impl Selector {
    pub(crate) fn selects(&self, board: &Board, cell: usize) -> bool {
        let has = |&object: &usize| board.has(cell, object);
        if self.all { self.objects.iter().all(has) } else { self.objects.iter().any(has) }
    }
}
