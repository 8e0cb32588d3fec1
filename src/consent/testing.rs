//! A user who agrees to everything at once.

use std::path::PathBuf;

use futures_util::FutureExt;

use super::{Approval, Approver, Consent, NeedsApproval, Reply};
use crate::page::Raw;

struct AlwaysApprove;

#[async_trait::async_trait]
impl Approver for AlwaysApprove {
    async fn approve(&self, _: Approval) -> Reply {
        Reply::Yes
    }

    async fn private_input(&self, _: Raw, _: Option<Raw>) -> Option<Raw> {
        None
    }

    async fn pick_file(&self, _: Raw) -> Option<PathBuf> {
        None
    }
}

pub fn agreed<T: NeedsApproval>(subject: T) -> Consent<T> {
    super::ask(&AlwaysApprove, subject).now_or_never().and_then(super::Answer::plain).expect("the answer is yes")
}
