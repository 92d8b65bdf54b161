//! The problem `iq`, and its file format.

use super::puzzle::{Cube, Iq, MAX_CELLS, MAX_SIDE, Site};
use super::{Certificate, solver};
use crate::core::grid::read_grid;
use crate::core::{Answer, Error, InputError, Meter, Problem, Setting, Settings, Source, Unproven};

const TURNS: Setting = Setting::valued("turns", "K", "I.Q: the turns allowed");

impl Problem for Iq {
    const NAME: &'static str = "iq";
    const SUMMARY: &'static str = "Can the I.Q board be cleared within the turns allowed?";
    const EXTENSION: &'static str = "iq";
    const DEFAULT_NODES: u64 = 50_000_000;
    const SETTINGS: &'static [Setting] = &[TURNS];

    type Certificate = Certificate;
    type Solver = solver::LeastTurns;

    fn read(source: &Source) -> Result<Self, InputError> {
        let mut lines = source.lines().peekable();
        let limit = lines.next_if(|line| line.value_of("turns").is_some()).and_then(|line| line.value_of("turns"));
        let turns = limit.map(|value| value.number("the number of turns", 0..=u64::MAX)).transpose()?;
        let (mut squares, mut character) = (Vec::new(), None);
        let extent = read_grid(source, lines, MAX_SIDE, |x, y, letter, token| {
            if letter == '@' && character.replace(Site::new(x, y)).is_some() {
                return Err(token.error("a second character `@`"));
            }
            if squares.len() == MAX_CELLS {
                return Err(token.error(format!("the board is past the limit of {MAX_CELLS} cells")));
            }
            let square = if letter == '@' { Some(None) } else { Cube::from_letter(letter) };
            squares.push(square.ok_or_else(|| token.expected("one of . N F A @"))?);
            Ok(())
        })?;
        let character = character.ok_or_else(|| source.error_at_end("the board has no character `@`"))?;
        Ok(Self { width: extent.width, squares, character, turns })
    }

    fn write(&self) -> String {
        let mut text = self.turns.map(|turns| format!("turns: {turns}\n")).unwrap_or_default();
        for (y, row) in self.squares.chunks(self.width).enumerate() {
            let letter = |(x, &square)| if Site::new(x, y) == self.character { '@' } else { Cube::letter(square) };
            text.extend(row.iter().enumerate().map(letter));
            text.push('\n');
        }
        text
    }

    fn configure(self, settings: &Settings) -> Result<Self, Error> {
        Ok(Self { turns: settings.get(&TURNS)?.or(self.turns), ..self })
    }

    fn size(&self) -> u64 {
        self.squares.len() as u64
    }

    fn certify(&self, certificate: &Certificate, meter: &mut Meter) -> Result<Answer, Unproven> {
        match certificate {
            Certificate::Plan(plan) => plan.check(self, meter).map(|()| Answer::Yes),
            Certificate::Refutation(refutation) => refutation.check(self, meter).map(|()| Answer::No),
            Certificate::Reach(reach) => reach.check(self, meter).map(|()| Answer::No),
        }
    }

    fn explain(&self, certificate: &Certificate) -> Option<String> {
        Some(match certificate {
            Certificate::Plan(plan) => format!("plan that ends in turn {}", plan.turns.len().saturating_sub(1)),
            Certificate::Refutation(refutation) => format!("refutation from {} landmarks", refutation.landmarks.len()),
            Certificate::Reach(reach) => format!("none of the {} positions in reach is cleared", reach.positions()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::testing::{assert_round_trip, for_instances, parse, plain, read_error};

    #[test]
    fn case_and_spacing_do_not_matter() {
        assert_eq!(parse::<Iq>("# note\nTurns : 3\n@ n\tf\n.a. # note\n").write(), "turns: 3\n@NF\n.A.\n");
    }

    #[test]
    fn each_fault_is_named_with_its_place() {
        for (text, error) in [
            ("@N\n.X", "test:2:2: expected one of . N F A @, found `X`"),
            ("@N\n...", "test:2:4: this row has 3 cells, but the first has 2"),
            ("@@", "test:1:2: a second character `@`"),
            (".N", "test:1:3: the board has no character `@`"),
            ("turns: -1\n@", "test:1:8: expected the number of turns, found `-1`"),
            ("turns: 1", "test:1:9: the file has no board"),
        ] {
            assert_eq!(read_error::<Iq>(text), error);
        }
    }

    #[test]
    fn writing_and_reading_round_trip() {
        for_instances(200, plain(1..=8), assert_round_trip::<Iq>);
    }
}
