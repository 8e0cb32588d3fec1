//! What the user is told about how a table was read. None of it goes to a planner.

use std::fmt;

use super::numbers::NumberDoubt;
use crate::language::tr;
use crate::page::Raw;

#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    /// Totals, and headings among the rows.
    RowsLeftOut(usize),
    Partial,
    Scanned,
    FirstRowAsHeadings,
    PossibleTotal {
        label: Raw,
        is_left_out: bool,
    },
    /// Cells that are not of their column's kind.
    Unread {
        column: Raw,
        count: usize,
        example: Raw,
    },
    DayFirst {
        column: Raw,
    },
    Number {
        column: Raw,
        doubt: NumberDoubt,
    },
}

impl Note {
    /// The answer may be wrong because of it.
    pub fn is_doubt(&self) -> bool {
        !matches!(self, Self::RowsLeftOut(_))
    }
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&match self {
            Self::RowsLeftOut(count) => tr!("table-rows-left-out", count),
            Self::FirstRowAsHeadings => tr!("table-first-row"),
            Self::PossibleTotal { label, is_left_out: true } => tr!("table-taken-for-total", label = label.expose()),
            Self::PossibleTotal { label, .. } => tr!("table-taken-for-row", label = label.expose()),
            Self::Partial => tr!("table-partial"),
            Self::Scanned => tr!("table-scanned"),
            Self::Unread { column, count, example } => {
                tr!("table-unread", column = column.expose(), count, example = example.expose())
            }
            Self::DayFirst { column } => tr!("table-day-first", column = column.expose()),
            Self::Number { column, doubt } => match doubt {
                NumberDoubt::DotAsDecimal => tr!("table-dot-as-decimal", column = column.expose()),
                NumberDoubt::CrAsCredit => tr!("table-cr-as-credit", column = column.expose()),
                NumberDoubt::CrAsCrore => tr!("table-cr-as-crore", column = column.expose()),
                NumberDoubt::CreditsUnsigned => tr!("table-credits-unsigned", column = column.expose()),
                NumberDoubt::MixedCurrencies => tr!("table-mixed-currencies", column = column.expose()),
            },
        })
    }
}
