//! A finite check that settles the lowest-bit lemma for numbers of every size.
//!
//! Subtraction works through the binary columns from the lowest, and carries nothing from one to
//! the next but a borrow. So taking `k` from several piles at once is a finite automaton, and what
//! holds for every step from every reachable state holds in every column of every subtraction.

use itertools::iproduct;

use crate::claim::{Outcome, agree_as};

/// What the columns so far pass on to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct State {
    /// Bit `i` is pile `i`'s borrow.
    pub(super) borrows: u8,
    /// Whether `k` has had a 1 yet.
    pub(super) past_lowest_bit: bool,
}

/// One column of the subtraction, and the state in which the automaton meets it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) state: State,
    /// Bit `i` is pile `i`'s digit.
    pub(super) digits: u8,
    pub(super) k_digit: bool,
}

impl Step {
    /// The digits of the differences in this column, and the next state.
    pub(super) fn subtract(self, piles: u8) -> (u8, State) {
        let mut next =
            State { borrows: 0, past_lowest_bit: self.state.past_lowest_bit || self.k_digit };
        let mut written = 0;
        for pile in 0..piles {
            let digit = (self.digits >> pile) & 1;
            let owed = u8::from(self.k_digit) + ((self.state.borrows >> pile) & 1);
            let borrow = u8::from(digit < owed);
            written |= (digit + 2 * borrow - owed) << pile;
            next.borrows |= borrow << pile;
        }
        (written, next)
    }
}

// ANCHOR: certificate
/// Every step that any subtraction from this many piles can take.
pub(super) fn reachable_steps(piles: u8) -> Vec<Step> {
    let (mut states, mut steps) = (vec![State::default()], Vec::new());
    let mut explored = 0;
    while let Some(&state) = states.get(explored) {
        for (digits, k_digit) in iproduct!(0..1 << piles, [false, true]) {
            let step = Step { state, digits, k_digit };
            let (_, next) = step.subtract(piles);
            if !states.contains(&next) {
                states.push(next);
            }
            steps.push(step);
        }
        explored += 1;
    }
    steps
}

/// Passes if the xor of the piles changes in this column exactly when `k` has a 1 there.
pub(super) fn flips_with_k(step: Step, piles: u8) -> Outcome {
    let (written, _) = step.subtract(piles);
    let flipped = written.count_ones() % 2 != step.digits.count_ones() % 2;
    agree_as(step.k_digit, flipped, |&flips| if flips { "the bit flips" } else { "it stays" })
}
// ANCHOR_END: certificate
