//! The card game, solved by adding up cards. This file has never heard of a magic square.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Cards, Fate, Position};

/// A reading of the rules: which hands have won.
pub(super) type Reading = fn(Cards) -> bool;

// ANCHOR: any_three
/// The usual reading: some three cards of the hand add up to 15.
pub(super) fn any_three(hand: Cards) -> bool {
    hand.iter().tuple_combinations().any(|(a, b, c)| a + b + c == 15)
}
// ANCHOR_END: any_three

/// The hand is three cards and no more, and they add up to 15.
pub(super) fn only_three(hand: Cards) -> bool {
    hand.len() == 3 && hand.iter().sum::<u8>() == 15
}

/// Some cards of the hand, however many, add up to 15.
pub(super) fn any_number(hand: Cards) -> bool {
    hand.iter().powerset().any(|cards| cards.iter().sum::<u8>() == 15)
}

/// What is known about one position.
pub(super) struct Entry {
    /// Each card that may be taken, least first, with the position that it leads to.
    pub(super) moves: Vec<(u8, Position)>,
    /// How best play ends for the mover.
    pub(super) fate: Fate,
    /// In how many ways the game can be played out.
    pub(super) games: u64,
}

/// Every position that a legal game can reach.
pub(super) struct Solved(FxHashMap<Position, Entry>);

impl Solved {
    pub(super) fn new(has_won: Reading) -> Self {
        let mut solved = Self(FxHashMap::default());
        solved.visit(Position::START, has_won);
        solved
    }

    // ANCHOR: visit
    /// Solves a position: the mover chooses the move that is worst for the opponent.
    fn visit(&mut self, at: Position, has_won: Reading) -> &Entry {
        if !self.0.contains_key(&at) {
            let lost = has_won(at.other);
            let cards = at.free().iter().filter(|_| !lost);
            let moves: Vec<_> = cards.map(|card| (card, at.after(card))).collect();
            let fates = moves.iter().map(|&(_, next)| self.visit(next, has_won).fate.opposite());
            let fate = fates.max().unwrap_or(if lost { Fate::Loss } else { Fate::Draw });
            let games = moves.iter().map(|&(_, next)| self.at(next).games).sum1().unwrap_or(1);
            self.0.insert(at, Entry { moves, fate, games });
        }
        self.at(at)
    }
    // ANCHOR_END: visit

    pub(super) fn at(&self, position: Position) -> &Entry {
        &self.0[&position]
    }

    /// The positions, those with the fewest cards taken first.
    pub(super) fn positions(&self) -> Vec<Position> {
        let order = |at: &Position| (at.mover.len() + at.other.len(), at.mover, at.other);
        self.0.keys().copied().sorted_by_key(order).collect()
    }

    /// The cards with which the mover gets exactly `fate` from best play.
    pub(super) fn cards_for(&self, fate: Fate, at: Position) -> Cards {
        let moves = self.at(at).moves.iter();
        moves.filter(|&&(_, next)| self.at(next).fate.opposite() == fate).map(|it| it.0).collect()
    }
}
