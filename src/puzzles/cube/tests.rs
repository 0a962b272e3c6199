use super::*;
use crate::puzzles::contract::{Sample, awkward_length, random_grid};

impl Sample for Board {
    fn sample(rng: &mut fastrand::Rng) -> String {
        let most = rng.choice([0, 1, 6, 20, 1000, 1_000_000]).unwrap();
        let faces = [(); 6].map(|()| rng.u32(..=most).to_string()).join(" ");
        let mut size = [awkward_length(rng), rng.usize(1..18)];
        rng.shuffle(&mut size);
        let cells = [('.', 10), ('#', rng.usize(..6))];
        let grid = random_grid(rng, size.into(), &cells, None, "@o");
        let [start, goal] = [(); 2].map(|()| format!("{}{}", rng.char('a'..='h'), rng.u8(1..=8)));
        match rng.u8(..5) {
            0 => format!("{start} {goal} {faces}\n"),
            1 => grid,
            _ => format!("faces: {faces}\n{grid}"),
        }
    }
}

#[test]
fn poses_form_the_rotation_group() {
    let mut slots = std::collections::HashSet::new();
    for pose in Pose::all() {
        assert!(slots.insert((pose.is_odd(), pose.slot())) && pose.slot() < 12);
        for dir in Dir::ALL {
            assert_eq!(pose.rolled(dir).rolled(dir.opposite()), pose);
            assert_ne!(pose.rolled(dir).is_odd(), pose.is_odd());
        }
    }
    assert_eq!(
        Dir::ALL.map(|dir| Pose::START.rolled(dir).bottom()),
        [Side::Far, Side::Near, Side::Left, Side::Right]
    );
}
