//! Searching a domain in order, on one thread or on many.

use std::fmt::Debug;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::iter::{ParallelBridge, ParallelIterator};

use super::outcome::Judgement;
use super::{Counterexample, Outcome, Portable};

/// What a search found. It stops at the first counterexample, which counts as a case.
#[derive(Debug, Default)]
pub struct Tally {
    pub(super) cases: u64,
    pub(super) skipped: u64,
    pub(super) counterexample: Option<Counterexample>,
}

impl Tally {
    // ANCHOR: search
    pub(super) fn of<T: Debug>(
        cases: impl IntoIterator<Item = T>,
        property: impl Fn(&T) -> Outcome,
    ) -> Self {
        let mut tally = Self::default();
        tally.counterexample =
            cases.into_iter().find_map(|case| tally.count(&case, property(&case)));
        tally
    }
    // ANCHOR_END: search

    /// Counts one case, and returns it as a counterexample if it failed.
    #[inline]
    pub(super) fn count(&mut self, case: &impl Debug, outcome: Outcome) -> Option<Counterexample> {
        match outcome.0 {
            Judgement::Skipped => self.skipped += 1,
            Judgement::Passed => self.cases += 1,
            Judgement::Failed(mismatch) => {
                self.cases += 1;
                return Some(mismatch.at(case));
            }
        }
        None
    }
}

/// A domain in a fixed order: a closure that returns its cases, or [`in_blocks`].
///
/// The closure is called only when the claim runs, so it is the place to solve a domain with an
/// oracle. This trait cannot be implemented outside the crate.
pub trait Cases: Portable {
    /// One input.
    type Case: Debug;

    #[doc(hidden)]
    fn search(&self, property: &(impl Fn(&Self::Case) -> Outcome + Sync)) -> Tally;
}

impl<F, I> Cases for F
where
    F: Fn() -> I + Portable,
    I: IntoIterator<Item: Debug>,
{
    type Case = I::Item;

    fn search(&self, property: &(impl Fn(&I::Item) -> Outcome + Sync)) -> Tally {
        Tally::of(self(), property)
    }
}

/// A domain cut into blocks. Made by [`in_blocks`].
#[derive(Debug)]
pub struct Blocks<K, F> {
    keys: Vec<K>,
    cases: F,
}

/// A large domain, searched in parallel: for each of `keys` in turn, the block `cases(key)`.
///
/// The report is the one that a single thread would give, whichever block fails first in time.
///
/// ```
/// use claimbook::claim::{Claim, Settings, agree, in_blocks};
///
/// let pairs = in_blocks(0..100_u32, |a| (0..100_u32).map(move |b| (a, b)));
/// let report = Claim::ours("xor_adds", "Xor is addition.")
///     .for_every("a < 100, then b < 100", pairs, |&(a, b)| agree(a ^ b, a + b))
///     .run(Settings::default());
///
/// assert_eq!(report.counterexample().unwrap().input, "(1, 1)");
/// ```
pub fn in_blocks<K, F, I>(keys: impl IntoIterator<Item = K>, cases: F) -> Blocks<K, F>
where
    F: Fn(K) -> I,
{
    Blocks { keys: keys.into_iter().collect(), cases }
}

impl<K, F, I> Cases for Blocks<K, F>
where
    K: Clone + Portable,
    F: Fn(K) -> I + Portable,
    I: IntoIterator<Item: Debug>,
{
    type Case = I::Item;

    fn search(&self, property: &(impl Fn(&I::Item) -> Outcome + Sync)) -> Tally {
        search_blocks(self.keys.len(), &|block| {
            Tally::of((self.cases)(self.keys[block].clone()), property)
        })
    }
}

/// Searches blocks `0..count` in parallel, and adds up their tallies as far as the first that
/// fails or panics. Not generic, so that rayon's machinery is compiled once.
fn search_blocks(count: usize, search: &(dyn Fn(usize) -> Tally + Sync)) -> Tally {
    let first_failure = AtomicUsize::new(usize::MAX);
    let mut searched: Vec<_> = (0..count)
        .take_while(|&block| block < first_failure.load(Relaxed))
        .par_bridge()
        .map(|block| {
            // A panic is held back: a counterexample in an earlier block takes precedence.
            let result = panic::catch_unwind(AssertUnwindSafe(|| search(block)));
            if !result.as_ref().is_ok_and(|tally| tally.counterexample.is_none()) {
                first_failure.fetch_min(block, Relaxed);
            }
            (block, result)
        })
        .collect();
    searched.sort_by_key(|&(block, _)| block);

    let mut total = Tally::default();
    for (_, result) in searched {
        let tally = result.unwrap_or_else(|payload| panic::resume_unwind(payload));
        total.cases += tally.cases;
        total.skipped += tally.skipped;
        if tally.counterexample.is_some() {
            return Tally { counterexample: tally.counterexample, ..total };
        }
    }
    total
}
