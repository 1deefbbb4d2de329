//! From an input that fails to a small one that fails in the same way.
//!
//! Every candidate is a whole input, so a failure that needs two cases together keeps both.

use std::io;
use std::time::Instant;

use super::{Bench, Failed};
use crate::problem::Judged;

impl<J: Judged> Bench<'_, J> {
    pub(super) fn shrink(&self, mut failed: Failed<J>, deadline: Instant) -> io::Result<Failed<J>> {
        'smaller: loop {
            let cases = failed.cases.clone();
            let candidates = with_fewer_cases(&cases).chain(self.with_a_smaller_case(&cases));
            for candidate in candidates.take_while(|_| Instant::now() < deadline) {
                if let Some(smaller) = self.try_input(candidate)?.filter(|it| it.is_like(&failed)) {
                    failed = smaller;
                    continue 'smaller;
                }
            }
            return Ok(failed);
        }
    }

    fn with_a_smaller_case(&self, cases: &[J::Case]) -> impl Iterator<Item = Vec<J::Case>> {
        cases.iter().enumerate().flat_map(move |(at, case)| {
            let allowed = self.problem.smaller(case).filter(|case| self.problem.allows(case));
            allowed.map(move |smaller| [&cases[..at], &[smaller], &cases[at + 1..]].concat())
        })
    }
}

/// Drops a half, then a quarter, and so on down to one case. Later cases go first, since in an
/// input of the smallest cases the earliest failure is the least.
fn with_fewer_cases<T: Clone>(cases: &[T]) -> impl Iterator<Item = Vec<T>> {
    let lengths = std::iter::successors(Some(cases.len() / 2), |length| Some(length / 2));
    lengths.take_while(|&length| length > 0).flat_map(move |length| {
        let ends = (length..=cases.len()).rev().step_by(length);
        ends.map(move |end| [&cases[..end - length], &cases[end..]].concat())
    })
}
