//! The `kletka` program.

fn main() -> std::process::ExitCode {
    kletka::cli::main()
}
