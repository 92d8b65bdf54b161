//! What holds of any set.

use super::*;
use crate::core::Budget;

#[test]
fn a_gadget_that_claims_nothing_proves_nothing() {
    struct Silent;
    impl Contract for Silent {
        fn check(&self, _: &Budget) -> Vec<Finding> {
            Vec::new()
        }
    }
    let set = Gadgets::new("set", Medium::Graph, &[("mute", "edge a b")], |_| Ok(Silent)).unwrap();
    assert!(set.prove().unwrap_err().to_string().ends_with("the gadget claims nothing"));
}
