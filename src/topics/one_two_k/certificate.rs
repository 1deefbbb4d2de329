//! A finite check that settles every `n` for one `k`.
//!
//! From `k` on, an outcome depends only on the `k` outcomes before it. So if the first `k` outcomes
//! come again `period` places later, all the outcomes repeat with that period.

use super::{Rule, oracle};
use crate::claim::{Outcome, ensure};
use crate::game::same_winner;

// ANCHOR: certificate
/// Passes if the game's outcomes repeat every `period` for ever.
pub(super) fn repeats(k: u64, period: u64) -> Outcome {
    let outcomes = oracle::outcomes(k, period + k - 1);
    let (first, later) = (&outcomes[..k as usize], &outcomes[period as usize..]);
    ensure(first == later, format_args!("outcomes repeat every {period}"), "they do not")
        .on(format_args!("k = {k}"))
}

/// Passes if `wins` is right for every `n`, given that it reads `n` only modulo `period`.
pub(super) fn settles(wins: Rule, k: u64, period: u64) -> Outcome {
    let one_period = (0..).zip(oracle::outcomes(k, period - 1));
    one_period.fold(repeats(k, period), |so_far, (n, truth)| {
        so_far.and(|| same_winner(wins(n, k), truth).on(format_args!("n = {n}, k = {k}")))
    })
}
// ANCHOR_END: certificate
