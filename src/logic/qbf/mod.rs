//! The problem `qbf`.

pub(crate) fn kinds() -> Vec<crate::core::ProblemKind> {
    Vec::new()
}
