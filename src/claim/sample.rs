//! Searching a domain at random, from a seed.
//!
//! proptest and quickcheck supply the generators and the shrinking steps. The loop around them is
//! ours, because theirs would take a panic for a counterexample, and would take the number of
//! cases from environment variables.

use std::fmt::Debug;

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, RngSeed, TestRunner};
use quickcheck::{Arbitrary, Gen};

use super::enumerate::Tally;
use super::{Counterexample, Outcome};

/// Shrinking stops after this many candidates, in case a shrinker never runs out.
const SHRINK_STEPS: usize = 10_000;

/// A check gives up after this many skipped cases for each one that it was asked to draw.
const SKIPS_PER_DRAW: u64 = 100;

/// The bound on the length of quickcheck's collections.
const QUICKCHECK_SIZE: usize = 100;

/// How many cases to draw, and from which seed.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) seed: u64,
    pub(super) draws: u64,
}

impl Sample {
    pub(super) const DEFAULT_DRAWS: u64 = 1000;

    pub(super) fn by_proptest<S: Strategy>(
        self,
        strategy: &S,
        property: impl Fn(&S::Value) -> Outcome,
    ) -> Tally {
        let mut runner = self.proptest_runner();
        self.draw(&mut |tally| {
            let mut tree =
                strategy.new_tree(&mut runner).expect("the strategy should yield a case");
            let case = tree.current();
            let mut least = tally.count(&case, property(&case))?;

            let mut moved = tree.simplify();
            for _ in 0..SHRINK_STEPS {
                if !moved {
                    break;
                }
                moved = match refute(&tree.current(), &property) {
                    Some(smaller) => {
                        least = smaller;
                        tree.simplify()
                    }
                    None => tree.complicate(),
                };
            }
            Some(least)
        })
    }

    pub(super) fn by_quickcheck<T: Arbitrary + Debug>(
        self,
        property: impl Fn(&T) -> Outcome,
    ) -> Tally {
        let mut generator = Gen::from_size_and_seed(QUICKCHECK_SIZE, self.seed);
        self.draw(&mut |tally| {
            let case = T::arbitrary(&mut generator);
            let mut least = tally.count(&case, property(&case))?;

            let mut candidates = case.shrink();
            for _ in 0..SHRINK_STEPS {
                let Some(candidate) = candidates.next() else { break };
                if let Some(smaller) = refute(&candidate, &property) {
                    least = smaller;
                    candidates = candidate.shrink();
                }
            }
            Some(least)
        })
    }

    /// Calls `try_one` until enough cases have passed, one has failed, or too many were skipped.
    fn draw(self, try_one: &mut dyn FnMut(&mut Tally) -> Option<Counterexample>) -> Tally {
        let mut tally = Tally::default();
        while tally.counterexample.is_none()
            && tally.cases < self.draws
            && tally.skipped < self.draws.saturating_mul(SKIPS_PER_DRAW)
        {
            tally.counterexample = try_one(&mut tally);
        }
        tally
    }

    /// Sets every field that generation reads, since `Config::default` obeys the environment.
    fn proptest_runner(self) -> TestRunner {
        TestRunner::new(Config {
            rng_seed: RngSeed::Fixed(self.seed),
            rng_algorithm: RngAlgorithm::XorShift,
            cases: 256,
            max_local_rejects: u32::MAX,
            max_flat_map_regens: 1_000_000,
            ..Config::default()
        })
    }
}

/// Tries a candidate while shrinking, which does not count as a case.
fn refute<T: Debug>(case: &T, property: impl Fn(&T) -> Outcome) -> Option<Counterexample> {
    Tally::default().count(case, property(case))
}
