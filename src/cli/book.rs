//! `claimbook book`, the main job, and the preprocessor behind `mdbook serve`.

use std::path::{self, Path, PathBuf};
use std::{env, fs, io};

use claimbook::claim::{Depth, Report, Settings};
use claimbook::render::{self, Audit, Error};
use claimbook::topics::{self, Topic};
use include_dir::{Dir, include_dir};

use super::terminal::{self, print};
use super::{Result, Status, check, names};

const DEFAULT_FOLDER: &str = "claimbook-html";

/// Names the topics that an author's preview runs, with commas between them.
const TOPICS_VARIABLE: &str = "CLAIMBOOK_TOPICS";

/// The chapters and all that they include, so that an installed binary needs no checkout.
static EMBEDDED: [(&str, Dir<'_>); 3] = [
    ("book", include_dir!("$CARGO_MANIFEST_DIR/book")),
    ("examples", include_dir!("$CARGO_MANIFEST_DIR/examples")),
    ("src", include_dir!("$CARGO_MANIFEST_DIR/src")),
];

#[derive(clap::Args)]
pub struct Args {
    /// Where to put it: a new or empty folder, or one that holds only an earlier build
    #[arg(long, value_name = "DIR", default_value = DEFAULT_FOLDER)]
    out: PathBuf,
    /// Open it in the browser
    #[arg(long)]
    open: bool,
}

#[derive(clap::Args)]
pub struct PreprocessArgs {
    /// `supports RENDERER`, when mdBook only asks whether to call again
    question: Vec<String>,
}

pub fn main_job() -> Result {
    let reports = audit(topics::ALL);
    print(format_args!("{}\n{}\n", check::summary(&reports), check::errata(&reports)))?;
    finish(reports, Path::new(DEFAULT_FOLDER), false)
}

pub fn run(args: &Args) -> Result {
    render::check_destination(&args.out)?;
    finish(audit(topics::ALL), &args.out, args.open)
}

pub fn preprocess(args: &PreprocessArgs) -> Result {
    if args.question.is_empty() {
        let chosen = chosen_topics()?;
        let all = topics::ALL.iter().map(Topic::name);
        let skipped = all.filter(|&name| chosen.iter().all(|topic| topic.name() != name)).collect();
        let audit = Audit { skipped, ..Audit::new(&chosen, audit(&chosen)) };
        print(render::preprocess(io::stdin(), &audit)?)?;
    }
    Ok(Status::AsExpected)
}

fn chosen_topics() -> Result<Vec<Topic>> {
    let Ok(list) = env::var(TOPICS_VARIABLE) else { return Ok(topics::ALL.to_vec()) };
    let find =
        |name: &str| names::find("topic", name.trim(), topics::ALL.iter().copied(), Topic::name);
    Ok(list.split(',').map(find).collect::<Result<_, _>>()?)
}

fn audit(topics: &[Topic]) -> Vec<Report> {
    check::run_claims(&check::claims_of(topics, Depth::Default), Settings::default())
}

/// Prints the totals, builds the book, and says where it is.
fn finish(reports: Vec<Report>, out: &Path, open: bool) -> Result {
    print(check::closing(&reports))?;
    let status = check::status(&reports);
    match build(reports, out) {
        // An unexpected verdict can leave a chapter without a value that it cites.
        Err(error) if status == Status::Unexpected => terminal::complain(error),
        Err(error) => return Err(error.into()),
        Ok(front_page) => {
            print(format_args!("Read the book: {}\n", front_page.display()))?;
            if open {
                opener::open(&front_page)
                    .map_err(|error| format!("cannot open a browser: {error}"))?;
            }
        }
    }
    Ok(status)
}

fn build(reports: Vec<Report>, out: &Path) -> Result<PathBuf, Error> {
    let checkout = tempfile::tempdir().map_err(Error::at(&env::temp_dir()))?;
    for (name, contents) in &EMBEDDED {
        let folder = checkout.path().join(name);
        fs::create_dir(&folder)
            .and_then(|()| contents.extract(&folder))
            .map_err(Error::at(&folder))?;
    }
    render::build(&checkout.path().join("book"), Audit::new(topics::ALL, reports), out)?;
    path::absolute(out.join("index.html")).map_err(Error::at(out))
}
