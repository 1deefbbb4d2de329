//! Putting text that is not ours on a terminal or in a snapshot.

/// Lines of at most `width` that break only at spaces, so that joining them gives the text back.
pub(crate) fn at_spaces<'a>(width: usize) -> textwrap::Options<'a> {
    let options = textwrap::Options::new(width).break_words(false);
    options.word_splitter(textwrap::WordSplitter::NoHyphenation)
}

/// `text`, with its control characters but line ends written out.
pub(crate) fn visible(text: &str) -> String {
    let mut shown = String::new();
    for sign in text.chars() {
        match sign.is_control() && sign != '\n' {
            true => shown.extend(sign.escape_default()),
            false => shown.push(sign),
        }
    }
    shown
}
