//! Claims about the post's factorials, binomials and divisions.

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::Signed;

use super::one_card::{AS_PUBLISHED, NUMBERS, formula, tolerance};
use crate::claim::{Claim, Depth, Erratum, Known, Outcome, agree_as, ensure};
use crate::topics::bingo::odds::decimals;
use crate::topics::bingo::{oracle, published};

pub(super) fn binomials(depth: Depth) -> Claim {
    let max_n = depth.pick(NUMBERS, 400);
    Claim::published(
        "binomials",
        "The factorial formula, with its shortcuts, gives every binomial that the program needs.",
    )
    .for_all(
        format!("n ≤ {max_n}, then k ≤ n + 1, against Pascal's triangle"),
        move || entries(max_n),
        is_exact,
    )
}

pub(super) fn factorial_of_zero() -> Claim {
    Claim::published("factorial_of_zero", "The post's factorial function returns n! for every n.")
        .erratum(Erratum::Harmless)
        .corrected_by("binomials")
        .remedy("Return 1 for 0.")
        .for_every(
            "n ≤ 7, against the orderings of n things",
            || 0..=7,
            |&n| {
                let orderings = (0..n).permutations(n).count();
                agree_as(published::factorial(n), orderings.into(), |value| {
                    format!("{n}! = {value}")
                })
                .on(format_args!("n = {n}"))
            },
        )
}

pub(super) fn rounding_is_small() -> Claim {
    Claim::published(
        "rounding_is_small",
        "Dividing to 128 digits keeps every binomial exact, and moves no chance w(n) by as much \
         as 10^-120.",
    )
    .for_all(
        "the largest binomials, of 75 numbers",
        || entries(NUMBERS).filter(|entry| entry.input.0 == NUMBERS),
        is_exact,
    )
    .for_all(
        "every n ≤ 75, against the same sum in fractions",
        || 0..=NUMBERS,
        |&calls| {
            let exact = formula(&AS_PUBLISHED.counts, NUMBERS, calls);
            let error = (&AS_PUBLISHED.chances[calls] - exact).abs();
            ensure(error < tolerance(), "an error under 10^-120", decimals(&error, 130))
        },
    )
}

/// The entries of Pascal's triangle, with the zero that follows each row.
fn entries(max_n: usize) -> impl Iterator<Item = Known<(usize, usize), BigInt>> {
    (0..=max_n).zip(oracle::pascal()).flat_map(|(n, row)| {
        let row = row.into_iter().chain([BigInt::ZERO]).enumerate();
        row.map(move |(k, truth)| Known { input: (n, k), truth })
    })
}

fn is_exact(entry: &Known<(usize, usize), BigInt>) -> Outcome {
    let (n, k) = entry.input;
    agree_as(published::combinations(n, k), entry.truth.clone().into(), ToString::to_string)
}
