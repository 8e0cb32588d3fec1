//! How a value of the vault is referred to.

/// An entry, or one part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ValueRef {
    pub entry: usize,
    pub part: Option<&'static str>,
}
