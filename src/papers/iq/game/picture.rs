//! Pictures of boards and plans, in the cubes' frame.

use super::plan::Action;
use super::simulator::Game;
use super::{Certificate, Cube, Iq, Site};
use crate::core::Draw;
use crate::core::picture::{Board, Form, Glyph, Ink, Picture, Step, gather};

const CHARACTER: Glyph = Glyph::plain("@", Form::Disc, Ink::Red);

pub(crate) const fn glyph(cube: Cube) -> Glyph {
    match cube {
        Cube::Normal => Glyph::plain("N", Form::Square, Ink::Orange),
        Cube::Forbidden => Glyph::plain("F", Form::Square, Ink::Black),
        Cube::Advantage => Glyph::plain("A", Form::Square, Ink::Green),
    }
}

impl Draw for Iq {
    fn draw(&self) -> Picture {
        let goal = self.turns.map(|turns| format!(" in {turns} turns")).unwrap_or_default();
        let caption = format!("I.Q: clear {} cubes{goal}; they roll left", self.targets().count());
        let mut board = Board::new(caption, self.width() as u64, self.height() as u64);
        let character = (self.character().x, self.character().y);
        board.glyphs = gather(self.cubes().map(|(cell, cube)| ((cell.x, cell.y), glyph(cube))));
        board.glyphs.push((character, CHARACTER));
        board.focus = Some(character);
        let cubes = [(Cube::Normal, "normal"), (Cube::Forbidden, "forbidden"), (Cube::Advantage, "advantage")];
        board.legend = cubes.map(|(cube, name)| (glyph(cube), name.to_owned())).into();
        board.legend.push((CHARACTER, "character".to_owned()));
        Picture::Board(board)
    }

    /// One step for each mark and each capture; the waiting in between is left out.
    fn steps(&self, certificate: &Certificate) -> Vec<Step> {
        let Certificate::Plan(plan) = certificate else { return Vec::new() };
        let mut game = Game::new(self);
        let mut shown = self.character();
        let mut steps = Vec::new();
        for (turn, actions) in plan.turns.iter().enumerate() {
            game.turn = turn as u64;
            for &action in &actions.0 {
                let Ok(cubes) = game.act(self, action) else { return steps };
                let mut changes: Vec<(Site, _)> = cubes.into_iter().map(|cube| (cube, None)).collect();
                if action == Action::Mark {
                    changes.push((std::mem::replace(&mut shown, game.origin(game.character)), None));
                    changes.push((shown, Some(CHARACTER)));
                }
                if !changes.is_empty() {
                    let changes = changes.into_iter().map(|(cell, glyph)| ((cell.x, cell.y), glyph)).collect();
                    steps.push(Step { label: format!("turn {turn}: {action}"), changes });
                }
            }
        }
        steps
    }
}
