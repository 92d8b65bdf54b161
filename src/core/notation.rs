//! Values that JSON holds in their own notation.

/// Gives each type the conversions for `#[serde(into = "String", try_from = "String")]`, by `Display` and `FromStr`.
macro_rules! stored_as_text {
    ($($type:ty),+) => {$(
        impl From<$type> for String {
            fn from(value: $type) -> Self {
                value.to_string()
            }
        }

        impl TryFrom<String> for $type {
            type Error = String;

            fn try_from(text: String) -> Result<Self, String> {
                text.parse()
            }
        }
    )+};
}

pub(crate) use stored_as_text;
