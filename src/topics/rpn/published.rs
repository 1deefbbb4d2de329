//! The post's calculator, with as much of Java's `BigDecimal` and `String.split` as it relies on.

use std::fmt::{self, Display};

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::number::{Decimal, ten_to};
use super::{Error, Operator, is_quit};

/// Java would go on until its memory ran out. We follow it only to this many digits.
pub(super) const MAX_DIGITS: u64 = 1000;

/// Why the program ended. It catches exceptions outside its loop, so any of them ends it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum End {
    #[error("it was asked to quit")]
    Quit,
    #[error("NumberFormatException")]
    NotANumber,
    #[error("NoSuchElementException")]
    EmptyStack,
    #[error("ArithmeticException (division by zero)")]
    DivisionByZero,
    #[error("ArithmeticException (non-terminating decimal)")]
    NonTerminating,
    #[error("a number outgrew {MAX_DIGITS} digits")]
    TooLong,
}

#[derive(Default)]
pub(super) struct Calculator {
    stack: Vec<Decimal>,
}

impl Calculator {
    // ANCHOR: enter
    /// Carries out a line, and returns what the program prints.
    pub(super) fn enter(&mut self, line: &str) -> Result<String, End> {
        for word in split(line) {
            let value = if let Some(operator) = Operator::parse(word) {
                // As published. The first number off the stack is taken for the left operand.
                let left = self.stack.pop().ok_or(End::EmptyStack)?;
                let right = self.stack.pop().ok_or(End::EmptyStack)?;
                apply(operator, left, right)?
            } else if is_quit(word) {
                return Err(End::Quit);
            } else {
                read(word)?
            };
            self.stack.push(within_reach(value)?);
        }
        Ok(self.stack.last().map_or("null".to_owned(), Decimal::to_string))
    }
    // ANCHOR_END: enter
}

/// Java's `split("\\s+")`. An empty line gives one empty word, and so does a blank before a word.
fn split(line: &str) -> impl Iterator<Item = &str> {
    let is_blank = |c: char| c.is_ascii_whitespace() || c == '\x0B';
    let has_words = !line.chars().all(is_blank);
    let empty_word = line.is_empty() || (line.starts_with(is_blank) && has_words);
    let words = line.split(is_blank).filter(|word| !word.is_empty());
    empty_word.then_some("").into_iter().chain(words)
}

fn read(word: &str) -> Result<Decimal, End> {
    Decimal::parse(word).map_err(|error| match error {
        Error::TooLong => End::TooLong,
        _ => End::NotANumber,
    })
}

fn within_reach(value: Decimal) -> Result<Decimal, End> {
    let length = value.digits.magnitude().to_string().len() as u64;
    if length.max(value.scale.unsigned_abs()) > MAX_DIGITS { Err(End::TooLong) } else { Ok(value) }
}

fn apply(operator: Operator, left: Decimal, right: Decimal) -> Result<Decimal, End> {
    let scale = left.scale.max(right.scale);
    let aligned = |number: &Decimal| &number.digits * ten_to(scale.abs_diff(number.scale));
    Ok(match operator {
        Operator::Add => Decimal { digits: aligned(&left) + aligned(&right), scale },
        Operator::Subtract => Decimal { digits: aligned(&left) - aligned(&right), scale },
        Operator::Multiply => {
            Decimal { digits: left.digits * right.digits, scale: left.scale + right.scale }
        }
        Operator::Divide => divide(&left, &right)?,
    })
}

/// The exact quotient, at the least scale from `left.scale − right.scale` up that can hold it.
fn divide(left: &Decimal, right: &Decimal) -> Result<Decimal, End> {
    if right.digits.is_zero() {
        return Err(End::DivisionByZero);
    }
    // Each further place cancels at most one two and one five from the denominator.
    let mut denominator = right.digits.abs() / left.digits.gcd(&right.digits);
    let mut places = 0_u32;
    while !denominator.is_one() {
        let cancelled = [10_u8, 5, 2].into_iter().find(|&part| (&denominator % part).is_zero());
        denominator /= cancelled.ok_or(End::NonTerminating)?;
        places += 1;
    }
    let digits: BigInt = &left.digits * ten_to(places.into()) / &right.digits;
    Ok(Decimal { digits, scale: left.scale - right.scale + i64::from(places) })
}

/// As Java writes a `BigDecimal`: with its trailing zeros, and at times with an exponent.
impl Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let after_first = self.digits.magnitude().to_string().len() - 1;
        let exponent = after_first as i64 - self.scale;
        match usize::try_from(self.scale) {
            Ok(places) if exponent >= -6 => f.write_str(&Self::positional(&self.digits, places)),
            _ => write!(f, "{}E{exponent:+}", Self::positional(&self.digits, after_first)),
        }
    }
}
