//! The rules of Bingo, and counting by trying everything.

use std::collections::BTreeMap;
use std::iter;

use itertools::Itertools;
use num_bigint::BigInt;
use num_rational::BigRational;

use super::{Board, Layout};

/// The row and column of each numbered square, in reading order. An odd side has a free centre.
pub(super) fn squares(side: usize) -> Vec<(usize, usize)> {
    let is_free = |&(row, column): &(usize, usize)| row == column && 2 * row + 1 == side;
    (0..side).cartesian_product(0..side).filter(|place| !is_free(place)).collect()
}

// ANCHOR: lines
/// The rows, the columns and the two diagonals, each as a list of square numbers.
pub(super) fn lines(side: usize) -> Vec<Vec<usize>> {
    let line = |on_it: &dyn Fn(usize, usize) -> bool| {
        squares(side).into_iter().positions(|(row, column)| on_it(row, column)).collect()
    };
    let rows = (0..side).map(|at| line(&|row, _| row == at));
    let columns = (0..side).map(|at| line(&|_, column| column == at));
    let diagonals =
        [line(&|row, column| row == column), line(&|row, column| row + column + 1 == side)];
    rows.chain(columns).chain(diagonals).collect()
}
// ANCHOR_END: lines

/// A card, as the set of numbers on each of its lines. Bit `n` of a set is the number `n`.
struct Card(Vec<u32>);

impl Card {
    /// The card with `numbers[square]` in each square.
    fn new(lines: &[Vec<usize>], numbers: &[usize]) -> Self {
        Self(
            lines
                .iter()
                .map(|line| line.iter().map(|&square| 1 << numbers[square]).sum())
                .collect(),
        )
    }

    fn wins(&self, called: u32) -> bool {
        self.0.iter().any(|line| line & !called == 0)
    }
}

/// For each number of calls, how many sets of calls win for the card that reads 0, 1, 2, ….
/// With no more numbers than squares, those sets are the winning patterns.
pub(super) fn winning_calls(side: usize, numbers: usize) -> Vec<u64> {
    let card = Card::new(&lines(side), &(0..numbers).collect_vec());
    let mut counts = vec![0; numbers + 1];
    for called in (0..1 << numbers).filter(|&called| card.wins(called)) {
        counts[called.count_ones() as usize] += 1;
    }
    counts
}

/// The patterns with no line, by hits, for cards too large to scan. It marks one square after
/// another, and keeps together the patterns that have left the same lines unbroken.
pub(super) fn losing_patterns(side: usize) -> Vec<u128> {
    let (lines, squares) = (lines(side), squares(side).len());
    let mut patterns = BTreeMap::from([((1_u32 << lines.len()) - 1, vec![1_u128])]);
    for square in 0..squares {
        let set = |lines: Vec<usize>| lines.into_iter().map(|line| 1_u32 << line).sum::<u32>();
        let through = set(lines.iter().positions(|line| line.contains(&square)).collect());
        let ending = set(lines.iter().positions(|line| line.ends_with(&[square])).collect());
        let mut next = BTreeMap::new();
        for (unbroken, counts) in patterns {
            let hit = (unbroken & ending == 0).then_some((unbroken, 1));
            for (unbroken, new_hits) in iter::once((unbroken & !through, 0)).chain(hit) {
                let sums = next.entry(unbroken).or_insert_with(|| vec![0; square + 2]);
                iter::zip(&mut sums[new_hits..], &counts).for_each(|(sum, count)| *sum += count);
            }
        }
        patterns = next;
    }
    patterns.remove(&0).expect("a pattern with no line has broken them all")
}

/// Every card that a board allows.
pub(super) struct Deck {
    numbers: usize,
    cards: Vec<Card>,
}

impl Deck {
    /// Fills the squares one by one, with each number that is allowed there and not yet used.
    pub(super) fn new(board: Board) -> Self {
        let Board { side, numbers, layout } = board;
        let mut fillings = vec![Vec::new()];
        for (_, column) in squares(side) {
            let allowed = match layout {
                Layout::Anywhere => 0..numbers,
                Layout::Columns => column * numbers / side..(column + 1) * numbers / side,
            };
            fillings = itertools::iproduct!(&fillings, allowed)
                .filter(|(used, number)| !used.contains(number))
                .map(|(used, number)| [used.as_slice(), &[number]].concat())
                .collect();
        }
        let lines = lines(side);
        Self { numbers, cards: fillings.iter().map(|filling| Card::new(&lines, filling)).collect() }
    }

    // ANCHOR: deck
    /// The chance of a winner among 1, 2, … cards, each dealt afresh from the whole deck.
    pub(super) fn chances(&self, calls: usize) -> impl Fn(u32) -> BigRational + use<> {
        let losers: Vec<usize> = (0..1_u32 << self.numbers)
            .filter(|called| called.count_ones() as usize == calls)
            .map(|called| self.cards.iter().filter(|card| !card.wins(called)).count())
            .collect();
        let deck = BigInt::from(self.cards.len());
        move |cards| {
            let games = deck.pow(cards) * losers.len();
            let no_winner: BigInt = losers.iter().map(|&lose| BigInt::from(lose).pow(cards)).sum();
            BigRational::new(&games - no_winner, games)
        }
    }
    // ANCHOR_END: deck
}

/// Pascal's triangle, from row 0.
pub(super) fn pascal() -> impl Iterator<Item = Vec<BigInt>> {
    iter::successors(Some(vec![BigInt::from(1)]), |row| {
        let sums = row.windows(2).map(|pair| &pair[0] + &pair[1]);
        Some(iter::once(1.into()).chain(sums).chain([1.into()]).collect())
    })
}
