//! `hoopsnake genres`

use super::*;

#[test]
fn every_name_and_variant_that_is_listed_is_accepted() {
    let (table, genres) = (hoopsnake("genres", ""), objects(&hoopsnake("genres --json", "")));
    assert_eq!(genres.len(), hoopsnake::Genre::all().count());
    assert_eq!(table.stdout.lines().count(), 1 + genres.len());
    for genre in &genres {
        let name = genre["genre"].as_str().unwrap();
        for other in genre["names"].as_array().unwrap() {
            let chosen = hoopsnake(&format!("genres --json {}", other.as_str().unwrap()), "");
            assert_eq!(objects(&chosen), std::slice::from_ref(genre));
        }
        let link = name.parse::<hoopsnake::Genre>().unwrap().example().to_link().unwrap();
        let text = hoopsnake("convert - --to text", link).stdout;
        for variant in genre["variants"].as_array().unwrap() {
            let word = variant["name"].as_str().unwrap();
            let changed = text.replacen('\n', &format!(" {word}\n"), 1);
            let written = hoopsnake("convert - --to text", changed).stdout;
            assert!(written.lines().next().unwrap().contains(word), "{name} {word}");
        }
    }
}

#[test]
fn a_chosen_genre_comes_with_its_rules() {
    let shown = hoopsnake("genres Mid-loop", "").stdout;
    assert!(shown.starts_with("Mid-loop (midloop)\nDraw one loop"), "{shown}");
    assert!(shown.ends_with("Variant `full`: The loop visits every cell.\n"), "{shown}");
    hoopsnake("genres sudoku", "").assert_fails(2, "there is no genre `sudoku`");
}
