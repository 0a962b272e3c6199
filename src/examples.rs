//! The packs that the studio offers.

/// Each one's puzzle, name and text. The first of each puzzle is the one that it opens on.
pub const EXAMPLES: &[(&str, &str, &str)] = &[
    ("golf", "Example", include_str!("../levels/golf/example.txt")),
    ("golf", "Graded pack", include_str!("../levels/golf/graded.txt")),
    ("cube", "Boards", include_str!("../levels/cube/boards.txt")),
    ("cube", "Glue", include_str!("../levels/cube/glue.txt")),
    ("cube", "Paint", include_str!("../levels/cube/paint.txt")),
    ("ghosts", "Mazes", include_str!("../levels/ghosts/mazes.txt")),
    ("sokoban", "Graded pack", include_str!("../levels/sokoban/graded.txt")),
    ("puzzlescript", "Arrows", include_str!("../examples/puzzlescript/arrows.txt")),
    ("puzzlescript", "Teleports", include_str!("../examples/puzzlescript/teleports.txt")),
    ("puzzlescript", "Pushable ice", include_str!("../examples/puzzlescript/blocks.txt")),
    ("puzzlescript", "Two balls", include_str!("../examples/puzzlescript/two-balls.txt")),
];
