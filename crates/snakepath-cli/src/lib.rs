//! The `snakepath` command as a function, and the parts of it that the Python package shares with it.

mod batch;
mod battle;
mod convert;
mod generate;
pub mod input;
mod next;
mod options;
pub mod order;
mod output;
mod play;
mod progress;
mod show;
mod signals;
mod sink;
mod solve;
mod status;
mod stress;
mod terminal;
mod verify;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};

use status::Status;

/// Exact routes for a snake on a grid: the fewest moves to a goal, or a proof that there is no way.
#[derive(Parser)]
#[command(name = "snakepath", bin_name = "snakepath", version, after_help = EXAMPLES, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  snakepath solve puzzles.jsonl
  snakepath show --play board.txt
  snakepath moves < request.json
  snakepath play --size 12
  snakepath stress --format poj -- ./my-solution

Exit status: 0, all settled; 1, a wrong answer was found; 2, bad input or usage; 3, a limit stopped some puzzle.";

#[derive(Subcommand)]
enum Command {
    Solve(solve::Solve),
    Moves(solve::Moves),
    Battle(battle::Battle),
    Next(next::Next),
    Play(play::Play),
    Show(show::Show),
    Verify(verify::Verify),
    Convert(convert::Convert),
    Generate(generate::Generate),
    Stress(stress::Stress),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  snakepath completions bash > ~/.local/share/bash-completion/completions/snakepath"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// Runs the command with these arguments, the program's name first, and returns its exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let command = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli.command,
        Err(error) => {
            let _ = error.print();
            return error.exit_code() as u8;
        }
    };
    let status = match command {
        Command::Solve(solve) => solve.run(),
        Command::Moves(moves) => moves.run(),
        Command::Battle(battle) => battle.run(),
        Command::Next(next) => next.run(),
        Command::Play(play) => play.run(),
        Command::Show(show) => show.run(),
        Command::Verify(verify) => verify.run(),
        Command::Convert(convert) => convert.run(),
        Command::Generate(generate) => generate.run(),
        Command::Stress(stress) => stress.run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "snakepath", &mut script);
            sink::print(&script);
            Status::Settled
        }
    };
    status.code()
}
