//! The rules of the game, and nothing else.

use itertools::Itertools;

use crate::game::Game;

pub(super) struct Rules;

// ANCHOR: rules
impl Game for Rules {
    type Position = Vec<u64>;

    /// Take one stone. To leave two piles equal is to resign, so that is no move.
    fn moves(&self, piles: &Vec<u64>) -> Vec<Vec<u64>> {
        let take_from = |pile: usize| {
            let mut next = piles.clone();
            next[pile] = next[pile].checked_sub(1)?;
            let all_differ = next.iter().tuple_combinations().all(|(a, b)| a != b);
            all_differ.then_some(next)
        };
        (0..piles.len()).filter_map(take_from).collect()
    }
}
// ANCHOR_END: rules
