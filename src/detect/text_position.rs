//! Where a text stands on a person's own page.

use crate::protocol::Level;

/// What a line is to its page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum LineRole {
    Menu,
    /// A link or button that is neither in a menu nor a record's own text.
    Control,
    Heading,
    /// It heads a column.
    Head,
    Label,
    /// A sentence in the footer, or the site's name.
    Help,
    /// Wording that is known only by where it stands.
    Bare,
    #[default]
    Data,
}

impl LineRole {
    pub fn is_wording(self) -> bool {
        self != Self::Data
    }
}

/// Where a text stands, as a reader knows it. On a public page it makes no difference.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct TextPosition<'a> {
    pub level: Level,
    pub part: LineRole,
    /// The label or column head of a value.
    pub label: &'a str,
    pub figure: NumberContext,
}

impl TextPosition<'_> {
    pub fn of(level: Level, part: LineRole) -> Self {
        if level == Level::Public { Self::default() } else { Self { level, part, ..Self::default() } }
    }

    pub fn data(level: Level) -> Self {
        Self::of(level, LineRole::Data)
    }
}

/// What the page around a number says of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum NumberContext {
    #[default]
    Unexplained,
    /// It counts up with its neighbours: a row's number, a page's, a day in a calendar.
    Serial,
    /// It stands beside a way to buy.
    Price,
}
