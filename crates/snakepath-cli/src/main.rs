//! The `snakepath` command.

fn main() -> std::process::ExitCode {
    snakepath_cli::run(std::env::args_os()).into()
}
