//! The rules of the game, and nothing else.
//!
//! The players have different moves, so a position must say whose turn it is. Positions do not add
//! up by their Grundy values either: all that we may ask is whether the mover wins.

use rustc_hash::FxHashMap;

use crate::game::Game;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Player {
    Alice,
    Bob,
}

#[derive(Clone, Copy)]
pub(super) struct Rules {
    pub(super) a: u64,
    pub(super) b: u64,
}

impl Rules {
    /// How many dots `mover` fills, and who moves next.
    fn turn(self, mover: Player) -> (u64, Player) {
        match mover {
            Player::Alice => (self.a, Player::Bob),
            Player::Bob => (self.b, Player::Alice),
        }
    }
}

// ANCHOR: rules
impl Game for Rules {
    /// Whose turn it is, and the row, with a bit set for each dot.
    type Position = (Player, u64);

    fn moves(&self, &(mover, dots): &(Player, u64)) -> Vec<(Player, u64)> {
        let (width, next) = self.turn(mover);
        let blocks = (0..=64 - width).map(|start| ((1 << width) - 1) << start);
        blocks.filter(|block| dots & block == *block).map(|block| (next, dots ^ block)).collect()
    }
}
// ANCHOR_END: rules

/// The same game on the lengths of the runs, which has far fewer positions than it has on rows.
pub(super) struct RunSearch {
    rules: Rules,
    known: FxHashMap<(Player, Vec<u64>), bool>,
}

impl RunSearch {
    pub(super) fn new(rules: Rules) -> Self {
        Self { rules, known: FxHashMap::default() }
    }

    // ANCHOR: wins
    /// Whether `mover` has a move after which the opponent loses.
    pub(super) fn wins(&mut self, mover: Player, mut runs: Vec<u64>) -> bool {
        runs.retain(|&length| length >= self.rules.b);
        runs.sort_unstable();
        let position = (mover, runs);
        if let Some(&wins) = self.known.get(&position) {
            return wins;
        }
        let ((width, next), runs) = (self.rules.turn(mover), &position.1);
        let wins = runs.iter().enumerate().any(|(run, &length)| {
            (width..=length).any(|end| {
                let pieces = [end - width, length - end];
                !self.wins(next, [&runs[..run], &pieces, &runs[run + 1..]].concat())
            })
        });
        self.known.insert(position, wins);
        wins
    }
    // ANCHOR_END: wins
}
