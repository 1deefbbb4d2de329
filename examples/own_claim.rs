//! A claim that is in none of the sources.

use claimbook::claim::{Claim, agree_as};

pub(crate) fn fermat() -> Claim {
    let is_prime = |n: u64| (2..n).all(|divisor| !n.is_multiple_of(divisor));
    let passes = |n: u64| (0..n).fold(1, |power, _| power * 2 % n) == 2 % n;
    let kind = |&prime: &bool| if prime { "prime" } else { "composite" };
    Claim::ours("fermat", "n is prime exactly when it divides 2^n − 2.")
        .for_every("2 ≤ n ≤ 1000", || 2..=1000, move |&n| agree_as(passes(n), is_prime(n), kind))
        .expect_refuted()
}

#[cfg_attr(test, test)] // `cargo run` prints the report, and `cargo test` checks the verdict.
fn main() {
    print!("{}", fermat().assert());
}
