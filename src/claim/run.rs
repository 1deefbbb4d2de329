//! Running claims: one to its report, or many at once.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use itertools::Itertools;

use super::report::topic_of;
use super::sample::Sample;
use super::{Check, CheckReport, Claim, Report, Settings, Verdict};

/// Running a claim.
impl Claim {
    /// Runs every check. This never panics: a panic inside the claim is reported as an error.
    pub fn run(&self, settings: Settings) -> Report {
        self.report(settings, |report| {
            for check in &self.checks {
                report.checks.push(check.run(settings)?);
            }
            self.exhibits.iter().for_each(|exhibit| exhibit(report));
            Ok(())
        })
    }

    /// Runs the claim as a test, with [`Settings::from_env`].
    ///
    /// # Panics
    ///
    /// If the verdict is not the expected one, with the report and the command that replays it;
    /// or if a setting in the environment is malformed.
    #[track_caller]
    pub fn assert(&self) -> Report {
        let report = self.run(Settings::from_env().unwrap_or_else(|error| panic!("{error}")));
        // The standard test harness names each thread after its test.
        let thread = thread::current();
        let test = thread.name().filter(|&name| name != "main").unwrap_or_default();
        assert!(report.is_as_expected(), "{}", report.failure(test));
        report
    }

    /// Runs the checks only as far as the first counterexample, and shows nothing else.
    pub(crate) fn challenge(&self, settings: Settings) -> Report {
        self.report(settings, |report| {
            for check in &self.checks {
                report.checks.push(check.run(settings)?);
                if report.counterexample().is_some() {
                    break;
                }
            }
            Ok(())
        })
    }

    /// Lets `fill` write into a blank report, and computes the verdict from what it wrote.
    fn report(
        &self,
        settings: Settings,
        fill: impl FnOnce(&mut Report) -> Result<(), String>,
    ) -> Report {
        let mut report = Report {
            id: self.id.clone(),
            statement: self.statement.clone(),
            origin: self.origin,
            verdict: Verdict::Error,
            expected: self.expected,
            erratum: self.erratum,
            correction: self.correction.clone(),
            remedy: self.remedy.clone(),
            checks: Vec::new(),
            tables: Vec::new(),
            values: Vec::new(),
            error: None,
            settings,
        };
        let result = panic::catch_unwind(AssertUnwindSafe(|| fill(&mut report)))
            .unwrap_or_else(|payload| Err(format!("panicked: {}", panic_message(&*payload))));
        // ANCHOR: verdict
        match result {
            Err(error) => report.error = Some(error),
            Ok(()) if report.checks.is_empty() => report.error = Some("it has no check".into()),
            Ok(()) if report.counterexample().is_some() => report.verdict = Verdict::Refuted,
            Ok(()) => report.verdict = Verdict::Holds,
        }
        // ANCHOR_END: verdict
        report
    }
}

impl Check {
    fn run(&self, settings: Settings) -> Result<CheckReport, String> {
        let draws = self.draws.saturating_mul(settings.depth.pick(1, 100));
        let tally = (self.search)(Sample { seed: settings.seed, draws });
        if tally.cases == 0 {
            return Err(format!("no case ran for “{}” ({} skipped)", self.domain, tally.skipped));
        }
        Ok(CheckReport {
            evidence: self.evidence,
            domain: self.domain.clone(),
            cases: tally.cases,
            skipped: tally.skipped,
            counterexample: tally.counterexample,
        })
    }
}

fn panic_message(payload: &(dyn Any + Send)) -> &str {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    formatted.or(payload.downcast_ref::<&str>().copied()).unwrap_or("(no message)")
}

/// Runs `claims` in parallel, calls `finished` as each one ends, and returns the reports in the
/// order of the claims. `RAYON_NUM_THREADS` caps the threads.
pub fn run_all(
    claims: &[Claim],
    settings: Settings,
    finished: impl Fn(&Report) + Sync,
) -> Vec<Report> {
    let reports: Vec<OnceLock<Report>> = claims.iter().map(|_| OnceLock::new()).collect();
    let (order, next) = (topics_in_turn(claims), AtomicUsize::new(0));
    let work = || {
        while let Some(&index) = order.get(next.fetch_add(1, Relaxed)) {
            finished(reports[index].get_or_init(|| claims[index].run(settings)));
        }
    };
    // Plain threads, with rayon only inside a claim. A rayon worker that waited in the middle of
    // filling a lazy table could steal a claim that needs that very table, and never return.
    thread::scope(|scope| {
        for _ in 0..rayon::current_num_threads() {
            scope.spawn(work);
        }
    });
    reports.into_iter().filter_map(OnceLock::into_inner).collect()
}

/// The first claim of each topic, then the second of each, and so on. A topic's claims share their
/// oracles' tables, so if they ran side by side, one thread would wait while another filled them.
fn topics_in_turn(claims: &[Claim]) -> Vec<usize> {
    let topics = claims.chunk_by(|a, b| topic_of(&a.id) == topic_of(&b.id));
    let places = topics.flat_map(|topic| 0..topic.len());
    places.zip(0..).sorted().map(|(_, index)| index).collect()
}
