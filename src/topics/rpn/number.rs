//! Reading and writing exact numbers, and keeping them to a bounded length.

use std::sync::LazyLock;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use super::Error;

/// The most digits in a numerator or a denominator.
pub(super) const MAX_DIGITS: u64 = 10_000;

static LEAST_TOO_LONG: LazyLock<BigUint> = LazyLock::new(|| ten_to(MAX_DIGITS).into_parts().1);

/// The number `digits / 10^scale`.
#[derive(Clone)]
pub(super) struct Decimal {
    pub(super) digits: BigInt,
    pub(super) scale: i64,
}

/// A word such as `-1.5e3`, taken apart but not yet turned into a number.
pub(super) struct Numeral<'a> {
    negative: bool,
    whole: &'a str,
    places: &'a str,
    exponent: i32,
}

impl<'a> Numeral<'a> {
    pub(super) fn split(word: &'a str) -> Option<Self> {
        let unsigned = word.strip_prefix(['+', '-']).unwrap_or(word);
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, places) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let power = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
        let all_digits = |part: &&str| part.bytes().all(|byte| byte.is_ascii_digit());
        let is_missing = (whole.is_empty() && places.is_empty()) || power.is_empty();
        if is_missing || ![whole, places, power].iter().all(all_digits) {
            return None;
        }
        // An exponent that overflows is well formed, and is refused later for its size.
        let exponent = exponent.parse().unwrap_or(i32::MAX);
        Some(Self { negative: word.starts_with('-'), whole, places, exponent })
    }
}

impl Decimal {
    pub(super) fn parse(word: &str) -> Result<Self, Error> {
        let unknown = || Error::UnknownWord(word.to_owned());
        let Numeral { negative, whole, places, exponent } =
            Numeral::split(word).ok_or_else(unknown)?;
        let scale = places.len() as i64 - i64::from(exponent);
        // Checked before any arithmetic, since a dozen characters can ask for a billion digits.
        if scale.unsigned_abs().max((whole.len() + places.len()) as u64) > MAX_DIGITS {
            return Err(Error::TooLong);
        }
        let size: BigInt = [whole, places].concat().parse().map_err(|_| unknown())?;
        Ok(Self { digits: if negative { -size } else { size }, scale })
    }

    pub(super) fn to_fraction(&self) -> Result<BigRational, Error> {
        // Zero is short whatever its exponent, so it should also be cheap.
        if self.digits.is_zero() {
            return Ok(BigRational::zero());
        }
        let power = ten_to(self.scale.unsigned_abs());
        if self.scale.is_positive() {
            fraction(self.digits.clone(), power)
        } else {
            fraction(&self.digits * power, BigInt::one())
        }
    }

    /// The number in positional notation, with `places` digits after the point.
    pub(super) fn positional(digits: &BigInt, places: usize) -> String {
        let (sign, size) = (if digits.is_negative() { "-" } else { "" }, digits.magnitude());
        let mut text = size.to_string();
        if places > 0 {
            text.insert_str(0, &"0".repeat((places + 1).saturating_sub(text.len())));
            text.insert(text.len() - places, '.');
        }
        format!("{sign}{text}")
    }
}

pub(super) fn ten_to(exponent: u64) -> BigInt {
    num_traits::Pow::pow(BigInt::from(10), exponent)
}

/// A fraction in lowest terms, unless it is too long. The denominator is not zero.
pub(super) fn fraction(numerator: BigInt, denominator: BigInt) -> Result<BigRational, Error> {
    // Euclid's algorithm ends at once if either number is short. The binary algorithm behind
    // `BigRational::new` would take quadratic time even for a denominator of 1.
    let (mut divisor, mut rest) = (denominator.abs(), (&numerator % &denominator).abs());
    while !rest.is_zero() {
        let next = divisor % &rest;
        (divisor, rest) = (rest, next);
    }
    let divisor = if denominator.is_negative() { -divisor } else { divisor };
    let parts = [numerator / &divisor, denominator / &divisor];
    if parts.iter().any(|part| *part.magnitude() >= *LEAST_TOO_LONG) {
        return Err(Error::TooLong);
    }
    let [numerator, denominator] = parts;
    Ok(BigRational::new_raw(numerator, denominator))
}

/// The number as a decimal if that terminates, and otherwise as `p/q`.
///
/// # Examples
///
/// ```
/// use claimbook::topics::rpn::show;
/// use num_rational::BigRational;
///
/// assert_eq!(show(&BigRational::new((-1).into(), 8.into())), "-0.125");
/// assert_eq!(show(&BigRational::new(2.into(), 6.into())), "1/3");
/// ```
pub fn show(number: &BigRational) -> String {
    if number.is_integer() {
        return number.numer().to_string();
    }
    // A denominator has fewer twos, and fewer fives, than it has bits.
    let places = number.denom().bits();
    let (digits, rest) = (number.numer() * ten_to(places)).div_rem(number.denom());
    if rest.is_zero() {
        Decimal::positional(&digits, places as usize).trim_end_matches('0').to_owned()
    } else {
        number.to_string()
    }
}
