//! Marks the places where an estimate picks one of several methods.
//!
//! All the methods of one place must give the same result, and the estimate only says which is
//! likely to be fastest. A test on small inputs would always get the same pick, and leave the other
//! methods untried. So each pick passes through [`choose`], where a test can overrule it.

/// The method to use. Outside the tests, that is always the `estimated` one.
#[inline(always)]
pub(crate) fn choose<M: Copy + 'static>(estimated: M) -> M {
    #[cfg(test)]
    if let Some(forced) = forced::method() {
        return forced;
    }
    estimated
}

#[cfg(test)]
pub(crate) use self::forced::{forcing, scaled};

#[cfg(test)]
mod forced {
    use std::any::Any;
    use std::cell::RefCell;

    thread_local! {
        /// The methods that are being forced, and how often each has been used.
        static FORCED: RefCell<Vec<(Box<dyn Any>, usize)>> = RefCell::default();
    }

    pub(super) fn method<M: Copy + 'static>() -> Option<M> {
        FORCED.with_borrow_mut(|forced| {
            let (method, uses) = forced.iter_mut().rfind(|(method, _)| method.is::<M>())?;
            *uses += 1;
            method.downcast_ref().copied()
        })
    }

    /// Runs `work` with `method` in place of every pick of its type on this thread. It returns
    /// the number of those picks, so that a test can show that it has reached them.
    pub(crate) fn forcing<M: 'static>(method: M, work: impl FnOnce()) -> usize {
        FORCED.with_borrow_mut(|forced| forced.push((Box::new(method), 0)));
        work();
        FORCED.with_borrow_mut(Vec::pop).unwrap().1
    }

    /// How many random cases a comparison of methods takes: the `usual` number, times the
    /// environment's `HOOPSNAKE_TEST_SCALE`.
    pub(crate) fn scaled(usual: usize) -> usize {
        usual * std::env::var("HOOPSNAKE_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap())
    }
}
