//! Runs the engine without the GIL, on threads that belong to this process.
//!
//! A forked child inherits rayon's global pool but not its threads, and would wait on it for ever. So any
//! call that may reach rayon goes through here.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError, mpsc};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::errors::OrRaise;

/// Too short for a person to notice.
const SIGNAL_CHECK: Duration = Duration::from_millis(50);

/// Takes the GIL's token, as whoever forks holds the GIL: the lock is then never inherited held.
fn pool(_: Python<'_>) -> PyResult<&'static ThreadPool> {
    static POOL: Mutex<Option<(u32, &'static ThreadPool)>> = Mutex::new(None);
    let mut current = POOL.lock().unwrap_or_else(PoisonError::into_inner);
    let process = std::process::id();
    if let Some((_, pool)) = current.filter(|&(owner, _)| owner == process) {
        return Ok(pool);
    }
    let pool =
        ThreadPoolBuilder::new().build().map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
    // Never dropped: in a child, that would take locks which the parent's threads may have held.
    Ok(current.insert((process, Box::leak(Box::new(pool)))).1)
}

/// Runs a short job.
pub fn run<T: Send>(py: Python<'_>, job: impl FnOnce() -> paraph::Result<T> + Send) -> PyResult<T> {
    let pool = pool(py)?;
    py.detach(|| pool.install(job)).or_raise()
}

/// Tells a long job that its caller has gone.
#[derive(Default)]
pub struct Interrupt(AtomicBool);

impl Interrupt {
    /// Leaves the job after Ctrl-C. It unwinds, silently, so that it works from a progress callback too.
    pub fn check(&self) {
        if self.0.load(Ordering::Relaxed) {
            panic::resume_unwind(Box::new(()));
        }
    }
}

/// Runs a long job while the calling thread serves Python's signal handlers.
pub fn run_interruptibly<T: Send>(
    py: Python<'_>,
    job: impl FnOnce(&Interrupt) -> paraph::Result<T> + Send,
) -> PyResult<T> {
    let (pool, interrupt) = (pool(py)?, &Interrupt::default());
    let outcome = py.detach(|| {
        let (sender, receiver) = mpsc::channel();
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| drop(sender.send(panic::catch_unwind(AssertUnwindSafe(|| job(interrupt))))));
            loop {
                if let Ok(outcome) = receiver.recv_timeout(SIGNAL_CHECK) {
                    return Ok(outcome);
                }
                if let Some(Err(raised)) = Python::try_attach(|py| py.check_signals()) {
                    interrupt.0.store(true, Ordering::Relaxed);
                    return Err(raised);
                }
            }
        })
    });
    outcome?.unwrap_or_else(|panic| panic::resume_unwind(panic)).or_raise()
}
