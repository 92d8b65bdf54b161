//! The figures that authors put in papers. `python/tests/test_kits.py` has those of the Python games.

use super::Scratch;

#[test]
fn figures_stay_as_they_were_reviewed() {
    let scratch = Scratch::with_examples();
    let games =
        ["clobber", "domineering", "konane", "pull", "push-1", "pushpush", "rush-hour", "slimetrail", "sokoban"];
    let boards = games.map(|game| (game.to_owned(), format!("show rules/{game}.toml boards/{game}.txt --solution")));
    let files = [
        "kits/konane",
        "kits/rush-hour",
        "kits/slimetrail",
        "networks/dicrumbler-from-toggle",
        "networks/locking-from-toggles",
        "networks/parallel-from-crossing",
        "networks/self-closing-from-door",
        "gadgets/push-1-fork",
    ];
    let files = files.map(|file| (file.replace('/', "-"), format!("gadgets show {file}.toml")));
    let states = ("states-push-1-nand".to_owned(), "gadgets infer gadgets/push-1-nand.toml".to_owned());
    for (name, command) in [states].into_iter().chain(boards).chain(files) {
        // Each figure replaces the one before, which must be known for a picture.
        scratch.run(&format!("{command} --bare -o figure.tex")).exits(0);
        insta::with_settings!({ snapshot_path => "../../snapshots", prepend_module_to_snapshot => false }, {
            insta::assert_snapshot!(format!("figure-{name}"), scratch.read("figure.tex"), &command);
        });
    }
}
