//! Claims about three piles.

use itertools::{Itertools, iproduct};
use num_bigint::BigUint;
use proptest::collection::vec;
use proptest::prelude::*;

use super::domains::{
    LOSING_TRIPLES, SEARCHED_TRIPLES, SOURCE_MAX, losers_with, max_searched, max_swept,
    swept_triples,
};
use super::{in_cubic_steps, judge};
use crate::claim::{Claim, Depth, Erratum, Outcome, Table, agree_as, ensure, in_blocks};
use crate::topics::number_game::{Rule, certificate, published};

// ANCHOR: xor_invariant
pub(super) fn xor_invariant(wins: Rule, depth: Depth) -> Claim {
    let (small, max) = (max_searched(depth), max_swept(depth));
    Claim::published("xor_invariant", "Three piles lose exactly when their xor is 0.")
        .for_every(
            format!("three piles ≤ {max}, in dictionary order, against the sweep"),
            in_blocks(0..=max, move |a| swept_triples(a, max, depth)),
            move |game| judge(&game.input, wins(&game.input), game.truth),
        )
        .for_every(
            format!("three piles ≤ {small}, in dictionary order, against the search"),
            move || SEARCHED_TRIPLES.get(depth),
            move |game| judge(&game.input, wins(&game.input), game.truth != 0),
        )
}
// ANCHOR_END: xor_invariant

pub(super) fn lowest_bit_lemma() -> Claim {
    Claim::published(
        "lowest_bit_lemma",
        "Taking k ≥ 1 from each of three piles flips their xor's bit at the lowest set bit of k.",
    )
    .for_all(
        "all natural numbers, by the borrow automaton's steps up to the lowest set bit of k",
        || certificate::reachable_steps(3),
        |&step| match step.state.past_lowest_bit {
            true => Outcome::SKIPPED,
            false => certificate::flips_with_k(step, 3),
        },
    )
    .for_random("big integers of up to 512 bits", any_subtraction, |(left, k)| {
        let place = k.trailing_zeros().expect("k is not 0");
        let xor = |[a, b, c]: &[BigUint; 3]| a ^ b ^ c;
        let piles = left.each_ref().map(|left| left + k);
        ensure(xor(&piles).bit(place) != xor(left).bit(place), "the bit flips", "it stays")
            .on(format_args!("k = {k} from ({})", piles.iter().format(", ")))
    })
    .value("states", || {
        certificate::reachable_steps(3).iter().map(|step| step.state).dedup().count()
    })
}

/// What is left of three piles, and the amount taken, whose lowest set bit may lie far up.
fn any_subtraction() -> impl Strategy<Value = ([BigUint; 3], BigUint)> {
    let number = |words| vec(any::<u32>(), 0..words).prop_map(BigUint::new);
    let k = (number(8), 0..256_u32).prop_map(|(half, shift)| (half * 2_u32 + 1_u32) << shift);
    ([number(16), number(16), number(16)], k)
}

pub(super) fn forward_table(depth: Depth) -> Claim {
    let max = depth.pick(SOURCE_MAX, 700);
    let claim = Claim::published(
        "forward_table",
        "Marking as winning all that can reach each loser, from the bottom up, \
         decides three piles of at most m in O(m³) steps.",
    )
    .for_every(
        format!("three piles ≤ {max}, in dictionary order"),
        move || {
            let table = published::forward_table(max);
            let games = (0..=max).flat_map(move |a| swept_triples(a, max, depth));
            games.map(move |game| (game, table.wins(game.input)))
        },
        |(game, claimed)| judge(&game.input, Some(*claimed), game.truth),
    );
    in_cubic_steps(claim, published::forward_table, 5, depth)
}

pub(super) fn one_loser_per_pair(depth: Depth) -> Claim {
    let (small, max) = (max_searched(depth), max_swept(depth));
    let at_most_one = |a: u64, b: u64, losers: usize| {
        ensure(losers <= 1, "at most one losing c", losers).on(format_args!("a = {a}, b = {b}"))
    };
    Claim::published(
        "one_loser_per_pair",
        "For given piles a and b, at most one third pile c makes a losing position.",
    )
    .for_every(
        format!("a, then b ≤ {small}, with every c ≤ {small}, by the search"),
        move || SEARCHED_TRIPLES.get(depth).chunk_by(|x, y| x.input[..2] == y.input[..2]),
        move |line| {
            let losers = line.iter().filter(|game| game.truth == 0).count();
            at_most_one(line[0].input[0], line[0].input[1], losers)
        },
    )
    .for_every(
        format!("a, then b ≤ {max}, with every c ≤ {max}, by the sweep"),
        move || iproduct!(0..=max, 0..=max),
        move |&(a, b)| at_most_one(a, b, losers_with(a, b, depth).len()),
    )
}

pub(super) fn at_most_m_squared(depth: Depth) -> Claim {
    Claim::published(
        "at_most_m_squared",
        "Among three piles of at most m stones each, at most m² positions lose.",
    )
    .erratum(Erratum::Harmless)
    .corrected_by("at_most_m_plus_one_squared")
    .remedy("Count the empty pile too: the bound is (m + 1)².")
    .for_every(
        format!("1 ≤ m ≤ {}", max_swept(depth)),
        move || (0..).zip(loser_counts(depth)).skip(1),
        |&(m, losers)| at_most(m * m, losers).on(format_args!("m = {m}")),
    )
}

pub(super) fn at_most_m_plus_one_squared(depth: Depth) -> Claim {
    Claim::ours(
        "at_most_m_plus_one_squared",
        "Among three piles of at most m stones each, at most (m + 1)² positions lose. \
         The bound is reached exactly when m + 1 is a power of two.",
    )
    .for_every(
        format!("m ≤ {}", max_swept(depth)),
        move || (0_u64..).zip(loser_counts(depth)),
        |&(m, losers)| {
            let bound = (m + 1).pow(2);
            let reached = |&is: &bool| if is { "the bound is reached" } else { "it is not" };
            at_most(bound, losers)
                .and(|| agree_as((m + 1).is_power_of_two(), losers == bound, reached))
                .on(format_args!("m = {m}"))
        },
    )
    .showing(move || {
        let counts = loser_counts(depth);
        let row = |m: usize| (m, m * m, counts[m], (m + 1).pow(2));
        let rows = [1, 2, 3, 11, 255, 256, 300].map(row);
        Table::new("Losing positions with three piles ≤ m", ["m", "m²", "losers", "(m + 1)²"], rows)
    })
}

fn at_most(bound: u64, losers: u64) -> Outcome {
    let claimed = format_args!("the number of losing positions is at most {bound}");
    ensure(losers <= bound, claimed, format_args!("there are {losers}"))
}

/// For each `m` from 0, how many losing triples have no pile above `m`.
fn loser_counts(depth: Depth) -> Vec<u64> {
    let mut counts = vec![0; max_swept(depth) as usize + 1];
    for &[a, b, c] in LOSING_TRIPLES.get(depth) {
        counts[a.max(b).max(c) as usize] += 1;
    }
    for m in 1..counts.len() {
        counts[m] += counts[m - 1];
    }
    counts
}
