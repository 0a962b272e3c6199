//! Holds the page's types equal to the requests and replies of the studio's routes.
//! `UPDATE_PAGE_TYPES=1 cargo test -p kletka-service page_types` writes them again.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::{env, fs};

use ts_rs::{Config, TS, TypeVisitor};

use crate::editor::{self, Generating, Job, Refusal, Replacements};
use crate::{battleship, calculator, spiral};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/service.d.ts");

/// Those of every type that has been reached.
struct Declarations {
    config: Config,
    of_type: BTreeMap<TypeId, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() && !self.of_type.contains_key(&TypeId::of::<T>()) {
            self.of_type.insert(TypeId::of::<T>(), T::decl(&self.config));
            T::visit_dependencies(self);
        }
    }
}

impl Declarations {
    fn name<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        T::name(&self.config)
    }

    fn route<Request: TS + 'static, Reply: TS + 'static>(&mut self, path: &str) -> String {
        let (request, reply) = (self.name::<Request>(), self.name::<Reply>());
        format!("  {path:?}: {{ request: {request}, reply: {reply} }},\n")
    }
}

fn page_types() -> String {
    let config = Config::new().with_large_int("number");
    let mut all = Declarations { config, of_type: BTreeMap::new() };
    let routes = [
        all.route::<(), editor::Start>("start"),
        all.route::<editor::KindRequest, editor::Kind>("kind"),
        all.route::<editor::SaveRequest, editor::Saved>("save"),
        all.route::<editor::Subject, editor::Report>("level"),
        all.route::<editor::WhatIfRequest, editor::WhatIf>("what-if"),
        all.route::<editor::Subject, editor::Bench>("bench"),
        all.route::<editor::Subject, editor::Smaller>("simplify"),
        all.route::<editor::PackRequest, editor::PackSummary>("pack"),
        all.route::<editor::ArrangeRequest, editor::Arranged>("arrange"),
        all.route::<editor::PlayRequest, editor::Position>("play"),
        all.route::<editor::PictureRequest, ()>("picture"),
        all.route::<editor::GenerateRequest, Replacements>("generate"),
        all.route::<Job, ()>("stop"),
        all.route::<spiral::ViewRequest, spiral::ViewReply>("spiral"),
        all.route::<battleship::ViewRequest, battleship::ViewReply>("battleship"),
        all.route::<calculator::ViewRequest, calculator::ViewReply>("calculator"),
    ];
    let lines = [
        all.name::<Job>(),
        all.name::<Generating>(),
        all.name::<Replacements>(),
        all.name::<Refusal>(),
    ];
    let cell = all.name::<[u32; 2]>();
    let mut types = Vec::from_iter(all.of_type.into_values());
    types.sort();
    let text = format!(
        "// Written by crates/service/src/page_types.rs. Do not edit.\n\n\
         declare namespace Api {{\n\ntype Routes = {{\n{}}};\n\n\
         type GenerateLine = {};\n\ntype Cell = {cell};\n\n{}\n\n}}",
        routes.concat(),
        lines.join(" | "),
        types.join("\n\n"),
    );
    text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

#[test]
fn the_page_has_the_types_of_the_service() {
    let types = page_types();
    if env::var_os("UPDATE_PAGE_TYPES").is_some() {
        fs::write(PATH, &types).unwrap();
    }
    let checked_in = fs::read_to_string(PATH).unwrap();
    assert!(checked_in == types, "web/service.d.ts is out of date; set UPDATE_PAGE_TYPES=1");
}
