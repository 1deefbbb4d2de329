//! The audit as tests: one for each claim and each planted mistake, then the ledger and the book.
//!
//! Each claim runs once, and its report serves every test that needs it.

use std::path::Path;
use std::process::ExitCode;
use std::sync::OnceLock;

use claimbook::claim::{Claim, Depth, Evidence, Report, Settings, Verdict};
use claimbook::topics::{self, Mistake, Topic};
use libtest_mimic::{Arguments, Failed, Trial};

struct Suite {
    settings: Settings,
    compares_snapshots: bool,
    claims: Vec<(Claim, OnceLock<Report>)>,
}

fn main() -> ExitCode {
    let mut arguments = Arguments::from_args();
    arguments.test_threads.get_or_insert_with(rayon::current_num_threads);
    let settings = match Settings::from_env() {
        Ok(settings) => settings,
        Err(error) => {
            eprintln!("error: {error}");
            return ExitCode::from(2);
        }
    };
    let compares_snapshots =
        settings.depth == Depth::Default && std::env::var_os("CLAIMBOOK_SEED").is_none();
    if !compares_snapshots {
        eprintln!("note: snapshots are not compared under CLAIMBOOK_SEED or CLAIMBOOK_DEEP=1");
    }

    let claims = topics::ALL.iter().flat_map(|topic| topic.claims(settings.depth));
    let claims = claims.map(|claim| (claim, OnceLock::new())).collect();
    let suite: &Suite = Box::leak(Box::new(Suite { settings, compares_snapshots, claims }));

    let mut trials: Vec<Trial> = (0..suite.claims.len()).map(|index| suite.trial(index)).collect();
    trials.extend(topics::ALL.iter().flat_map(|topic| suite.mistake_trials(topic)));
    #[cfg(feature = "book")]
    trials.extend([
        Trial::test("ledger", || suite.check_ledger()),
        Trial::test("sources", || suite.check_source_pages()),
        Trial::test("book", || suite.check_book()),
    ]);
    libtest_mimic::run(&arguments, trials).exit_code()
}

impl Suite {
    fn report(&self, index: usize) -> &Report {
        let (claim, report) = &self.claims[index];
        report.get_or_init(|| claim.run(self.settings))
    }

    /// The verdict comes first, so that no accepted snapshot can turn a wrong one green.
    fn trial(&'static self, index: usize) -> Trial {
        let claim = &self.claims[index].0;
        let kind = if claim.expected() == Verdict::Refuted { "refuted" } else { "" };
        let test = move || {
            let report = self.report(index);
            if !report.is_as_expected() {
                return Err(report.failure(&report.id).into());
            }
            let (topic, name) = report.id.split_once("::").ok_or("an id needs a topic")?;
            self.compare(topic, name, &report.snapshot());
            Ok(())
        };
        Trial::test(claim.id(), test).with_kind(kind)
    }

    fn compare(&self, folder: &str, name: &str, text: &str) {
        if self.compares_snapshots {
            let mut settings = insta::Settings::clone_current();
            settings.set_snapshot_path(Path::new("../snapshots").join(folder));
            settings.set_prepend_module_to_snapshot(false);
            settings.set_omit_expression(true);
            settings.bind(|| insta::assert_snapshot!(name, text));
        }
    }

    fn mistake_trials(&'static self, topic: &'static Topic) -> Vec<Trial> {
        let mistakes = topic.mistakes();
        let count = mistakes.len();
        let enough =
            Trial::test(format!("{}::has_three_planted_mistakes", topic.name()), move || {
                if count >= 3 { Ok(()) } else { Err(format!("it has {count}").into()) }
            });
        let trials = mistakes.into_iter().map(|mistake| {
            let name = format!("{}::catches::{}", topic.name(), mistake.name);
            Trial::test(name, move || self.check_caught(&mistake))
        });
        trials.chain([enough]).collect()
    }

    /// A real claim that is expected to hold must refute the mistake, whatever the seed.
    fn check_caught(&self, mistake: &Mistake) -> Result<(), Failed> {
        let report = mistake.hunt(Settings::new(self.settings.seed, Depth::Default));
        let is_real = |claim: &Claim| claim.id() == report.id && claim.expected() == Verdict::Holds;
        let problem = match report.refuting_check() {
            _ if !self.claims.iter().any(|(claim, _)| is_real(claim)) => {
                "is not a claim that holds"
            }
            None => "did not catch the mistake",
            Some(check) if check.evidence == Evidence::Sampled => {
                "caught the mistake only by chance"
            }
            Some(_) => return Ok(()),
        };
        Err(format!("{} {problem}: {}\n\n{report}", report.id, mistake.description).into())
    }
}

#[cfg(feature = "book")]
impl Suite {
    /// Every report. A wrong verdict is an error here too, so that the ledger never records one.
    fn reports(&self) -> Result<Vec<Report>, Failed> {
        let reports: Vec<_> =
            (0..self.claims.len()).map(|index| self.report(index).clone()).collect();
        match reports.iter().find(|report| !report.is_as_expected()) {
            Some(report) => Err(format!("{} has an unexpected verdict", report.id).into()),
            None => Ok(reports),
        }
    }

    fn check_ledger(&self) -> Result<(), Failed> {
        use claimbook::render;

        let reports = self.reports()?;
        let ids: Vec<&str> = reports.iter().map(|report| report.id.as_str()).collect();
        render::check_claims(&reports)?;
        render::check_snapshots(&Path::new(env!("CARGO_MANIFEST_DIR")).join("snapshots"), &ids)?;
        self.compare("", "ledger", &render::ledger(&reports));
        Ok(())
    }

    /// Each published claim stands on its source's page, beside the passage that makes it.
    fn check_source_pages(&self) -> Result<(), Failed> {
        let mut pages = String::new();
        for entry in std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("book/src"))? {
            let entry = entry?;
            if entry.file_name().to_string_lossy().starts_with("source_") {
                pages += &std::fs::read_to_string(entry.path())?;
            }
        }
        let is_unmapped = |report: &Report| {
            report.origin == claimbook::claim::Origin::Source
                && !pages.contains(&format!("{{{{#verdict {}}}}}", report.id))
        };
        match self.reports()?.into_iter().find(is_unmapped) {
            Some(report) => Err(format!("{}: no book/src/source_*.md cites it", report.id).into()),
            None => Ok(()),
        }
    }

    fn check_book(&self) -> Result<(), Failed> {
        use claimbook::render::{self, Audit};

        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("book");
        let out = tempfile::tempdir()?;
        Ok(render::build(&root, Audit::new(topics::ALL, self.reports()?), out.path())?)
    }
}
