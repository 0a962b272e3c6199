//! Maps as the Tiled editor saves them.

use serde_json::json;

use crate::program::{Run, kletka_in};

/// Wall, sand, box and goal, and a fifth tile with no class.
const TILESET: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="set" tilewidth="16" tileheight="16" tilecount="5" columns="5">
 <image source="set.png" width="80" height="16"/>
 <tile id="0" type="Wall"/><tile id="1" class="sand"/><tile id="2" type="crate"/><tile id="3" type="goal"/>
</tileset>"#;
/// The second wall is flipped.
const GROUND: &str = "1,2147483649,1,1,1, 1,0,2,0,1, 1,1,0,1,1, 1,1,1,1,1";

fn tmx(layers: &str) -> String {
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="5" height="4" tilewidth="16" tileheight="16">
<properties><property name="par" type="int" value="2"/></properties>
<tileset firstgid="1" source="set.tsx"/>{layers}</map>"#
    )
}

fn layer(data: &str) -> String {
    format!(
        r#"<layer id="1" name="ground" width="5" height="4"><data encoding="csv">{data}</data></layer>"#
    )
}

/// A point, and a tile, whose place is its bottom left corner.
const OBJECTS: &str = r#"<objectgroup id="2"><object id="1" name="ball" x="20" y="20"><point/></object>
<object id="2" gid="4" x="32" y="48" width="16" height="16"/></objectgroup>"#;

fn run(args: &str, name: &str, map: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("set.tsx"), TILESET).unwrap();
    std::fs::write(folder.path().join(name), map).unwrap();
    kletka_in(folder.path(), args.split(' ').chain([name]), "")
}

#[test]
fn both_formats_give_the_same_level() {
    let objects = json!([
        { "id": 1, "name": "", "type": "ball", "x": 20, "y": 20, "point": true, "visible": true },
        { "id": 2, "gid": 4, "x": 32, "y": 48, "width": 16, "height": 16 },
    ]);
    let data: serde_json::Value = serde_json::from_str(&format!("[{GROUND}]")).unwrap();
    let tmj = json!({
        "type": "map", "version": "1.10", "orientation": "orthogonal", "infinite": false,
        "width": 5, "height": 4, "tilewidth": 16, "tileheight": 16,
        "properties": [{ "name": "par", "type": "int", "value": 2 }],
        "tilesets": [{ "firstgid": 1, "source": "set.tsx" }],
        "layers": [
            { "type": "tilelayer", "id": 1, "name": "a <b>", "width": 5, "height": 4, "data": data },
            { "type": "group", "id": 3, "layers": [{ "type": "objectgroup", "id": 2, "objects": objects }] },
        ],
    });
    for (name, map) in
        [("pond.tmx", tmx(&(layer(GROUND) + OBJECTS))), ("pond.tmj", format!("\u{feff}{tmj:#}"))]
    {
        let found = &run("golf check -f json", name, &map).json()[0];
        assert_eq!(
            [&found["title"], &found["par"], &found["moves"], &found["passed"]],
            [&json!("pond"), &json!(2), &json!("RD"), &json!(true)]
        );
    }
}

#[test]
fn layers_put_a_box_on_its_goal() {
    let ground = layer("1,1,1,1,1, 1,0,0,4,1, 1,4,1,1,1, 1,1,1,1,1");
    let things = layer("0,0,0,0,0, 0,5,3,0,0, 0,3,0,0,0, 0,0,0,0,0");
    let found =
        &run("sokoban verify -m R -f json --legend player=5", "a.tmx", &tmx(&(things + &ground)))
            .json()[0];
    assert_eq!(found["board"], json!(["#####", "#-@*#", "#*###", "#####"]));
}

#[test]
fn what_has_no_meaning_is_listed() {
    let map = tmx(&(layer(&GROUND.replace("1,1,0,1,1", "1,5,0,1,1")) + OBJECTS));
    let refused = run("cube solve", "a.tmx", &map);
    assert!(
        refused.code == 2 && refused.err.contains("tile 2 (`sand`) at 2,1; tile 5 at 1,2"),
        "{}",
        refused.err
    );
    assert_eq!(run("cube solve -f answer --legend wall=5,ignore=Sand", "a.tmx", &map).ok(), "2\n");
    let open = run("golf solve --legend ice=5", "a.tmx", &map.replace("1,0,2,0,1,", "1,0,2,0,0,"));
    assert!(open.code == 2 && open.err.contains("at 4,1"), "{}", open.err);
}

#[test]
fn a_layer_must_have_one_tile_for_each_cell() {
    let one_tile_zipped = layer("eJxjZGBgAAAACAAC").replace("csv", "base64\" compression=\"zlib");
    let vast = layer(GROUND).replace(r#"width="5""#, r#"width="2000000000""#);
    for (layer, fault) in [
        (layer(&GROUND[2..]), "too few"),
        (layer(&format!("1,{GROUND}")), "too many"),
        (one_tile_zipped, "too few"),
        (vast, "too large"),
        (layer(&GROUND.replacen(" ", "<!-- Row -->", 1)), "among them"),
    ] {
        let refused = run("golf check", "a.tmx", &tmx(&(layer + OBJECTS)));
        assert!(refused.code == 2 && refused.err.contains(fault), "{}", refused.err);
    }
}

#[test]
fn a_damaged_map_is_read_or_refused() {
    let (rng, whole) = (&mut fastrand::Rng::with_seed(1), tmx(&(layer(GROUND) + OBJECTS)));
    for _ in 0..60 {
        let (mut map, at) = (whole.clone(), rng.usize(..whole.len() - 2));
        map.replace_range(
            at..at + rng.usize(..3),
            rng.choice(["", "9", "99999999", "-", ",", "<"]).unwrap(),
        );
        assert!([0, 2].contains(&run("golf solve", "a.tmx", &map).code), "{map}");
    }
}
