//! The one list of puzzles, and of what each can do.

use std::marker::PhantomData;

use kletka_core::design::{
    Countable, Editable, Exportable, GridPuzzle, Info, Move, OwnSketches, Puzzle, Refillable,
    RuleBased,
};
use kletka_core::grid::{Key, Kind};
use kletka_puzzles::{cube, ghosts, golf, sokoban};

use crate::editor::Editor;
use crate::export::Exporter;
use crate::generate::Generator;
use crate::{Error, Input, Levels, Limits, Simplifier, TryRules, levels};

/// The puzzles that a program knows. The default has none.
#[derive(Default)]
pub struct Registry(Vec<Registered>);

impl Registry {
    /// The puzzles that come with kletka.
    pub fn builtin() -> Self {
        let puzzlescript = Registration::<kletka_puzzlescript::Level>::default();
        Self::default()
            .with(Registration::<golf::Course>::grid().exportable())
            .with(Registration::<cube::Board>::grid())
            .with(Registration::<ghosts::Chase>::grid())
            .with(Registration::<sokoban::Warehouse>::default().sketched().editable().exportable())
            .with(puzzlescript.refillable().editable().rule_based())
    }

    /// Adds a puzzle, in the place of any that has its name.
    #[must_use]
    pub fn with<P>(mut self, Registration(puzzle, _): Registration<P>) -> Self {
        self.0.retain(|known| known.info.name != puzzle.info.name);
        self.0.push(puzzle);
        self
    }

    /// All of them, in the order in which they were added.
    pub fn puzzles(&self) -> &[Registered] {
        &self.0
    }

    /// The puzzle with a name.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn get(&self, name: &str) -> Result<&Registered, Error> {
        self.0.iter().find(|puzzle| puzzle.info.name == name).ok_or_else(|| {
            let names = Vec::from_iter(self.0.iter().map(|puzzle| puzzle.info.name));
            Error::new(format!("there is no puzzle {name:?}; there are {}", names.join(", ")))
        })
    }
}

/// A puzzle in a [`Registry`].
pub struct Registered {
    /// Its name and help.
    pub info: Info,
    /// The options that its levels take.
    pub keys: &'static [Key],
    /// Its kinds of cell, if all its files have the same.
    pub cells: &'static [Kind],
    /// Whether `seed` is an option too.
    pub is_seeded: bool,
    /// Whether its files are read in spite of some errors.
    pub forgives: bool,
    /// The kinds of cell whose number an order for levels may set.
    pub countable: &'static [Countable],
    /// Names and texts of packs to begin with.
    pub examples: Vec<(&'static str, &'static str)>,
    /// How its levels are generated, if they can be.
    pub generator: Option<Generator>,
    /// How its levels are simplified.
    pub simplifier: Simplifier,
    /// How its packs become PuzzleScript games, if they can.
    pub exporter: Option<Exporter>,
    pub(crate) try_rules: Option<TryRules>,
    pub(crate) editor: Option<Editor>,
    open: fn(Input, &Limits) -> Result<Levels, Error>,
}

impl Registered {
    /// Begins to read levels.
    ///
    /// # Errors
    ///
    /// If one of the input's options is wrong.
    pub fn open(&self, input: Input, limits: &Limits) -> Result<Levels, Error> {
        (self.open)(input, limits)
    }
}

/// The puzzle whose levels are of type `P`, on its way into a [`Registry`]. The default can be
/// solved, verified, analyzed, checked, simplified, drawn and played.
pub struct Registration<P>(Registered, PhantomData<P>);

impl<P: Puzzle> Default for Registration<P> {
    fn default() -> Self {
        let is_free = |letter: u8| letter.is_ascii_uppercase() && !b"UDLRXW".contains(&letter);
        let is_usable = |step: &Move| !matches!(*step, Move::Own(letter) if !is_free(letter));
        assert!(P::MOVES.iter().all(is_usable), "an own move needs a capital other than UDLRXW");
        let puzzle = Registered {
            info: P::INFO,
            keys: P::KEYS,
            cells: P::CELLS,
            simplifier: Simplifier::of_packs::<P>(),
            is_seeded: P::SEEDED,
            forgives: P::FORGIVES,
            countable: &[],
            examples: Vec::new(),
            generator: None,
            exporter: None,
            try_rules: None,
            editor: None,
            open: levels::open::<P>,
        };
        Self(puzzle, PhantomData)
    }
}

impl<P: GridPuzzle> Registration<P> {
    /// A puzzle that is also generated from sketches, and edited in the studio.
    pub fn grid() -> Self {
        let mut grid = Self::default().editable();
        (grid.0.generator, grid.0.countable) = (Some(Generator::of_sketches::<P>()), P::COUNTABLE);
        grid
    }
}

impl<P: Puzzle> Registration<P> {
    /// Adds a pack for the studio to offer. It opens on the first.
    #[must_use]
    pub fn example(mut self, name: &'static str, text: &'static str) -> Self {
        self.0.examples.push((name, text));
        self
    }

    /// Puts it in the studio.
    #[must_use]
    pub fn editable(mut self) -> Self
    where
        P: Editable,
    {
        self.0.editor = Some(Editor::of::<P>());
        if !P::IS_ONE_GAME {
            self.0.simplifier = Simplifier::of_editable_packs::<P>();
        }
        self
    }

    /// Lets `generate` fill a region of one of its levels.
    #[must_use]
    pub fn refillable(mut self) -> Self
    where
        P: Refillable,
    {
        (self.0.generator, self.0.simplifier) =
            (Some(Generator::of_regions::<P>()), Simplifier::of_games::<P>());
        self
    }

    /// Lets `generate` fill in the sketches that it reads itself.
    #[must_use]
    pub fn sketched(mut self) -> Self
    where
        P: OwnSketches,
    {
        (self.0.generator, self.0.countable) =
            (Some(Generator::of_own_sketches::<P>()), P::COUNTABLE);
        self
    }

    /// Gives it `export`.
    #[must_use]
    pub fn exportable(mut self) -> Self
    where
        P: Exportable,
    {
        self.0.exporter = Some(Exporter::of::<P>());
        self
    }

    /// Gives it `analyze --rules`.
    #[must_use]
    pub fn rule_based(mut self) -> Self
    where
        P: RuleBased,
    {
        self.0.try_rules = Some(TryRules(|level| level.as_type::<P>()));
        self
    }
}
