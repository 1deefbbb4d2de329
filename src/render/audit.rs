//! Everything that the book shows and does not say in prose.

use itertools::Itertools;

use crate::claim::{Origin, Report, Settings, Verdict};
use crate::draw::Figure;
use crate::topics::Topic;

/// The computed half of the book.
#[derive(Clone, Debug, Default)]
pub struct Audit {
    /// One for each claim.
    pub reports: Vec<Report>,
    /// One for each planted mistake.
    pub catches: Vec<Catch>,
    /// Every picture.
    pub figures: Vec<Figure>,
    /// Topics that an author's preview did not run. Their directives become placeholders.
    pub skipped: Vec<&'static str>,
}

/// A planted mistake, and what a claim made of it.
#[derive(Clone, Debug)]
pub struct Catch {
    /// What is wrong.
    pub description: &'static str,
    /// The report of the claim, made about the mistaken rule.
    pub report: Report,
}

impl Audit {
    /// Adds the planted mistakes and the figures of `topics` to their claims' `reports`.
    pub fn new(topics: &[Topic], reports: Vec<Report>) -> Self {
        let catches = topics.iter().flat_map(Topic::mistakes).map(|mistake| Catch {
            description: mistake.description,
            report: mistake.hunt(Settings::default()),
        });
        let figures = topics.iter().flat_map(Topic::figures).collect();
        Self { reports, catches: catches.collect(), figures, skipped: Vec::new() }
    }

    pub(super) fn report(&self, id: &str) -> Option<&Report> {
        self.reports.iter().find(|report| report.id == id)
    }

    /// The refuted claims that no source made.
    pub(super) fn limits(&self) -> impl Iterator<Item = &Report> {
        refuted(&self.reports, Origin::Ours)
    }
}

/// The refuted claims of the sources, most serious first.
pub fn errata(reports: &[Report]) -> impl Iterator<Item = &Report> {
    refuted(reports, Origin::Source).sorted_by_key(|report| report.erratum)
}

fn refuted(reports: &[Report], origin: Origin) -> impl Iterator<Item = &Report> {
    reports
        .iter()
        .filter(move |report| report.verdict == Verdict::Refuted && report.origin == origin)
}
