//! Completions and the man page.

use crate::hoopsnake;

#[test]
fn completions_and_the_man_page_have_each_commands_options() {
    for job in ["completions bash", "completions ZSH", "completions fish", "man"] {
        let text = hoopsnake(job, "").stdout.replace('\\', "");
        for word in ["generate", "difficulty", "column-first", "max-memory"] {
            assert!(text.contains(word), "{job} lacks {word}");
        }
    }
}
