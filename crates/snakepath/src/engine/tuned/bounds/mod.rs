//! Facts about a position that hold for every walk from it. Each file argues its own.

mod agenda;
pub mod arrivals;
pub mod biconnected;
pub mod bottlenecks;
pub mod cones;
pub mod deadlines;
pub mod distances;
pub mod line;
pub mod longest_path;
pub mod loop_room;
pub mod pocket;
pub mod sides;
pub mod targets;
pub mod time_queue;
pub mod tour;
