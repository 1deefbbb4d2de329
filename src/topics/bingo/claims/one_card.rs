//! Claims about w(n), the chance that one card has a line after n calls.

use std::sync::LazyLock;

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::{One, Signed};

use super::card::SCANNED;
use crate::claim::{Claim, Depth, Erratum, Known, Table, agree_as, ensure, in_blocks};
use crate::topics::bingo::deals::binomial;
use crate::topics::bingo::odds::decimals;
use crate::topics::bingo::published::{self, MASKS, Program, SQUARES};
use crate::topics::bingo::{Board, oracle};

pub(crate) const NUMBERS: usize = Board::ANYWHERE.numbers;

/// What the post's program works out when it starts.
pub(super) struct Run {
    pub(super) counts: Vec<u64>,
    /// Its w(n), for every n.
    pub(super) chances: Vec<BigRational>,
}

/// The program takes no input, so one run serves every claim about it.
pub(super) static AS_PUBLISHED: LazyLock<Run> = LazyLock::new(|| {
    let counts = published::scan(&MASKS, SQUARES);
    let program = Program::new(&counts, NUMBERS);
    let chances =
        (0..=NUMBERS).map(|calls| published::fraction(&program.one_card(calls))).collect();
    Run { counts, chances }
});

// ANCHOR: formula
/// The post's w(n) in fractions, from the winning patterns by hits. Its c(S, i) has cancelled.
pub(super) fn formula(counts: &[u64], numbers: usize, calls: usize) -> BigRational {
    let off_the_card = numbers - (counts.len() - 1);
    let with_hits = |(hits, &count)| binomial(off_the_card, calls - hits) * count;
    let winning: BigUint = (0..=calls).zip(counts).map(with_hits).sum();
    BigRational::new(winning.into(), binomial(numbers, calls).into())
}
// ANCHOR_END: formula

/// More than the post's rounding can move a chance.
pub(super) fn tolerance() -> BigRational {
    BigRational::new_raw(1.into(), BigInt::from(10).pow(120))
}

/// The true w(n), from the scan with the true lines.
fn true_chance(calls: usize) -> BigRational {
    formula(&SCANNED, NUMBERS, calls)
}

/// How far the post's w(n) falls below the true one, with the effect of its rounding taken out.
pub(crate) fn shortfall(calls: usize) -> BigRational {
    true_chance(calls) - formula(&AS_PUBLISHED.counts, NUMBERS, calls)
}

pub(super) fn single_card_formula(depth: Depth) -> Claim {
    let max_numbers = depth.pick(19, 28);
    let boards =
        (2..=5).flat_map(|side| (side * side - side % 2..=max_numbers).map(move |n| (side, n)));
    Claim::published(
        "single_card_formula",
        "With the true lines, the post's sum over the number of hits is exactly the chance that \
         one card has won.",
    )
    .for_every(
        format!("every board with up to {max_numbers} numbers, against every set of calls"),
        in_blocks(boards, |(side, numbers)| {
            let patterns = oracle::winning_calls(side, oracle::squares(side).len());
            let all_sets = oracle::pascal().nth(numbers).expect("the triangle has no end");
            let sets = oracle::winning_calls(side, numbers).into_iter().zip(all_sets);
            (0..).zip(sets).map(move |(calls, (winning, all))| Known {
                input: (patterns.clone(), numbers, calls),
                truth: BigRational::new(winning.into(), all),
            })
        }),
        |Known { input: (patterns, numbers, calls), truth }| {
            agree_as(&formula(patterns, *numbers, *calls), truth, ToString::to_string)
        },
    )
    .for_every(
        "5 × 5 with 75 numbers, against counting cards",
        || 0..=NUMBERS,
        |&calls| {
            agree_as(true_chance(calls), Board::ANYWHERE.chance(calls, 1), ToString::to_string)
        },
    )
    .value("four_calls", || true_chance(4))
    .value("certain_from", || {
        (0..=NUMBERS).take_while(|&calls| !true_chance(calls).is_one()).count()
    })
    .value("mean_calls", || mean_calls(true_chance))
}

pub(super) fn published_odds_are_exact() -> Claim {
    let wrong = || (0..=NUMBERS).filter(|&calls| shortfall(calls).is_positive());
    let worst = || (0..=NUMBERS).max_by_key(|&calls| shortfall(calls)).unwrap_or_default();
    Claim::published(
        "published_odds_are_exact",
        "Apart from its rounding, the post's program gives the exact chance that a card has won.",
    )
    .erratum(Erratum::False)
    .corrected_by("single_card_formula")
    .remedy("Mend the fourth column's mask; the formula itself is right.")
    .for_all(
        "0 to 75 calls",
        || 0..=NUMBERS,
        |&calls| {
            let (claimed, truth) = (&AS_PUBLISHED.chances[calls], true_chance(calls));
            ensure(
                (claimed - &truth).abs() < tolerance(),
                decimals(claimed, 15),
                decimals(&truth, 15),
            )
            .on(format_args!("{calls} calls"))
        },
    )
    .value("too_low_from", move || wrong().next().unwrap_or_default())
    .value("too_low_to", move || wrong().next_back().unwrap_or_default())
    .value("too_low_count", move || wrong().count())
    .value("worst_at", worst)
    .value("worst_by", move || decimals(&shortfall(worst()), 5))
    .value("mean_calls", || mean_calls(|calls| formula(&AS_PUBLISHED.counts, NUMBERS, calls)))
    .showing(|| {
        let row = |calls: usize| {
            (calls, decimals(&AS_PUBLISHED.chances[calls], 9), decimals(&true_chance(calls), 9))
        };
        Table::new("One card's chance", ["calls", "published", "true"], [20, 35, 51, 65].map(row))
    })
}

pub(super) fn other_boards_need_only_constants() -> Claim {
    let masks = |side| published::masks(&oracle::lines(side), oracle::squares(side).len());
    Claim::published(
        "other_boards_need_only_constants",
        "With computed masks, and variables for the counts of squares and numbers, the post's \
         program works for a board of any size.",
    )
    .erratum(Erratum::Incomplete)
    .corrected_by("any_board")
    .remedy("Also start the sums at the shortest line, and widen the masks.")
    .for_every(
        "3 × 3 with 9 numbers, by calls",
        || 0..=9,
        move |&calls| {
            let counts = published::scan(&masks(3).expect("eight squares fit"), 8);
            let claimed = published::fraction(&Program::new(&counts, 9).one_card(calls));
            let all_sets = binomial(9, calls).into();
            let truth = BigRational::new(oracle::winning_calls(3, 9)[calls].into(), all_sets);
            ensure((&claimed - &truth).abs() < tolerance(), claimed, truth)
                .on(format_args!("3 × 3 with 9 numbers, {calls} calls"))
        },
    )
    .for_every(
        "sides 2 to 10, whether the masks fit",
        || 2..=10,
        move |&side| {
            let needed = format_args!("it needs {} bits", oracle::squares(side).len());
            ensure(masks(side).is_some(), "a pattern fits in an int", needed)
                .on(format_args!("{side} × {side}"))
        },
    )
}

/// The mean number of calls that a win takes: call n + 1 is needed unless n calls have won.
fn mean_calls(chance: impl Fn(usize) -> BigRational) -> String {
    decimals(&(0..NUMBERS).map(|calls| BigRational::one() - chance(calls)).sum(), 4)
}
