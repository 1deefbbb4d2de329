//! How many primes there are up to a limit.

use super::{count_primes, oracle, overflow, published};
use crate::claim::{counted, grouped};
use crate::problem::{About, Error, Problem, Reader, Result, at_most};

const MAX_LIMIT: u64 = 20_000_000_000;
const MAX_PUBLISHED_LIMIT: u64 = 300_000_000;
const MAX_ORACLE_LIMIT: u64 = 5_000_000;

const EXPECTED: &str = "the limit (a whole number, such as 1000000, 1,000,000, 1e6 or 10^6)";

pub(super) struct CountPrimes;

impl Problem for CountPrimes {
    const ABOUT: About = About {
        name: "sieve",
        summary: "Count the primes up to a limit, with the sieve of Eratosthenes.",
        input: "the limit, written as `1000000`, `1,000,000`, `1e6` or `10^6`",
        output: "how many primes there are up to and including the limit",
        limits: "limit ≤ 2 × 10^10. The published sieve: 3 × 10^8. The oracle: 5 × 10^6.",
        example: "49\n",
    };

    type Input = u64;

    fn read(&self, text: &mut Reader<'_>) -> Result<u64> {
        let token = text.token(EXPECTED)?;
        let limit = whole_number(token.text).ok_or_else(|| token.reject(EXPECTED))?;
        at_most(limit, MAX_LIMIT, "the sieve", "as its limit")?;
        Ok(limit)
    }

    fn solution(&self, &limit: &u64) -> Result<String> {
        Ok(count_primes(limit).to_string())
    }

    fn published(&self, &limit: &u64) -> Result<String> {
        let throws = |thrown| Error::NoAnswer(format!("the published sieve overflows: {thrown}"));
        // A dry run knows at once about the limits that are too slow to sieve and end by throwing.
        i32::try_from(limit).map_or(Ok(()), overflow::dry_run).map_err(throws)?;
        at_most(limit, MAX_PUBLISHED_LIMIT, "the published sieve", "as its limit")?;
        let primes = published::sieve(limit as i32).map_err(throws)?;
        Ok(primes.count_ones(..).to_string())
    }

    fn oracle(&self, &limit: &u64) -> Result<String> {
        at_most(limit, MAX_ORACLE_LIMIT, "the oracle", "as its limit")?;
        Ok(oracle::primes(limit).count().to_string())
    }

    fn explain(&self, &limit: &u64) -> Result<String> {
        let root = limit.isqrt();
        let Some(last_prime) = (0..=limit).rev().find(|&number| oracle::is_prime(number)) else {
            return Ok("The first prime is 2.".to_owned());
        };
        let mut lines = vec![
            format!(
                "A composite up to {} has a prime factor of at most {}, so the sieve needs {}.",
                grouped(limit),
                grouped(root),
                counted(count_primes(root), "prime"),
            ),
            format!("The largest number left is {}.", grouped(last_prime)),
        ];
        if i32::try_from(limit).is_ok() && oracle::odd_prime_squares(limit).last() == Some(limit) {
            lines.push(format!(
                "The limit is {root}², which the published sieve takes for a prime."
            ));
        }
        Ok(lines.join("\n"))
    }
}

/// Reads `1000000`, `1,000,000`, `1_000_000`, `1e6` or `10^6`. A value too large for 64 bits
/// saturates, so that it is refused for its size and not for its form.
fn whole_number(text: &str) -> Option<u64> {
    let power = |base: u64, exponent| Some(base.saturating_pow(digits(exponent)?.min(64) as u32));
    if let Some((base, exponent)) = text.split_once('^') {
        return power(digits(base)?, exponent);
    }
    if let Some((factor, exponent)) = text.split_once(['e', 'E']) {
        return Some(digits(factor)?.saturating_mul(power(10, exponent)?));
    }
    let groups: Vec<&str> = text.split([',', '_']).collect();
    let (first, rest) = groups.split_first()?;
    let in_threes = (1..=3).contains(&first.len()) && rest.iter().all(|group| group.len() == 3);
    if rest.is_empty() || in_threes { digits(&groups.concat()) } else { None }
}

fn digits(text: &str) -> Option<u64> {
    let append = |number: u64, digit: char| {
        Some(number.saturating_mul(10).saturating_add(digit.to_digit(10)?.into()))
    };
    text.chars().try_fold(0, append).filter(|_| !text.is_empty())
}
