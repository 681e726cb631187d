//! The `isogen` command and its viewer. Both use only the library's public API.

mod app;

fn main() -> std::process::ExitCode {
    app::cli::main()
}
