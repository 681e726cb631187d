//! Words as the user's shell takes them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shell {
    /// Also zsh and fish.
    Posix,
    Power,
    Cmd,
}

impl Shell {
    pub fn of_user() -> Self {
        Self::told_by(
            std::env::var("SHELL").ok().as_deref(),
            cfg!(windows),
            std::env::var_os("PROMPT").is_some(),
        )
    }

    /// Git's bash on Windows sets `SHELL` too, and only cmd sets `PROMPT` there.
    fn told_by(shell: Option<&str>, is_windows: bool, has_prompt: bool) -> Self {
        match shell {
            Some(path) if path.contains("pwsh") => Self::Power,
            None if is_windows && has_prompt => Self::Cmd,
            None if is_windows => Self::Power,
            _ => Self::Posix,
        }
    }

    pub fn quote(self, word: &str) -> Result<String, String> {
        if word.chars().all(|c| c.is_ascii_alphanumeric() || "-_.=/".contains(c)) {
            return Ok(word.into());
        }
        match self {
            Self::Posix => {
                shlex::try_quote(word).map(String::from).map_err(|error| error.to_string())
            }
            // It takes typographic quotes for plain ones.
            Self::Power => {
                let doubled = "'‘’".chars().fold(word.to_owned(), |word, quote| {
                    word.replace(quote, &format!("{quote}{quote}"))
                });
                Ok(format!("'{doubled}'"))
            }
            // No path holds a double quote, and a percent sign can be escaped only outside them.
            Self::Cmd => Ok(format!("\"{}\"", word.replace('%', "\"^%\""))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Shell;

    #[test]
    fn each_shell_gets_its_own_quotes() {
        let quoted = |shell, is_windows, has_prompt| {
            Shell::told_by(shell, is_windows, has_prompt).quote(r"C:\Jo's 5%\a.ron")
        };
        assert_eq!(quoted(None, true, false).as_deref(), Ok(r"'C:\Jo''s 5%\a.ron'"));
        assert_eq!(quoted(Some("/usr/bin/pwsh"), false, false), quoted(None, true, false));
        assert_eq!(quoted(None, true, true).as_deref(), Ok(r#""C:\Jo's 5"^%"\a.ron""#));
        let posix = quoted(Some("/bin/bash"), true, true).ok().and_then(|word| shlex::split(&word));
        assert_eq!(posix, Some(vec![r"C:\Jo's 5%\a.ron".into()]));
    }
}
