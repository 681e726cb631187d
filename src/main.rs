//! The `isogen` command.

/// It reuses huge pages, where the system allocator would fault each grid in afresh.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    isogen::app::cli::main()
}
