//! Certificate files, checked against a YES and a NO instance of their problem. None may prove the wrong answer.
#![no_main]

use reductio::{
    Anpanman, Answer, Budget, Cnf, Geister, Geography, Hamilton, Iq, Ostle, Problem, Purple, Qbf, Source, Tsume,
};
use serde_json::value::RawValue;

const NODES: u64 = 5000;

#[derive(serde::Deserialize)]
struct Envelope<'a> {
    problem: &'a str,
    #[serde(borrow)]
    certificate: &'a RawValue,
}

fn check<P: Problem>(json: &str, yes: &str, no: &str) {
    let Ok(certificate) = serde_json::from_str::<P::Certificate>(json) else { return };
    let written = serde_json::to_string(&certificate).unwrap();
    assert_eq!(serde_json::to_string(&serde_json::from_str::<P::Certificate>(&written).unwrap()).unwrap(), written);
    for (text, answer) in [(yes, Answer::Yes), (no, Answer::No)] {
        let instance = P::read(&Source::new(P::NAME, text)).unwrap();
        if let Ok(proven) = instance.certify(&certificate, &mut Budget::default().start(NODES)) {
            assert_eq!(proven, answer, "a false proof for\n{text}");
            instance.explain(&certificate);
        }
    }
}

macro_rules! check_as_one_of {
    ($envelope:ident, $($name:literal => $problem:ty),*) => {
        match $envelope.problem {
            $($name => check::<$problem>(
                $envelope.certificate.get(),
                include_str!(concat!("../../fixtures/stored/1/instances/", $name, ".yes")),
                include_str!(concat!("../../fixtures/stored/1/instances/", $name, ".no")),
            ),)*
            _ => {}
        }
    };
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(envelope) = serde_json::from_slice::<Envelope>(bytes) {
        check_as_one_of!(envelope,
            "sat" => Cnf, "qbf" => Qbf, "geography" => Geography, "hamilton" => Hamilton, "ostle" => Ostle,
            "iq" => Iq, "tsume" => Tsume, "geister" => Geister, "purple" => Purple, "anpanman" => Anpanman
        );
        if envelope.problem == "iq" {
            let no = include_str!("../../fixtures/stored/2/instances/iq.no.reach");
            check::<Iq>(envelope.certificate.get(), &no.replace("turns: 1", "turns: 3"), no);
        }
    }
});
