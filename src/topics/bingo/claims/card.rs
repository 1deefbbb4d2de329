//! Claims about the lines of a card, their masks, and the patterns that hold them.

use std::sync::LazyLock;

use itertools::Itertools;
use num_bigint::BigUint;

use super::one_card::AS_PUBLISHED;
use crate::claim::{Claim, Erratum, Known, Table, agree, agree_as, ensure, grouped};
use crate::topics::bingo::oracle;
use crate::topics::bingo::published::{self, MASKS, PROSE_BOUND, SQUARES};

/// The winning patterns of the 5 × 5 card by hits, from a scan with the true lines.
pub(super) static SCANNED: LazyLock<Vec<u64>> = LazyLock::new(|| oracle::winning_calls(5, SQUARES));

pub(super) fn twelve_lines() -> Claim {
    let shape = |&(squares, lines, shortest): &(usize, usize, usize)| {
        format!("{squares} squares and {lines} lines, the shortest of {shortest}")
    };
    Claim::published(
        "twelve_lines",
        "The 5 × 5 card has 24 numbered squares and twelve lines, the shortest with four squares.",
    )
    .for_all(
        "the card",
        || [5],
        move |&side| {
            let lines = oracle::lines(side).into_iter().unique().collect_vec();
            let shortest = lines.iter().map(Vec::len).min().unwrap_or_default();
            agree_as((SQUARES, 12, 4), (oracle::squares(side).len(), lines.len(), shortest), shape)
        },
    )
    .showing(|| {
        let rows = named_lines().map(|line| (line.input.name(), list(&line.truth)));
        Table::new("The lines", ["line", "its squares"], rows)
    })
}

// ANCHOR: masks_are_the_lines
pub(super) fn masks_are_the_lines() -> Claim {
    Claim::published(
        "masks_are_the_lines",
        "The post's twelve masks are the twelve lines of a card.",
    )
    .erratum(Erratum::False)
    .corrected_by("twelve_lines")
    .remedy("In the fourth column's mask, set square 12 in place of square 13.")
    .for_all("the masks in order, with square 0 in the high bit", named_lines, |line| {
        let masked = published::squares_of(MASKS[line.input.0]);
        agree_as(&masked, &line.truth, |squares| list(squares)).on(line.input.name())
    })
}
// ANCHOR_END: masks_are_the_lines

pub(super) fn bit_order() -> Claim {
    Claim::published(
        "bit_order",
        "With square 0 in the lowest bit, the mask of the top row is five ones and then nineteen \
         zeros.",
    )
    .erratum(Erratum::Harmless)
    .corrected_by("reversal_keeps_the_lines")
    .remedy("Say that square 0 is the highest bit.")
    .for_examples("the post's own example", [Line(0)], |line| {
        let from_the_low_bit = oracle::lines(5)[line.0].iter().map(|square| 1 << square).sum();
        agree_as(MASKS[line.0], from_the_low_bit, |mask| format!("{mask:024b}")).on(line.name())
    })
}

pub(super) fn reversal_keeps_the_lines() -> Claim {
    Claim::ours(
        "reversal_keeps_the_lines",
        "Numbering the squares from the other end turns each line into a line, so the order of \
         the bits does not matter.",
    )
    .for_all("the twelve lines", named_lines, |line| {
        let reversed = line.truth.iter().rev().map(|square| SQUARES - 1 - square).collect_vec();
        ensure(oracle::lines(5).contains(&reversed), "a line", list(&reversed))
    })
}

pub(super) fn prose_loop_bound() -> Claim {
    Claim::published(
        "prose_loop_bound",
        "The integers from 0 to the bound that the prose gives are all the patterns of hits.",
    )
    .erratum(Erratum::Harmless)
    .corrected_by("winning_patterns")
    .remedy("Give the bound 24 ones, as the code does.")
    .for_examples("the bound as printed", [PROSE_BOUND], |&bound| {
        let patterns = 1 << oracle::squares(5).len();
        agree_as(bound + 1, patterns, |count| format!("{} patterns", grouped(count)))
            .on(format_args!("a bound of {} ones", bound.count_ones()))
    })
}

pub(super) fn winning_patterns(count: fn(usize) -> Vec<BigUint>) -> Claim {
    Claim::ours(
        "winning_patterns",
        "On cards up to 5 × 5, inclusion–exclusion counts the same winning patterns as a scan of \
         every pattern.",
    )
    .for_all(
        "sides 2 to 5, then each number of hits",
        || {
            (2..=5).flat_map(|side| {
                let counts = match oracle::squares(side).len() {
                    SQUARES => SCANNED.clone(),
                    squares => oracle::winning_calls(side, squares),
                };
                (0..).zip(counts).map(move |(hits, truth)| Known { input: (side, hits), truth })
            })
        },
        move |&Known { input: (side, hits), truth }: &Known<(usize, usize), u64>| {
            agree(&count(side)[hits], &truth.into()).on(format_args!("side {side}, {hits} hits"))
        },
    )
    .value("in_all", move || count(5).iter().sum::<BigUint>())
    .value("by_the_masks", || AS_PUBLISHED.counts.iter().sum::<u64>())
    .showing(move || {
        let counts = count(5);
        let row = |hits: usize| (hits, grouped(&counts[hits]), grouped(AS_PUBLISHED.counts[hits]));
        let headings = ["hits", "true lines", "the post's masks"];
        Table::new(
            "Winning patterns on the 5 × 5 card",
            headings,
            [4, 5, 6, 7, 8, 9, 12, 19, 20].map(row),
        )
    })
}

/// A place in the list of the twelve lines.
#[derive(Debug)]
struct Line(usize);

impl Line {
    fn name(&self) -> String {
        match self.0 {
            row @ 0..5 => format!("row {}", row + 1),
            column @ 5..10 => format!("column {}", column - 4),
            10 => "falling diagonal".to_owned(),
            _ => "rising diagonal".to_owned(),
        }
    }
}

fn named_lines() -> impl Iterator<Item = Known<Line, Vec<usize>>> {
    (0..).zip(oracle::lines(5)).map(|(place, truth)| Known { input: Line(place), truth })
}

fn list(squares: &[usize]) -> String {
    squares.iter().join(", ")
}
