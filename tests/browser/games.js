// Small PuzzleScript games for the tests.

function game({ prelude = "title Test", rules, wins = "", levels }) {
  return [
    prelude,
    "OBJECTS",
    "Background .\nwhite",
    "Player P\nblue",
    "Ball B\nred",
    "LEGEND",
    "SOUNDS",
    "COLLISIONLAYERS",
    "Background\nPlayer, Ball",
    "RULES",
    rules,
    `WINCONDITIONS${wins && `\n${wins}`}`,
    "LEVELS",
    levels,
  ].join("\n\n");
}

/** A ball that runs to and fro on the clock, so that every tick is a move. */
export const CLOCK_GAME = game({
  prelude: "realtime_interval 0.05",
  rules: "horizontal [ stationary Ball | no Ball ] -> [ > Ball | ]",
  levels: "B...\nP...\n",
});

const COLLECTING = { rules: "(mechanic: take)\n[ > Player | Ball ] -> [ > Player | ]", wins: "no Ball" };

export const COLLECTING_GAME = game({ ...COLLECTING, levels: "(par: 4)\n.....\n.P...\n.....\n...B.\n.....\n" });

/** Two screens wide, with the ball on the second. */
export const FLICK_GAME = game({ ...COLLECTING, prelude: "flickscreen 3x2", levels: ".P..B.\n......\n" });
