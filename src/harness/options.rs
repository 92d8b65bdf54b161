//! Setting up a campaign from Rust, as the flags of `verify` do.

use std::path::Path;
use std::time::Duration;

use super::cases::Cases;
use super::store::Store;
use super::{Campaign, Judge, Length, Report};
use crate::core::{Budget, Error, Evidence, Pipeline};

impl Campaign {
    /// The reduction's default campaign from this seed. It saves nothing and has no time limit.
    pub fn new(reduction: impl Into<Pipeline>, seed: u64) -> Self {
        Self {
            cases: Cases::new(Judge::new(reduction.into(), Budget::default()), seed),
            length: Length::Default,
            time: None,
            mutate: false,
            shrink_time: None,
            fail_fast: false,
            shard: None,
            store: None,
        }
    }

    /// `--cases` and `--time`: it ends at whichever comes first.
    #[must_use]
    pub fn until(self, cases: Option<u64>, time: Option<Duration>) -> Self {
        Self { length: cases.map_or(Length::Endless, Length::Cases), time, ..self }
    }

    /// `--size`, which binds the stretch cases too.
    pub fn size(mut self, largest: usize) -> Result<Self, Error> {
        self.cases.size = self.cases.judge.pipeline.source.checked_size(largest)?;
        self.cases.may_stretch = false;
        Ok(self)
    }

    /// `--shape`, each written `name` or `name:K`.
    pub fn shapes(mut self, shapes: &[impl AsRef<str>]) -> Result<Self, Error> {
        let pipeline = &self.cases.judge.pipeline;
        let requests: Vec<_> =
            pipeline.shapes.requests().chain(shapes.iter().map(|it| it.as_ref().to_owned())).collect();
        self.cases.premise.shapes = pipeline.source.shapes(&requests, "--shape")?;
        Ok(self)
    }

    /// `--evidence`.
    pub fn evidence(mut self, evidence: Evidence) -> Result<Self, Error> {
        self.cases.judge = self.cases.judge.demanding(Some(evidence))?;
        Ok(self)
    }

    /// `--nodes`, `--timeout` and `--memory`.
    #[must_use]
    pub fn budget(mut self, budget: Budget) -> Self {
        self.cases.judge.budget = budget;
        self
    }

    /// `--out`: mismatches are saved below this folder, and those saved there before run first.
    #[must_use]
    pub fn saved_in(self, folder: impl AsRef<Path>) -> Self {
        Self { store: Some(Store::new(folder.as_ref(), &self.cases.judge.pipeline)), ..self }
    }

    /// Runs it on every core.
    pub fn run(&self) -> Result<Report, Error> {
        Ok(Report::new(self.cases.seed, self.shard, vec![self.summarise(&())?]))
    }
}
