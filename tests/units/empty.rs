//! `cargo package` fails on a workspace member with no target in its own folder.
