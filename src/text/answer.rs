//! Asking a compiled listing, and putting what it does into words.
//!
//! An answer may end up in a snapshot. So it holds no path, and no number of a line, which would
//! move whenever the text above the listing did.

use std::io;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use itertools::Itertools;

use super::language::Language;
use super::source::{Author, Source};
use super::workshop::{self, Bench, Unbuilt};
use crate::claim::{Outcome, ensure};
use crate::plain::visible;
use crate::program::{Conversation, Ending, Program, Reply};

/// How much of a compiler's message is shown.
const SHOWN_LINES: usize = 20;

/// How many words of a long answer are shown on each side of its first wrong one.
const SHOWN_WORDS: usize = 10;
const SHOWN_CHARS: usize = 400;

/// A listing that runs out of time having printed this much is printing without end, if slowly.
const TORRENT: usize = 16 << 10;

/// What is run, and what to call it.
pub(super) struct Subject {
    pub(super) place: String,
    pub(super) text: Arc<str>,
    pub(super) language: Option<Language>,
    pub(super) source: Source,
}

pub(super) struct Runner {
    subject: Subject,
    bench: Arc<Bench>,
    program: Program,
    timeout: Duration,
    /// The processes that wait for a case, one for each thread that has asked at once. `None` if
    /// the program is started for each case.
    idle: Option<Mutex<Vec<Conversation>>>,
}

impl Runner {
    pub(super) fn new(
        subject: Subject,
        commands: &[String],
        has_driver: bool,
        timeout: Duration,
    ) -> Result<Self, String> {
        let place = &subject.place;
        let (run, compile) = commands.split_last().ok_or(format!("{place} has no command"))?;
        let bench = workshop::build(&subject.source, compile).map_err(|unbuilt| match unbuilt {
            Unbuilt::CannotTry(why) => format!("cannot compile {place}: {why}"),
            Unbuilt::Refused(message) => {
                let how = if has_driver { "" } else { " as a whole program, having no driver" };
                format!("{place} does not compile{how}:\n{}", subject.excerpt(&message))
            }
        })?;
        let program = bench.program(run, timeout).map_err(|error| subject.cannot_run(&error))?;
        let idle = (has_driver && subject.language.is_some()).then(Mutex::default);
        Ok(Self { subject, bench, program, timeout, idle })
    }

    pub(super) fn ask(&self, input: &str) -> Result<String, String> {
        let reply = self.reply(&format!("{input}\n"))?;
        Ok(match &reply.ending {
            Ending::Finished => reply.stdout.trim().to_owned(),
            Ending::Hung if reply.stdout.len() < TORRENT => {
                format!("(no answer within {:?})", self.timeout)
            }
            Ending::Hung | Ending::Flooded => "(output without end)".to_owned(),
            Ending::Crashed(status) => self.crash(input, status, &reply.stderr)?,
        })
    }

    fn reply(&self, input: &str) -> Result<Reply, String> {
        let cannot_run = |error| self.subject.cannot_run(&error);
        let Some(idle) = &self.idle else { return self.program.run(input).map_err(cannot_run) };
        let idle = || idle.lock().expect("nothing panics with the lock held");
        let waiting = idle().pop();
        let conversation = waiting.map_or_else(|| self.start(), Ok)?;
        let (reply, conversation) = conversation.ask(input).map_err(cannot_run)?;
        idle().extend(conversation);
        Ok(reply)
    }

    /// A failure before the first case is no answer to that case.
    fn start(&self) -> Result<Conversation, String> {
        let started = Conversation::start(&self.program);
        let (reply, conversation) = started.map_err(|error| self.subject.cannot_run(&error))?;
        conversation.ok_or_else(|| {
            let how = match reply.ending {
                Ending::Finished => "exits".to_owned(),
                Ending::Crashed(status) => format!("crashes ({status})"),
                Ending::Hung | Ending::Flooded => "runs on and on".to_owned(),
            };
            let said = self.subject.excerpt(&self.bench.without_folder(&reply.stderr));
            format!("{} {how} before it is given a case.\n{said}", self.subject.place)
        })
    }

    fn crash(&self, input: &str, status: &str, stderr: &str) -> Result<String, String> {
        let Subject { place, language, source, .. } = &self.subject;
        let stderr = self.bench.without_folder(stderr);
        let cause = language.and_then(|language| language.cause_of_death(&stderr));
        let cause = cause.or(status.split(';').next()).unwrap_or_default();
        // Python alone names the innermost call last.
        let mut lines = source.named_in(&stderr);
        if *language == Some(Language::Python) {
            lines.reverse();
        }
        match lines.into_iter().find(|line| line.author != Author::Wrapper) {
            Some(line) if matches!(line.author, Author::Driver(_)) => Err(format!(
                "the driver of {place} crashed on the input {input}, at `{}`: {cause}",
                line.code.trim()
            )),
            Some(line) => Ok(format!("(crashed at `{}`: {cause})", line.code.trim())),
            None => Ok(format!("(crashed: {cause})")),
        }
    }
}

impl Subject {
    fn cannot_run(&self, error: &io::Error) -> String {
        format!("cannot run {}: {error}", self.place)
    }

    fn excerpt(&self, message: &str) -> String {
        let start = message.trim().lines().take(SHOWN_LINES).join("\n");
        self.source.translated(&start, &self.text)
    }
}

/// Compares word by word, as a judge does. Long answers are shown where they first differ.
pub(super) fn compare(answer: &str, truth: &str) -> Outcome {
    if answer.split_whitespace().eq(truth.split_whitespace()) {
        return ensure(true, "", "");
    }
    let pairs = answer.split_whitespace().zip(truth.split_whitespace());
    let same = pairs.take_while(|(ours, theirs)| ours == theirs).count();
    let skipped = same.saturating_sub(SHOWN_WORDS);
    ensure(false, shown(answer, skipped), shown(truth, skipped))
}

fn shown(answer: &str, skipped: usize) -> String {
    let rest = answer.split_whitespace().skip(skipped).join(" ");
    let mut shown = if skipped > 0 { "… ".to_owned() } else { String::new() };
    shown += &visible(&rest.chars().take(SHOWN_CHARS).collect::<String>());
    match rest.chars().count() {
        0 => "(nothing)".to_owned(),
        count if count > SHOWN_CHARS => shown + " …",
        _ => shown,
    }
}
