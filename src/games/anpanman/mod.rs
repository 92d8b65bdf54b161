//! The problem `anpanman`.

pub(crate) fn kinds() -> Vec<crate::core::ProblemKind> {
    Vec::new()
}
