//! The problem `sat`.

pub(crate) fn kinds() -> Vec<crate::core::ProblemKind> {
    Vec::new()
}
