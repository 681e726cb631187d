//! The `isogen` command.

fn main() -> std::process::ExitCode {
    isogen::app::cli::main()
}
