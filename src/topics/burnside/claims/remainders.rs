//! The final division as a check on one's work: what a remainder proves, and what none does not.

use num_bigint::BigUint;
use num_integer::gcd;
use proptest::prelude::{Strategy, any};

use crate::claim::{Claim, Depth, Outcome, Table, ensure, in_blocks};
use crate::topics::burnside::certificate::{self, exact};
use crate::topics::burnside::oracle;
use crate::topics::burnside::published::{Formula, necklace_total};
use crate::topics::burnside::slips::{self, SMALL, Slip, wrapped_necklace_total};

// ANCHOR: divisibility
pub(super) fn divisibility(formula: Formula) -> Claim {
    Claim::published(
        "divisibility",
        "The square formula's final division by 8 is always exact, \
         so a remainder proves a mistake.",
    )
    .for_all("every n and X, by residues mod 8", certificate::representatives, move |&(n, x)| {
        certificate::settles(formula, n, x)
    })
    .for_random("n ≤ 8 and X < 2^64, in big integers", any_input, move |&(n, x)| {
        exact(formula.remainder(n, x)).on(format_args!("n = {n}, X = {x}"))
    })
}
// ANCHOR_END: divisibility

fn any_input() -> impl Strategy<Value = (u32, u64)> {
    (1..=8_u32, any::<u64>())
}

pub(super) fn necklace_divisibility(depth: Depth) -> Claim {
    let (max_beads, max_beads_in_any_colours) = depth.pick((400, 40), (3000, 200));
    Claim::published(
        "necklace_divisibility",
        "The necklace formula's final division by n is always exact, in any number of colours.",
    )
    .for_every(
        format!("n ≤ {max_beads} in two colours, in big integers"),
        in_blocks(1..=max_beads, Some),
        |&n| exact(necklace_total(n) % n).on(format_args!("n = {n}")),
    )
    .for_every(
        format!("every X, by residues mod n, for each n ≤ {max_beads_in_any_colours}"),
        in_blocks(1..=max_beads_in_any_colours, |n: u32| (1..=n).map(move |x| (n, x))),
        |&(n, x)| {
            let total: BigUint = (0..n).map(|turn| BigUint::from(x).pow(gcd(turn, n))).sum();
            exact(total % n).on(format_args!("n = {n}, X = {x}"))
        },
    )
}

pub(super) fn every_mistake_leaves_a_remainder() -> Claim {
    Claim::ours(
        "every_mistake_leaves_a_remainder",
        "A wrong count by Burnside's lemma always gives itself away by leaving a remainder.",
    )
    .expect_refuted()
    .corrected_by("mistakes_often_leave_a_remainder")
    .for_examples(
        "slips in the square formula, each for every n and X",
        slips::ALL,
        gives_itself_away,
    )
    .for_examples("necklaces in 64-bit arithmetic that wraps", [64], |&n| {
        let (wrapped, right) = (wrapped_necklace_total(n), necklace_total(n));
        ensure(
            BigUint::from(wrapped) == right || !wrapped.is_multiple_of(n.into()),
            "the right count, or a remainder",
            format_args!("{} for {}, and no remainder", wrapped / u64::from(n), &right / n),
        )
        .on(format_args!("{n} beads"))
    })
}

/// Passes unless the slip is wrong about the smallest square, and yet certified to divide exactly.
fn gives_itself_away(slip: &Slip) -> Outcome {
    let formula = slip.formula();
    let always_exact =
        certificate::representatives().all(|(n, x)| !certificate::settles(formula, n, x).failed());
    let (count, truth) = (formula.count(1, 2), oracle::squares(2, 2));
    ensure(
        !always_exact || count == truth.into(),
        "a remainder on some input",
        format_args!("never one, yet {count} for {truth} at side 2 in two colours"),
    )
}

pub(super) fn mistakes_often_leave_a_remainder() -> Claim {
    let caught = |slips: &[Slip]| {
        slips.iter().filter(|slip| slip.exposing_inputs().next().is_some()).count()
    };
    Claim::published(
        "mistakes_often_leave_a_remainder",
        "Most plausible mistakes in the square formula leave a remainder on some small input.",
    )
    .for_examples(
        format!("one list of {} slips, each on every n, X ≤ {SMALL}", slips::ALL.len()),
        [slips::ALL],
        move |slips| {
            let caught = caught(slips);
            ensure(2 * caught > slips.len(), "most of them do", format_args!("{caught} of them do"))
        },
    )
    .value("slips", || slips::ALL.len())
    .value("caught", move || caught(&slips::ALL))
    .value("wrapped_at_64_beads", || wrapped_necklace_total(64) / 64)
    .showing(|| {
        let rows = slips::ALL.map(|slip| {
            (format!("{slip:?}"), slip.right, slip.wrong, slip.exposing_inputs().count())
        });
        let caption = format!("How many of the {} inputs leave a remainder", SMALL * SMALL);
        Table::new(caption, ["slip", "right term", "wrong term", "inputs"], rows)
    })
}
