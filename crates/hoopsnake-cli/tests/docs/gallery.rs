//! The manual's gallery of genres is made from their declarations. `TRYCMD=overwrite` writes it anew.

use std::fs;
use std::path::Path;

use hoopsnake::{Budget, ClueKind, Genre, Place, Verdict};

const MARKER: &str = "<!-- What follows is made from the genres' declarations. -->\n";

#[test]
fn the_gallery_shows_every_genre_as_it_is_declared() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    let page = fs::read_to_string(docs.join("genres.md")).unwrap();
    let mut genres = Vec::from_iter(Genre::all());
    genres.sort_by_key(Genre::to_string);
    let links = Vec::from_iter(genres.iter().map(|genre| {
        format!("[{genre}](#{})", genre.to_string().to_lowercase().replace(' ', "-"))
    }));
    let introduction = page.split_once(MARKER).unwrap().0;
    let sections = String::from_iter(genres.iter().copied().map(section));
    let mut files = vec![(
        "genres.md".into(),
        format!("{introduction}{MARKER}\n{}\n{sections}", links.join(" ·\n")),
    )];
    for genre in genres {
        let example = genre.example();
        let Ok(Verdict::Unique(solution)) = example.solve(&Budget::default()) else {
            panic!("the example of {genre} must have one solution")
        };
        let pictures =
            [("", example.picture()), ("-solved", example.picture().with_marks(&solution))];
        files.extend(
            pictures.map(|(suffix, picture)| (picture_path(genre, suffix), picture.to_svg())),
        );
    }
    for (path, text) in files {
        if std::env::var("TRYCMD").is_ok_and(|mode| mode == "overwrite") {
            fs::write(docs.join(&path), &text).unwrap();
        }
        assert!(fs::read_to_string(docs.join(&path)).is_ok_and(|it| it == text), "{path} is stale");
    }
}

fn picture_path(genre: Genre, suffix: &str) -> String {
    format!("pictures/genres/{}{suffix}.svg", genre.name())
}

fn section(genre: Genre) -> String {
    let example = genre.example();
    let (link, text) =
        (example.to_link().expect("it was a link"), example.to_text().expect("it is plain"));
    let picture = |suffix, what| {
        format!(r#"<img src="{}" alt="{what}" width="220">"#, picture_path(genre, suffix))
    };
    let pictures = [picture("", "An example"), picture("-solved", "Its solution")].join("\n");
    let variants = genre.variant_names().zip(genre.variants());
    let variants =
        String::from_iter(variants.map(|(name, rule)| format!("- Variant `{name}`: {rule}\n")));
    let names = Vec::from_iter(genre.names().map(|name| format!("`{name}`"))).join(", ");
    format!(
        "\n## {genre}\n\n{pictures}\n\n{}\n\n- Names: {names}.\n{variants}- {}\n\n\
         <details><summary>The example in plain text</summary>\n\n```text\n{text}```\n\n\
         Its link is <{link}>.\n\n</details>\n",
        genre.rules().replace(". ", ".\n"),
        tokens(genre, text.contains("\n\n")),
    )
}

/// How its clues are typed. Rooms are mostly named in a grid of their own.
fn tokens(genre: Genre, has_two_grids: bool) -> String {
    let is_border = |kind: &ClueKind| kind.place() == Place::Border;
    if genre.has_rooms() && genre.kinds().all(|kind| is_border(kind) || kind.name() == "block") {
        return "In plain text, each cell holds the name of its room.".into();
    }
    let typed = genre.kinds().filter(|kind| !(has_two_grids && is_border(kind)));
    let tokens =
        Vec::from_iter(typed.map(|kind| format!("`{}` ({})", kind.token(), kind.name_and_place())));
    let rooms =
        if has_two_grids && genre.has_rooms() { " A second grid names the rooms." } else { "" };
    format!("In plain text: {}.{rooms}", tokens.join(", "))
}
