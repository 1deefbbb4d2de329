//! Claims about other numbers of piles.

use super::domains::{SEARCHED_TRIPLES, Valued, max_searched, searched};
use super::{Piles, judge};
use crate::claim::{Claim, Depth, Outcome, Table, agree_as};
use crate::topics::number_game::oracle::{Nim, Rules};
use crate::topics::number_game::{Rule, xor};

pub(super) fn one_pile(wins: Rule, depth: Depth) -> Claim {
    let max = depth.pick(300, 3000);
    Claim::published("one_pile", "With one pile, the mover wins exactly when it is not empty.")
        .for_every(
            format!("one pile ≤ {max}"),
            move || searched(Rules, 1, max),
            move |game| {
                let judged = |claimed| judge(&game.input, claimed, game.truth != 0);
                judged(Some(game.input != [0])).and(|| judged(wins(&game.input)))
            },
        )
}

pub(super) fn nim_xor(depth: Depth) -> Claim {
    let claim = Claim::published(
        "nim_xor",
        "Without the move that takes from every pile, the Grundy value is the xor of the piles.",
    );
    let sizes = depth.pick([(2, 31), (3, 15), (4, 7)], [(2, 255), (3, 50), (4, 20)]);
    sizes.into_iter().fold(claim, |claim, (count, max)| {
        let games = move || searched(Nim, count, max);
        claim.for_every(format!("{count} piles ≤ {max}"), games, value_is_xor)
    })
}

pub(super) fn xor_for_odd_pile_counts(depth: Depth) -> Claim {
    let claim = Claim::ours(
        "xor_for_odd_pile_counts",
        "With any odd number of piles, the Grundy value is the xor of the piles.",
    )
    .for_every(
        format!("3 piles ≤ {}", max_searched(depth)),
        move || SEARCHED_TRIPLES.get(depth),
        |game| value_is_xor(game),
    );
    let sizes = depth.pick([(5, 5), (7, 2)], [(5, 12), (7, 5)]);
    sizes.into_iter().fold(claim, |claim, (count, max)| {
        let games = move || searched(Rules, count, max);
        claim.for_every(format!("{count} piles ≤ {max}"), games, value_is_xor)
    })
}

pub(super) fn xor_for_even_pile_counts() -> Claim {
    let games = |count| searched(Rules, count, 3);
    let xor_decides =
        |game: &Valued| judge(&game.input, Some(xor(&game.input) != 0), game.truth != 0);
    Claim::ours(
        "xor_for_even_pile_counts",
        "With an even number of piles too, the mover loses exactly when their xor is 0.",
    )
    .expect_refuted()
    .corrected_by("wythoff_pairs")
    .for_every(
        "2, then 4 piles ≤ 3, in dictionary order",
        move || [2, 4].into_iter().flat_map(games),
        xor_decides,
    )
    .showing(move || {
        let first_failure = |count| {
            let game = games(count).find(|game| xor_decides(game).failed())?;
            Some((count, Piles(&game.input).to_string()))
        };
        let rows = (1..=6).filter_map(first_failure);
        Table::new("Where the xor first fails, for up to 6 piles ≤ 3", ["piles", "position"], rows)
    })
}

fn value_is_xor(game: &Valued) -> Outcome {
    agree_as(xor(&game.input), game.truth, |value| format!("Grundy value {value}"))
        .on(Piles(&game.input))
}
