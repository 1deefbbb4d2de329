//! The list of all claims, and the checks that keep it whole.

use std::path::Path;

use itertools::Itertools;

use super::{Error, Fault, errata, files_in, relative};
use crate::claim::{Report, Verdict};

/// A line for each claim, with its verdict and domains. The columns have fixed widths, so that a
/// new claim adds one line to a diff and moves no other.
pub fn ledger(reports: &[Report]) -> String {
    let line = |report: &Report| {
        let Report { id, origin, verdict, checks, .. } = report;
        let domains = checks.iter().map(|check| format!("{}: {}", check.evidence, check.domain));
        format!("{id:<46} {origin:<6} {verdict:<7} {}\n", domains.format(" | "))
    };
    reports.iter().map(line).collect()
}

/// Checks that ids are unique, that each erratum has a kind, and that corrections hold.
///
/// # Errors
///
/// With a fault for each claim that breaks a rule.
pub fn check_claims(reports: &[Report]) -> Result<(), Error> {
    let ids = reports.iter().map(|report| &report.id);
    let mut faults =
        ids.duplicates().map(|id| Fault::new(id, "two claims have this id")).collect_vec();

    for erratum in errata(reports) {
        if erratum.correction.is_none() {
            faults.push(Fault::new(&erratum.id, "a refuted source claim needs `corrected_by`"));
        }
        if erratum.erratum.is_none() {
            faults.push(Fault::new(&erratum.id, "a refuted source claim needs `erratum`"));
        }
    }
    let holds = |id: &str| reports.iter().any(|it| it.id == id && it.verdict == Verdict::Holds);
    for report in reports {
        if let Some(correction) = report.correction.as_ref().filter(|id| !holds(id)) {
            let problem = format!("its correction, {correction}, is not a claim that holds");
            faults.push(Fault::new(&report.id, problem));
        }
    }
    Error::unless_empty(faults)
}

/// Checks that every snapshot in `folder` is the ledger's, or belongs to one of `ids`.
///
/// # Errors
///
/// With a fault for each that does not.
pub fn check_snapshots(folder: &Path, ids: &[&str]) -> Result<(), Error> {
    let is_orphan = |file: &String| {
        let owner = file.strip_suffix(".snap").map(|name| name.replace('/', "::"));
        owner.is_some_and(|id| id != "ledger" && !ids.contains(&id.as_str()))
    };
    let files = files_in(folder)?.into_iter().map(|file| relative(&file, folder));
    let orphans =
        files.filter(is_orphan).map(|file| Fault::new(file, "no claim owns this snapshot"));
    Error::unless_empty(orphans.collect())
}
