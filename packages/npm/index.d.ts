export type Puzzle = "golf" | "cube" | "ghosts" | "sokoban" | "puzzlescript";

/** By the names of the command line's flags: `noDeadEnds`, `no_dead_ends` and `"no-dead-ends"` are one. */
export interface Options {
  /** Only this level, counted from 1. */
  level?: number;
  /** In seconds, for each search. */
  timeout?: number;
  maxStates?: number;
  /** Bytes, or a size such as "256MiB". It is at most 1 GiB. */
  maxMemory?: number | string;
  [name: string]: unknown;
}

/** One level's fields, as in the command line's JSON. */
export interface Answer {
  status: "solved" | "unsolvable" | "stopped" | "found" | "invalid" | "unsupported" | "explored" | "drawn" | "impossible" | "missing";
  level?: number | null;
  title?: string | null;
  cost?: number;
  moves?: string;
  at_least?: number;
  stopped_by?: string;
  error?: string;
  difficulty?: number | null;
  [field: string]: unknown;
}

export interface Answers extends Array<Answer> {
  /** The file that the verb makes: a pack, a game, saved answers or SVG. */
  readonly text: string | null;
  /** What is doubtful in the input. */
  readonly warnings: string[];
}

/** Bad usage. A level that cannot be read is an answer with the status "invalid". */
export class KletkaError extends Error {}

/** A shortest solution of each level, a proof that there is none, or a bound if a limit comes first. Options: any, after, never. */
export function solve(puzzle: Puzzle, text: string, options?: Options): Promise<Answers>;
/** Plays `moves`, and compares them with a shortest solution. Options: moves, optimal. */
export function verify(puzzle: Puzzle, text: string, options?: Options): Promise<Answers>;
/** Counts solutions and dead ends, and finds the difficulty and the mechanics that are needed. Options: brief, solutions, redundant, map; or roam, dot or rules. */
export function analyze(puzzle: Puzzle, text: string, options?: Options): Promise<Answers>;
/** Holds each level to its par and its claims. The `text` is the answers to save, as `against` takes them. Options: unique, no_dead_ends, seeds, against, file. */
export function check(puzzle: Puzzle, text: string, options?: Options): Promise<Answers>;
/** Takes out whatever each par does not depend on. The `text` is the whole file. Options: unique, no_dead_ends, needs. */
export function simplify(puzzle: Puzzle, text: string, options?: Options): Promise<Answers>;
/** Makes levels from a sketch, or of a `size`. The `text` is the whole pack or game. Options: size, par, difficulty, count, seed, needs, never, unique, no_dead_ends, hardest, effort, vary, append. */
export function generate(puzzle: Puzzle, text: string, options?: Options): Promise<Answers>;
/** Draws the levels. The `text` is SVG. Options: bare, moves, analysis, steps, trap, title. */
export function render(puzzle: Puzzle, text: string, options?: Options): Promise<Answers>;
/** Writes golf or Sokoban levels as a PuzzleScript game, which is the `text`. Options: to. */
export function exportGame(puzzle: Puzzle, text: string, options?: Options): Promise<Answers>;
export { exportGame as export };

/** A level in play. Only `winnable` and `hint` search. */
export class Session {
  private constructor();
  /** Begins the first level of the text, or the one that `level` names. Limits are for each search. */
  static open(puzzle: Puzzle, text: string, options?: Options): Promise<Session>;
  /** Makes a move, such as "U". False if it is illegal here, and then nothing changes. */
  step(move: string): boolean;
  /** Takes a move back. False if there is none. */
  undo(): boolean;
  /** Whether it can still be won, or null if a limit comes first. */
  winnable(): boolean | null;
  /** The first move of a cheapest win from here, or null if none is found. */
  hint(): string | null;
  /** Those that have been made and not undone. */
  readonly moves: string;
  readonly cost: number;
  readonly won: boolean;
  /** What the game says to the player here. */
  readonly messages: string[];
  /** What is doubtful in the text. */
  readonly warnings: string[];
}
