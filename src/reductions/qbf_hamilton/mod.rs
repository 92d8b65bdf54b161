//! The reduction `qbf-hamilton`.

pub(crate) fn pipelines() -> Vec<crate::core::Pipeline> {
    Vec::new()
}
