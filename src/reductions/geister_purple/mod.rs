//! The reduction `geister-purple`.

pub(crate) fn pipelines() -> Vec<crate::core::Pipeline> {
    Vec::new()
}
