//! Claims about two piles.

use super::domains::{SOURCE_MAX, searched, swept_pairs};
use super::{Piles, in_cubic_steps, judge};
use crate::claim::{Claim, Depth, Outcome, Table};
use crate::topics::number_game::oracle::{self, Rules};
use crate::topics::number_game::{Rule, published};

pub(super) fn two_pile_table(depth: Depth) -> Claim {
    let max = depth.pick(SOURCE_MAX, 1000);
    let claim = Claim::published(
        "two_pile_table",
        "Trying every move from every position decides two piles of at most m in O(m³) steps.",
    )
    .for_every(
        format!("two piles ≤ {max}, in dictionary order"),
        move || {
            let table = published::two_pile_table(max);
            swept_pairs(max).map(move |game| (game, table.wins(game.input)))
        },
        |(game, claimed)| judge(&game.input, Some(*claimed), game.truth),
    );
    in_cubic_steps(claim, published::two_pile_table, 3, depth)
}

pub(super) fn wythoff_pairs(wins: Rule, depth: Depth) -> Claim {
    let (max_searched, max_swept) = depth.pick((40, 500), (300, 10_000));
    Claim::ours(
        "wythoff_pairs",
        "Two piles lose exactly when they are ⌊kφ⌋ and ⌊kφ⌋ + k for some k ≥ 0, \
         where φ is the golden ratio.",
    )
    .for_every(
        format!("two piles ≤ {max_searched}, in dictionary order, against the search"),
        move || searched(Rules, 2, max_searched),
        move |game| judge(&game.input, wins(&game.input), game.truth != 0),
    )
    .for_every(
        format!("two piles ≤ {max_swept}, in dictionary order, against the sweep"),
        move || swept_pairs(max_swept),
        move |game| judge(&game.input, wins(&game.input), game.truth),
    )
    .for_random(
        "k ≤ 10^18: its pair and those beside it, against bisection",
        || 1..=10_u64.pow(18),
        move |&k| loses_only_at_the_golden_pair(wins, k),
    )
    .showing(|| {
        let pairs = oracle::losing_pairs(20).into_iter().filter(|[a, b]| a <= b);
        let rows = pairs.map(|pair| (pair[1] - pair[0], Piles(&pair).to_string()));
        Table::new("The first losing pairs", ["k", "piles"], rows)
    })
}

/// Finds ⌊kφ⌋ with no square root: φ² = φ + 1, so x ≤ kφ exactly when x² ≤ k(x + k).
fn loses_only_at_the_golden_pair(wins: Rule, k: u64) -> Outcome {
    let fits = |x: u64| u128::from(x).pow(2) <= u128::from(k) * (u128::from(x) + u128::from(k));
    let bits = (0..u64::BITS).rev().map(|place| 1 << place);
    let golden = bits.fold(0, |x, bit| if fits(x | bit) { x | bit } else { x });
    let at = |a: u64| judge(&[a, a + k], wins(&[a, a + k]), a != golden);
    at(golden).and(|| at(golden - 1)).and(|| at(golden + 1))
}
