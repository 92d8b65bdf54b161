//! What a gadget does, as JSON.

use serde_json::{Value, json};

use crate::gadgets::boards::{Behaviour, Gadget};

/// What a gadget's `infer` gives in JSON.
pub(super) fn behaviour_json(gadget: &Gadget, behaviour: &Behaviour) -> Value {
    let (name, roles) = gadget.name(behaviour).unzip();
    let mut json =
        json!({ "kind": gadget.kind, "name": name, "roles": roles, "order": gadget.order_text(), "leaks": false });
    // A count may pass what a JSON reader keeps exact, and is then a string.
    let count = |(row, count): (String, String)| (row, count.parse::<u32>().map_or_else(|_| count.into(), Value::from));
    match behaviour.states() {
        Some(states) => (json["states"], json["steps"]) = (states.into(), behaviour.lines(&gadget.letters).into()),
        None => json["rows"] = Value::Object(behaviour.rows(&gadget.letters).into_iter().map(count).collect()),
    }
    if gadget.game.goal_binds_gadgets() {
        json["goal"] = behaviour.goal_states().into();
    }
    json
}
