//! The `isogen` command and its viewer. Both use only the library's public API.

mod cli;
mod viewer;

fn main() -> std::process::ExitCode {
    cli::main()
}
