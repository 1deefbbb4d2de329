//! A few SVG helpers for the book's figures.
//!
//! Everything is drawn in the light theme's colours, and the book's stylesheet swaps each
//! `Ink` for the reader's theme.

mod canvas;
mod chart;

pub(crate) use canvas::{Align, Canvas, Point, Style};
pub(crate) use chart::{Axis, Chart};

/// A picture for the book.
#[derive(Clone, Debug)]
pub struct Figure {
    /// The name by which a chapter asks for it.
    pub id: String,
    /// The text under it, in Markdown.
    pub caption: String,
    /// What it shows, for a reader who cannot see it.
    pub alt: String,
    /// The drawing.
    pub svg: String,
    /// For a figure that a script makes playable: everything that the script needs to know.
    pub tables: Option<serde_json::Value>,
}

impl Figure {
    /// A figure with a name that is unique within its topic.
    pub fn new(
        name: &str,
        caption: impl Into<String>,
        alt: impl Into<String>,
        svg: String,
    ) -> Self {
        Self { id: name.to_owned(), caption: caption.into(), alt: alt.into(), svg, tables: None }
    }

    /// Hands `tables` to the page's script, so that it need not know the rules.
    #[must_use]
    pub fn playable(self, tables: serde_json::Value) -> Self {
        Self { tables: Some(tables), ..self }
    }
}

/// The colours that a figure may use. They stay apart under the common kinds of colour blindness,
/// but a figure must also tell things apart by shape, label or lightness.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    /// The colour of text.
    Plain,
    /// For secondary labels and outlines.
    Muted,
    /// For grid lines and pale fills. Plain text reads on it.
    Faint,
    /// The colour of the page. Text in it reads on the three below.
    Paper,
    Blue,
    Orange,
    Green,
}

impl Ink {
    /// The colour in the light theme. `book/theme/figures.css` matches on these exact values.
    fn rgb(self) -> [u8; 3] {
        match self {
            Self::Plain => [0x1F, 0x23, 0x28],
            Self::Muted => [0x65, 0x6D, 0x76],
            Self::Faint => [0xDD, 0xE2, 0xE7],
            Self::Paper => [0xFF, 0xFF, 0xFF],
            Self::Blue => [0x00, 0x67, 0xA5],
            Self::Orange => [0xBF, 0x4F, 0x00],
            Self::Green => [0x00, 0x7A, 0x5A],
        }
    }

    fn hex(self) -> String {
        let [red, green, blue] = self.rgb();
        format!("#{red:02X}{green:02X}{blue:02X}")
    }
}

/// Wraps drawn shapes in an `<svg>` that scales with the page.
fn svg(width: f64, height: f64, shapes: &str) -> String {
    format!(
        r#"<svg viewBox="0 0 {width} {height}" width="{width}" height="{height}">{shapes}</svg>"#
    )
}
