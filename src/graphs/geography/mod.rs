//! The problem `geography`.

pub(crate) fn kinds() -> Vec<crate::core::ProblemKind> {
    Vec::new()
}
