//! What the long knows, and what the double knows.

use num_bigint::BigInt;

use super::super::expression::{Expression, Operator};
use super::super::{certificate, oracle};
use super::inputs::{any_tree, positive_chain, positive_tree, two_operations};
use crate::claim::{Claim, Outcome, Table, agree, ensure};

/// The most operations for which the worst case still keeps 13 digits.
const MAX_OPERATIONS: u32 = 449;

pub(super) fn long_is_exact_mod_2_64() -> Claim {
    let is_exact =
        |tree: &Expression| agree(tree.double_long().long, oracle::long(&oracle::value(tree)));
    Claim::published(
        "long_is_exact_mod_2_64",
        "After any additions, subtractions and multiplications, a long that wraps round holds \
         the true result modulo 2^64.",
    )
    .for_every("two operations on 0, ±1, 2^32, ±2^63 and 2^64 + 1", at_the_edges, is_exact)
    .for_random("trees of up to 16 numbers of up to 80 bits", any_tree, is_exact)
}

fn at_the_edges() -> impl Iterator<Item = Expression> {
    let edges = [0_i128, 1, -1, 1 << 32, 1 << 63, -1 << 63, (1 << 64) + 1];
    two_operations(edges.map(Expression::number).into())
}

pub(super) fn division_breaks_it() -> Claim {
    let divisions =
        [("2^64", 1 << 64, 2), ("10^20", 10_i128.pow(20), 10), ("21!", (1..=21).product(), 21)];
    let longs = |dividend: i128, divisor: i64| {
        (dividend as i64 / divisor, oracle::long(&(BigInt::from(dividend) / divisor)))
    };
    Claim::published(
        "division_breaks_it",
        "Dividing a long that has wrapped round need not give the quotient modulo 2^64, even \
         when the true division is exact.",
    )
    .for_examples("three exact divisions", divisions, move |&(name, dividend, divisor)| {
        let (divided, truth) = longs(dividend, divisor);
        ensure(divided != truth, "the long goes wrong", format_args!("it is {truth}, rightly"))
            .on(format_args!("{name} / {divisor}"))
    })
    .showing(move || {
        let rows = divisions.map(|(name, dividend, divisor)| {
            let (divided, truth) = longs(dividend, divisor);
            (format!("{name} / {divisor}"), divided, truth)
        });
        Table::new("Division in longs", ["division", "the long gives", "it should give"], rows)
    })
}

pub(super) fn leading_digits() -> Claim {
    Claim::published(
        "leading_digits",
        format!(
            "The double keeps 13 digits: its relative error is under 10^−13 after up to \
             {MAX_OPERATIONS} additions and multiplications of positive integers, short of \
             overflow."
        ),
    )
    .for_all(
        "every such expression, by the bound on its roundings",
        || [MAX_OPERATIONS],
        |&operations| certificate::keeps_thirteen_digits(operations),
    )
    .for_random("trees of up to 16 numbers of up to 60 bits", positive_tree, has_thirteen_digits)
    .draws(500)
    .for_random(
        format!("chains of {MAX_OPERATIONS} operations"),
        || positive_chain(MAX_OPERATIONS as usize),
        has_thirteen_digits,
    )
    .draws(20)
    .value("operations", || MAX_OPERATIONS)
}

fn has_thirteen_digits(expression: &Expression) -> Outcome {
    let (double, truth) = (expression.double_long().double, oracle::value(expression));
    let close = oracle::distance(double, &truth).is_some_and(|off| off * 10_u64.pow(13) < truth);
    ensure(close, format_args!("about {double:e}"), truth)
}

pub(super) fn survives_cancellation() -> Claim {
    let ten_to = Expression::power_of_ten;
    let example =
        move || ten_to(40).join(Operator::Add, ten_to(25)).join(Operator::Subtract, ten_to(40));
    Claim::ours(
        "survives_cancellation",
        "Whenever the result has at most 30 digits, its double is within 2^63 of it.",
    )
    .expect_refuted()
    .corrected_by("certified_is_exact")
    .for_examples("a difference of two 41-digit numbers", [example()], |expression| {
        let truth = oracle::value(expression);
        match oracle::distance(expression.double_long().double, &truth) {
            Some(off) if truth.magnitude().to_string().len() <= 30 => ensure(
                off.bits() <= 63,
                "the double is off by under 2^63",
                format_args!("it is off by {off}"),
            ),
            _ => Outcome::SKIPPED,
        }
    })
    .value("digits", move || oracle::value(&example()).to_string().len())
    .value("double", move || format!("{:.0}", example().double_long().double))
}
