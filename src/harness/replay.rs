//! Shell commands that replay a case. Every word stays one word, whatever it holds.

use std::ffi::OsStr;
use std::path::Path;

use itertools::Itertools;

use super::Judge;

impl Judge {
    /// The words that select this reduction and this way of comparing, for `verify` and `check` alike.
    pub(super) fn arguments(&self) -> Vec<String> {
        let mut words = self.pipeline.selector.clone();
        words.extend(self.pipeline.given.arguments());
        words.extend(
            [&self.source_solver, &self.target_solver].into_iter().flatten().flat_map(|program| program.arguments()),
        );
        let options = [
            ("--evidence", self.evidence.map(|evidence| evidence.to_string())),
            ("--nodes", self.budget.nodes.map(|nodes| nodes.to_string())),
            ("--timeout", self.budget.timeout.map(|timeout| timeout.as_secs_f64().to_string())),
            ("--memory", self.budget.megabytes.map(|megabytes| megabytes.to_string())),
        ];
        words.extend(options.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten());
        words
    }

    pub(crate) fn replay_command(&self, file: &Path) -> String {
        command(&[&["check".to_owned()], &self.arguments()[..]].concat(), file)
    }
}

/// This program, as it was called, with `words` and then `file`.
pub(crate) fn command(words: &[String], file: &Path) -> String {
    let program = std::env::args_os().next().unwrap_or_else(|| "reductio".into());
    let is_like_a_flag = file.as_os_str().as_encoded_bytes().starts_with(b"-");
    let file = if is_like_a_flag { Path::new(".").join(file) } else { file.to_owned() };
    let all = [program.as_os_str()].into_iter().chain(words.iter().map(OsStr::new)).chain([file.as_os_str()]);
    all.map(quote).join(" ")
}

/// Control characters and stray bytes go through `printf`, so that the command itself is plain text.
fn quote(word: &OsStr) -> String {
    if let Some(text) = word.to_str().filter(|text| !text.contains(char::is_control))
        && let Ok(quoted) = shlex::try_quote(text)
    {
        return quoted.into_owned();
    }
    let bytes = word.as_encoded_bytes();
    let newlines = bytes.iter().rev().take_while(|&&byte| byte == b'\n').count();
    let escaped = bytes[..bytes.len() - newlines].iter().map(|&byte| match byte {
        b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b' ' | b'.' | b'/' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    });
    // The shell drops the newlines at the end of a substitution, so those must stand as they are.
    format!("\"$(printf '{}'){}\"", escaped.format(""), "\n".repeat(newlines))
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::ffi::OsStrExt;
    use std::process::Command;

    use super::*;

    #[test]
    fn the_shell_reads_every_word_back_unchanged() {
        for word in [&b"plain"[..], b"", b"a b", b"it's \"$HOME\" `x`; *", b"-\x1b[2J%s\\1", b"caf\xe9", b"a\nb\n\n"] {
            let quoted = quote(OsStr::from_bytes(word));
            assert!(!quoted.contains('\x1b'));
            let output = Command::new("sh").args(["-c", &format!("printf %s {quoted}")]).output().unwrap();
            assert_eq!(output.stdout, word, "{quoted}");
        }
    }
}
