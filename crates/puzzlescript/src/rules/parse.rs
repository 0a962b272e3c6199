//! Reads the words of a line as a rule: prefixes, brackets, an arrow, brackets, commands.
//!
//! Published games have stray words outside their brackets and commands inside them. The language
//! lets these pass, so they get only a warning. Any other word that does not belong is an error,
//! which the editor forgives by passing over it.

use std::collections::BTreeSet;

use super::super::rule::Command;
use super::pattern::{Modifier, Pattern, Subject, Term, Written};
use super::sides::{Half, Row, pair};
use super::vocabulary::Vocabulary;
use super::words::{
    INNER_WORDS, OUTER_WORDS, Word, advice, directions, fork_feature, is_command, plain_command,
    quote,
};
use super::{Fault, Notes};
use kletka_core::ordering::tree_of;

/// What a line turns out to be.
pub(super) enum Reading<'a> {
    Rule(Written<'a>),
    /// It has been reported, and counts as blank.
    Ignored,
    /// It has had an error, and gives no rules, but `+` can join it.
    Wrong,
}

struct Parser<'a, 'w, 'n> {
    words: &'w [Word<'w>],
    vocabulary: Vocabulary<'a>,
    notes: &'w mut Notes<'n>,
    past_arrow: bool,
    commands: Vec<Command>,
    /// Errors that count only if the rule is not ignored.
    held: Vec<Fault>,
    is_late: bool,
}

pub(super) fn rule<'a>(
    words: &[Word<'_>],
    vocabulary: Vocabulary<'a>,
    notes: &mut Notes<'_>,
) -> Reading<'a> {
    let mut parser = Parser {
        words,
        vocabulary,
        notes,
        past_arrow: false,
        commands: Vec::new(),
        held: Vec::new(),
        is_late: false,
    };
    match parser.rule() {
        Err(fault) => {
            notes.error(fault);
            Reading::Wrong
        }
        Ok(written) => written.map_or(Reading::Ignored, Reading::Rule),
    }
}

impl<'a, 'w> Parser<'a, 'w, '_> {
    fn next_if(&mut self, wanted: impl Fn(&str) -> bool) -> Option<&'w Word<'w>> {
        let (word, rest) = self.words.split_first().filter(|(word, _)| wanted(&word.text))?;
        self.words = rest;
        Some(word)
    }

    fn next(&mut self) -> Option<&'w Word<'w>> {
        self.next_if(|_| true)
    }

    fn slip(&mut self, fault: Fault) {
        self.notes.error(fault.forgiven());
    }

    fn rule(&mut self) -> Result<Option<Written<'a>>, Fault> {
        let (mut written, stray) = self.prefixes()?;
        let Some(arrow) = self.words.iter().find(|word| word.text == "->") else {
            let look_alike = self.words.iter().find(|it| matches!(&*it.text, "=>" | "→" | "-->"));
            let missing =
                Fault::new(written.column, "a rule needs an arrow, as in `[ A ] -> [ B ]`");
            let fault =
                stray.or(look_alike.map(|it| self.misplaced(it))).unwrap_or(missing.forgiven());
            if self.words.iter().any(|word| is_command(&word.text)) {
                // The editor would obey the command wherever all the brackets match.
                return Err(Fault { is_forgiven: false, ..fault });
            } else if self.words.is_empty() {
                return Err(fault);
            }
            self.notes.error(fault);
            return Ok(None);
        };
        stray.into_iter().for_each(|fault| self.notes.error(fault));
        self.is_late = written.late;
        let (mut left, mut right) = (Vec::new(), Vec::new());
        let mut unbalanced = false;
        while let Some(word) = self.next() {
            match word.text.as_str() {
                "[" if self.past_arrow => {
                    if !self.commands.is_empty() {
                        self.notes.warning(word.column, "commands belong after the last bracket");
                    }
                    right.extend(self.row(word.column)?);
                }
                "[" => left.extend(self.row(word.column)?),
                "]" => {
                    self.notes.warning(word.column, "this `]` has no `[`, so the rule is ignored");
                    unbalanced = true;
                }
                "->" if left.is_empty() => {
                    return Err(Fault::new(word.column, "a rule needs a bracket before its arrow"));
                }
                "->" if !self.past_arrow => self.past_arrow = true,
                "->" => {
                    self.notes.error(self.misplaced(word));
                    return Ok(None);
                }
                text if is_command(text) => self.command(word),
                text if self.belongs_in_bracket(text) => self.pass_over(word),
                _ if let Some(feature) = from_fork(word) => return Err(feature),
                _ => self.notes.error(self.misplaced(word)),
            }
        }
        if unbalanced || left.is_empty() {
            return Ok(None);
        }
        written.rewrites = !right.is_empty();
        if left.len() != right.len() && (written.rewrites || self.commands.is_empty()) {
            let (left, right) = (left.len(), right.len());
            self.notes.warning(arrow.column, format!("this rule is ignored, since its sides have different numbers of brackets: {left} and {right}"));
            return Ok(None);
        }
        for fault in std::mem::take(&mut self.held) {
            self.slip(fault);
        }
        let cancels = self.commands.contains(&Command::Cancel);
        written.commands =
            self.commands.drain(..).filter(|it| cancels || *it != Command::Sound).collect();
        let mut right = right.into_iter();
        let brackets = left.into_iter().map(|row| pair(row, right.next()));
        written.pattern = Pattern(brackets.collect::<Result<_, _>>()?);
        self.check_terms(&mut written);
        Ok(Some(written))
    }

    /// With the fault of the first word that does not belong among them.
    fn prefixes(&mut self) -> Result<(Written<'a>, Option<Fault>), Fault> {
        let mut written = Written {
            column: self.words.first().map_or(1, |word| word.column),
            dirs: Vec::new(),
            late: false,
            rigid: false,
            random: false,
            rewrites: false,
            pattern: Pattern(Vec::new()),
            commands: Vec::new(),
        };
        let joined = self.next_if(|text| text == "+").is_some();
        let mut stray = None;
        while let Some(word) = self.next_if(|text| text != "[" && text != "->") {
            match word.text.as_str() {
                "late" => written.late = true,
                "rigid" => written.rigid = true,
                "random" => {
                    written.random = true;
                    if joined {
                        let fault = "`random` applies to a whole group, so put it on the group's first rule";
                        self.slip(Fault::new(word.column, fault));
                    }
                }
                "+" => return Err(Fault { is_forgiven: false, ..self.misplaced(word) }),
                text if let Some(dirs) = directions(text) => written.dirs.push(dirs),
                _ if let Some(feature) = from_fork(word) => return Err(feature),
                _ => stray = stray.or_else(|| Some(self.misplaced(word))),
            }
        }
        if written.late && written.rigid {
            return Err(Fault::new(
                written.column,
                "a rule cannot be both `late` and `rigid`, since late rules run after movement",
            ));
        }
        Ok((written, stray))
    }

    fn command(&mut self, word: &Word<'_>) {
        if !self.past_arrow {
            self.notes.error(self.misplaced(word));
        }
        if word.text == "message" {
            self.commands.push(Command::Message(word.after.trim().to_owned()));
            self.words = &[];
        } else {
            self.commands.push(plain_command(&word.text).unwrap_or(Command::Sound));
        }
    }

    fn belongs_in_bracket(&self, text: &str) -> bool {
        matches!(text, "|" | "...")
            || Modifier::from_word(text).is_some()
            || self.vocabulary.names.contains_key(text)
    }

    fn pass_over(&mut self, word: &Word<'_>) {
        let Fault { column, message, .. } = self.misplaced(word);
        self.notes.warning(column, message + ", so it is ignored");
    }

    /// The rest of the bracket that opens at this column, if it is ever closed.
    fn row(&mut self, column: usize) -> Result<Option<Row<'a>>, Fault> {
        let mut cells = Vec::new();
        loop {
            let half = self.half()?;
            match self.next().map(|word| (word.text.as_str(), word.column)) {
                Some(("|", _)) => cells.push(half),
                Some(("]", _)) => {
                    cells.push(half);
                    return Ok(Some(Row { column, cells }));
                }
                Some((_, inner)) if half.terms.is_empty() && half.ellipsis.is_none() => {
                    self.notes.warning(inner, "brackets cannot be nested, so this `[` is ignored");
                }
                Some(_) => self.slip(Fault::new(column, "this `[` has no `]` before the next `[`")),
                None => {
                    self.notes.warning(column, "this bracket is never closed, so it is ignored");
                    return Ok(None);
                }
            }
        }
    }

    /// The next word of a cell, past any arrows and commands that have strayed into it.
    fn next_in_cell(&mut self) -> Option<&'w Word<'w>> {
        loop {
            let word = self.next_if(|text| !matches!(text, "[" | "|" | "]"))?;
            let text = word.text.as_str();
            if text == "->" {
                self.notes.warning(word.column, "this arrow is inside a bracket, so it is ignored");
            } else if is_command(text) && !self.vocabulary.names.contains_key(text) {
                if self.past_arrow {
                    self.notes.warning(word.column, "commands belong after the last bracket");
                }
                self.command(word);
            } else {
                return Some(word);
            }
        }
    }

    fn half(&mut self) -> Result<Half<'a>, Fault> {
        let mut half = Half::default();
        // A modifier that waits for its name, and the last word that it had to pass over.
        let (mut waiting, mut passed) = (None::<(Modifier, &Word<'_>)>, None);
        while let Some(word) = self.next_in_cell() {
            let is_crowded = !half.names.is_empty() || waiting.is_some();
            if half.ellipsis.is_some() || word.text == "..." && is_crowded {
                return Err(Fault::new(word.column, "`...` needs a cell to itself"));
            } else if word.text == "..." {
                half.ellipsis = Some(word.column);
            } else if let Some(modifier) = Modifier::from_word(&word.text) {
                if let Some((_, first)) = waiting {
                    self.slip(first.fault("must be followed by an object's name"));
                } else if self.is_late && modifier.is_movement() {
                    let fault = "late rules run after movement, so they cannot test or give one";
                    self.slip(Fault::new(word.column, fault));
                } else {
                    waiting = Some((modifier, word));
                }
            } else if let Some(subjects) = self.vocabulary.subjects(&word.text) {
                let (modifier, first) = waiting.take().unwrap_or((Modifier::Plain, word));
                let column = first.column;
                self.check_name(&half, modifier, word, column);
                half.names.push((modifier, word.text.clone(), column));
                half.terms.extend(subjects.into_iter().map(|subject| Term {
                    modifier,
                    subject,
                    column,
                }));
            } else {
                passed = Some(word.column);
                self.notes.error(self.unknown(word));
            }
        }
        if let Some((_, first)) = waiting.filter(|_| !self.words.is_empty()) {
            // The editor loses the end of the cell, unless a `[` makes it start afresh.
            match passed.filter(|&column| column > first.column) {
                _ if self.words[0].text == "[" => {
                    self.slip(first.fault("must be followed by an object's name"))
                }
                Some(column) => self.notes.diagnostics.escalate(self.notes.line, column),
                None => return Err(first.fault("must be followed by an object's name")),
            }
        }
        if self.past_arrow {
            self.check_denials(&half);
        }
        Ok(half)
    }

    /// Checks a name that is about to join a cell.
    fn check_name(&mut self, half: &Half<'_>, modifier: Modifier, name: &Word<'_>, column: usize) {
        let (word, denied) = (name.text.as_str(), modifier == Modifier::No);
        // A bound, so that a cell of very many names takes no more than linear time.
        let mut earlier = half.names.iter().take(1000).filter(|(_, other, _)| other == word);
        match earlier.next() {
            Some((Modifier::No, ..)) if denied => {
                self.notes
                    .warning(name.column, format!("this cell rules out {} twice", quote(word)));
            }
            Some(_) => self.slip(name.fault("is in this cell twice")),
            None => {}
        }
        if denied && self.vocabulary.is_aggregate(word) {
            self.held.push(Fault::new(
                column,
                format!(
                    "`no` cannot apply to {}, which is defined with `and`; name its parts instead",
                    quote(word)
                ),
            ));
        }
    }

    /// An object that is both removed and named is placed. Under a synonym or in an aggregate,
    /// that is no error.
    fn check_denials(&mut self, half: &Half<'_>) {
        let placed =
            half.names.iter().filter(|it| !matches!(it.0, Modifier::No | Modifier::Random));
        let placed: BTreeSet<_> =
            tree_of(placed.filter_map(|it| self.vocabulary.object_named(&it.1)));
        for denial in half.terms.iter().filter(|term| term.modifier == Modifier::No) {
            if let Some(&id) = denial.subject.members().iter().find(|id| placed.contains(*id)) {
                let name = self.vocabulary.quote(Subject::Object(id));
                let fault = format!("this removes {name} from a cell that is also to hold it");
                self.slip(Fault::new(denial.column, fault));
            }
        }
    }

    fn check_terms(&mut self, written: &mut Written<'_>) {
        for cell in written.pattern.cells_mut() {
            for term in cell.left.extract_if(.., |term| term.modifier == Modifier::Random) {
                let fault = "`random` chooses an object to create, so it belongs after the arrow";
                self.slip(Fault::new(term.column, fault));
            }
            if let Some(term) = cell.left.iter().find(|term| term.modifier == Modifier::RandomDir) {
                self.notes.warning(term.column, "`randomdir` never matches before the arrow");
            }
            let mut draws = cell.right.iter().filter(|term| term.modifier == Modifier::Random);
            if let (Some(&Term { subject: Subject::Object(_), column, .. }), None) =
                (draws.next(), draws.next())
            {
                self.notes.warning(column, "`random` has only one object to choose from");
            }
        }
    }

    /// About a word outside the brackets.
    fn misplaced(&self, word: &Word<'_>) -> Fault {
        let text = word.text.as_str();
        let problem = match text {
            "->" => "can be used only once in a rule",
            "+" => "must be the first thing on its line",
            "startloop" | "endloop" => "needs a line to itself",
            _ if matches!(text, "late" | "rigid" | "random") || directions(text).is_some() => {
                "belongs before the first bracket"
            }
            _ if is_command(text) => "is a command, and belongs at the end of the rule",
            "]" => "has no `[` before it",
            _ if self.belongs_in_bracket(text) => "belongs inside a bracket",
            _ => {
                let advice = advice(text, OUTER_WORDS.split(' '));
                let problem = format!("is not a direction, a prefix or a command{advice}");
                return from_fork(word).unwrap_or_else(|| word.fault(&problem).forgiven());
            }
        };
        word.fault(problem).forgiven()
    }

    /// About a word inside a bracket.
    fn unknown(&self, word: &Word<'_>) -> Fault {
        let text = word.text.as_str();
        if is_command(text) || matches!(text, "late" | "rigid") {
            return self.misplaced(word);
        }
        let names = self.vocabulary.names.keys().map(String::as_str);
        let advice = match text.starts_with(['>', '<', '^']) {
            true => "; put a space after the movement".to_owned(),
            false => advice(text, names.chain(INNER_WORDS.split(' '))),
        };
        let problem = format!("is not an object, and is not in the legend{advice}");
        from_fork(word).unwrap_or_else(|| word.fault(&problem).forgiven())
    }
}

fn from_fork(word: &Word<'_>) -> Option<Fault> {
    let feature = fork_feature(&word.text)?;
    Some(
        word.fault(&format!("comes from a fork of PuzzleScript ({feature}), and is not supported")),
    )
}
