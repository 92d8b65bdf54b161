//! The reduction `sat-iq`.

pub(crate) fn pipelines() -> Vec<crate::core::Pipeline> {
    Vec::new()
}
