//! A session with the calculator, a line at a time.

use itertools::Itertools;
use num_rational::BigRational;

use super::number::{Numeral, ten_to};
use super::published::{self, End};
use super::{Calculator, Operator, is_quit, oracle, show};
use crate::claim::counted;
use crate::problem::{About, Error, Problem, Reader, Result, at_most, bound};

const MAX_WORDS: u64 = 1_000_000;
const MAX_BYTES: u64 = 10_000_000;
/// The most words for the published calculator and for the oracle.
const MAX_SLOW_WORDS: u64 = 5000;
const MAX_ORACLE_DIGITS: u64 = 1000;
/// In the units of [`work`]: about half a second.
const MAX_WORK: u64 = 10_u64.pow(10);

const MAX_EXPLAINED_WORDS: usize = 20;
const MAX_EXPLAINED_DEPTH: usize = 4;
const MAX_EXPLAINED_CHARS: usize = 24;

const WORD: &str = "a number, `+`, `-`, `*`, `/`, `exit` or `quit`";

pub(super) struct Session;

/// A line that is not blank, with one space between its words.
pub(super) struct Line {
    number: usize,
    text: String,
    /// Whether the session ends here, so that the line gets no reply.
    quits: bool,
}

impl Problem for Session {
    const ABOUT: About = About {
        name: "rpn",
        summary: "A reverse Polish calculator, in exact fractions.",
        input: "lines of numbers and `+ - * /`, up to the end or to `exit` or `quit`; blank lines \
                and extra blanks are dropped for every solver",
        output: "the top of the stack after each line: a decimal where it terminates, else `p/q`",
        limits: "10^6 words, of 10^7 characters in all; 10,000 digits a number, numerator or \
                 denominator; 10^10 steps of arithmetic (a number of n bits, d of them in its \
                 denominator, takes about n × (d + 64) to make or print). The published \
                 calculator and the oracle: 5,000 words and 1,000 digits.",
        example: "6 3 /\n0.5 -\n",
    };

    type Input = Vec<Line>;

    fn read(&self, text: &mut Reader<'_>) -> Result<Vec<Line>> {
        let mut lines: Vec<Line> = Vec::new();
        let mut bytes = 0;
        for (word, count) in text.by_ref().zip(1_u64..) {
            at_most(count, MAX_WORDS, "the calculator", "words")?;
            bytes += word.text.len();
            at_most(bytes, MAX_BYTES, "the calculator", "characters, not counting blanks")?;
            if lines.last().is_none_or(|line| line.number != word.line) {
                lines.push(Line { number: word.line, text: String::new(), quits: false });
            }
            let line = lines.last_mut().expect("the word's line has been added");
            if is_quit(word.text) {
                line.quits = true;
                break;
            }
            if Operator::parse(word.text).is_none() && Numeral::split(word.text).is_none() {
                return Err(word.reject(WORD));
            }
            line.text.extend([if line.text.is_empty() { "" } else { " " }, word.text]);
        }
        // Whatever follows `exit` is never typed into the calculator.
        text.by_ref().for_each(drop);
        if lines.is_empty() { Err(text.ended(WORD)) } else { Ok(lines) }
    }

    fn solution(&self, lines: &Vec<Line>) -> Result<String> {
        let mut machine = Machine::default();
        let mut replies = Vec::new();
        for line in lines {
            line.words().try_for_each(|word| machine.press(line, word))?;
            if !line.quits {
                machine.charge_for_top(line)?;
                replies.push(show(machine.top()));
            }
        }
        Ok(replies.join("\n"))
    }

    fn published(&self, lines: &Vec<Line>) -> Result<String> {
        let who = "the published calculator";
        at_most(words(lines).count(), MAX_SLOW_WORDS, who, "words")?;
        let mut calculator = published::Calculator::default();
        let mut replies = Vec::new();
        for Line { number, text, quits } in lines.iter().filter(|line| !line.text.is_empty()) {
            let reply = calculator.enter(text).map_err(|end| match end {
                End::TooLong => Error::TooLarge(format!("line {number}: in {who}, {end}")),
                _ => Error::NoAnswer(format!("line {number}: {who} ends with {end}")),
            })?;
            replies.extend((!quits).then_some(reply));
        }
        Ok(replies.join("\n"))
    }

    fn oracle(&self, lines: &Vec<Line>) -> Result<String> {
        at_most(words(lines).count(), MAX_SLOW_WORDS, "the oracle", "words")?;
        check_for_oracle(lines)?;
        let (mut numbers, mut replies) = (Vec::new(), Vec::new());
        for line in lines.iter().filter(|line| !line.quits) {
            numbers = oracle::rewrite(numbers, &line.text).ok_or_else(|| {
                Error::NoAnswer(format!("line {}: the oracle finds no value", line.number))
            })?;
            replies.extend(numbers.last().map(show));
        }
        Ok(replies.join("\n"))
    }

    fn explain(&self, lines: &Vec<Line>) -> Result<String> {
        let mut machine = Machine::default();
        let mut rows = vec![("word".to_owned(), "stack, in fractions".to_owned())];
        for (line, word) in words(lines).take(MAX_EXPLAINED_WORDS) {
            match machine.press(line, word) {
                Ok(()) => rows.push((brief(word), describe(machine.calculator.stack()))),
                Err(error) => {
                    rows.push((brief(word), error.to_string()));
                    break;
                }
            }
        }
        let width = rows.iter().map(|(word, _)| word.chars().count()).max().unwrap_or_default();
        let hidden = words(lines).count() + 1 - rows.len();
        let rest = (hidden > 0).then(|| format!("… and {}.", counted(hidden as u64, "more word")));
        let rows = rows.iter().map(|(word, stack)| format!("{word:width$}  {stack}"));
        Ok(rows.chain(rest).join("\n"))
    }
}

impl Line {
    fn words(&self) -> impl Iterator<Item = &str> {
        self.text.split_whitespace()
    }
}

fn words(lines: &[Line]) -> impl Iterator<Item = (&Line, &str)> {
    lines.iter().flat_map(|line| line.words().map(move |word| (line, word)))
}

/// The calculator, with a count of its work and with errors that name their line.
#[derive(Default)]
struct Machine {
    calculator: Calculator,
    work: u64,
}

impl Machine {
    fn press(&mut self, line: &Line, word: &str) -> Result<()> {
        match self.calculator.enter(word) {
            Ok(_) => self.charge_for_top(line),
            Err(super::Error::MissingOperand) => Err(Error::Malformed {
                line: line.number,
                expected: format!("two numbers on the stack for `{word}`"),
                found: counted(self.calculator.stack().len() as u64, "number"),
            }),
            Err(error @ super::Error::TooLong) => {
                Err(Error::TooLarge(format!("line {}: {error}", line.number)))
            }
            Err(error) => Err(Error::NoAnswer(format!("line {}: {error}", line.number))),
        }
    }

    fn top(&self) -> &BigRational {
        self.calculator.stack().last().expect("every word leaves a number")
    }

    fn charge_for_top(&mut self, line: &Line) -> Result<()> {
        self.work += work(self.top());
        if self.work > MAX_WORK {
            let limit =
                format!("the calculator takes at most {} steps of arithmetic", bound(MAX_WORK));
            return Err(Error::TooLarge(format!("line {}: {limit}", line.number)));
        }
        Ok(())
    }
}

/// The cost of making or printing a number. Euclid's algorithm takes about a step for each bit of
/// the denominator, and a step passes over both parts, after a fixed cost to set it up.
fn work(number: &BigRational) -> u64 {
    let (above, below) = (number.numer().bits(), number.denom().bits());
    (above + below) * (below + 64) + 1000 * (below - 1)
}

/// The oracle knows no limits and gives no reasons, so the calculator goes over its input first.
fn check_for_oracle(lines: &[Line]) -> Result<()> {
    let too_long = ten_to(MAX_ORACLE_DIGITS).into_parts().1;
    let mut machine = Machine::default();
    for (line, word) in words(lines) {
        machine.press(line, word)?;
        let top = machine.top();
        if *top.numer().magnitude().max(top.denom().magnitude()) >= too_long {
            let limit =
                format!("the oracle takes at most {} digits a number", bound(MAX_ORACLE_DIGITS));
            return Err(Error::TooLarge(format!("line {}: {limit}", line.number)));
        }
    }
    Ok(())
}

/// The top of a stack, in a few characters however deep it is.
fn describe(stack: &[BigRational]) -> String {
    let (hidden, shown) = stack.split_at(stack.len().saturating_sub(MAX_EXPLAINED_DEPTH));
    let dots = (!hidden.is_empty()).then(|| "…".to_owned());
    dots.into_iter().chain(shown.iter().map(|number| brief(&number.to_string()))).join("  ")
}

/// ASCII text, with its middle left out if it is long.
fn brief(text: &str) -> String {
    if text.len() <= MAX_EXPLAINED_CHARS {
        return text.to_owned();
    }
    let half = MAX_EXPLAINED_CHARS / 2;
    format!("{}…{}", &text[..half], &text[text.len() - half..])
}
