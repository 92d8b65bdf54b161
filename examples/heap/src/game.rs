//! The players take turns removing one of the allowed amounts from a heap. Whoever cannot loses.

use reductio::picture::{Board, Form, Glyph, Ink, Picture};
use reductio::{Game, InputError, Player, Random, Source, SourceGame};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Heap {
    pub stones: u64,
    pub amounts: Vec<u64>,
    mover: Player,
}

impl Game for Heap {
    const NAME: &'static str = "heap";
    type Move = u64;

    fn mover(&self) -> Player {
        self.mover
    }

    fn moves(&self) -> Vec<u64> {
        (1..=self.stones).filter(|amount| self.amounts.contains(amount)).collect()
    }

    fn play(&self, amount: &u64) -> Self {
        Self { stones: self.stones - amount, mover: self.mover.other(), ..self.clone() }
    }

    fn size(&self) -> u64 {
        self.stones + self.amounts.len() as u64
    }

    /// The stones, then the amounts.
    fn write(&self) -> String {
        self.amounts.iter().fold(self.stones.to_string(), |text, amount| format!("{text} {amount}")) + "\n"
    }

    fn read(source: &Source) -> Result<Self, InputError> {
        let mut numbers = source.lines().flat_map(|line| line.words()).map(|word| word.number("a count", 0..=1000));
        let stones = numbers.next().ok_or_else(|| source.error_at_end("expected the number of stones"))??;
        Ok(Self { stones, amounts: numbers.collect::<Result<_, _>>()?, mover: Player::First })
    }

    fn picture(&self) -> Picture {
        let mut board = Board::new(format!("take one of {:?}", self.amounts), self.stones, 1);
        board.glyphs = (0..self.stones as i64).map(|x| ((x, 0), Glyph::plain("o", Form::Disc, Ink::Black))).collect();
        Picture::Board(board)
    }
}

impl SourceGame for Heap {
    const DEFAULT_SIZE: usize = 12;

    fn generate(random: &mut Random, size: usize) -> Self {
        Self { stones: size as u64, amounts: (1..=5).filter(|_| random.one_in(2)).collect(), mover: Player::First }
    }

    fn shrink(&self) -> Vec<Self> {
        (0..self.stones).map(|stones| Self { stones, ..self.clone() }).collect()
    }
}
