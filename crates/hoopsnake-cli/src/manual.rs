//! `hoopsnake completions` and `man`

use std::io;

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::failure::Status;
use crate::output::print;

pub(crate) fn completions(shell: Shell, mut program: Command) -> Status {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program, "hoopsnake", &mut script);
    show(&script)
}

pub(crate) fn man(program: Command) -> Status {
    show(&page(program.disable_help_subcommand(true)).expect("memory can always be written to"))
}

/// One page, with a section for each command.
fn page(program: Command) -> io::Result<Vec<u8>> {
    let (man, mut page) = (Man::new(program.clone()), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    for command in program.get_subcommands() {
        let name = format!("hoopsnake {}", command.get_name());
        let (man, mut section) =
            (Man::new(command.clone().bin_name(&name).disable_help_flag(true)), Vec::new());
        man.render_description_section(&mut section)?;
        man.render_synopsis_section(&mut section)?;
        man.render_options_section(&mut section)?;
        page.extend(format!(".SH {}\n", command.get_name().to_uppercase()).bytes());
        for line in String::from_utf8_lossy(&section).lines() {
            page.extend(if line.starts_with(".SH") { ".PP" } else { line }.bytes().chain([b'\n']));
        }
    }
    man.render_extra_section(&mut page)?;
    Ok(page)
}

fn show(text: &[u8]) -> Status {
    print(&String::from_utf8_lossy(text)).break_value().unwrap_or(Status::Answered)
}
