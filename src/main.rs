//! The `isogen` command, or the same viewer in a web page.

/// It reuses huge pages, where the system allocator would fault each grid in afresh.
#[cfg(not(target_arch = "wasm32"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    give_memory_back_soon();
    isogen::app::cli::main()
}

/// Left alone it waits a second, by when a large map has spread over a tenth more.
#[cfg(not(target_arch = "wasm32"))]
#[expect(unsafe_code, reason = "mimalloc's options have no safe wrapper")]
fn give_memory_back_soon() {
    const MILLISECONDS: std::ffi::c_long = 20;
    // SAFETY: it only stores a number, and no other thread has started.
    unsafe { libmimalloc_sys::mi_option_set(libmimalloc_sys::mi_option_purge_delay, MILLISECONDS) }
}

#[cfg(target_arch = "wasm32")]
fn main() {
    isogen::app::shell::web::main();
}
