//! The rules of the game, and nothing else.

use crate::game::Game;

pub(super) struct Rules {
    pub(super) k: u64,
}

// ANCHOR: rules
impl Game for Rules {
    type Position = u64;

    /// Take 1, 2 or `k` from what is left.
    fn moves(&self, left: &u64) -> Vec<u64> {
        [1, 2, self.k].into_iter().filter_map(|take| left.checked_sub(take)).collect()
    }
}
// ANCHOR_END: rules

// ANCHOR: outcomes
/// Whether the mover wins with 0, 1, …, `max_n` left: some move must reach a lost position.
pub(super) fn outcomes(k: u64, max_n: u64) -> Vec<bool> {
    let mut wins: Vec<bool> = Vec::new();
    for n in 0..=max_n {
        wins.push([1, 2, k].iter().any(|&take| take <= n && !wins[(n - take) as usize]));
    }
    wins
}
// ANCHOR_END: outcomes
