//! The calculator's state, and what can be seen of it.

use super::address::CELLS;
use super::entry::{Entry, Exponent};
use super::keyboard::Pending;
use super::{Address, Angle, Key, Listing, Number};

/// A B3-34. The default has just been switched on, with the angle switch at radians.
#[derive(Clone, Debug)]
pub struct Calculator {
    /// X, Y, Z, T.
    pub(super) stack: [Number; 4],
    pub(super) last_x: Number,
    pub(super) registers: [Number; 14],
    pub(super) program: [u8; CELLS],
    pub(super) counter: Address,
    /// The newest first.
    pub(super) returns: [Address; 5],
    pub(super) angle: Angle,
    /// Whether the next number typed pushes the stack.
    pub(super) lift: bool,
    pub(super) entry: Entry,
    pub(super) latch: Latch,
    pub(super) pending: Pending,
    pub(super) running: bool,
    pub(super) programming: bool,
    pub(super) failed: bool,
}

/// The display register, X2. In a running program it lags behind X: most instructions leave it
/// alone, and those that edit a number then start from it instead of from X.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Latch {
    /// A register is shown as it is stored, leading zeros and all.
    pub(super) number: Number,
    /// The exponent that was being typed when it was last refreshed.
    pub(super) exponent: Option<Exponent>,
    /// The last instruction, if that left the latch alone.
    pub(super) stale_after: Option<u8>,
}

impl Default for Calculator {
    fn default() -> Self {
        Self {
            stack: Default::default(),
            last_x: Number::default(),
            registers: Default::default(),
            program: [0; CELLS],
            counter: Address::default(),
            returns: Default::default(),
            angle: Angle::Radians,
            lift: false,
            entry: Entry::Finished,
            latch: Latch::default(),
            pending: Pending::Nothing,
            running: false,
            programming: false,
            failed: false,
        }
    }
}

impl From<&Listing> for Calculator {
    /// Just switched on, with this program keyed in.
    fn from(listing: &Listing) -> Self {
        let mut calculator = Self::default();
        calculator.load(listing.codes());
        calculator
    }
}

impl Calculator {
    /// Puts a program at address 00. The cells after it stay as they were.
    ///
    /// # Panics
    ///
    /// If there are more than 98 codes.
    pub fn load(&mut self, codes: &[u8]) {
        self.program[..codes.len()].copy_from_slice(codes);
    }

    /// Lets a running program go on for at most this many instructions, and returns how many
    /// it took. If it has not stopped by then, it [is still running](Self::is_running).
    pub fn run(&mut self, max_steps: u64) -> u64 {
        let mut steps = 0;
        while self.running && steps < max_steps {
            self.step();
            steps += 1;
        }
        steps
    }

    /// Presses each key after the last has finished. If one sets off more than `max_steps`
    /// instructions, the program is left running and the other keys are not pressed.
    pub fn press_all(&mut self, keys: &[Key], max_steps: u64) {
        for &key in keys {
            self.press(key);
            self.run(max_steps);
            if self.running {
                break;
            }
        }
    }

    /// Whether С/П has started a program that has not yet stopped.
    pub fn is_running(&self) -> bool {
        self.running
    }

    /// Whether keys are being recorded as a program.
    pub fn is_programming(&self) -> bool {
        self.programming
    }

    /// F or K, if it has been pressed and waits for the next key.
    pub fn shift(&self) -> Option<Key> {
        match self.pending {
            Pending::F => Some(Key::F),
            Pending::K => Some(Key::K),
            _ => None,
        }
    }

    /// X, Y, Z and T.
    pub fn stack(&self) -> [Number; 4] {
        self.stack
    }

    /// X1: what X was before the last operation.
    pub fn last_x(&self) -> Number {
        self.last_x
    }

    /// Registers 0 to 9 and A to D.
    pub fn registers(&self) -> [Number; 14] {
        self.registers
    }

    /// The address of the next instruction.
    pub fn counter(&self) -> Address {
        self.counter
    }

    /// The program memory.
    pub fn program(&self) -> &[u8; 98] {
        &self.program
    }

    /// Where the angle switch stands.
    pub fn angle(&self) -> Angle {
        self.angle
    }

    /// The twelve positions of the display, with a `.` after the digit that carries the point.
    pub fn display(&self) -> String {
        const ERROR: &str = " EГГ0Г      ";
        if self.programming {
            return self.program_display();
        } else if self.failed {
            return ERROR.to_owned();
        } else if let Some(typed) = self.entry.shown() {
            return typed;
        }
        let is_lagging = self.latch.stale_after.is_some();
        let number = if is_lagging { self.stack[0].flushed() } else { self.latch.number };
        match number.shown() {
            _ if number.is_oversized() => ERROR.to_owned(),
            (mantissa, None) => mantissa + "   ",
            (mantissa, Some(exponent)) => {
                format!("{mantissa}{}{:02}", if exponent < 0 { '-' } else { ' ' }, exponent.abs())
            }
        }
    }

    /// The three cells before the counter, newest first, and the counter.
    fn program_display(&self) -> String {
        let (mut text, mut at) = (String::new(), self.counter);
        for back in 1..=3 {
            at = at.previous();
            text += &if back > self.counter.cell() {
                "   ".to_owned()
            } else {
                format!(" {:02X}", self.program[at.cell()])
            };
        }
        // Seven segments draw the hex digits like this.
        let segments =
            |c| "ABCDEF".find(c).and_then(|digit| "-LCГE ".chars().nth(digit)).unwrap_or(c);
        format!("{text} {}", self.counter).chars().map(segments).collect()
    }
}
