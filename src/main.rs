//! The `tabiya` command.

fn main() -> std::process::ExitCode {
    tabiya::cli::main()
}
