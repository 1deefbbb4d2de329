//! Which inputs to try, in which order. The order depends on nothing but the seed.

use std::iter;

use itertools::Itertools;
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::problem::{Judged, pick};

/// How many of the smallest cases come before any random one.
const OPENING_CASES: usize = 40;

/// A format may allow 300,000 cases in an input, but most inputs hold no more than this.
const USUAL_CASES: usize = 1000;

/// The smallest cases, and then random ones without end. After the opening the rest of the smallest
/// take turns with the random ones, so that even a slow program meets the full size.
pub(super) fn inputs<J: Judged>(
    problem: &J,
    seed: u64,
) -> impl Iterator<Item = Vec<J::Case>> + Send {
    let mut smallest = smallest(problem);
    let mut opened = 0;
    let opening = smallest.by_ref().take_while_inclusive(|cases| {
        opened += cases.len();
        opened < OPENING_CASES
    });
    let opening = opening.collect_vec();

    let mut rng = StdRng::seed_from_u64(seed);
    let random = (0..).map(move |round| random_input(problem, &mut rng, round));
    opening.into_iter().chain(random.interleave(smallest))
}

/// The smallest cases in order, packed 1, 2, 4, … to an input as far as the format allows, so that
/// a program that always fails does so on the simplest input.
pub(super) fn smallest<J: Judged>(problem: &J) -> impl Iterator<Item = Vec<J::Case>> + Send {
    let mut cases = problem.smallest().into_iter();
    let inputs = (0..).map(move |round| cases.by_ref().take(ramp::<J>(round)).collect_vec());
    inputs.take_while(|cases| !cases.is_empty())
}

/// A few hundred inputs of one small random case each, growing in size.
pub(super) fn small<J: Judged>(
    problem: &J,
    seed: u64,
) -> impl Iterator<Item = Vec<J::Case>> + Send {
    let mut rng = StdRng::seed_from_u64(seed);
    let sizes = (2..=J::MAX_SIZE.min(12)).flat_map(|size| iter::repeat_n(size, 25));
    sizes.map(move |size| vec![problem.random(&mut rng, size)])
}

/// Cuts `inputs` off after `limit` cases.
pub(super) fn first_cases<T>(
    limit: u64,
    inputs: impl Iterator<Item = Vec<T>>,
) -> impl Iterator<Item = Vec<T>> {
    inputs.scan(usize::try_from(limit).unwrap_or(usize::MAX), |left, mut cases| {
        cases.truncate(*left);
        *left -= cases.len();
        (!cases.is_empty()).then_some(cases)
    })
}

/// One case as large as this round allows, and as many others as fit.
fn random_input<J: Judged>(problem: &J, rng: &mut StdRng, round: u32) -> Vec<J::Case> {
    let (largest, count) = match round % 4 {
        // Now and then, the boundary of the format itself: as many cases as it allows.
        0 if round % 64 == 32 => (1, J::MAX_CASES),
        0 => (pick(rng, 1..=J::MAX_SIZE.min(16)), ramp::<J>(round)),
        1 => (pick(rng, 1..=J::MAX_SIZE.min(200)), ramp::<J>(round)),
        2 => (J::MAX_SIZE, ramp::<J>(round)),
        _ => (pick(rng, 1..=J::MAX_SIZE), ramp::<J>(round)),
    };
    let first = problem.random(rng, largest);
    let others = iter::repeat_with(|| {
        let size = pick(rng, 1..=largest);
        problem.random(rng, size)
    });
    let mut total = 0;
    let fits = |case: &J::Case| {
        total += problem.size(case);
        total <= J::MAX_TOTAL_SIZE
    };
    iter::once(first).chain(others).take(count).take_while(fits).collect()
}

/// How many cases the input of this round may hold.
fn ramp<J: Judged>(round: u32) -> usize {
    2_usize.saturating_pow(round).min(USUAL_CASES).min(J::MAX_CASES)
}
