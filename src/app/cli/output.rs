//! Results go to standard output, and all else to standard error.

use std::io::{self, Write};

use crate::{Error, Report};

/// How many written files are named one by one.
const MOST_NAMED: usize = 40;

/// Tells the user something. With nobody listening there is nobody to tell of that.
pub fn say(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Prints a result. A reader that has seen enough is no error.
pub fn print(text: &[u8]) -> Result<(), Error> {
    match io::stdout().write_all(text).and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::File { path: "standard output".into(), problem: error.to_string() })
        }
        _ => Ok(()),
    }
}

pub fn tell(report: Report) {
    match &report.written[..] {
        [first, .., last] if report.written.len() > MOST_NAMED => say(format_args!(
            "wrote {} files, from {} to {}",
            report.written.len(),
            first.display(),
            last.display()
        )),
        all => all.iter().for_each(|path| say(format_args!("wrote {}", path.display()))),
    }
    report.notes.iter().for_each(say);
}
