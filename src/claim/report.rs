//! The result of running a claim, as data.

use std::fmt::{self, Display};

use super::{Settings, Table};

/// Everything that is known about a claim after one run. Its test, its snapshot, its line in the
/// ledger and its box in the book are all made from this.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The claim's name, with its topic if it has one.
    pub id: String,
    /// The claim in words.
    pub statement: String,
    /// Who makes the claim.
    pub origin: Origin,
    /// What the checks found.
    pub verdict: Verdict,
    /// What the claim expected them to find.
    pub expected: Verdict,
    /// How serious it is, for a published claim that is expected to fail.
    pub erratum: Option<Erratum>,
    /// The id of the claim that says what is true instead.
    pub correction: Option<String>,
    /// What to change in the text or its code.
    pub remedy: Option<String>,
    /// Each check that ran to its end, in order.
    pub checks: Vec<CheckReport>,
    /// Small tables for a person to read.
    pub tables: Vec<Table>,
    /// Named values for prose to cite.
    pub values: Vec<(String, String)>,
    /// Why there is no verdict, when [`verdict`](Self::verdict) is [`Verdict::Error`].
    pub error: Option<String>,
    /// The seed and depth of the run.
    pub settings: Settings,
}

impl Report {
    /// Whether the computed verdict is the expected one.
    pub fn is_as_expected(&self) -> bool {
        self.verdict == self.expected
    }

    /// The grade of the strongest check, or `None` if no check ran to its end.
    pub fn evidence(&self) -> Option<Evidence> {
        self.checks.iter().map(|check| check.evidence).max()
    }

    /// How many cases were judged, over all checks. Skipped cases are not among them.
    pub fn cases(&self) -> u64 {
        self.checks.iter().map(|check| check.cases).sum()
    }

    /// The first check that found a counterexample.
    pub fn refuting_check(&self) -> Option<&CheckReport> {
        self.checks.iter().find(|check| check.counterexample.is_some())
    }

    /// What the first check to fail found.
    pub fn counterexample(&self) -> Option<&Counterexample> {
        self.refuting_check()?.counterexample.as_ref()
    }

    /// The part of the id before `::`, or `""` for a claim outside any topic.
    pub fn topic(&self) -> &str {
        topic_of(&self.id)
    }
}

pub(super) fn topic_of(id: &str) -> &str {
    id.rsplit_once("::").map_or("", |(topic, _)| topic)
}

/// The search of one domain.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CheckReport {
    /// How the domain was searched.
    pub evidence: Evidence,
    /// The domain in words, with its order where that matters.
    pub domain: String,
    /// How many cases were judged, up to and including a counterexample.
    pub cases: u64,
    /// How many cases the claim did not apply to.
    pub skipped: u64,
    /// The case that failed.
    pub counterexample: Option<Counterexample>,
}

/// An input on which a claim is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counterexample {
    /// The input.
    pub input: String,
    /// What the claim says about it.
    pub claimed: String,
    /// What is true.
    pub actual: String,
}

impl Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (claimed: {}; true: {})", self.input, self.claimed, self.actual)
    }
}

/// What the checks found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Every check ran at least one case, and none failed.
    Holds,
    /// A case failed.
    Refuted,
    /// Something panicked, or a check ran no case. This is neither a pass nor a refutation.
    Error,
}

/// How much of a claim's domain a check covers. A stronger grade compares as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// Chosen cases.
    Witness,
    /// Cases drawn at random from a seed.
    Sampled,
    /// Every input up to a stated size.
    Bounded,
    /// Every input: a finite domain, or a finite certificate with a theorem behind it.
    Complete,
}

/// Who makes a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The text under audit.
    Source,
    /// Whoever checks that text.
    Ours,
}

/// How a published claim is wrong. A more serious kind sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Erratum {
    /// It gives wrong results.
    False,
    /// It leaves out a case.
    Incomplete,
    /// It is false, with no effect on the result.
    Harmless,
}

/// Displays each variant as the lower-case word that snapshots and JSON use.
macro_rules! display_in_lower_case {
    ($($name:ty),*) => {$(
        impl Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&format!("{self:?}").to_lowercase())
            }
        }
    )*};
}

display_in_lower_case!(Verdict, Evidence, Origin, Erratum);
