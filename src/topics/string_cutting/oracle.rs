//! The rules of the game, played on real strings.

use std::marker::PhantomData;

use crate::game::{Game, Search};

/// The rules, for pieces that are borrowed from a word.
#[derive(Default)]
pub(super) struct Rules<'word>(PhantomData<&'word [u8]>);

// ANCHOR: rules
/// Whether some palindrome of length 3 or more is centred on `piece[at]`.
pub(super) fn is_centre(piece: &[u8], at: usize) -> bool {
    let widest = at.min(piece.len() - 1 - at);
    (1..=widest).map(|arm| &piece[at - arm..=at + arm]).any(|it| it.iter().eq(it.iter().rev()))
}

impl<'word> Game for Rules<'word> {
    /// The pieces on the table, sorted, since their order is of no account.
    type Position = Vec<&'word [u8]>;

    fn moves(&self, pieces: &Self::Position) -> Vec<Self::Position> {
        let mut moves = Vec::new();
        for (which, piece) in pieces.iter().enumerate() {
            for at in (0..piece.len()).filter(|&at| is_centre(piece, at)) {
                let halves = [&piece[..at], &piece[at + 1..]];
                let mut next = [&pieces[..which], &halves, &pieces[which + 1..]].concat();
                next.sort_unstable();
                moves.push(next);
            }
        }
        moves
    }
}
// ANCHOR_END: rules

/// What the search says about one word.
#[derive(Clone, Copy)]
pub(super) struct Truth {
    pub(super) grundy: usize,
    pub(super) least_cut: Option<usize>,
}

pub(super) fn solve<'word>(word: &'word [u8], search: &mut Search<Rules<'word>>) -> Truth {
    let grundy = search.grundy(&vec![word]) as usize;
    let mut centres = (0..word.len()).filter(|&at| is_centre(word, at));
    let least_cut = centres.find(|&at| {
        let mut halves = vec![&word[..at], &word[at + 1..]];
        halves.sort_unstable();
        !search.wins(&halves)
    });
    Truth { grundy, least_cut }
}

/// Where `word` may be cut next, once it has been cut at `cuts`, which are in increasing order.
pub(super) fn next_cuts(word: &[u8], cuts: &[usize]) -> Vec<usize> {
    let (mut next, mut start) = (Vec::new(), 0);
    for &end in cuts.iter().chain([&word.len()]) {
        next.extend((start..end).filter(|at| is_centre(&word[start..end], at - start)));
        start = end + 1;
    }
    next
}
