//! Arguments and output, and nothing else.

mod book;
mod check;
mod names;
mod solve;
mod stress;
mod terminal;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Checks every claim in four texts on algorithms, and builds a book that explains each verdict.
///
/// With no command: checks every claim, prints a summary and the errata, and builds the book in
/// ./claimbook-html.
#[derive(Parser)]
#[command(version, after_long_help = EXIT_CODES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

const EXIT_CODES: &str = "\
Exit codes:
  0  all as expected (an expected refutation is a success)
  1  an unexpected verdict, or your program is wrong
  2  bad usage or input

Environment:
  RAYON_NUM_THREADS  caps the threads
  NO_COLOR           turns colour off";

#[derive(Subcommand)]
enum Command {
    /// Check claims and print their verdicts
    Check(check::Args),
    /// Build the book
    Book(book::Args),
    /// Answer one input to a problem; with no problem, list them
    Solve(solve::Args),
    /// Test your own program for one of the judged games
    Stress(stress::Args),
    /// Act as the preprocessor of a stock mdBook
    #[command(hide = true)]
    Preprocess(book::PreprocessArgs),
}

/// How a command turned out, as its exit code.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    AsExpected = 0,
    Unexpected = 1,
    /// What a shell reports for a command that Ctrl-C ended.
    Interrupted = 130,
}

/// An error is bad usage or input: it is printed, and the exit code is 2.
type Result<T = Status, E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

pub fn main() -> ExitCode {
    let result = match Cli::parse().command {
        None => book::main_job(),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Book(args)) => book::run(&args),
        Some(Command::Solve(args)) => solve::run(&args),
        Some(Command::Stress(args)) => stress::run(&args),
        Some(Command::Preprocess(args)) => book::preprocess(&args),
    };
    ExitCode::from(match result {
        Ok(status) => status as u8,
        Err(error) => {
            terminal::complain(error);
            2
        }
    })
}
