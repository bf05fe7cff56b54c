//! The stages of the default matcher for scans, for training and research.
//!
//! A [`Page`] yields each signature's ink. That is redrawn as a [`Sheet`], whose points have [`Patches`] around
//! them, from which a [`Description`] takes classical and learned features.

mod details;

pub use details::DETAILS;
pub(crate) use details::Style;
pub use paraph_scan::matching::{Description, INPUTS, Layout, Patches};
pub use paraph_scan::paper::Page;
pub use paraph_scan::picture::MAX_PIXELS;
pub use paraph_scan::{Dot, Imprint, Plane, Sheet};
