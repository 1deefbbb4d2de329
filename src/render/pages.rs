//! The generated pages: the ledger, the errata and limits, and the planted mistakes.

use itertools::Itertools;

use super::html::{self, Context, badge, text};
use super::{Catch, errata};
use crate::claim::{Origin, Report, Verdict, grouped};

impl Context<'_> {
    pub(super) fn ledger(&self) -> String {
        let row = |report: &Report| {
            let Report { id, statement, origin, .. } = report;
            let evidence = report.evidence().map(|grade| format!("{grade} · ")).unwrap_or_default();
            format!(
                "<li>{}<div>{}<br><small>{} · {evidence}{origin}</small></div></li>",
                badge(report),
                text(statement),
                self.link(id),
            )
        };
        by_topic(&self.audit.reports, |report| report, row)
    }

    pub(super) fn errata(&self) -> String {
        errata(&self.audit.reports).map(|report| self.refutation(report)).join("\n\n")
    }

    pub(super) fn limits(&self) -> String {
        self.audit.limits().map(|report| self.refutation(report)).join("\n\n")
    }

    fn refutation(&self, report: &Report) -> String {
        let kind = report.erratum.map_or_else(|| "limit".to_owned(), |kind| kind.to_string());
        format!(
            "<div class=\"claim refuted\">\
               <p class=\"verdict\"><span class=\"badge refuted\">✗ {kind}</span> {}</p>\
               <p class=\"statement\">{}</p>{}{}\
             </div>",
            self.link(&report.id),
            text(&report.statement),
            report.counterexample().map(html::counterexample).unwrap_or_default(),
            self.correction(report),
        )
    }

    pub(super) fn mistakes(&self) -> String {
        let row = |Catch { description, report }: &Catch| {
            let (badge, finding) = match report.counterexample() {
                Some(found) => (r#"holds">✓ caught"#, html::counterexample(found)),
                None => (r#"error">! missed"#, String::new()),
            };
            format!(
                "<li><span class=\"badge {badge}</span><div>{} <small>By {}</small>{finding}</div></li>",
                text(description),
                self.link(&report.id),
            )
        };
        by_topic(&self.audit.catches, |catch| &catch.report, row)
    }

    /// A total over the whole audit, by name.
    pub(super) fn count(&self, what: &str) -> Option<String> {
        let reports = &self.audit.reports;
        let such = |test: fn(&Report) -> bool| reports.iter().filter(|report| test(report)).count();
        Some(grouped(match what {
            "cases" => return Some(grouped(reports.iter().map(Report::cases).sum::<u64>())),
            "claims" => reports.len(),
            "held" => such(|report| report.verdict == Verdict::Holds),
            "refuted" => such(|report| report.verdict == Verdict::Refuted),
            "published" => such(|report| report.origin == Origin::Source),
            "confirmed" => such(|it| it.origin == Origin::Source && it.verdict == Verdict::Holds),
            "errata" => errata(reports).count(),
            "limits" => self.audit.limits().count(),
            "mistakes" => self.audit.catches.len(),
            _ => return None,
        }))
    }
}

/// A heading and a list for each topic.
fn by_topic<T>(items: &[T], report: fn(&T) -> &Report, row: impl Fn(&T) -> String) -> String {
    let section = |items: &[T]| {
        let (topic, rows) = (report(&items[0]).topic(), items.iter().map(&row).join(""));
        format!("## {topic}\n\n<ul class=\"ledger\">{rows}</ul>")
    };
    items.chunk_by(|a, b| report(a).topic() == report(b).topic()).map(section).join("\n\n")
}
