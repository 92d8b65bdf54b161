//! The problem `iq`.

pub(crate) fn kinds() -> Vec<crate::core::ProblemKind> {
    Vec::new()
}
