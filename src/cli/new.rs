//! `new`.

use serde_json::json;

use super::arguments::New;
use super::context::Context;
use super::output::Exit;
use crate::core::{Answer, Error, Family, Notation, Random, Shapes, path_from, resolve, to_json, write_atomically};
use crate::harness::{draw_balanced, replay};

const TEMPLATE: &str = include_str!("new.py.in");
const SAMPLE_SIZE: usize = 3;

pub(super) fn new(New { file, from }: &New, context: &Context) -> Result<Exit, Error> {
    let path = file.display().to_string();
    if file.extension().is_none_or(|extension| extension != "py") {
        return Err(Error::Usage(format!("{path}: the name of a proof file ends in .py")));
    } else if resolve(file)?.exists() {
        return Err(Error::Usage(format!("{path} exists already; choose another name")));
    }
    let kind = context.registry.problem(from)?;
    let (generator, shapes, mut random) = (kind.generator()?, Shapes::default(), Random::new(1));
    generator.require_ready()?;
    let size = generator.default_size().min(SAMPLE_SIZE);
    let sample = draw_balanced(Answer::Yes, &shapes, |_| generator.generate(&mut random, size, Family::Plain, &shapes));
    let sample = sample.written_as(Notation::Data).unwrap_or_else(|| to_json(&sample.text()));
    let source = if kind.selector == kind.name { kind.name.clone() } else { path_from(file, from.as_ref())? };
    // A JSON string is a Python string too, and it has no line break that could end a comment.
    write_atomically(file, TEMPLATE.replace("{sample}", &sample).replace("{source}", &to_json(&source)))?;
    let command = replay::command(&["verify".to_owned()], file);
    context
        .output
        .result(json!({ "file": path }), || format!("wrote {path}; now run: {command}\n"))
        .map(|()| Exit::Done)
}
