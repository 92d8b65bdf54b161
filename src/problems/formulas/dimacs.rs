//! DIMACS and QDIMACS, read as real files have them and written plainly.

use std::fmt::Write;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::core::{InputError, Line, Source, Token};
use crate::sat::{Cnf, Literal, MAX_VARIABLES, Quantifier, Variable};

const MAX_CLAUSES: usize = 100_000_000;

/// The content of a DIMACS or QDIMACS file.
pub(super) struct Document<'a> {
    pub cnf: Cnf,
    /// The quantified variables, outermost first.
    pub prefix: Vec<(Quantifier, Variable)>,
    pub first_prefix_line: Option<Line<'a>>,
}

struct Reader<'a> {
    header: Line<'a>,
    declared_variables: usize,
    declared_clauses: usize,
    /// Whether it is an error to go past the header's counts.
    is_strict: bool,
    highest_variable: usize,
    clauses: Vec<Vec<Literal>>,
    open_clause: Vec<Literal>,
    prefix: Vec<(Quantifier, Variable)>,
    quantified: FxHashSet<Variable>,
    /// The quantifier of a block whose closing 0 is still to come.
    open_block: Option<Quantifier>,
    first_prefix_line: Option<Line<'a>>,
}

fn is_comment(line: &Line) -> bool {
    line.text().starts_with(['c', 'C', '%'])
}

pub(super) fn read(source: &Source) -> Result<Document<'_>, InputError> {
    // SATLIB files end with a `%` line and a `0` line, and that 0 is not an empty clause.
    let is_before_the_end = |line: &Line| !line.text().starts_with('%');
    let mut lines = source.lines().peekable();
    let mut body = lines.peeking_take_while(is_before_the_end).filter(|line| !is_comment(line));
    let header = body.next().ok_or_else(|| source.error_at_end("there is no header `p cnf VARIABLES CLAUSES`"))?;
    let mut reader = Reader::from_header(header, source.is_strict())?;
    let mut last = header;
    for word in body.flat_map(Token::words) {
        reader.take(word)?;
        last = word;
    }
    if reader.open_block.is_some() || !reader.open_clause.is_empty() {
        return Err(last.end().error("the last line does not end with 0; is the file cut off?"));
    }
    if let Some(literal) = lines.find_map(first_literal) {
        return Err(literal.error("a clause after the `%` line, which ends the formula"));
    }
    reader.miscounts().for_each(|warning| source.warn(warning));
    let Reader { declared_variables, highest_variable, clauses, prefix, first_prefix_line, .. } = reader;
    Ok(Document { cnf: Cnf::new(declared_variables.max(highest_variable), clauses), prefix, first_prefix_line })
}

/// The number that opens a line from `%` on, if the line is a clause or a block and not a lone 0 or a remark.
fn first_literal(line: Line<'_>) -> Option<Token<'_>> {
    let after_percent = line.text().strip_prefix('%').map(|_| line.slice(1..line.text().len()));
    // The `%` line itself may be a remark that opens with a number, so there the closing 0 is needed too.
    if after_percent.is_some_and(|rest| !rest.words().any(|word| word.is("0"))) {
        return None;
    }
    let mut words = after_percent.unwrap_or(line).words();
    words.find(|word| !["0", "a", "e"].iter().any(|skipped| word.is(skipped))).filter(|&word| is_integer(word))
}

fn is_integer(word: Token) -> bool {
    let digits = word.text().strip_prefix(['-', '+']).unwrap_or(word.text());
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

impl<'a> Reader<'a> {
    fn from_header(header: Line<'a>, is_strict: bool) -> Result<Self, InputError> {
        let words: Vec<_> = header.words().take(5).collect();
        let [variables, clauses] = match words[..] {
            [p, cnf, variables, clauses] if p.is("p") && cnf.is("cnf") => [variables, clauses],
            _ => return Err(header.expected("the header `p cnf VARIABLES CLAUSES`")),
        };
        Ok(Self {
            header,
            declared_variables: variables.number("the number of variables", 0..=MAX_VARIABLES as u64)? as usize,
            declared_clauses: clauses.number("the number of clauses", 0..=MAX_CLAUSES as u64)? as usize,
            is_strict,
            highest_variable: 0,
            clauses: Vec::new(),
            open_clause: Vec::new(),
            prefix: Vec::new(),
            quantified: FxHashSet::default(),
            open_block: None,
            first_prefix_line: None,
        })
    }

    fn take(&mut self, word: Token<'a>) -> Result<(), InputError> {
        if let Some(quantifier) = [Quantifier::Exists, Quantifier::ForAll].into_iter().find(|q| word.is(q.letter())) {
            return self.open(quantifier, word);
        }
        let literal = self.literal(word)?;
        match (self.open_block, literal) {
            (Some(_), None) => self.open_block = None,
            (Some(_), Some(literal)) if !literal.is_positive() => return Err(word.expected("a variable")),
            (Some(quantifier), Some(literal)) => {
                if !self.quantified.insert(literal.variable()) {
                    return Err(word.error(format!("variable {literal} is quantified twice")));
                }
                self.prefix.push((quantifier, literal.variable()));
            }
            (None, _) if self.clauses.len() == MAX_CLAUSES => {
                return Err(word.error(format!("the clauses are past the limit of {MAX_CLAUSES}")));
            }
            (None, _) if self.is_strict && self.clauses.len() == self.declared_clauses => {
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
    fn literal(&mut self, word: Token) -> Result<Option<Literal>, InputError> {
        if !is_integer(word) {
            return Err(word.expected("a literal or 0"));
        }
        let (most, whose) = if self.is_strict { (self.declared_variables, "header") } else { (MAX_VARIABLES, "limit") };
        match word.text().parse::<i64>() {
            Ok(number) if number.unsigned_abs() <= most as u64 => {
                self.highest_variable = self.highest_variable.max(number.unsigned_abs() as usize);
                Ok(Literal::from_dimacs(number))
            }
            _ => Err(word.error(format!("{} is beyond the {most} variables of the {whose}", word.quoted()))),
        }
    }

    /// A warning for each count of the header that the file does not bear out.
    fn miscounts(&self) -> impl Iterator<Item = InputError> {
        // A reduction may well leave its last variables unused, and would be told so in every case.
        let variables = if self.is_strict { self.declared_variables } else { self.highest_variable };
        let counts =
            [("clauses", self.declared_clauses, self.clauses.len()), ("variables", self.declared_variables, variables)];
        counts.into_iter().filter(|(_, declared, found)| declared != found).map(|(what, declared, found)| {
            let remark = match what {
                _ if found > declared => "all are read",
                "clauses" => "is it cut off?",
                _ => "the others are unused",
            };
            self.header.error(format!("the header declares {declared} {what}, but the file has {found}; {remark}"))
        })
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
    use crate::core::{Problem, Source};
    use crate::sat::{Cnf, Qbf};
    use crate::testing::{assert_read_errors, assert_round_trip, for_instances, mixed, parse};

    #[test]
    fn real_files_read_like_plain_ones() {
        let plain = "p cnf 3 2\n1 -2 0\n3 0\n";
        for text in [
            "c p cnf 9 9\np  cnf\t3 2 \n 1 -2 0\n3 0\n%\n0\n\n",
            "p cnf 3 2\n1 -2 0\n3 0\n% 2 clauses\n0\nc 1 0\nthe end",
            "P CNF 3 2\r\n1\r\nc between\r\n-2 0 +3 0",
            "\u{feff}# note\np cnf 3 2\n1 -2 0 # note\n\n3 0\nc",
        ] {
            assert_eq!(parse::<Cnf>(text).write(), plain, "{text:?}");
        }
    }

    #[test]
    fn each_fault_is_named_with_its_place() {
        assert_read_errors::<Cnf>(&[
            ("", "test:1:1: there is no header"),
            ("1 2 0", "test:1:1: expected the header"),
            ("p cnf 2 1\n1 2000001 0", "test:2:3: `2000001` is beyond the 2000000 variables of the limit"),
            ("p cnf 2 1\n1 -99999999999999999999 0", "test:2:3: `-99999999999999999999` is beyond"),
            ("p cnf 2 1\n1 2", "test:2:4: the last line does not end with 0"),
            ("p cnf 1 1\n1 0\n%\n-1 0", "test:4:1: a clause after the `%` line"),
            ("p cnf 1 1\n1 0\n%\n0\nc note\n%\n0 -1", "test:7:3: a clause after the `%` line"),
            ("p cnf 1 1\n1 0\n% -1 0", "test:3:3: a clause after the `%` line"),
            ("p cnf 2 1\n1 x 0", "test:2:3: expected a literal or 0, found `x`"),
            ("p cnf 99999999999 1", "test:1:7: the number of variables is `99999999999`, outside the limit"),
            ("p cnf 1 1\na 1 0\n1 0", "test:2:1: this file has quantifiers"),
        ]);
        assert_read_errors::<Qbf>(&[
            ("p cnf 1 0\na 1 0\ne 1 0", "test:3:3: variable 1 is quantified twice"),
            ("p cnf 1 1\n1 0\ne 1 0", "test:3:1: quantifiers must come before"),
            ("p cnf 2 0\na 1\ne 2 0", "test:3:1: the block before this one does not end"),
            ("p cnf 2 0\na -1 0", "test:2:3: expected a variable"),
        ]);
    }

    #[test]
    fn a_header_that_miscounts_is_a_warning_and_everything_is_read() {
        for (header, variables, warning) in [
            ("2 3", 2, "declares 3 clauses, but the file has 2; is it cut off?"),
            ("2 1", 2, "declares 1 clauses, but the file has 2; all are read"),
            ("0 2", 2, "declares 0 variables, but the file has 2; all are read"),
            ("3 2", 3, "declares 3 variables, but the file has 2; the others are unused"),
        ] {
            let source = Source::new("f", format!("p cnf {header}\n1 0\n-2 0\n"));
            assert_eq!(Cnf::read(&source).unwrap().write(), format!("p cnf {variables} 2\n1 0\n-2 0\n"));
            let warnings: Vec<_> = source.warnings().iter().map(ToString::to_string).collect();
            assert_eq!(warnings, [format!("f:1:1: the header {warning}")]);
        }
        assert_eq!(parse::<Qbf>("p cnf 1 0\na 2 0\n2 3 0").write(), "p cnf 3 1\ne 1 3 0\na 2 0\n2 3 0\n");
    }

    #[test]
    fn a_program_may_not_go_past_its_header() {
        let read = |text| Cnf::read(&Source::new("f", text).strict()).map_err(|error| error.to_string());
        assert_eq!(read("p cnf 2 1\n1 3 0").unwrap_err(), "f:2:3: `3` is beyond the 2 variables of the header");
        assert_eq!(read("p cnf 2 1\n1 0\n2 0").unwrap_err(), "f:3:1: more clauses than the 1 of the header");
        assert!(read("p cnf 3 2\n1 0").is_ok());
    }

    #[test]
    fn only_comments_may_fail_to_decode() {
        assert!(Cnf::read(&Source::new("f", b"c J\xfcrgen\np cnf 1 1\n1 0 # \xff\n%\n0\nc \xff")).is_ok());
        let error = Cnf::read(&Source::new("f", b"p cnf 1 1\n1\xa00\nc \xff")).unwrap_err();
        assert_eq!(error.to_string(), "f:2:2: the bytes here are not valid UTF-8");
    }

    #[test]
    fn free_variables_are_outermost_and_like_blocks_merge() {
        let qbf = parse::<Qbf>("p cnf 4 0\na 3 0\ne 0\na 1 0\ne 4 0");
        assert_eq!(qbf.write(), "p cnf 4 0\ne 2 0\na 3 1 0\ne 4 0\n");
    }

    #[test]
    fn writing_and_reading_round_trip() {
        for_instances(400, mixed(1..=7, 2), assert_round_trip::<Cnf>);
        for_instances(400, mixed(1..=7, 2), assert_round_trip::<Qbf>);
    }
}
