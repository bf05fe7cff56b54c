//! Exact dynamic time warping over one or many channels, on the widest SIMD the CPU has.
//!
//! ```
//! use paraph_dtw::{Dtw, Series};
//!
//! let quick = Series::from_channels([[0.0, 2.0, 1.0]])?;
//! let slow = Series::from_channels([[0.0, 2.0, 2.0, 1.5]])?;
//! assert_eq!(Dtw::new().distance(&quick, &slow)?, 0.5);
//!
//! let path = Dtw::new().band(1).align(&quick, &slow)?.map(|alignment| alignment.path);
//! assert_eq!(path, Some(vec![(0, 0), (1, 1), (1, 2), (2, 3)]));
//! # Ok::<(), paraph_dtw::Error>(())
//! ```

mod band;
mod dtw;
mod error;
mod kernel;
mod series;

pub use dtw::{Alignment, Dtw, Steps};
pub use error::Error;
pub use kernel::simd_level;
pub use series::Series;
