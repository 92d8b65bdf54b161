//! Comments that were meant as keys. Skipping `# cliams: ...` would leave those claims unchecked.

use super::sheet::{FORMAT_VERSION, Sheet};
use crate::core::{InputError, Token};

/// Each suspect comment costs a reading of the gadget.
const MAX_SUSPECTS: usize = 100;

#[derive(Clone, Copy)]
enum Key {
    Format,
    Ports,
    Claims,
}

impl Key {
    fn name(self) -> &'static str {
        match self {
            Self::Format => "format",
            Self::Ports => "ports",
            Self::Claims => "claims",
        }
    }

    fn resembling(word: &str) -> Option<Self> {
        const MOST_SLIPS: usize = 2;
        [Self::Format, Self::Ports, Self::Claims].into_iter().find(|key| {
            word.len().abs_diff(key.name().len()) <= MOST_SLIPS
                && strsim::osa_distance(&word.to_ascii_lowercase(), key.name()) <= MOST_SLIPS
        })
    }
}

/// A comment whose first word resembles a key.
struct Suspect<'a> {
    comment: Token<'a>,
    key: Key,
    has_colon: bool,
    words: Vec<Token<'a>>,
}

impl<'a> Suspect<'a> {
    fn find(comment: Token<'a>) -> Option<Self> {
        let text = comment.text().trim_start_matches(|it: char| !it.is_alphanumeric());
        let rest = text.trim_start_matches(char::is_alphabetic);
        let key = Key::resembling(&text[..text.len() - rest.len()])?;
        let value = rest.trim_start().trim_start_matches([':', '：', ';', '=', '-', '.', ',']);
        let words = comment.slice(comment.text().len() - value.len()..comment.text().len()).words().collect();
        Some(Self { comment, key, has_colon: rest.trim_start().starts_with([':', '：', ';', '=']), words })
    }

    fn message(&self) -> InputError {
        let (comment, key) = (self.comment.quoted(), self.key.name());
        self.comment.error(format!("{comment} is only a comment; start the line with `# {key}:`, or reword it"))
    }
}

/// Refuses a comment whose words would count under the key that it resembles, and gives warnings for doubtful ones.
/// Only the set can tell its ports and claims from prose: `is_readable` says whether it takes a sheet.
pub(super) fn review<'a>(
    sheet: &Sheet<'a>,
    is_readable: impl Fn(&Sheet<'a>) -> bool,
) -> Result<Vec<InputError>, InputError> {
    let mut warnings = Vec::new();
    for (count, suspect) in sheet.comments.iter().copied().filter_map(Suspect::find).enumerate() {
        if count == MAX_SUSPECTS {
            return Err(suspect.comment.error(format!("comments like keys are past the limit of {MAX_SUSPECTS}")));
        }
        let would_count = |words: &[Token<'a>]| match (suspect.key, words) {
            (_, []) => false,
            (Key::Format, [version]) => version.text().parse::<u64>().is_ok(),
            (Key::Format, _) => false,
            (Key::Ports, _) => is_readable(&Sheet { ports: words.to_vec(), ..sheet.clone() }),
            (Key::Claims, _) => is_readable(&Sheet { claims: words.to_vec(), ..sheet.clone() }),
        };
        let words = &suspect.words[..];
        let starts_well = words.get(..1).is_some_and(would_count);
        let is_meant = would_count(words) || (suspect.has_colon && starts_well);
        let is_harmless =
            matches!(suspect.key, Key::Format) && is_meant && words[0].text().parse() == Ok(FORMAT_VERSION);
        if is_meant && !is_harmless {
            return Err(suspect.message());
        }
        let is_bare_key = words.is_empty() && suspect.comment.is(suspect.key.name());
        if suspect.has_colon || starts_well || is_bare_key {
            warnings.push(suspect.message());
        }
    }
    Ok(warnings)
}

#[cfg(test)]
mod tests {
    use crate::core::{Budget, Source};
    use crate::gadgets::{Contract, Finding, Gadgets, Medium, Sheet};

    struct Wire;

    impl Contract for Wire {
        fn check(&self, _: &Budget) -> Vec<Finding> {
            Vec::new()
        }
    }

    /// The number of warnings, or `None` for an error, when `comment` follows the last row of a tile.
    fn warnings(comment: &str) -> Option<usize> {
        const FILE: &str = "# A wire\n# ports: WE\n# claims: B0>1 W0>1\n...";
        let read = |sheet: &Sheet| {
            let port = sheet.ports.iter().find(|port| !["WE", "NS"].contains(&port.text()));
            let wrong = port.or(sheet.claims.iter().find(|claim| !claim.text().contains('>')));
            wrong.map_or(Ok(Wire), |word| Err(word.expected("a port or a claim")))
        };
        let medium = Medium::Grid { symbols: ".".into(), fixed: String::new() };
        let set = Gadgets::new("set", medium, &[("wire", FILE)], read).unwrap().0;
        set.with_file(0, &Source::new("f", format!("{FILE}{comment}"))).ok().map(|set| set.gadgets[0].warnings.len())
    }

    #[test]
    fn a_misspelt_key_that_could_change_the_result_is_an_error() {
        for key in ["claim:", "cliams:", "Clams :", "claims", "claims=", "claims;", "claims：", "claims -", "# claims:"]
        {
            assert_eq!(warnings(&format!("\n# {key} B0>1 W0>1")), None, "{key}");
        }
        for comment in [" # claims: B0>1", "\n#claim:B0>1 and more", "\n# prots: NS", "\n# ports NS", "\n# fromat: 2"] {
            assert_eq!(warnings(comment), None, "{comment}");
        }
    }

    #[test]
    fn a_doubtful_comment_gets_a_warning() {
        for comment in ["fromat: 1", "format 1", "Claim: the wire is sound", "claims", "claims B0>1 and more"] {
            assert_eq!(warnings(&format!("\n# {comment}")), Some(1), "{comment}");
        }
    }

    #[test]
    fn prose_is_left_alone() {
        for comment in
            ["Claims are checked below", "Ports are on the rim", "Part 3", "note: B0>1", "Format as ever", ""]
        {
            assert_eq!(warnings(&format!("\n# {comment}")), Some(0), "{comment}");
        }
    }
}
