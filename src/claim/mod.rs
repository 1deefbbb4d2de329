//! Claims, the ways to check one, and the report that comes out.
//!
//! A [`Claim`] is a sentence with checks attached. Running it gives a [`Report`], whose verdict is
//! always computed: the claim only says which verdict it expects.
//!
//! ```
//! use claimbook::claim::{Claim, Settings, Verdict, agree};
//!
//! let report = Claim::ours("odd_sums", "The first n odd numbers add up to n².")
//!     .for_every("n ≤ 100", || 0..=100_u64, |&n| agree(n * n, (1..2 * n).step_by(2).sum()))
//!     .run(Settings::default());
//!
//! assert_eq!(report.verdict, Verdict::Holds);
//! assert_eq!(report.cases(), 101);
//! ```

mod enumerate;
mod outcome;
mod report;
mod run;
mod sample;
mod settings;
mod table;
mod text;

use std::fmt::{self, Debug, Display};

use proptest::strategy::Strategy;
use quickcheck::Arbitrary;

pub use enumerate::{Blocks, Cases, in_blocks};
pub use outcome::{Known, Outcome, agree, agree_as, ensure};
pub use report::{CheckReport, Counterexample, Erratum, Evidence, Origin, Report, Verdict};
pub use run::run_all;
pub(crate) use settings::Shared;
pub use settings::{Depth, Settings, SettingsError};
pub use table::{Row, Table};
#[doc(hidden)]
pub use text::{counted, grouped};

use enumerate::Tally;
use sample::Sample;

/// Anything that a claim may keep and later call from any thread.
pub trait Portable: Send + Sync + 'static {}
impl<T: Send + Sync + 'static> Portable for T {}

/// A statement, the checks that put it to the test, and the verdict that it expects.
#[must_use = "a claim does nothing until it is run"]
pub struct Claim {
    id: String,
    statement: String,
    origin: Origin,
    expected: Verdict,
    erratum: Option<Erratum>,
    correction: Option<String>,
    remedy: Option<String>,
    checks: Vec<Check>,
    exhibits: Vec<Exhibit>,
}

/// One domain and the search of it.
struct Check {
    evidence: Evidence,
    domain: String,
    /// How many cases a sampled check draws in a default run.
    draws: u64,
    search: Box<dyn Fn(Sample) -> Tally + Send + Sync>,
}

/// Adds a table or named values to a report.
type Exhibit = Box<dyn Fn(&mut Report) + Send + Sync>;

/// Stating a claim.
impl Claim {
    /// A claim that the text under audit makes, or that its code relies on.
    pub fn published(name: &str, statement: impl Into<String>) -> Self {
        Self { origin: Origin::Source, ..Self::ours(name, statement) }
    }

    /// A claim of one's own: a correction, an extension or a conjecture.
    pub fn ours(name: &str, statement: impl Into<String>) -> Self {
        Self {
            id: name.to_owned(),
            statement: statement.into(),
            origin: Origin::Ours,
            expected: Verdict::Holds,
            erratum: None,
            correction: None,
            remedy: None,
            checks: Vec::new(),
            exhibits: Vec::new(),
        }
    }

    /// Expects a counterexample. A refuted claim of ours is a *limit*: something that a reader
    /// might assume, and that nobody promised.
    pub fn expect_refuted(self) -> Self {
        Self { expected: Verdict::Refuted, ..self }
    }

    /// Expects a counterexample to a published claim, and says how serious the mistake is.
    pub fn erratum(self, kind: Erratum) -> Self {
        Self { erratum: Some(kind), ..self.expect_refuted() }
    }

    /// Names the claim that says what is true instead.
    pub fn corrected_by(self, name: &str) -> Self {
        Self { correction: Some(name.to_owned()), ..self }
    }

    /// Says, in a sentence, what to change in the text or its code.
    pub fn remedy(self, remedy: impl Into<String>) -> Self {
        Self { remedy: Some(remedy.into()), ..self }
    }

    /// Prefixes the claim's name, and its correction's, with `topic::`.
    pub fn in_topic(self, topic: &str) -> Self {
        let qualify = |name: String| format!("{topic}::{name}");
        Self { id: qualify(self.id), correction: self.correction.map(qualify), ..self }
    }

    /// The name, with its topic if it has one.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The verdict that the claim expects.
    pub fn expected(&self) -> Verdict {
        self.expected
    }
}

/// Checking a claim. In each method `domain` describes the cases for a reader, and `property`
/// judges one of them.
impl Claim {
    /// Checks every input that there is: a finite domain, or a finite certificate that a theorem
    /// carries to an infinite one. The evidence is [`Evidence::Complete`].
    pub fn for_all<C: Cases>(
        self,
        domain: impl Into<String>,
        cases: C,
        property: impl Fn(&C::Case) -> Outcome + Portable,
    ) -> Self {
        self.checked(Evidence::Complete, domain, move |_| cases.search(&property))
    }

    /// Checks every input up to a size, smallest first, so that a counterexample is the least one.
    /// The evidence is [`Evidence::Bounded`].
    pub fn for_every<C: Cases>(
        self,
        domain: impl Into<String>,
        cases: C,
        property: impl Fn(&C::Case) -> Outcome + Portable,
    ) -> Self {
        self.checked(Evidence::Bounded, domain, move |_| cases.search(&property))
    }

    /// Checks inputs drawn from a proptest strategy, and shrinks one that fails.
    /// The evidence is [`Evidence::Sampled`].
    pub fn for_random<S: Strategy>(
        self,
        domain: impl Into<String>,
        strategy: impl Fn() -> S + Portable,
        property: impl Fn(&S::Value) -> Outcome + Portable,
    ) -> Self {
        self.checked(Evidence::Sampled, domain, move |sample| {
            sample.by_proptest(&strategy(), &property)
        })
    }

    /// Checks inputs that quickcheck draws from the property's argument type, and shrinks one that
    /// fails. The evidence is [`Evidence::Sampled`].
    pub fn for_arbitrary<T: Arbitrary + Debug>(
        self,
        domain: impl Into<String>,
        property: impl Fn(&T) -> Outcome + Portable,
    ) -> Self {
        self.checked(Evidence::Sampled, domain, move |sample| sample.by_quickcheck(&property))
    }

    /// Checks a few chosen inputs. The evidence is [`Evidence::Witness`].
    pub fn for_examples<T: Debug + Portable>(
        self,
        domain: impl Into<String>,
        examples: impl IntoIterator<Item = T>,
        property: impl Fn(&T) -> Outcome + Portable,
    ) -> Self {
        let examples: Vec<T> = examples.into_iter().collect();
        self.checked(Evidence::Witness, domain, move |_| {
            Tally::of(&examples, |case| property(case))
        })
    }

    /// Sets how many cases the last check draws in a default run, in place of 1,000.
    /// A deep run draws 100 times as many.
    ///
    /// # Panics
    ///
    /// If the last check is not a sampled one.
    pub fn draws(mut self, draws: u64) -> Self {
        let last = self.checks.last_mut().filter(|check| check.evidence == Evidence::Sampled);
        last.expect("`draws` must follow `for_random` or `for_arbitrary`").draws = draws;
        self
    }

    fn checked(
        mut self,
        evidence: Evidence,
        domain: impl Into<String>,
        search: impl Fn(Sample) -> Tally + Portable,
    ) -> Self {
        let (domain, search) = (domain.into(), Box::new(search));
        self.checks.push(Check { evidence, domain, draws: Sample::DEFAULT_DRAWS, search });
        self
    }
}

/// Showing the reader more than a verdict. Nothing shown may depend on the seed.
impl Claim {
    /// Adds a small table to the report.
    pub fn showing(self, table: impl Fn() -> Table + Portable) -> Self {
        self.exhibiting(move |report| report.tables.push(table()))
    }

    /// Adds a named value to the report, for prose to cite.
    pub fn value<T: Display>(self, name: &'static str, value: impl Fn() -> T + Portable) -> Self {
        self.exhibiting(move |report| report.values.push((name.to_owned(), value().to_string())))
    }

    fn exhibiting(mut self, exhibit: impl Fn(&mut Report) + Portable) -> Self {
        self.exhibits.push(Box::new(exhibit));
        self
    }
}

impl Debug for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Claim").field("id", &self.id).finish_non_exhaustive()
    }
}
