//! A proof file as a reduction.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::Game;
use super::description::{Description, End, Function, Role};
use super::methods::Object;
use super::script::{Failure, Script, is_script};
use crate::core::{
    Budget, CodeLine, Error, Instance, Notation, Pipeline, ProblemKind, Reduced, Refusal, Relation, Runner, Settings,
    Shapes, Source, Stage, StageMutant, Unbuilt, to_json, work,
};

/// Ten seconds on two cores.
const DEFAULT_WORK: u64 = 20 * work::SECOND;

/// Finds a problem by its name, or by a path from the given folder.
type Resolver<'a> = &'a dyn Fn(&str, &Path) -> Result<ProblemKind, Error>;

pub(crate) fn proof(path: &Path, budget: Budget, resolve: Resolver) -> Result<Pipeline, Error> {
    let (script, description) = Script::open(path, budget)?;
    let script = Arc::new(script);
    let description: Description = script.parsed(&description, "its description is not the pipe's")?;
    let refuse = |cause: String| Error::from(script.fault(cause));
    let (requests, claim, size) = description.options().map_err(refuse)?;
    let source = problem_at(&script, Role::Source, description.source, resolve)?;
    let target = problem_at(&script, Role::Target, description.target, resolve)?;
    if !description.has_reduce {
        return Err(refuse("it needs a function `reduce(instance)`".to_owned()));
    }
    let relation = claim.between([&source.0, &target.0].map(|end| (&end.name[..], end.counter)));
    let relation = relation.map_err(|cause| refuse(format!("CLAIM: {cause}")))?;
    let shapes = source.0.shapes(&requests, &format!("{}: SHAPES:", path.display()))?;
    let most = source.0.generator().map_err(|cause| refuse(format!("SOURCE: {cause}")))?.max_size();
    if size.is_some_and(|size| !(1..=most).contains(&size)) {
        return Err(refuse(format!("SIZE is outside the limit of 1 to {most} for {}", source.0.name)));
    }
    let (ends, summary) = ((source.0.clone(), target.0.clone()), format!("{} to {}", source.0.name, target.0.name));
    let stage = Proof { script: Arc::clone(&script), source, target, shapes: shapes.clone(), relation };
    let pipeline = Pipeline::new(Arc::new(stage), summary, ends);
    // A replay command must not take the path for a flag, or for a built-in reduction.
    let is_plain = path.extension().is_some() && !path.to_string_lossy().starts_with('-');
    let selector = vec![if is_plain { path.to_owned() } else { Path::new(".").join(path) }.display().to_string()];
    Ok(Pipeline {
        selector,
        shapes,
        folder: folder_from_here(path)?,
        may_stretch: size.is_none(),
        default_work: Some(DEFAULT_WORK),
        default_size: size.unwrap_or(pipeline.default_size),
        ..pipeline
    })
}

/// The problem that a file stands for: its `GAME`, or else the `TARGET` of its proof.
pub(crate) fn problem(path: &Path, budget: Budget, resolve: Resolver) -> Result<ProblemKind, Error> {
    let (script, description) = Script::open(path, budget)?;
    match script.parsed(&description, "its description is not the pipe's")? {
        Description { game: None, target: target @ Some(_), .. } => {
            if matches!(&target, Some(End::Named(name)) if is_script(&folder_of(path).join(name))) {
                // Only a game may be named in turn, or two files could name each other without end.
                let game = |name: &str, folder: &Path| Ok(Game::load(&folder.join(name), budget)?.kind());
                return Ok(problem_at(&Arc::new(script), Role::Target, target, &game)?.0);
            }
            let (mut kind, object) = problem_at(&Arc::new(script), Role::Target, target, resolve)?;
            if let Some(game) = object.map(Game)
                && game.symbols()?.is_some()
            {
                kind = game.kind();
            }
            kind.selector = path.display().to_string();
            Ok(kind)
        }
        description => Ok(Game::of(script, description)?.kind()),
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// The way from the working folder to the file's, however its path is spelt.
fn folder_from_here(path: &Path) -> Result<PathBuf, Error> {
    let real = |folder: &Path| Path::new(".").join(folder).canonicalize().map_err(Error::io(folder));
    let folder = real(folder_of(path))?;
    Ok(pathdiff::diff_paths(&folder, real(Path::new("."))?).unwrap_or(folder))
}

/// A problem, with its object if this file defines it.
type Problem = (ProblemKind, Option<Arc<Object>>);

fn problem_at(script: &Arc<Script>, role: Role, end: Option<End>, resolve: Resolver) -> Result<Problem, Failure> {
    let constant = role.constant();
    match end {
        Some(End::Object(traits)) => Object::new(script, role, traits).map(|object| (object.kind(), Some(object))),
        Some(End::Named(name)) => match resolve(&name, folder_of(&script.path)) {
            Ok(kind) => Ok((kind, None)),
            Err(cause) => Err(script.fault(format!("{constant}: {cause}"))),
        },
        None => Err(script.fault(format!("it needs {constant}: a problem's name, a rules file or an object"))),
    }
}

/// A line as the host lists it, with what the host knows it by.
#[derive(Deserialize)]
struct Listed<Id> {
    id: Id,
    #[serde(flatten)]
    line: CodeLine,
}

#[derive(Clone)]
struct Proof {
    script: Arc<Script>,
    source: Problem,
    target: Problem,
    shapes: Shapes,
    relation: Relation,
}

impl From<Failure> for Unbuilt {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Spent(why) => why.into(),
            Failure::Fault(cause) => Self::Failed(cause),
        }
    }
}

impl Proof {
    fn listed<Id: DeserializeOwned>(&self, request: &str) -> Result<Option<Vec<Listed<Id>>>, Failure> {
        if !self.script.is_hosted() {
            return Ok(None);
        }
        self.script.parsed(&self.script.ask(request, "", &Budget::default())?, "the lines must be a list")
    }

    /// Reads what `reduce` gave: any JSON for an object, and otherwise the data form, or the problem's text in a string.
    fn image(&self, json: &str) -> Result<Reduced<Instance>, String> {
        let (kind, object) = &self.target;
        let text = match (object, serde_json::from_str::<String>(json)) {
            (Some(object), _) => return Ok(object.instance(json).into()),
            (None, Ok(text)) => text,
            (None, _) if kind.extension == "txt" => return Err("it must be one string".to_owned()),
            (None, _) if json.starts_with('{') => json.to_owned(),
            (None, _) => return Err("it must be a dict, or the problem's text in a string".to_owned()),
        };
        let source = Source::new("its text", text).strict();
        match kind.read(&source, &Settings::default()) {
            Ok(target) => {
                Ok(Reduced { warnings: source.warnings().iter().map(ToString::to_string).collect(), ..target.into() })
            }
            Err(Error::Input(error)) if json.starts_with('{') => Err(error.cause.replace("not the data form: ", "")),
            Err(error) => Err(error.to_string()),
        }
    }
}

impl Stage for Proof {
    fn name(&self) -> String {
        self.script.path.file_name().unwrap_or_default().display().to_string()
    }

    fn configure(self: Arc<Self>, _: &Settings) -> Result<Arc<dyn Stage>, Error> {
        Ok(self)
    }

    fn reduce(&self, source: &Instance, budget: &Budget) -> Result<Reduced<Instance>, Unbuilt> {
        if let Some(shape) = self.shapes.first_broken(source) {
            return Err(Refusal(format!("it lacks the shape `{shape}`")).into());
        }
        let (kind, object) = &self.source;
        let data = budget.confine(|| {
            kind.generator().map_or(source.written_as(Notation::Data), |it| it.data(source, &self.shapes))
        })?;
        let data = data.unwrap_or_else(|| to_json(&source.text()));
        if let Some(object) = object.as_ref().filter(|object| object.has(Function::Premise))
            && object.ask_about("premise", &data, budget)? != "true"
        {
            return Err(Refusal("`premise` does not hold".to_owned()).into());
        }
        let json = self.script.ask("reduce", &format!(",\"instance\":{data}"), budget)?;
        if json == "null" {
            return Err(Refusal("`reduce` gave None".to_owned()).into());
        }
        let fault = |cause| {
            format!(
                "`reduce` gave no instance of {}: {cause}\nit gave {json:.600}\non the instance {data:.600}",
                self.target.0.name
            )
        };
        let mut reduced = self.image(&json).map_err(|cause| self.script.fault(fault(cause)))?;
        if object.as_ref().is_some_and(|object| object.has(Function::Shrink) && !object.has(Function::Premise)) {
            reduced
                .warnings
                .push("`shrink` is used only beside a `premise`; cases shrink through `generate`".to_owned());
        }
        Ok(reduced)
    }

    fn relation(&self) -> Relation {
        self.relation
    }

    fn runner(&self) -> Runner {
        Runner::Pipe
    }

    fn lines_not_run(&self) -> Result<Vec<CodeLine>, Error> {
        let lines = self.listed("lines")?.into_iter().flatten();
        Ok(lines.filter(|it| !self.script.has_run(it.id)).map(|it| it.line).collect())
    }

    /// The problems stay those of the sound file, so that only `reduce` has the slip.
    fn mutants(&self) -> Result<Option<Vec<StageMutant>>, Error> {
        let mutant = |Listed { id, line }| -> StageMutant {
            (line, Arc::new(Self { script: Arc::new(self.script.with_slip(id)), ..self.clone() }))
        };
        Ok(self.listed("mutants")?.map(|slips| slips.into_iter().map(mutant).collect()))
    }
}
