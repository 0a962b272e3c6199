use super::*;
use crate::puzzles::contract::{Sample, assert_matches_plain, awkward_length, random_grid};

impl Sample for Course {
    fn sample(rng: &mut fastrand::Rng) -> String {
        let size = (awkward_length(rng) - 2, awkward_length(rng) - 1);
        let mut share = |most| rng.choice([0, 1, most / 4, most]).unwrap();
        let rest = [('#', share(40)), ('.', share(40)), ('~', share(12))];
        let cells = |ice| [&[(ice, 100)], &rest[..]].concat();
        match rng.choice(["wall", "water", "", "", ""]).unwrap() {
            "" => {
                let border = rng.choice(["#", "#", "##~"]);
                random_grid(rng, size, &cells(' '), border, "@o")
            }
            edge => format!("edge: {edge}\n{}", random_grid(rng, size, &cells('_'), None, "@o")),
        }
    }
}

#[test]
fn each_tuned_search_equals_the_plain_one_on_any_course() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut longest = 0;
    for _ in 0..1000 {
        let course: Course = Course::sample(&mut rng).parse().unwrap();
        for search in [slides::search, wave::search, wave::search_portably] {
            let answer = course
                .search_with(&Budget::default(), |rink, meter| search(rink, Want::Moves, meter));
            assert_matches_plain(&course, &answer.verdict);
            longest = longest.max(answer.verdict.cost().unwrap_or(0));
        }
    }
    assert!(longest > 32, "some solutions span several of the layers that the wave keeps");
}
