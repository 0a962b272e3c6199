//! Has the linker put the functions in `link-order.txt` side by side.
//!
//! Linux maps a program 64 KiB at a time. Left where they fall, the few hundred functions that every
//! run calls bring in half of its code.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=link-order.txt");
    let setting = |name| env::var(name).unwrap_or_default();
    // Not every linker reads such a script, so it is only for the one that Rust picks.
    let is_chosen =
        !setting("RUSTC_LINKER").is_empty() || setting("CARGO_ENCODED_RUSTFLAGS").contains("link");
    if setting("TARGET") != "x86_64-unknown-linux-gnu"
        || setting("PROFILE") != "release"
        || is_chosen
    {
        return Ok(());
    }
    let names = fs::read_to_string("link-order.txt")?;
    // A name ends in a hash, which changes with the compiler.
    let exact = names.lines().map(str::to_owned);
    let loose =
        names.lines().filter_map(|name| Some(format!("{}17h*", name.rsplit_once("17h")?.0)));
    let sections: String =
        exact.chain(loose).map(|name| format!("*(.text.{name} .text.unlikely.{name})\n")).collect();
    let script = Path::new(&setting("OUT_DIR")).join("order.ld");
    fs::write(
        &script,
        format!("SECTIONS {{ .text.first : {{\n{sections}}} }} INSERT BEFORE .text;\n"),
    )?;
    println!("cargo::rustc-link-arg-bins=-T{}", script.display());
    Ok(())
}
