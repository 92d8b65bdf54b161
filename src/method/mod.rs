//! Problems that are values. Each says what it asks by clauses or by moves, and is solved, counted and certified here.

mod board;
mod encoding;
mod play;
mod proof;
mod question;
mod rivals;

pub(crate) use board::{BoardFormat, Cells, LEVEL, Rows};
pub(crate) use encoding::{Encoding, count};
pub(crate) use play::{ByMoves, Play, line_of_play};
pub(crate) use proof::{Method, Proof};
pub(crate) use question::{Question, asked, data_kind};
pub(crate) use rivals::{Played, rivals_by_clauses, rivals_by_moves};
