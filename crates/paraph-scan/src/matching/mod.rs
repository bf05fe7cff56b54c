//! The default matcher's stages. Each point along a signature's strokes is described by what lies around it, and
//! finds its like in the other signature, near where its neighbours found theirs.

mod describe;
mod elastic;
mod outline;
mod patches;

pub use describe::{Description, Difference, Overlay, View};
pub use elastic::{Layout, Matches};
pub use outline::{OUTLINE, outline};
pub use patches::{INPUTS, Patches};
