//! Futures that hold views, and so run on the main thread, between its window's events.

use std::cell::RefCell;
use std::pin::pin;
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::task::{Context, Wake, Waker};

use tokio::task::LocalSet;

thread_local! {
    static TASKS: RefCell<Weak<LocalSet>> = RefCell::default();
}

/// The tasks end with it. They need a runtime to be entered, whose timers they use.
pub struct MainThread {
    tasks: Rc<LocalSet>,
    waker: Waker,
}

struct Callback<F>(F);

impl<F: Fn()> Wake for Callback<F> {
    fn wake(self: Arc<Self>) {
        self.0();
    }
}

impl MainThread {
    /// `wake` must bring about a call of `run_ready`.
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        let tasks = Rc::new(LocalSet::new());
        TASKS.set(Rc::downgrade(&tasks));
        wake();
        Self { tasks, waker: Arc::new(Callback(wake)).into() }
    }

    pub fn run_ready(&self) {
        let _never_ready =
            pin!(self.tasks.run_until(std::future::pending::<()>())).poll(&mut Context::from_waker(&self.waker));
    }

    /// Where there is no window.
    pub async fn run_until<T>(&self, end: impl Future<Output = T>) -> T {
        self.tasks.run_until(end).await
    }
}

pub fn spawn(future: impl Future<Output = ()> + 'static) {
    if let Some(tasks) = TASKS.with_borrow(Weak::upgrade) {
        tasks.spawn_local(future);
    }
}
