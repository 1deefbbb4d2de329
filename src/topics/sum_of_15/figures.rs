//! The magic square, and the tables with which the page plays the game.

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Fate, LINES, MAGIC_SQUARE, Position, line_in};
use crate::draw::{Align, Canvas, Figure, Ink, Point, Style};

const CELL: f64 = 50.0;

pub(super) fn all() -> Vec<Figure> {
    vec![
        Figure::new(
            "play",
            "The nine cards. Whoever first holds three that add up to 15 wins.",
            "Nine cards in a row, numbered 1 to 9.",
            row_of_cards(),
        )
        .playable(json!({
            "square": MAGIC_SQUARE.as_flattened(),
            "first": readers_turn(Position::START),
            "second": books_turn(Position::START),
        })),
        Figure::new(
            "square",
            "The magic square, and its eight lines. The even cards are the corners.",
            "A square with the rows 2 7 6, 9 5 1 and 4 3 8. Beside it, eight small squares each \
             mark one row, column or diagonal, with its three cards written underneath.",
            square_and_lines(),
        ),
    ]
}

fn row_of_cards() -> String {
    let mut canvas = Canvas::new(9.0 * CELL, 62.0);
    for card in 1..=9 {
        let left = f64::from(card - 1) * CELL + 5.0;
        canvas.rect((left, 3.0), (40.0, 56.0), Style::fill(Ink::Faint).outlined(Ink::Muted));
        canvas.text((left + 20.0, 31.0), card, 22.0, Align::Middle, Ink::Plain);
    }
    canvas.finish()
}

fn square_and_lines() -> String {
    const SMALL: f64 = 16.0;
    let mut canvas = Canvas::new(470.0, 176.0);
    for (card, (x, y)) in cells((2.0, 8.0), CELL) {
        let fill = Style::fill(if card % 2 == 0 { Ink::Faint } else { Ink::Paper });
        canvas.rect((x, y), (CELL, CELL), fill.outlined(Ink::Muted));
        canvas.text((x + CELL / 2.0, y + CELL / 2.0), card, 24.0, Align::Middle, Ink::Plain);
    }
    for (place, line) in (0..).zip(LINES) {
        let (left, top) = (188.0 + 74.0 * f64::from(place % 4), 8.0 + 86.0 * f64::from(place / 4));
        for (card, corner) in cells((left, top), SMALL) {
            let fill = Style::fill(if line.contains(card) { Ink::Blue } else { Ink::Paper });
            canvas.rect(corner, (SMALL, SMALL), fill.outlined(Ink::Muted));
        }
        canvas.label((left + 1.5 * SMALL, top + 3.8 * SMALL), line.iter().format("+"));
    }
    canvas.finish()
}

/// Each card of the square, with the top left corner of its cell.
fn cells((left, top): Point, size: f64) -> impl Iterator<Item = (u8, Point)> {
    (0..).zip(MAGIC_SQUARE.as_flattened()).map(move |(place, &card)| {
        (card, (left + size * f64::from(place % 3), top + size * f64::from(place / 3)))
    })
}

/// Every game from here, with the reader to move: a `Turn` of `book/theme/sum_of_15.js`.
fn readers_turn(at: Position) -> Value {
    if let Some(fate) = at.ending() {
        return ending(at, fate);
    }
    let next: Value =
        at.free().iter().map(|card| (card.to_string(), books_turn(at.after(card)))).collect();
    json!({ "outlook": at.fate().to_string(), "next": next })
}

/// The same with the book to move. Its reply is part of the `Turn` that the reply leads to.
fn books_turn(at: Position) -> Value {
    if let Some(fate) = at.ending() {
        return ending(at, fate.opposite());
    }
    // Among the best cards, the rules of thumb choose: they never put off making 15.
    let advice = at.advice();
    let rank = |card: &u8| (at.after(*card).fate(), !advice.contains(card));
    let reply = at.free().iter().min_by_key(rank).expect("an unfinished game has a free card");
    let mut turn = readers_turn(at.after(reply));
    turn["reply"] = reply.into();
    turn
}

fn ending(at: Position, for_the_reader: Fate) -> Value {
    let mut turn = json!({ "outlook": for_the_reader.to_string() });
    if let Some(line) = line_in(at.other) {
        turn["line"] = line.iter().collect();
    }
    turn
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::topics::sum_of_15::oracle::{Solved, any_three};

    /// Follows the table from a position with the reader to move, unless the book replies first.
    fn follow(turn: &Value, mut at: Position, game: &Solved) {
        if let Some(reply) = turn["reply"].as_u64() {
            assert!(game.cards_for(game.at(at).fate, at).contains(reply as u8), "{at:?}");
            at = at.after(reply as u8);
        }
        assert_ne!(turn["outlook"], "win");
        assert_eq!(turn["line"].is_array(), any_three(at.other));
        let moves = &game.at(at).moves;
        assert_eq!(turn["next"].as_object().map_or(0, |next| next.len()), moves.len());
        for &(card, next) in moves {
            follow(&turn["next"][card.to_string()], next, game);
        }
    }

    #[test]
    fn the_page_offers_every_legal_card_and_replies_with_a_best_one() {
        let game = Solved::new(any_three);
        follow(&readers_turn(Position::START), Position::START, &game);
        follow(&books_turn(Position::START), Position::START, &game);
    }
}
