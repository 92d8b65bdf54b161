//! The certificate file: JSON that names its problem and its answer. And the reading of JSON files in general.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::core::{Answer, AnyCertificate, Error, InputError, Instance, Source};
use crate::harness::SCHEMA;

#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    schema: u32,
    problem: String,
    answer: Answer,
    #[serde(borrow)]
    certificate: &'a RawValue,
}

pub(super) fn write(instance: &Instance, answer: Answer, certificate: &AnyCertificate) -> Result<String, Error> {
    let text = instance.certificate_to_json(certificate).and_then(|certificate| {
        serde_json::to_string_pretty(&Envelope {
            schema: SCHEMA,
            problem: instance.problem().to_owned(),
            answer,
            certificate: &certificate,
        })
    });
    text.map(|text| text + "\n").map_err(|cause| Error::Usage(format!("cannot write the certificate: {cause}")))
}

/// The certificate, and the answer that it claims to prove.
pub(super) fn read(instance: &Instance, source: &Source) -> Result<(Answer, AnyCertificate), InputError> {
    let what = format!("a certificate for {}", instance.problem());
    let envelope: Envelope = read_json(source, &what)?;
    if envelope.problem != instance.problem() {
        return Err(source.token(source.text()).error(format!("not {what}: it is for `{}`", envelope.problem)));
    }
    let certificate = instance.certificate_from_json(envelope.certificate);
    Ok((envelope.answer, certificate.map_err(|error| locate(source, envelope.certificate.get(), &what, &error))?))
}

/// Reads an object that has our `schema`. `what` names it in errors.
pub(super) fn read_json<'a, T: Deserialize<'a>>(source: &'a Source, what: &str) -> Result<T, InputError> {
    #[derive(Deserialize)]
    struct Versioned {
        schema: u32,
    }
    let fault = |error| locate(source, source.text(), what, &error);
    match source.read_with(|source| serde_json::from_str(source.text()).map_err(fault))? {
        Versioned { schema: SCHEMA } => serde_json::from_str(source.text()).map_err(fault),
        Versioned { schema } => Err(source
            .token(source.text())
            .error(format!("schema {schema} needs another release; this one reads {SCHEMA}"))),
    }
}

/// The error of parsing `part` of the source, placed within the whole.
fn locate(source: &Source, part: &str, what: &str, error: &serde_json::Error) -> InputError {
    let line_start: usize = part.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let offset =
        (0..=line_start + error.column().saturating_sub(1)).rev().find(|&at| part.is_char_boundary(at)).unwrap_or(0);
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause);
    source.token(&part[offset..]).error(format!("not {what}: {cause}"))
}
