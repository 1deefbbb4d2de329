//! What a topic hands to the rest of the crate.

use crate::claim::{Claim, Depth, Report, Settings};
#[cfg(feature = "book")]
use crate::draw::Figure;
use crate::problem::{Judge, Solver};

/// One subject of the audit, with a chapter of its own.
#[derive(Clone, Copy)]
pub struct Topic {
    pub(super) name: &'static str,
    pub(super) claims: fn(Depth) -> Vec<Claim>,
    pub(super) mistakes: fn() -> Vec<Mistake>,
    /// What `claimbook solve` can answer.
    pub(super) problems: &'static [&'static dyn Solver],
    /// What `claimbook stress` can test.
    pub(super) judge: Option<&'static dyn Judge>,
    #[cfg(feature = "book")]
    pub(super) figures: fn() -> Vec<Figure>,
}

impl Topic {
    /// A topic with nothing but claims and planted mistakes.
    pub(super) const fn new(
        name: &'static str,
        claims: fn(Depth) -> Vec<Claim>,
        mistakes: fn() -> Vec<Mistake>,
    ) -> Self {
        Self {
            name,
            claims,
            mistakes,
            problems: &[],
            judge: None,
            #[cfg(feature = "book")]
            figures: Vec::new,
        }
    }

    /// The first part of its claims' ids.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its claims, ready to run at this depth.
    pub fn claims(&self, depth: Depth) -> Vec<Claim> {
        (self.claims)(depth).into_iter().map(|claim| claim.in_topic(self.name)).collect()
    }

    #[doc(hidden)]
    pub fn mistakes(&self) -> Vec<Mistake> {
        let qualify =
            |mistake: Mistake| Mistake { claim: mistake.claim.in_topic(self.name), ..mistake };
        (self.mistakes)().into_iter().map(qualify).collect()
    }

    #[doc(hidden)]
    pub fn problems(&self) -> &'static [&'static dyn Solver] {
        self.problems
    }

    #[doc(hidden)]
    pub fn judge(&self) -> Option<&'static dyn Judge> {
        self.judge
    }

    #[cfg(feature = "book")]
    #[doc(hidden)]
    pub fn figures(&self) -> Vec<Figure> {
        let qualify =
            |figure: Figure| Figure { id: format!("{}::{}", self.name, figure.id), ..figure };
        (self.figures)().into_iter().map(qualify).collect()
    }
}

/// A plausible wrong rule, kept on purpose to show that a claim can fail.
#[doc(hidden)]
pub struct Mistake {
    /// Unique within its topic.
    pub name: &'static str,
    /// What is wrong, in a sentence.
    pub description: &'static str,
    /// In a judged game, the problem as someone who made this mistake would answer it.
    pub solver: Option<Box<dyn Solver + Send>>,
    claim: Claim,
}

impl Mistake {
    /// `claim` is one of the topic's real claims, made about the mistaken rule.
    pub(super) fn new(name: &'static str, description: &'static str, claim: Claim) -> Self {
        Self { name, description, solver: None, claim }
    }

    /// Lets `claimbook stress` be tested against this mistake.
    pub(super) fn submitted_as(self, solver: impl Solver + Send + 'static) -> Self {
        Self { solver: Some(Box::new(solver)), ..self }
    }

    /// Runs the claim on the mistaken rule. The verdict ought to be `refuted`.
    pub fn hunt(&self, settings: Settings) -> Report {
        self.claim.challenge(settings)
    }
}
