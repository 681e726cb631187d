//! Messages to and from `assets/web/page.js`. Each has a topic, a name and some bytes.
#![expect(unsafe_code, reason = "this is the only way to the page")]

use std::time::Duration;

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    /// Adds a part to the message that is being sent. The third sends it.
    fn page_put(bytes: *const u8, length: usize);
    /// The length of the next part that waits, or -1.
    safe fn page_waiting() -> isize;
    /// Copies that part here.
    fn page_take(bytes: *mut u8);
    /// Milliseconds since 1970.
    safe fn page_now() -> f64;
}

pub fn tell(topic: &str, name: &str, bytes: &[u8]) {
    for part in [topic.as_bytes(), name.as_bytes(), bytes] {
        // SAFETY: the page copies these bytes before it returns.
        unsafe { page_put(part.as_ptr(), part.len()) };
    }
}

/// The next message that waits.
pub fn hear() -> Option<(String, String, Vec<u8>)> {
    let part = || {
        let mut bytes = vec![0; page_waiting().try_into().ok()?];
        // SAFETY: the page writes as many bytes as it has just said.
        unsafe { page_take(bytes.as_mut_ptr()) };
        Some(bytes)
    };
    let text = || part().map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Some((text()?, text()?, part()?))
}

pub fn now() -> Duration {
    Duration::from_secs_f64(page_now() / 1e3)
}
