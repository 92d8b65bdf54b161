//! The reduction `qbf-geography`.

pub(crate) fn pipelines() -> Vec<crate::core::Pipeline> {
    Vec::new()
}
