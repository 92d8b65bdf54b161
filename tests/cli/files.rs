//! No output replaces an input, or a file of another kind.
