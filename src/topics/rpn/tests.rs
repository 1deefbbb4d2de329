//! What the claims leave open: Java's own output, the limits, the problem and the exercises.

use itertools::Itertools;

use super::problem::Session;
use super::published::{self, End};
use super::{Calculator, Error, Status, inputs, oracle, show};
use crate::problem::{Method, Solver};

fn top(line: &str) -> Result<String, Error> {
    let mut calculator = Calculator::default();
    calculator.enter(line)?;
    Ok(calculator.stack().last().map(show).unwrap_or_default())
}

fn published(line: &str) -> Result<String, End> {
    published::Calculator::default().enter(line)
}

fn answer(text: &str, method: Method) -> String {
    Session.answer(text, method).unwrap_or_else(|error| error.to_string())
}

#[test]
fn the_published_calculator_prints_what_java_17_prints() {
    for (line, printed) in [
        ("1e3", "1E+3"),
        ("-12.5e3", "-1.25E+4"),
        ("0.000001", "0.000001"),
        ("0.00000010", "1.0E-7"),
        ("0e-7", "0E-7"),
        ("1.50 2.5 +", "4.00"),
        ("1e3 1e2 -", "-9E+2"),
        ("1.0 2.00 *", "2.000"),
        ("2 1.000 /", "0.500"),
        ("-0.08 1e3 /", "-1.25E+4"),
        ("0.1 0 /", "0E+1"),
        ("40 1 /", "0.025"),
        ("1\t2 \x0B+  ", "3"),
        ("  ", "null"),
    ] {
        assert_eq!(published(line).as_deref(), Ok(printed), "{line}");
    }
    assert_eq!(published("0 1 /"), Err(End::DivisionByZero));
    assert_eq!(published("+"), Err(End::EmptyStack));
}

#[test]
fn our_calculator_reads_every_form() {
    for numeral in inputs::numerals() {
        assert_eq!(top(&numeral).ok(), oracle::number(&numeral).as_ref().map(show), "{numeral}");
    }
    for word in [".", "e3", "1e", "1e+", "1e1.5", "1.2.3", "--1", "1_0", "1,5", "0x1", "NaN", "٣"]
    {
        assert_eq!(top(word), Err(Error::UnknownWord(word.to_owned())));
    }
}

#[test]
fn numbers_are_shown_as_decimals_where_they_terminate() {
    for (line, shown) in [
        ("1e3", "1000"),
        ("2.50", "2.5"),
        ("-0e9999", "0"),
        ("1 1024 /", "0.0009765625"),
        ("100.5", "100.5"),
        ("2 -6 /", "-1/3"),
        ("1 -8 /", "-0.125"),
    ] {
        assert_eq!(top(line).unwrap(), shown);
    }
}

#[test]
fn quitting_keeps_what_came_before_it() {
    let mut calculator = Calculator::default();
    assert_eq!(calculator.enter("1"), Ok(Status::Ready));
    assert_eq!(calculator.enter("2 + QuIt nonsense"), Ok(Status::Quit));
    assert_eq!(calculator.stack().iter().map(show).join(" "), "3");
}

#[test]
fn the_limit_on_digits_is_exact() {
    assert_eq!(top("9e9999").unwrap().len(), 10_000);
    assert_eq!(top(&"9".repeat(10_000)).unwrap().len(), 10_000);
    assert_eq!(top("1e-9999").unwrap().len(), 10_001);
    for line in ["1e10000", "1e-10000", "1e999999999", "1e-99999999999999999999", "1e9999 10 *"] {
        assert_eq!(top(line), Err(Error::TooLong), "{line}");
    }
    assert!(published("1e1000").is_ok() && published(&"9".repeat(1000)).is_ok());
    for line in ["1e1001", "1e999999999", &"9".repeat(1001)] {
        assert_eq!(published(line), Err(End::TooLong));
    }
}

#[test]
fn each_method_answers_a_session() {
    let session = "\n 6\t3 /  \n\n0.5 -\n7 EXIT\nnonsense";
    assert_eq!(answer(session, Method::Solution), "2\n1.5");
    assert_eq!(answer(session, Method::Oracle), "2\n1.5");
    assert_eq!(answer(session, Method::Published), "0.5\n0.0");
    assert_eq!(answer("1\nquit", Method::Published), "1");
    assert!(answer("3 1 /", Method::Published).contains("ends with ArithmeticException"));
}

#[test]
fn a_bad_line_is_named() {
    for method in [Method::Solution, Method::Oracle] {
        assert_eq!(
            answer("1\n\n+", method),
            "line 3: expected two numbers on the stack for `+`, found 1 number"
        );
        assert_eq!(answer("1\n0 /", method), "no answer: line 2: division by zero");
        assert!(answer("1\n2 x", method).starts_with("line 2: expected a number"));
        assert!(answer(" \n", method).ends_with("found the end of the input"));
    }
}

#[test]
fn each_limit_is_named() {
    assert!(answer("1\n1e999999999", Method::Solution).contains("line 2: a number may have"));
    assert!(
        answer(&"1e999 * ".repeat(20).replacen('*', "", 1), Method::Solution).contains("10,000")
    );
    assert!(answer(&"1e-9999 ".repeat(100), Method::Solution).contains("steps of arithmetic"));
    assert!(answer(&"0".repeat(10_000_001), Method::Solution).contains("10^7 characters"));
    assert!(answer("1e1000", Method::Oracle).contains("1,000 digits"));
    assert!(answer("1e1001", Method::Published).contains("1000 digits"));
    for method in [Method::Oracle, Method::Published] {
        assert!(answer(&"1 ".repeat(5001), method).contains("5,000 words"));
    }
}

#[test]
fn the_working_stays_short() {
    let working = answer(&"1e99 ".repeat(100), Method::Explanation);
    assert!(working.len() < 3000 && working.ends_with("… and 80 more words."));
    assert!(answer("1 0 /", Method::Explanation).ends_with("division by zero"));
}

#[test]
fn exercise_a_test_that_passes_by_luck() {
    assert_eq!(top("9 4 - 3 1 - *").unwrap(), "10");
    assert_eq!(published("9 4 - 3 1 - *").unwrap(), "10");
}

#[test]
fn exercise_divisions_that_end_the_program() {
    let ends = |&(a, b): &(u32, u32)| published(&format!("{a} {b} /")).is_err();
    assert_eq!((1..=9).cartesian_product(1..=9).filter(ends).count(), 28);
}
