//! Keeping users' text as text, wherever it is written.

/// Spells out control characters other than line breaks and tabs, so that they cannot steer a terminal or break XML.
pub(crate) fn printable(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\n' | '\t' => plain.push(character),
            _ if character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}') => {
                plain.extend(character.escape_default())
            }
            _ => plain.push(character),
        }
    }
    plain
}

/// For the content and the attributes of HTML and SVG.
pub(super) fn markup(text: &str) -> String {
    let replacements = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    replacements.iter().fold(printable(text), |text, (character, entity)| text.replace(*character, entity))
}

/// For a TikZ node. Anything but letters, digits and plain punctuation goes by its character code.
pub(super) fn latex(text: &str) -> String {
    let spell = |character: char| match character {
        _ if character.is_ascii_alphanumeric() || " .,:;()+-*/='".contains(character) => character.to_string(),
        _ if character.is_ascii_graphic() => format!("\\texttt{{\\char{}}}", character as u32),
        '¬' => "$\\lnot$".to_owned(),
        '∨' => "$\\lor$".to_owned(),
        '∧' => "$\\land$".to_owned(),
        '∃' => "$\\exists$".to_owned(),
        '∀' => "$\\forall$".to_owned(),
        _ if character.is_whitespace() => " ".to_owned(),
        // Without further packages TeX has no other letters, so these are spelt in Latin ones.
        _ => deunicode::deunicode_char(character)
            .filter(|it| !it.is_empty() && !character.is_control())
            .map_or_else(|| format!("U+{:04X}", character as u32), latex),
    };
    text.chars().map(spell).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_in_the_text_is_taken_as_an_instruction() {
        assert_eq!(printable("a\x1b[2J\r\n\0"), "a\\u{1b}[2J\\r\n\\u{0}");
        assert_eq!(markup("<a b=\"c\">&'\x07"), "&lt;a b=&quot;c&quot;&gt;&amp;&#39;\\u{7}");
        assert_eq!(latex("a\\b_\n"), "a\\texttt{\\char92}b\\texttt{\\char95} ");
        assert_eq!(latex("¬é\x07"), "$\\lnot$eU+0007");
    }
}
