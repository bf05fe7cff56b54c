//! The manual's `console` examples are what the program prints.
#![cfg(test)]

mod common;

use std::fs;
use std::path::Path;

use common::Desk;

#[test]
fn console_examples_show_the_real_output() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let pages = root
        .join("docs")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([root.join("README.md")]);
    let mut commands = 0;
    for page in pages.filter(|page| page.extension().is_some_and(|extension| extension == "md")) {
        let (text, desk) = (fs::read_to_string(&page).unwrap().replace("\r\n", "\n"), Desk::new());
        for block in text.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap()) {
            let mut transcript = String::new();
            for arguments in block.lines().filter_map(|line| line.strip_prefix("$ paraph ")) {
                let ran = desk.run(arguments);
                transcript += &format!("$ paraph {arguments}\n{}{}", ran.stdout, ran.stderr);
                commands += 1;
            }
            assert!(transcript == block, "{} should show:\n{transcript}", page.display());
        }
    }
    assert!(commands >= 5);
}

#[test]
#[cfg(unix)]
fn bash_completes_commands_and_methods() {
    let desk = Desk::empty();
    desk.write("completions", desk.run("completions bash").stdout);
    let complete = |words: &str| {
        let script = format!(
            r#"source completions; COMP_WORDS=({words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
               _paraph paraph "${{COMP_WORDS[COMP_CWORD]}}" "${{COMP_WORDS[COMP_CWORD - 1]}}"; echo "${{COMPREPLY[*]}}""#
        );
        let output =
            std::process::Command::new("bash").args(["-c", &script]).current_dir(desk.path("")).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    assert_eq!(complete("paraph ver"), "verify\n");
    assert_eq!(complete("paraph enroll --method def"), "default\n");
}
