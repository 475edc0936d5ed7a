//! Runs the `console` examples of the README and the manual, from the repository's root.

mod gallery;

#[test]
fn the_examples_print_what_the_docs_show() {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).unwrap();
    // The examples write their files there.
    std::fs::create_dir_all("target").unwrap();
    trycmd::TestCases::new()
        .register_bin("hoopsnake", std::path::Path::new(env!("CARGO_BIN_EXE_hoopsnake")))
        .register_bin("s52", std::path::Path::new(env!("CARGO_BIN_EXE_s52")))
        .case("README.md")
        .case("docs/*.md");
}
