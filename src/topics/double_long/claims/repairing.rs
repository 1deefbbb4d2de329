//! The repair, and the error bound that says when to trust it.

use itertools::{chain, iproduct};
use num_bigint::BigInt;
use num_traits::FromPrimitive;

use super::super::expression::Expression;
use super::super::{oracle, repair};
use super::inputs::{any_number, any_tree, positive_tree, two_operations};
use super::prints;
use crate::claim::{Claim, Outcome, ensure};

/// A routine that recovers a result from its double and its long.
type Repair = fn(f64, i64) -> Option<String>;

/// A calculator that may decline to answer.
type Certifier = fn(&Expression) -> Option<String>;

/// The least positive number that its nearest double and its long do not give back.
const FIRST_LOST: i128 = (1 << 116) + (1 << 63);

pub(super) fn repair_is_exact(repair: Repair) -> Claim {
    let recovers = move |double: f64, error: i64| match BigInt::from_f64(double) {
        Some(rounded) if error != i64::MIN => {
            let truth = rounded + error;
            let long = oracle::long(&truth);
            prints(repair(double, long), truth).on(format_args!("double {double:e}, long {long}"))
        }
        _ => Outcome::SKIPPED,
    };
    Claim::ours(
        "repair",
        "The integer nearest the double that matches the long modulo 2^64 is the true result, of \
         either sign, whenever the double is off by under 2^63. It takes no big integers to find.",
    )
    .for_every(
        "the doubles 0, ±10^k for k ≤ 40 and ±2^k for k ≤ 130, off by 0, ±1, ±10^18 or ±(2^63 − 1)",
        || iproduct!(round_doubles(), [0, 1, -1, E18, -E18, i64::MAX, -i64::MAX]),
        move |&(double, error)| recovers(double, error),
    )
    .for_arbitrary(
        "any double below 2^318, off by anything under 2^63",
        move |&(digits, shift, error): &(i64, u8, i64)| {
            recovers(digits as f64 * 2_f64.powi(shift.into()), error)
        },
    )
}

const E18: i64 = 10_i64.pow(18);

fn round_doubles() -> impl Iterator<Item = f64> {
    let tens = (0..=40).map(|k| Expression::power_of_ten(k).double_long().double);
    chain!([0.0], tens, (0..=130).map(|k| 2_f64.powi(k))).flat_map(|size| [size, -size])
}

pub(super) fn repair_bound_is_tight() -> Claim {
    let repaired = |n: i128| repair(n as f64, n as i64);
    let is_exact = move |&n: &i128| prints(repaired(n), n);
    Claim::ours(
        "repair_bound_is_tight",
        "Given the nearest double, the repair is exact for every number up to 2^116 in size, and \
         it fails at 2^116 + 2^63.",
    )
    .for_every("the worst-rounded numbers just above ±2^k, for 54 ≤ k < 116", midpoints, is_exact)
    .for_random("numbers up to 2^116 in size", || any_number(116), is_exact)
    .for_examples("2^116 and 2^116 + 2^63 − 1", [1 << 116, FIRST_LOST - 1], is_exact)
    .for_examples("2^116 + 2^63, which must fail", [FIRST_LOST], move |n| {
        ensure(is_exact(n).failed(), "the repair fails", "it is exact")
    })
    .value("digits", || FIRST_LOST.ilog10())
}

/// Numbers at and beside the midpoints between doubles, where ties go down and where they go up.
fn midpoints() -> impl Iterator<Item = i128> {
    iproduct!(54..116, [1, 3], -1..=1, [1, -1])
        .map(|(k, halves, offset, sign)| sign * ((1 << k) + (halves << (k - 53)) + offset))
}

pub(super) fn certified_is_exact(certify: Certifier) -> Claim {
    let is_sound = move |expression: &Expression| {
        let truth = oracle::value(expression);
        match certify(expression) {
            None => bounds_its_error(expression, &truth),
            answer => prints(answer, &truth).and(|| bounds_its_error(expression, &truth)),
        }
    };
    Claim::ours(
        "certified_is_exact",
        "The bound carried beside the double is never less than its error, so every result that \
         the bound certifies is exact.",
    )
    .for_every(
        "two operations on 1, 10^18, 10^25, 10^40, −10^23 − 1 and 2^120 + 2^62",
        || two_operations(hard_to_round()),
        is_sound,
    )
    .for_random("trees of up to 16 numbers of up to 80 bits", any_tree, is_sound)
}

fn hard_to_round() -> Vec<Expression> {
    let others = [-10_i128.pow(23) - 1, (1 << 120) + (1 << 62)].map(Expression::number);
    chain!([0, 18, 25, 40].map(Expression::power_of_ten), others).collect()
}

fn bounds_its_error(expression: &Expression, truth: &BigInt) -> Outcome {
    let result = expression.double_long();
    // A bound that has overflowed promises nothing.
    let Some(bound) = BigInt::from_f64(result.error) else { return Outcome::SKIPPED };
    let off = oracle::distance(result.double, truth).expect("a finite bound has a finite double");
    ensure(off <= bound, format_args!("off by at most {bound}"), format_args!("off by {off}"))
}

pub(super) fn certifies_thirty_digits() -> Claim {
    let is_certified = |expression: &Expression| {
        let truth = oracle::value(expression);
        if truth > BigInt::from(10).pow(30) {
            return Outcome::SKIPPED;
        }
        prints(expression.double_long().certified(), truth)
    };
    Claim::ours(
        "certifies_thirty_digits",
        "The bound is not too timid: it certifies results up to 10^30 that come from adding and \
         multiplying positive integers, a hundred times or fewer.",
    )
    .for_every(
        "the powers of 2, 3, …, 20 up to 10^30, as running products",
        || {
            let exponents = |base: u32| 0..=10_u128.pow(30).ilog(base.into()) as usize;
            (2..=20).flat_map(move |base| {
                exponents(base).map(move |exponent| Expression::product(vec![base; exponent]))
            })
        },
        is_certified,
    )
    .for_random("trees of up to 16 numbers, with such a result", positive_tree, is_certified)
    .draws(200)
}
