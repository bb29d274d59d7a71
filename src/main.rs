//! The `tabiya` command. It has only the public calls of the library.

mod cli;

fn main() -> std::process::ExitCode {
    cli::main()
}
