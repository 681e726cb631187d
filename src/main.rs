//! The `isogen` command, or the same viewer in a web page.

/// It reuses huge pages, where the system allocator would fault each grid in afresh.
#[cfg(not(target_arch = "wasm32"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    isogen::app::cli::main()
}

#[cfg(target_arch = "wasm32")]
fn main() {
    isogen::app::shell::web::main();
}
