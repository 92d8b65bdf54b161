//! The reduction `geography-ostle`.

pub(crate) fn pipelines() -> Vec<crate::core::Pipeline> {
    Vec::new()
}
