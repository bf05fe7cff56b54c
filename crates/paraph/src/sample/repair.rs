use std::fmt;

/// Something that was set right while a sample was checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Repair {
    /// This many points were recorded with the pen in the air.
    DroppedHovering(usize),
    /// The named channel never changed, which is how devices report one that they lack.
    DroppedConstant(&'static str),
    /// This many time stamps were slightly earlier than the one before.
    HeldBackwardTime(usize),
    /// The strokes were not listed in the order of their time stamps.
    SortedStrokes,
    /// The strokes' times overlapped, as when each has its own clock.
    JoinedClocks,
    /// No strokes were marked, and this many pen lifts showed as gaps in time.
    FoundLifts(usize),
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::DroppedHovering(count) => write!(f, "left out points written in the air ({count})"),
            Self::DroppedConstant(channel) => write!(f, "left out {channel}, which never changes"),
            Self::HeldBackwardTime(count) => write!(f, "held time stamps that stepped backwards ({count})"),
            Self::SortedStrokes => f.write_str("put the strokes in time order"),
            Self::JoinedClocks => f.write_str("laid strokes with overlapping times end to end"),
            Self::FoundLifts(count) => write!(f, "took gaps in time for pen lifts ({count})"),
        }
    }
}
