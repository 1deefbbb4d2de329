//! A review in words, for a terminal or in Markdown.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use similar::{ChangeTag, TextDiff};

use super::Review;
use super::compare::{Change, Kind};
use crate::claim::counted;
use crate::plain::{at_spaces, visible};

/// These stand around changed words until a format has its own marks for them. No text holds
/// them, since its control characters are made visible first.
const REMOVED: [char; 2] = ['\u{1}', '\u{2}'];
const ADDED: [char; 2] = ['\u{3}', '\u{4}'];

const UNSEEN: &str = "Read the code: claims or oracles changed here, and no snapshot did";

impl Review {
    /// Changed words are marked as git marks them, and in colour.
    pub(crate) fn for_terminal(&self) -> String {
        let (bold, red, green) =
            (Style::new().bold(), AnsiColor::Red.on_default(), AnsiColor::Green.on_default());
        let marks = [
            format!("{red}[-"),
            format!("-]{red:#}"),
            format!("{green}{{+"),
            format!("+}}{green:#}"),
        ];
        let report = self.write(
            |heading| format!("{bold}{heading}{bold:#}"),
            |name, what, lines| format!("{name}: {what}\n{}", marked(lines, &marks)),
        );
        format!("{report}{}\n", self.conclusion())
    }

    /// All that comes from a snapshot goes in `<pre>`, where no Markdown, mention or emoji is read.
    pub(crate) fn as_markdown(&self) -> String {
        let marks = ["<del>", "</del>", "<ins>", "</ins>"].map(str::to_owned);
        let escape = |text: &str| marked(&html_escape::encode_text(text), &marks);
        let report = self.write(
            |heading| format!("### {heading}"),
            |name, what, lines| {
                format!("<pre><b>{}</b>: {}\n{}</pre>\n", escape(name), escape(what), escape(lines))
            },
        );
        format!(
            "## What this does to the evidence\n\n<pre>{}</pre>\n\n{report}",
            escape(&self.conclusion())
        )
    }

    fn write(
        &self,
        heading: impl Fn(&str) -> String,
        item: impl Fn(&str, &str, &str) -> String,
    ) -> String {
        let mut report = String::new();
        for changes in self.changes.chunk_by(|a, b| a.kind == b.kind) {
            _ = writeln!(report, "{}\n", heading(title(changes[0].kind)));
            for change in changes {
                _ = writeln!(
                    report,
                    "{}",
                    item(&visible(&change.id), &visible(&change.what), &sides(change))
                );
            }
        }
        if !self.unseen.is_empty() {
            _ = writeln!(report, "{}\n", heading(UNSEEN));
        }
        for (topic, files) in &self.unseen {
            let lines: String = files.iter().map(|file| format!("  {}\n", visible(file))).collect();
            _ = writeln!(
                report,
                "{}",
                item(&visible(topic), &counted(files.len() as u64, "file"), &lines)
            );
        }
        report
    }

    fn conclusion(&self) -> String {
        let weaker = self.changes.iter().filter(|change| change.kind.is_weaker()).count();
        let changes = counted(self.changes.len() as u64, "change");
        let mut conclusion = match (self.changes.len(), weaker) {
            (0, _) => format!("The evidence is as it was at {}.", self.base),
            (_, 0) => format!("{changes} since {}. Nothing is weaker.", self.base),
            _ => format!("{changes} since {}, {weaker} of them weaker.", self.base),
        };
        if self.pending > 0 {
            let pending = counted(self.pending, ".snap.new file");
            conclusion +=
                &format!("\nNot compared: {pending}, which `cargo insta review` accepts.");
        }
        visible(&conclusion)
    }
}

fn title(kind: Kind) -> &'static str {
    match kind {
        Kind::Verdict => "Weaker: a verdict changed",
        Kind::Gone => "Weaker: a claim, a check or a caught mistake is gone",
        Kind::Lowered => "Weaker: a lower grade, a weaker basis or fewer cases",
        Kind::Reworded => "A changed domain or statement",
        Kind::Moved => "A moved counterexample, value or table",
        Kind::Gained => "New or stronger",
    }
}

/// The lines that show a change before and after, with the words that differ marked.
fn sides(change: &Change) -> String {
    let mut sides = [visible(&change.before), visible(&change.after)];
    if !sides.contains(&String::new()) {
        sides = with_changes_marked(&sides[0], &sides[1]);
    }
    let mut lines = String::new();
    for (label, side) in ["before", "after"].into_iter().zip(sides) {
        if !side.is_empty() {
            let first = format!("  {label:<8}");
            let options = at_spaces(92).initial_indent(&first).subsequent_indent("          ");
            lines += &textwrap::fill(&side, options);
            lines += "\n";
        }
    }
    lines
}

fn with_changes_marked(before: &str, after: &str) -> [String; 2] {
    let [mut old, mut new] = [String::new(), String::new()];
    for word in TextDiff::from_words(before, after).iter_all_changes() {
        match word.tag() {
            ChangeTag::Equal => (old, new) = (old + word.value(), new + word.value()),
            ChangeTag::Delete => mark(&mut old, word.value(), REMOVED),
            ChangeTag::Insert => mark(&mut new, word.value(), ADDED),
        }
    }
    [old, new]
}

/// Adds a changed word to `text`, inside the same marks as the last if only spaces part them.
fn mark(text: &mut String, word: &str, [open, close]: [char; 2]) {
    if word.trim().is_empty() {
        return text.push_str(word);
    }
    match text.trim_end_matches(' ').strip_suffix(close) {
        Some(earlier) => _ = text.remove(earlier.len()),
        None => text.push(open),
    }
    *text += word;
    text.push(close);
}

fn marked(text: &str, marks: &[String; 4]) -> String {
    let pairs = REMOVED.into_iter().chain(ADDED).zip(marks);
    pairs.fold(text.to_owned(), |text, (stand_in, mark)| text.replace(stand_in, mark))
}
