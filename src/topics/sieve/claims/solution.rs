//! Our own sieve.

use proptest::prelude::*;

use super::super::{count_primes, oracle, primes, segments};
use super::{MILLION, PRIMAL, nth_prime, numbers, published_sieve, same_primes};
use crate::claim::{Basis, Claim, Depth, Known, Mistake, Outcome, agree};

/// Ways to list and to count the primes up to a limit.
#[derive(Clone, Copy)]
struct Sieve {
    list: fn(u64) -> Vec<u64>,
    count: fn(u64) -> u64,
}

const OURS: Sieve = Sieve { list: primes, count: count_primes };

const fn listing(list: fn(u64) -> Vec<u64>) -> Sieve {
    Sieve { list, ..OURS }
}

const MISTAKES: [Mistake<Sieve>; 5] = [
    Mistake::new(
        "strict_bound",
        "Stops at p² < limit, as the post does.",
        listing(|limit| numbers(&published_sieve(limit))),
    ),
    Mistake::new(
        "half_open",
        "Leaves out the limit itself.",
        listing(|limit| primes(limit.saturating_sub(1))),
    ),
    Mistake::new(
        "keeps_one",
        "Never crosses out 1.",
        listing(|limit| (1..=limit.min(1)).chain(primes(limit)).collect()),
    ),
    Mistake::new(
        "crosses_out_the_prime",
        "Starts crossing out at p, not at 2p or p².",
        listing(|limit| primes(limit).into_iter().filter(|prime| prime * prime > limit).collect()),
    ),
    Mistake::new(
        "narrow_limit",
        "Keeps only 32 bits of the limit.",
        Sieve { count: |limit| count_primes(u64::from(limit as u32)), ..OURS },
    ),
];

/// OEIS A007053 has 203,280,221 primes below 2^32, and this is the next.
const PAST_32_BITS: Known<u64, u64> = Known { input: (1 << 32) + 15, truth: 203_280_222 };

/// From the same table. It takes too long for a default run.
const AT_36_BITS: Known<u64, u64> = Known { input: 1 << 36, truth: 2_874_398_515 };

pub(super) fn corrected(depth: Depth) -> Claim {
    Claim::about(OURS, MISTAKES, |sieve| finds_every_prime(sieve, depth))
        .value("primes_to_a_million", || count_primes(MILLION))
        .value("millionth_prime", move || nth_prime(MILLION, depth))
}

fn finds_every_prime(Sieve { list, count }: Sieve, depth: Depth) -> Claim {
    let (max_limit, max_random) = depth.pick((2000, MILLION), (20_000, 10 * MILLION));
    let (seams, max_bits) = depth.pick((2, 24), (40, 28));
    let counts = move |limit: u64, truth: u64| -> Outcome {
        agree(count(limit), truth).on(format_args!("limit {limit}"))
    };
    let counts_right =
        move |&limit: &u64| counts(limit, PRIMAL.get(depth).prime_pi(limit as usize) as u64);
    let claim =
        Claim::ours("corrected", "Our sieve lists and counts exactly the primes up to its limit.")
            .for_every(
                format!("every limit to {max_limit}, against trial division"),
                move || {
                    let mut found = Vec::new();
                    (0..=max_limit).map(move |limit| {
                        found.extend(oracle::is_prime(limit).then_some(limit));
                        Known { input: limit, truth: found.clone() }
                    })
                },
                move |&Known { input: limit, ref truth }| {
                    same_primes(limit, &list(limit), truth.iter().copied())
                        .and(|| counts(limit, truth.len() as u64))
                },
            )
            .for_examples("the count at the first prime past 2^32", [PAST_32_BITS], move |known| {
                counts(known.input, known.truth)
            })
            .basis(Basis::Literature)
            .for_examples(
                "the first million primes, against the primal crate",
                [MILLION],
                move |&n| {
                    let truth =
                        PRIMAL.get(depth).primes_from(0).take(n as usize).map(|prime| prime as u64);
                    let limit = nth_prime(n, depth);
                    same_primes(limit, &list(limit), truth)
                },
            )
            .for_examples(
                format!("counts at 2^k − 1 for k ≤ {max_bits}"),
                (1..=max_bits).map(|bits| (1 << bits) - 1),
                counts_right,
            )
            .for_examples(
                format!("counts on either side of the first {seams} seams between segments"),
                segments::seams().take(seams).flat_map(|seam| [seam - 1, seam, seam + 1]),
                counts_right,
            )
            .for_random(
                format!("counts to {max_random}, half of them at or beside a square"),
                move || {
                    let near_a_square = (1..max_random.isqrt(), 0..=2_u64);
                    prop_oneof![
                        0..=max_random,
                        near_a_square.prop_map(|(n, step)| n * n + step - 1)
                    ]
                },
                counts_right,
            )
            .draws(200);
    match depth {
        Depth::Default => claim,
        Depth::Deep => claim
            .for_examples("the count at 2^36", [AT_36_BITS], move |at| counts(at.input, at.truth))
            .basis(Basis::Literature)
            .for_examples("the list to the first prime past 2^32", [PAST_32_BITS], move |known| {
                let primes = list(known.input);
                agree((primes.len() as u64, primes.last()), (known.truth, Some(&known.input)))
            })
            .basis(Basis::Literature),
    }
}
