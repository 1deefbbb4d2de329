//! Claims about whole games: many cards, of either kind, on any board.

use std::fmt;

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use proptest::prelude::*;

use crate::claim::{
    Claim, Depth, Known, Outcome, Shared, Table, agree, agree_as, counted, grouped, in_blocks,
};
use crate::topics::bingo::odds::decimals;
use crate::topics::bingo::{Board, Layout, oracle, published, winning_patterns};

/// A way to find the chance of a winner from the board, the calls and the cards.
type Rule = fn(Board, usize, u32) -> BigRational;

/// The most cards in a game that the oracle solves.
const MAX_CARDS: u32 = 4;

#[derive(Clone, Copy)]
struct Game {
    board: Board,
    calls: usize,
    cards: u32,
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { board: Board { side, numbers, .. }, calls, cards } = self;
        let cards = counted((*cards).into(), "card");
        write!(f, "{side} × {side} with {numbers} numbers, {cards}, {calls} calls")
    }
}

/// Games with their true chances, and the words for that domain.
struct Solved {
    games: Shared<Vec<Known<Game, BigRational>>>,
    /// For sides 2 and 3, the most numbers at each depth.
    most_numbers: fn(Depth) -> [usize; 2],
}

static ANYWHERE: Solved = Solved {
    games: Shared::new(|depth| solve_boards(Layout::Anywhere, (ANYWHERE.most_numbers)(depth))),
    most_numbers: |depth| depth.pick([8, 8], [14, 10]),
};

static COLUMNS: Solved = Solved {
    games: Shared::new(|depth| solve_boards(Layout::Columns, (COLUMNS.most_numbers)(depth))),
    most_numbers: |depth| depth.pick([10, 12], [18, 15]),
};

impl Solved {
    /// Adds to `claim` the check of `rule` against dealing every card.
    fn judge(&'static self, claim: Claim, rule: Rule, depth: Depth) -> Claim {
        let [two, three] = (self.most_numbers)(depth);
        let domain = format!(
            "2 × 2 to {two} numbers and 3 × 3 to {three}, then up to {MAX_CARDS} cards, then \
             calls, against every card and every set of calls"
        );
        claim.for_every(domain, move || self.games.get(depth), move |game| is_right(rule, game))
    }
}

fn solve_boards(layout: Layout, most_numbers: [usize; 2]) -> Vec<Known<Game, BigRational>> {
    let sizes = (2..).zip(most_numbers).flat_map(|(side, most)| (0..=most).map(move |n| (side, n)));
    sizes
        .filter_map(|(side, numbers)| Board::new(side, numbers, layout).ok())
        .flat_map(solve)
        .collect()
}

/// Every game on a small board, by cards and then by calls.
fn solve(board: Board) -> Vec<Known<Game, BigRational>> {
    let deck = oracle::Deck::new(board);
    let chances: Vec<_> = (0..=board.numbers).map(|calls| deck.chances(calls)).collect();
    itertools::iproduct!(1..=MAX_CARDS, 0..=board.numbers)
        .map(|(cards, calls)| Known {
            input: Game { board, calls, cards },
            truth: chances[calls](cards),
        })
        .collect()
}

fn is_right(rule: Rule, game: &Known<Game, BigRational>) -> Outcome {
    let Game { board, calls, cards } = game.input;
    // Comparing the text also checks that the fraction is in lowest terms.
    agree_as(rule(board, calls, cards).to_string(), game.truth.to_string(), String::clone)
}

/// The post's formula for many cards, given the true chance for one.
pub(crate) fn as_if_independent(board: Board, calls: usize, cards: u32) -> BigRational {
    published::many_cards(&Board { layout: Layout::Anywhere, ..board }.chance(calls, 1), cards)
}

pub(super) fn many_cards_formula(depth: Depth) -> Claim {
    let claim = Claim::published(
        "many_cards_formula",
        "If one card wins with chance w, then k cards have a winner with chance 1 − (1 − w)^k, \
         provided that any number may stand in any square.",
    );
    ANYWHERE.judge(claim, as_if_independent, depth)
}

pub(super) fn many_cards_with_real_columns() -> Claim {
    let small = Board { side: 3, numbers: 9, layout: Layout::Columns };
    Claim::ours(
        "many_cards_with_real_columns",
        "The formula 1 − (1 − w)^k also holds for real cards, whose columns each have their own \
         numbers.",
    )
    .expect_refuted()
    .corrected_by("column_cards")
    .for_every(
        "3 × 3 with 9 numbers, by cards, then calls",
        move || solve(small),
        |game| is_right(as_if_independent, game),
    )
    .for_examples(
        "the post's largest hall, with the true lines",
        [Game { board: Board::COLUMNS, calls: 20, cards: 50 }],
        |&Game { board, calls, cards }| {
            let claimed = decimals(&as_if_independent(board, calls, cards), 6);
            agree_as(claimed, board.rounded_chance(calls, cards, 6), String::clone)
        },
    )
}

pub(super) fn column_cards(chance: Rule, depth: Depth) -> Claim {
    let claim = Claim::ours(
        "column_cards",
        "For real cards, averaging over how the calls split among the columns gives the exact \
         chance of a winner.",
    );
    let (max_side, range) = depth.pick((5, 6), (6, 9));
    COLUMNS.judge(claim, chance, depth).for_every(
        format!("one card, sides 4 to {max_side} with {range} numbers a column, against w(n)"),
        in_blocks(4..=max_side, move |side| {
            let board = Board { side, numbers: side * range, layout: Layout::Columns };
            (0..=board.numbers).map(move |calls| Known {
                input: Game { board, calls, cards: 1 },
                truth: as_if_independent(board, calls, 1),
            })
        }),
        move |game| is_right(chance, game),
    )
}

pub(super) fn rounds_correctly() -> Claim {
    let any_game = || {
        let layout = prop_oneof![Just(Layout::Anywhere), Just(Layout::Columns)];
        (2..=3_usize, 3..=8_usize, layout).prop_flat_map(|(side, range, layout)| {
            let board = Board { side, numbers: side * range, layout };
            let game = move |(calls, cards)| Game { board, calls, cards };
            ((0..=board.numbers, 0..=200_u32).prop_map(game), 0..=100_u32)
        })
    };
    Claim::ours(
        "rounds_correctly",
        "Rounding between a lower and an upper bound gives the same decimals as rounding the exact \
         fraction.",
    )
    .for_random("sides 2 and 3, up to 200 cards and 100 decimals", any_game, |&(game, places)| {
        let Game { board, calls, cards } = game;
        let exact = decimals(&board.chance(calls, cards), places);
        agree_as(board.rounded_chance(calls, cards, places), exact, String::clone)
    })
    .draws(300)
}

pub(super) fn any_board(depth: Depth) -> Claim {
    let claim = Claim::ours(
        "any_board",
        "Counting by inclusion–exclusion gives exact chances for other sides and other ranges of \
         numbers. Only an odd side has a free centre.",
    );
    let max_side = depth.pick(7, 11);
    ANYWHERE
        .judge(claim, Board::chance, depth)
        .for_every(
            format!("the patterns of sides 2 to {max_side}, against marking square by square"),
            in_blocks(2..=max_side, Some),
            |&side| agree(winning_patterns(side), winning_by_marking(side)),
        )
        .showing(|| {
            let row = |side| (side, grouped(winning_patterns(side).iter().sum::<BigUint>()));
            let headings = ["side", "winning patterns"];
            Table::new("Other boards", headings, (3..=7).map(row))
        })
}

fn winning_by_marking(side: usize) -> Vec<BigUint> {
    let losing = oracle::losing_patterns(side);
    let all = oracle::pascal().nth(losing.len() - 1).expect("the triangle has no end");
    let winning = |(all, losing): (BigInt, u128)| (all - losing).into_parts().1;
    all.into_iter().zip(losing).map(winning).collect()
}
