//! A claim that is in none of the sources: Fermat's test with base 2 tells primes from composites.

use claimbook::claim::{Claim, agree_as};

fn main() {
    let is_prime = |n: u64| (2..n).all(|divisor| !n.is_multiple_of(divisor));
    let passes_fermat = |n: u64| (0..n).fold(1, |power, _| power * 2 % n) == 2 % n;
    let name = |&prime: &bool| if prime { "prime" } else { "composite" };

    let claim = Claim::ours("fermat", "n is prime exactly when it divides 2^n − 2.")
        .expect_refuted()
        .for_every(
            "2 ≤ n ≤ 1000",
            || 2..=1000,
            move |&n| agree_as(passes_fermat(n), is_prime(n), name),
        );
    print!("{}", claim.assert());
}
