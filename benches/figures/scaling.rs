//! Whether building, reading and drawing cost more than the size of their input and output needs.

use crate::process::{generated, reductio};
use crate::{Options, heading, row};

/// Each is measured at this size and at ten times it. Geister's board does not grow.
const SIZES: [(&str, usize); 5] =
    [("sat-iq", 60), ("qbf-geography", 20), ("geography-ostle", 160), ("qbf-hamilton", 10), ("hamilton-tsume", 160)];

pub fn scaling(options: &Options) {
    heading(&["Reduction", "Size", "Image, kB", "Build", "Read", "Read and draw"]);
    for ((name, usual), factor) in itertools::iproduct!(SIZES, [1, 10]) {
        let (source, target) = name.split_once('-').expect("a name is SOURCE-TARGET");
        let instance = generated(source, usual * factor, 2, options.limit).unwrap_or_default();
        let built = reductio(&format!("reduce {name} -"), &instance, options.limit);
        let [read, drawn] = [format!("solve {target} - --nodes 0"), format!("show {target} - -o picture.svg")]
            .map(|line| reductio(&line, &built.stdout, options.limit));
        let times = [&built, &read, &drawn].map(|run| match run.code {
            Some(2) => "refused".to_owned(),
            Some(_) => format!("{:.2}", run.seconds),
            None => "timed out".to_owned(),
        });
        row([name.to_owned(), (usual * factor).to_string(), (built.stdout.len() / 1000).to_string()]
            .into_iter()
            .chain(times));
    }
}
