//! Cheap and wrong ways to decide a problem, and the stored instances that refute them.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use super::{Answer, Budget, Goal, InputError, Instance, Shapes, Source};

/// The nodes that a stored core may take.
const CORE_NODES: u64 = 200_000;

/// A cheap and wrong way to decide a problem. A broken gadget often turns its target into one.
#[derive(Clone, Copy)]
pub(crate) struct Rival {
    pub name: &'static str,
    /// Its answer, unless it has none for this instance.
    pub decide: fn(&Instance) -> Option<Answer>,
}

impl Rival {
    pub(crate) fn errs(&self, instance: &Instance, answer: Answer) -> bool {
        (self.decide)(instance).is_some_and(|own| own != answer)
    }
}

type Reader = dyn Fn(&Source) -> Result<Instance, InputError>;

/// The rivals of one problem. One counts as wrong inside some shapes only if a core inside them shows it.
pub(crate) struct Rivals {
    /// Its file in `fixtures/cores`, and the text of that: an instance a line, in the data form.
    pub cores: (&'static str, &'static str),
    pub read: Box<Reader>,
    pub all: Vec<Rival>,
}

/// The value of [`Rivals::cores`] for a file.
macro_rules! cores {
    ($name:literal) => {
        ($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/cores/", $name, ".jsonl")))
    };
}
pub(crate) use cores;

/// A rival with the cores that it gets wrong, and their true answers.
pub(crate) struct Refuted {
    pub rival: Rival,
    pub cores: Vec<(Instance, Answer)>,
}

impl Rivals {
    /// Those that a core inside the shapes refutes. It is worked out once for each file and shapes.
    pub(crate) fn refuted(&self, shapes: &Shapes) -> Arc<[Refuted]> {
        type Key = (&'static str, Vec<String>);
        static KNOWN: Mutex<BTreeMap<Key, Arc<[Refuted]>>> = Mutex::new(BTreeMap::new());
        let known = || KNOWN.lock().expect("nothing panics while it holds the lock");
        let key = (self.cores.0, shapes.requests().collect());
        if let Some(refuted) = known().get(&key) {
            return Arc::clone(refuted);
        }
        let refuted = self.refuted_by(self.cores.1, shapes);
        Arc::clone(known().entry(key).or_insert(refuted))
    }

    pub(crate) fn refuted_by(&self, lines: &str, shapes: &Shapes) -> Arc<[Refuted]> {
        let read = |line| (self.read)(&Source::new(self.cores.0, line)).expect("a stored core is valid");
        let solved = |core: Instance| {
            let solution = core.solve(Goal::Answer, &mut Budget::default().start(CORE_NODES).without_refutations());
            Some((core, solution.ok()?.answer))
        };
        let inside: Vec<_> = lines.lines().map(read).filter(|core| shapes.hold(core)).filter_map(solved).collect();
        let with_cores = |&rival: &Rival| {
            let cores = inside.iter().filter(|(core, answer)| rival.errs(core, *answer));
            Refuted { rival, cores: cores.cloned().collect() }
        };
        self.all.iter().map(with_cores).filter(|refuted| !refuted.cores.is_empty()).collect()
    }
}
