//! When the published routine prints the right number, and when it does not.

use proptest::prelude::*;

use super::super::expression::{Expression, Operator};
use super::super::survey::{self, Formatter, SAMPLE};
use super::super::{certificate, oracle, published};
use super::inputs::any_number;
use super::prints;
use crate::claim::{Claim, Depth, Erratum, Outcome, Table, ensure, grouped, in_blocks};

/// The head of a number is its quotient by this.
const BORDER: i128 = 10_i128.pow(18);

/// A routine that prints a result from its double and its long.
type Routine = fn(f64, i64) -> String;

pub(super) fn always_prints_thirty_digits() -> Claim {
    let is_printed = |&n: &i128| prints(Some(published::print(n as f64, n as i64)), n);
    let near_powers = || (3..30).flat_map(|k| 10_i128.pow(k) - 100..=10_i128.pow(k) + 100);
    Claim::ours(
        "always_prints_thirty_digits",
        "Given the nearest double, the double-and-long routine prints every positive integer of \
         up to 30 digits.",
    )
    .expect_refuted()
    .corrected_by("repair")
    .for_every("the numbers within 100 of 10^3, 10^4, …, 10^29, upwards", near_powers, is_printed)
    .for_examples("10^18 − 1", [BORDER - 1], is_printed)
}

pub(super) fn mostly_works(depth: Depth) -> Claim {
    let count = depth.pick(5000, 1_000_000);
    Claim::published(
        "mostly_works",
        "The routine mostly works to about 30 digits: given the nearest double, it misprints \
         fewer than 1 in 1000 of the positive integers of each length up to 30.",
    )
    .for_all(
        "each length up to 30, by the bound on what one border spoils",
        || 1..=30,
        |&length| certificate::rarely_misprints(length),
    )
    .for_examples(
        format!("a fixed spread of {} numbers for each length from 18 to 30", grouped(count)),
        18..=30,
        move |&length| {
            let share = survey::misprinted(length, count, Formatter::Exact);
            ensure(share < 0.001, "under 0.1% are misprinted", percent(share))
                .on(format_args!("{length} digits"))
        },
    )
    .for_examples("the factorials up to 31!, as running products", 1..=31, |&n| {
        is_printed(&Expression::product(1..=n)).on(format_args!("{n}!"))
    })
    .value("first_wrong_factorial", || {
        let wrong = (1..100).find(|&n| is_printed(&Expression::product(1..=n)).failed());
        wrong.expect("the routine cannot reach 99!")
    })
    .showing(misprint_rates)
}

fn misprint_rates() -> Table {
    let row = |length| {
        let share = |formatter| percent(survey::misprinted(length, SAMPLE, formatter));
        (length, share(Formatter::Exact), share(Formatter::Shortest))
    };
    Table::new(
        format!("Misprints in a fixed spread of {} numbers of each length", grouped(SAMPLE)),
        ["length", "exact digits", "shortest digits"],
        (31..=35).map(row),
    )
}

fn percent(share: f64) -> String {
    format!("{:.2}%", 100.0 * share)
}

// ANCHOR: border
pub(super) fn fails_only_at_the_border(print: Routine, depth: Depth) -> Claim {
    let right_when_heads_agree = move |&n: &i128| {
        let printed = print(n as f64, n as i64);
        if n as f64 as i128 / BORDER == n / BORDER {
            prints(Some(printed), n)
        } else {
            ensure(printed != n.to_string(), "a misprint", "it is printed rightly")
        }
    };
    let last = depth.pick(40, 20_000);
    Claim::ours(
        "fails_only_at_the_border",
        "Given the nearest double, a positive integer is printed rightly exactly when the \
         double's digits above the last 18 are the true ones.",
    )
    .for_every(
        format!("the numbers within 150 of the first {last} multiples of 10^18"),
        in_blocks(1..=last, |k| k * BORDER - 150..=k * BORDER + 150),
        right_when_heads_agree,
    )
    .for_random("up to 37 digits, beside a border", beside_a_border, right_when_heads_agree)
}
// ANCHOR_END: border

/// Positive numbers at every scale of distance from a multiple of 10^18.
fn beside_a_border() -> impl Strategy<Value = i128> {
    (any_number(63), any_number(59)).prop_map(|(head, offset)| (head.abs() + 1) * BORDER + offset)
}

pub(super) fn ten_to_30_misprints() -> Claim {
    let by_tens = || Expression::product([10; 30]);
    Claim::published(
        "ten_to_30_misprints",
        "The routine misprints 10^30, when that is reached by thirty multiplications by ten.",
    )
    .for_examples("thirty multiplications by ten", [by_tens()], |product| {
        ensure(is_printed(product).failed(), "a misprint", "it is printed rightly")
    })
    .value("double", move || format!("{:.0}", by_tens().double_long().double))
    .value("long", move || by_tens().double_long().long)
    .value("printed", move || printed(&by_tens()))
}

pub(super) fn ten_to_30_depends_on_the_route() -> Claim {
    let ten_to = Expression::power_of_ten;
    let routes = [ten_to(30), ten_to(15).join(Operator::Multiply, ten_to(15))];
    Claim::ours(
        "ten_to_30_depends_on_the_route",
        "The routine prints 10^30 rightly from the literal `1e30`, and from 10^15 × 10^15.",
    )
    .for_examples("those two routes", routes, is_printed)
    .value("double", move || format!("{:.0}", ten_to(30).double_long().double))
}

pub(super) fn prints_negatives() -> Claim {
    Claim::published(
        "prints_negatives",
        "The double-and-long routine prints negative results as well.",
    )
    .erratum(Erratum::Incomplete)
    .corrected_by("repair")
    .remedy("Correct the double by the long, in place of joining their digits.")
    .for_examples(
        "−1, −10, −100, …, −10^29",
        (0..30).map(|k| Expression::number(-10_i128.pow(k))),
        is_printed,
    )
}

fn printed(expression: &Expression) -> String {
    let result = expression.double_long();
    published::print(result.double, result.long)
}

fn is_printed(expression: &Expression) -> Outcome {
    prints(Some(printed(expression)), oracle::value(expression))
}
