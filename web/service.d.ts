// Written by crates/service/src/page_types.rs. Do not edit.

declare namespace Api {

type Routes = {
  "start": { request: null, reply: Start },
  "kind": { request: KindRequest, reply: Kind },
  "save": { request: SaveRequest, reply: Saved },
  "level": { request: Subject, reply: Report },
  "what-if": { request: WhatIfRequest, reply: WhatIf },
  "bench": { request: Subject, reply: Bench },
  "simplify": { request: Subject, reply: Smaller },
  "pack": { request: PackRequest, reply: PackSummary },
  "arrange": { request: ArrangeRequest, reply: Arranged },
  "play": { request: PlayRequest, reply: Position },
  "picture": { request: PictureRequest, reply: null },
  "generate": { request: GenerateRequest, reply: Replacements },
  "stop": { request: Job, reply: null },
  "spiral": { request: SpiralRequest, reply: SpiralReply },
  "battleship": { request: BattleshipRequest, reply: BattleshipReply },
  "calculator": { request: CalculatorRequest, reply: CalculatorReply },
};

type GenerateLine = Job | Generating | Replacements | Refusal;

type Cell = [number, number];

type ArrangeRequest = { puzzle: string, text: string,
/**
 * From 0.
 */
level: number, change: PackChange, };

type Arranged = { text: string,
/**
 * The level to go on with, from 0.
 */
level: number,
/**
 * That of a level that was added.
 */
par: number | null, };

type Art = {
/**
 * A pattern, and the fill that refers to it.
 */
tiles: { [key in string]: [string, string] }, pieces: { [key in string]: string }, };

type BattleshipBoard = { shots: Array<[[number, number], string]>,
/**
 * The ends of each ship that the player may see.
 */
ships: Array<[[number, number], [number, number]]>, afloat: Array<number>, };

type BattleshipGame = { seed: number, strength: Strength, first: Side,
/**
 * The player's fleet, as it is typed; if empty, one is dealt.
 */
ships: string, yours: Array<[number, number]>,
/**
 * The computer's shots so far, which spare it thinking of each again.
 */
its: Array<[number, number]>, };

type BattleshipGrid = { columns: Array<string>, rows: number[], names: Array<string>, hitShootsAgain: boolean, };

type BattleshipReply = BattleshipShown;

type BattleshipRequest = { setup: Setup, table: BattleshipTable, want?: BattleshipWant, };

type BattleshipShown = { grid: BattleshipGrid, opponent: string, enemy: BattleshipBoard, own: BattleshipBoard, fleet: string, winner: Side | null, } | { grid: BattleshipGrid, enemy: BattleshipBoard, advice: [number, number] | null, replies: Array<string>, } | { chances: Array<number>, fleets: string | null, } | { hint: string, };

type BattleshipTable = { "game": BattleshipGame } | { "paper": Array<[[number, number], string]> };

type BattleshipWant = "boards" | "odds" | "hint";

type Bench = { difficulty: number | null, events: number | null, luck: number | null, keyMoments: Array<Moment>, mechanics: [string, 'needs' | 'may_use' | 'cannot_use' | 'does_not_need' | null][], };

type Brush = { symbol: string, aliases: string, name: string, single: boolean,
/**
 * Whether a border may be made of it.
 */
barrier: boolean, tile: string | null, piece: string | null, pixels: Array<string> | null, };

type CalculatorEvent = string | { load: string, } | number;

type CalculatorProgram = { "listing": string } | "game";

type CalculatorReply = { display: string, stack: [string, string, string, string], lastX: string, registers: Array<string>, codes: Array<string>, mnemonics: Array<string>, counter: number, angle: string, running: boolean, programming: boolean,
/**
 * F or K, if it has been pressed and waits for the next key.
 */
shift: string | null,
/**
 * Whether part A of the game has yet to stop.
 */
dealing: boolean, steps: number, stepsLeft: number, warnings: Array<string>, };

type CalculatorRequest = {
/**
 * What the program memory held when the calculator was switched on.
 */
program: CalculatorProgram, history: Array<CalculatorEvent>, };

type Figures = { status: string, cost: number | null, atLeast: number | null, moves: string | null, words: string | null,
/**
 * Whether counting ran out of time or memory.
 */
uncounted: boolean,
/**
 * Whether it makes sense to ask for them.
 */
hasDeadEnds: boolean, solutions: string | null, reachable: number | null, deadEnds: number | null, trap: Array<[number, number]> | null, trapMoves: string | null, };

type GenerateRequest = { par: [number, number] | null, difficulty?: [number, number], hardest: boolean, unique: boolean, noDeadEnds: boolean, count: number, seed: number, counts: { [key in string]: number }, puzzle: string, text: string,
/**
 * From 0.
 */
level: number,
/**
 * For a game with chance, if it is not 0.
 */
chanceSeed?: string, };

type Generating = {
/**
 * How many it has tried.
 */
drafts: number,
/**
 * The best par among them.
 */
best: number, };

type Inset = { art: string, size: [number, number], text: string, };

type Job = {
/**
 * Its number.
 */
job: number, };

type Kind = { puzzle: string, };

type KindRequest = { text: string, };

type LevelOption = { name: string, help: string, pattern: string, choices: Array<string> | null, };

type Listed = { title: string | null,
/**
 * What the text claims.
 */
par: number | null,
/**
 * Those that would make it a text of its own.
 */
lines: { start: number, end: number, },
/**
 * Those of them that speak of it alone.
 */
ownLines: { start: number, end: number, }, rows: Span | null,
/**
 * Whether it has free cells, and so is no level yet.
 */
isSketch: boolean, };

type Moment = { cell: [number, number], choices: number, losing: number, };

type Notation = "latin" | "cyrillic";

type Note = { distance: number | null, deadEnd: boolean, touched: boolean,
/**
 * Whether the player cannot win from here, with the objects as they are drawn.
 */
isLost: boolean, };

type Notice = { line: number, column: number, error: boolean, message: string, };

type OpenFile = {
/**
 * Changes whenever the file does.
 */
stamp: string,
/**
 * The puzzle that it is for.
 */
puzzle: string,
/**
 * Its name in a menu.
 */
name: string,
/**
 * With `\n` for line ends.
 */
text: string, };

type Pack = {
/**
 * The puzzle that it is for.
 */
puzzle: string,
/**
 * Its name in a menu.
 */
name: string,
/**
 * With `\n` for line ends.
 */
text: string, };

type PackChange = "new" | "duplicate" | "delete" | { "rename": string } | { "move": number } | { "add": Array<string> };

type PackLevel = { title: string | null,
/**
 * It is the same for equal levels under the same rules. One that cannot be read has none.
 */
key: string | null, isOutOfOrder: boolean, };

type PackRequest = { known: { [key in string]: number | null }, puzzle: string, text: string,
/**
 * From 0.
 */
level: number,
/**
 * For a game with chance, if it is not 0.
 */
chanceSeed?: string, };

type PackSummary = { levels: Array<PackLevel>,
/**
 * Empty once all are known.
 */
summaries: { [key in string]: Summary }, };

type Par = "none" | "?" | number;

type PictureRequest = { analysis: boolean,
/**
 * Whether it is a storyboard, of the solution or the first trap.
 */
steps: boolean,
/**
 * Whether the front end is to turn the SVG into pixels.
 */
png: boolean, puzzle: string, text: string,
/**
 * From 0.
 */
level: number,
/**
 * For a game with chance, if it is not 0.
 */
chanceSeed?: string, };

type Piece = { cell: [number, number], piece: string, };

type PlayRequest = {
/**
 * Moves by their capital letters, among [`TICK`], [`UNDO`] and [`RESTART`].
 */
orders: string,
/**
 * Whether the search from the last position may take all the request's time, for a hint.
 */
patient: boolean, puzzle: string, text: string,
/**
 * From 0.
 */
level: number,
/**
 * For a game with chance, if it is not 0.
 */
chanceSeed?: string, };

type Position = { scene: Scene,
/**
 * Those that still count.
 */
orders: string, cost: number, par: number | null, outlook: string, hint: string | null,
/**
 * How many would leave a dead end.
 */
undos: number | null, unsearchable: string | null, messages: Array<string>,
/**
 * Why the last order was refused.
 */
illegal?: string,
/**
 * The letters of the moves.
 */
keys: string,
/**
 * The letter and name of each move that is the puzzle's own.
 */
ownMoves: Array<[string, string]>,
/**
 * In seconds.
 */
tick: number | null, };

type Preset = "classic" | "russian" | "b3-34" | "b3-21";

type Puzzle = { name: string, title: string, welcome: string, legend: string, isOneGame: boolean, isSeeded: boolean,
/**
 * This and the avatar's SVG are those of its first example, for a grid that is no level yet.
 */
hasDeadEnds: boolean, avatar: string | null, };

type Refusal = {
/**
 * Why not.
 */
error: string, };

type Replacement = { par: number, rows: Array<string>, scene: Scene, };

type Replacements = { levels: Array<Replacement>,
/**
 * Why there are fewer than were asked for.
 */
note: string | null, };

type Report = { levels: Array<Listed>, notices: Array<Notice>, palette: Array<Brush>,
/**
 * For sketches in a game, whose palette has only what its text defines.
 */
freeBrush: Brush | null,
/**
 * That of the palette.
 */
art: Art, options: Array<LevelOption>,
/**
 * The kinds of cell whose number an order may set.
 */
counts: Array<string>,
/**
 * Those that the text itself defines.
 */
objects: Array<string>, scene: Scene | null, result?: Figures, error?: string, };

type SaveRequest = {
/**
 * All of it.
 */
text: string,
/**
 * That of the file which it was made from.
 */
stamp: string,
/**
 * That file's key. With another file open, the text is refused.
 */
key?: string, };

type Saved = {
/**
 * Its new stamp.
 */
stamp: string, };

type Scene = { width: number, height: number, tiles: Array<string>, pieces: Array<Piece>, routes: Array<Array<[number, number]>>, notes: Array<Note>, sprites: Sprites | null, art: Art,
/**
 * Whether the player is an avatar, which tips over where a piece would slide.
 */
tips: boolean, inset: Inset | null, };

type Setup = {
/**
 * The game to start from.
 */
preset: Preset,
/**
 * Columns and rows.
 */
size?: [number, number] | null,
/**
 * The ships' lengths.
 */
fleet?: Array<number> | null,
/**
 * How close ships may lie.
 */
touch?: Touch | null,
/**
 * How cells are printed.
 */
letters?: Notation | null, };

type Side = "you" | "opponent";

type Smaller = {
/**
 * None if nothing could be taken out.
 */
rows: Array<string> | null,
/**
 * False if the time ran out first.
 */
isComplete: boolean, };

type Span = { first: number, count: number, indent: number, };

type SpiralCourse = "inward" | "outward" | "around" | "room";

type SpiralHeading = "up" | "down" | "left" | "right";

type SpiralReply = { route: Array<[number, number]>, missed: Array<[number, number]>, size: [number, number],
/**
 * The cells of a matrix, row by row, each as JSON spells it.
 */
values: Array<string> | null,
/**
 * A doubt about how the matrix was read.
 */
warning: string | null, };

type SpiralRequest = { width: number, height: number, course: SpiralCourse, corner: `${'top' | 'bottom'}-${'left' | 'right'}`, turn: 'clockwise' | 'counterclockwise', heading: SpiralHeading, start: [number, number], obstacles: Array<[number, number]>,
/**
 * As it was pasted. Its size takes the place of the width and the height.
 */
matrix?: string, };

type Sprites = { stacks: Array<Stack>, cells: Array<number>, };

type Stack = { name: string, pixels: Array<string>, };

type Start = { puzzles: Array<Puzzle>, examples: Array<Pack>,
/**
 * The file, if there is one that can be read.
 */
file: OpenFile | null,
/**
 * What unsaved work on the file is kept under.
 */
key: string | null,
/**
 * Why the file cannot be read.
 */
error?: string, };

type Strength = "easy" | "medium" | "hard";

type Subject = { puzzle: string, text: string,
/**
 * From 0.
 */
level: number,
/**
 * For a game with chance, if it is not 0.
 */
chanceSeed?: string, };

type Summary = {
/**
 * None for a level that is too large.
 */
scene: Scene | null, status: string, par: number | null, difficulty: number | null, };

type Touch = "yes" | "corners" | "no";

type WhatIf = { pars: Array<Par | null>, };

type WhatIfRequest = { symbol: string, puzzle: string, text: string,
/**
 * From 0.
 */
level: number,
/**
 * For a game with chance, if it is not 0.
 */
chanceSeed?: string, };

}
