//! DIMACS and QDIMACS, read as real files have them and written plainly.

use std::fmt::Write;

use itertools::Itertools;

use super::literal::MAX_VARIABLES;
use super::qbf::Quantifier;
use super::sat::Cnf;
use super::{Literal, Variable};
use crate::core::{InputError, Line, Source, Token};

const MAX_CLAUSES: u64 = 100_000_000;

/// The content of a DIMACS or QDIMACS file.
pub(super) struct Document<'a> {
    pub cnf: Cnf,
    /// The quantified variables, outermost first.
    pub prefix: Vec<(Quantifier, Variable)>,
    pub first_prefix_line: Option<Line<'a>>,
}

struct Reader<'a> {
    variables: usize,
    declared_clauses: u64,
    clauses: Vec<Vec<Literal>>,
    open_clause: Vec<Literal>,
    prefix: Vec<(Quantifier, Variable)>,
    quantified: Vec<bool>,
    /// The quantifier of a block whose closing 0 is still to come.
    open_block: Option<Quantifier>,
    first_prefix_line: Option<Line<'a>>,
}

pub(super) fn read(source: &Source) -> Result<Document<'_>, InputError> {
    // SATLIB files end with a `%` line and a `0` line, and that 0 is not an empty clause.
    let mut lines = (source.lines())
        .take_while(|line| !line.text().starts_with('%'))
        .filter(|line| !line.text().starts_with(['c', 'C']));
    let header = lines.next().ok_or_else(|| source.error_at_end("there is no header `p cnf VARIABLES CLAUSES`"))?;
    let mut reader = Reader::from_header(header)?;
    let mut last = header;
    for word in lines.flat_map(Token::words) {
        reader.take(word)?;
        last = word;
    }
    if reader.open_block.is_some() || !reader.open_clause.is_empty() {
        return Err(last.end().error("the last line does not end with 0; is the file cut off?"));
    }
    let (found, declared) = (reader.clauses.len(), reader.declared_clauses);
    if (found as u64) < declared {
        source.warn(
            header.error(format!("the header declares {declared} clauses, but the file has {found}; is it cut off?")),
        );
    }
    let Reader { variables, clauses, prefix, first_prefix_line, .. } = reader;
    Ok(Document { cnf: Cnf::new(variables, clauses), prefix, first_prefix_line })
}

impl<'a> Reader<'a> {
    fn from_header(header: Line<'a>) -> Result<Self, InputError> {
        let words: Vec<_> = header.words().take(5).collect();
        let [variables, clauses] = match words[..] {
            [p, cnf, variables, clauses] if p.is("p") && cnf.is("cnf") => [variables, clauses],
            _ => return Err(header.expected("the header `p cnf VARIABLES CLAUSES`")),
        };
        let variables = variables.number("the number of variables", 0..=MAX_VARIABLES as u64)? as usize;
        Ok(Self {
            variables,
            declared_clauses: clauses.number("the number of clauses", 0..=MAX_CLAUSES)?,
            clauses: Vec::new(),
            open_clause: Vec::new(),
            prefix: Vec::new(),
            quantified: vec![false; variables],
            open_block: None,
            first_prefix_line: None,
        })
    }

    fn take(&mut self, word: Token<'a>) -> Result<(), InputError> {
        if let Some(quantifier) = [Quantifier::Exists, Quantifier::ForAll].into_iter().find(|q| word.is(q.letter())) {
            return self.open(quantifier, word);
        }
        match (self.open_block, self.literal(word)?) {
            (Some(_), None) => self.open_block = None,
            (Some(_), Some(literal)) if !literal.is_positive() => return Err(word.expected("a variable")),
            (Some(quantifier), Some(literal)) => {
                if std::mem::replace(&mut self.quantified[literal.variable().index()], true) {
                    return Err(word.error(format!("variable {literal} is quantified twice")));
                }
                self.prefix.push((quantifier, literal.variable()));
            }
            (None, _) if self.clauses.len() as u64 == self.declared_clauses => {
                return Err(word.error(format!("more clauses than the {} of the header", self.declared_clauses)));
            }
            (None, Some(literal)) => self.open_clause.push(literal),
            (None, None) => self.clauses.push(std::mem::take(&mut self.open_clause)),
        }
        Ok(())
    }

    fn open(&mut self, quantifier: Quantifier, word: Token<'a>) -> Result<(), InputError> {
        if !self.clauses.is_empty() || !self.open_clause.is_empty() {
            return Err(word.error("quantifiers must come before the first clause"));
        }
        if self.open_block.replace(quantifier).is_some() {
            return Err(word.error("the block before this one does not end with 0"));
        }
        self.first_prefix_line.get_or_insert(word);
        Ok(())
    }

    /// `None` for the 0 that ends a clause or a block.
    fn literal(&self, word: Token) -> Result<Option<Literal>, InputError> {
        let digits = word.text().strip_prefix(['-', '+']).unwrap_or(word.text());
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(word.expected("a literal or 0"));
        }
        match word.text().parse::<i64>() {
            Ok(number) if number.unsigned_abs() <= self.variables as u64 => Ok(Literal::from_dimacs(number)),
            _ => Err(word.error(format!("{} is beyond the {} variables of the header", word.quoted(), self.variables))),
        }
    }
}

/// One block or clause a line.
pub(super) fn write(prefix: &[(Quantifier, Variable)], cnf: &Cnf) -> String {
    let mut text = format!("p cnf {} {}\n", cnf.variable_count(), cnf.clauses().len());
    for block in prefix.chunk_by(|one, next| one.0 == next.0) {
        let _ = writeln!(text, "{} {} 0", block[0].0.letter(), block.iter().map(|(_, variable)| variable).format(" "));
    }
    for clause in cnf.clauses() {
        for literal in clause {
            let _ = write!(text, "{literal} ");
        }
        text.push_str("0\n");
    }
    text
}

#[cfg(test)]
mod tests {
    use crate::core::{Generate, Problem, Random, Source};
    use crate::logic::qbf::Qbf;
    use crate::logic::sat::Cnf;
    use crate::testing::{parse, read_error};

    #[test]
    fn real_files_read_like_plain_ones() {
        let plain = "p cnf 3 2\n1 -2 0\n3 0\n";
        for text in [
            "c p cnf 9 9\np  cnf\t3 2 \n 1 -2 0\n3 0\n%\n0\n\n",
            "P CNF 3 2\r\n1\r\nc between\r\n-2 0 +3 0",
            "\u{feff}# note\np cnf 3 2\n1 -2 0 # note\n\n3 0\nc",
        ] {
            assert_eq!(parse::<Cnf>(text).write(), plain, "{text:?}");
        }
    }

    #[test]
    fn each_fault_is_named_with_its_place() {
        for (text, error) in [
            ("", "test:1:1: there is no header"),
            ("1 2 0", "test:1:1: expected the header"),
            ("p cnf 2 1\n1 3 0", "test:2:3: `3` is beyond the 2 variables"),
            ("p cnf 2 1\n1 -99999999999999999999 0", "test:2:3: `-99999999999999999999` is beyond"),
            ("p cnf 2 1\n1 2", "test:2:4: the last line does not end with 0"),
            ("p cnf 2 1\n1 0\n2 0", "test:3:1: more clauses than the 1"),
            ("p cnf 2 1\n1 x 0", "test:2:3: expected a literal or 0, found `x`"),
            ("p cnf 99999999999 1", "test:1:7: the number of variables is `99999999999`, outside the limit"),
            ("p cnf 1 1\na 1 0\n1 0", "test:2:1: this file has quantifiers"),
        ] {
            assert!(read_error::<Cnf>(text).starts_with(error), "{}", read_error::<Cnf>(text));
        }
        for (text, error) in [
            ("p cnf 1 0\na 1 0\ne 1 0", "test:3:3: variable 1 is quantified twice"),
            ("p cnf 1 1\n1 0\ne 1 0", "test:3:1: quantifiers must come before"),
            ("p cnf 2 0\na 1\ne 2 0", "test:3:1: the block before this one does not end"),
            ("p cnf 2 0\na -1 0", "test:2:3: expected a variable"),
        ] {
            assert!(read_error::<Qbf>(text).starts_with(error), "{}", read_error::<Qbf>(text));
        }
    }

    #[test]
    fn too_few_clauses_is_a_warning() {
        let source = Source::new("f", "p cnf 1 2\n1 0\n");
        assert_eq!(Cnf::read(&source).unwrap().clauses().len(), 1);
        assert!(source.warnings()[0].cause.contains("declares 2 clauses, but the file has 1"));
    }

    #[test]
    fn free_variables_are_outermost_and_like_blocks_merge() {
        let qbf = parse::<Qbf>("p cnf 4 0\na 3 0\ne 0\na 1 0\ne 4 0");
        assert_eq!(qbf.write(), "p cnf 4 0\ne 2 0\na 3 1 0\ne 4 0\n");
    }

    #[test]
    fn writing_and_reading_round_trip() {
        let mut random = Random::new(1);
        for size in (1..8).cycle().take(200) {
            for cnf in [Cnf::generate(&mut random, size), Cnf::degenerate(&mut random, size)] {
                assert_eq!(parse::<Cnf>(&cnf.write()), cnf);
            }
            for qbf in [Qbf::generate(&mut random, size), Qbf::degenerate(&mut random, size)] {
                assert_eq!(parse::<Qbf>(&qbf.write()), qbf);
            }
        }
    }
}
