//! From steps to codes. What a word means depends on whether a jump comes before it.

use super::layout::{Step, instruction_length, is_jump};
use super::mnemonic::{Meaning, digits, meaning, name, nearest, two_readings};
use super::word::{Line, Word, hex_pair, joined};
use super::{CELLS, Listing};
use crate::calc::execute::takes_address;
use kletka_core::grid::{Place, ReadError, quoted};
use kletka_core::ordering::sort_by_key;

/// A program in the making. Steps arrive in the order of their addresses.
#[derive(Default)]
struct Encoder {
    listing: Listing,
    numbered: bool,
    /// The jump whose address comes next.
    open_jump: Option<Place>,
}

pub(super) fn steps(mut steps: Vec<Step>, numbered: bool) -> Result<Listing, ReadError> {
    // A page set in columns is read down, not across.
    sort_by_key(&mut steps, |step| step.address);
    let mut encoder = Encoder { numbered, ..Encoder::default() };
    for (at, step) in steps.iter().enumerate() {
        // Either label may be the slip, and what follows would be judged by the wrong one.
        if let Some(twin) = steps.get(at + 1).filter(|next| next.address == step.address) {
            let Place { line, column, .. } = step.place;
            return Err(twin.place.error(
                format!(
                    "step {:02} is given twice, here and at line {line}, column {column}",
                    step.address
                ),
                "correct one of the addresses, or keep one program a file",
            ));
        }
        encoder.add(step)?;
    }
    encoder.close_jump();
    Ok(encoder.listing)
}

pub(super) fn hex(lines: &[Line]) -> Result<Listing, ReadError> {
    let mut listing = Listing::default();
    for word in lines.iter().flatten() {
        for run in word.text.split([',', ';']) {
            let digits: Vec<char> = run.strip_prefix("0x").unwrap_or(run).chars().collect();
            for pair in digits.chunks(2) {
                let step = listing.codes.len();
                let code = hex_pair(&String::from_iter(pair)).ok_or_else(|| {
                    let cause = format!("step {step:02}: {} is not hex", quoted(word.text));
                    word.place.error(cause, "write each code as two digits, such as `4B 01`")
                })?;
                check_room(step, word.place)?;
                listing.codes.push(code);
            }
        }
    }
    Ok(listing)
}

fn check_room(step: usize, place: Place) -> Result<(), ReadError> {
    if step < CELLS {
        return Ok(());
    }
    Err(place.error(
        format!("step {step} is past the B3-34's {CELLS} steps, 00 to 97"),
        "shorten the program; one of up to 105 steps is probably for the MK-61",
    ))
}

/// An address as a cell holds it: 34 is the byte 0x34. The display shows the digit A as `-`.
fn address_code(text: &str) -> Option<u8> {
    let digits = digits(text);
    let is_decimal = |text: &str| text.bytes().all(|digit| digit.is_ascii_digit());
    match digits.strip_prefix(['-', '−', '–']) {
        Some(units) if is_decimal(units) => hex_pair(&format!("A{units}")),
        _ => hex_pair(if is_decimal(&digits) { &digits } else { text }),
    }
}

/// Whether it names one of the steps 100 to 104, which only the MK-61 has.
fn is_mk61_address(text: &str) -> bool {
    let digits = digits(text);
    let units = ["10", "-", "−", "–"].iter().find_map(|tens| digits.strip_prefix(tens));
    matches!(units, Some("0" | "1" | "2" | "3" | "4"))
}

fn mk61_address() -> (String, String) {
    (
        "is an address on the MK-61, which has steps 100 to 104".to_owned(),
        "run the program on an MK-61 emulator".to_owned(),
    )
}

impl Encoder {
    fn add(&mut self, step: &Step) -> Result<(), ReadError> {
        let (address, next) = (step.address, self.listing.codes.len());
        check_room(address, step.place)?;
        if address < next {
            let cause =
                format!("step {address:02} is given twice, once as the jump's address before it");
            return Err(step.place.error(cause, "a jump and its address take two steps"));
        }
        if step.words.is_empty() {
            let cause = format!("step {address:02} is empty");
            return Err(step.place.error(cause, "write its instruction after the address"));
        }
        if address > next {
            self.close_jump();
            let gap = match address - next {
                1 => format!("step {next:02} is"),
                _ => format!("steps {next:02} to {:02} are", address - 1),
            };
            self.warn(step.place, &format!("{gap} not listed, and left as 00"));
            self.listing.codes.resize(address, 0);
        }
        let (own, rest) = step.words.split_at(self.first_cell(&step.words));
        self.push(own, step.code)?;
        // `05 БП 34` fills two cells.
        let rest = match rest {
            [target, rest @ ..] if self.open_jump.is_some() && target.is_full_address() => {
                self.push(&[*target], None)?;
                rest
            }
            _ => rest,
        };
        let Some(stray) = rest.first() else { return Ok(()) };
        let (next, text) = (self.listing.codes.len(), quoted(stray.text));
        Err(match stray.is_damaged_label() {
            true => stray.place.error(
                format!("step {next:02}: {text} has no address that can be read"),
                format!("begin it with `{next:02}.`"),
            ),
            false => stray.place.error(
                format!("{text} is left over after step {:02}", next - 1),
                format!("if it is step {next:02}, give it that address; a comment begins with `#`"),
            ),
        })
    }

    /// How many of a step's words make one cell. Any others must not be blamed on that cell.
    fn first_cell(&self, words: &[Word]) -> usize {
        let is_target = self.open_jump.is_some() && address_code(words[0].text).is_some();
        let before_label = (1..words.len()).find(|&at| words[at].is_damaged_label());
        match words.split_last() {
            Some((last, jump)) if last.is_full_address() && is_jump(jump) => jump.len(),
            _ if meaning(&joined(words)).is_some() => words.len(),
            _ if is_target => 1,
            _ => instruction_length(words).or(before_label).unwrap_or(words.len()),
        }
    }

    fn push(&mut self, words: &[Word], printed_code: Option<u8>) -> Result<(), ReadError> {
        let (text, place, step) = (joined(words), words[0].place, self.listing.codes.len());
        check_room(step, place)?;
        let fault = |(cause, remedy): (String, String)| {
            place.error(format!("step {step:02}: {} {cause}", quoted(&text)), remedy)
        };
        let is_address = self.open_jump.take().is_some();
        let code = if is_address { self.address(&text) } else { self.instruction(&text, place) };
        let code = code.map_err(fault)?;
        if let Some(printed) = printed_code.filter(|&printed| printed != code) {
            let cause = format!("has the code {code:02X}, but {printed:02X} is printed beside it");
            return Err(fault((cause, "correct one of them".to_owned())));
        }
        if is_address && is_mk61_address(&text) {
            let doubt = format!(
                "`{text}` is read as the address {code:02X}; on an MK-61 that is another step"
            );
            self.warn(place, &format!("step {step:02}: {doubt}"));
        }
        self.open_jump = (!is_address && takes_address(code)).then_some(place);
        self.listing.codes.push(code);
        Ok(())
    }

    fn address(&self, text: &str) -> Result<u8, (String, String)> {
        match (address_code(text), meaning(text)) {
            (Some(code), _) => Ok(code),
            // Some collections print an address as the instruction with the same code. In bare
            // text that would hide a lost address, or take the keys `3 4` for 03 and a digit.
            (_, Some(Meaning::Ours(code) | Meaning::Mk61(code))) if self.numbered => Ok(code),
            _ if is_mk61_address(text) => Err(mk61_address()),
            _ => Err((
                "follows a jump, but is not an address".to_owned(),
                "write the address with two digits, such as `05`".to_owned(),
            )),
        }
    }

    fn instruction(&mut self, text: &str, place: Place) -> Result<u8, (String, String)> {
        if let Some(readings) = two_readings(text) {
            return Err(("is ambiguous".to_owned(), format!("write {readings}")));
        }
        if let Some(code) = text.strip_prefix('=').and_then(hex_pair) {
            return Ok(code);
        }
        match (meaning(text), hex_pair(text)) {
            (Some(Meaning::Ours(code)), _) => Ok(code),
            (Some(Meaning::Mk61(code)), _) => {
                let remedy = match code {
                    0x34 => "the nearest is `КИП7` to `КИПD`, which cut a register to an integer",
                    0x31 => "the nearest is `Fx²` and then `F√`",
                    0x40.. => "its registers are 0 to 9 and A to D",
                    _ => "run the program on an MK-61 emulator",
                };
                Err(("is an MK-61 instruction that the B3-34 lacks".to_owned(), remedy.to_owned()))
            }
            (None, Some(code)) if self.numbered => {
                let (step, name) = (self.listing.codes.len(), name(code));
                let doubt =
                    format!("`{text}` follows no jump, and is read as the code of `{name}`");
                self.warn(place, &format!("step {step:02}: {doubt}"));
                Ok(code)
            }
            (None, Some(code)) => Err((
                "follows no jump, so it is ambiguous".to_owned(),
                format!("write a number a digit a step, or `{}` for that code", name(code)),
            )),
            (None, None) if is_mk61_address(text) => Err(mk61_address()),
            (None, None) => Err((
                "is not an instruction".to_owned(),
                format!("the nearest is `{}`; a title or comment begins with `#`", nearest(text)),
            )),
        }
    }

    fn close_jump(&mut self) {
        if let Some(place) = self.open_jump.take() {
            let step = self.listing.codes.len() - 1;
            self.warn(place, &format!("step {step:02} is a jump with no address after it"));
        }
    }

    fn warn(&mut self, place: Place, doubt: &str) {
        self.listing.warnings.push(format!("line {}: {doubt}", place.line));
    }
}
