//! Has the linker put the functions in `link-order.txt` side by side.
//!
//! Linux maps a program 64 KiB at a time. Left where they fall, the few hundred functions that every
//! run calls bring in half of its code.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=link-order.txt");
    // The trial below uses the linker that Rust picks for this machine.
    let is_usual_linker =
        setting("HOST") == setting("TARGET") && setting("RUSTC_LINKER").is_empty();
    if setting("TARGET") != "x86_64-unknown-linux-gnu"
        || setting("PROFILE") != "release"
        || !is_usual_linker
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
    let folder = PathBuf::from(setting("OUT_DIR"));
    let script = folder.join("order.ld");
    fs::write(
        &script,
        format!("SECTIONS {{ .text.first : {{\n{sections}}} }} INSERT BEFORE .text;\n"),
    )?;
    let argument = format!("-T{}", script.display());
    if links_with(&argument, &folder)? {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
    Ok(())
}

fn setting(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

/// Tries an argument on an empty program. LLD and GNU ld read such a script, but gold and mold do not.
fn links_with(argument: &str, folder: &Path) -> io::Result<bool> {
    fs::write(folder.join("empty.rs"), "//! A trial.\nfn main() {}")?;
    let mut rustc = Command::new(setting("RUSTC"));
    rustc.args(setting("CARGO_ENCODED_RUSTFLAGS").split('\x1f').filter(|flag| !flag.is_empty()));
    rustc.arg(format!("-Clink-arg={argument}")).arg(folder.join("empty.rs"));
    Ok(rustc.arg("--out-dir").arg(folder).output()?.status.success())
}
