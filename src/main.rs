fn main() -> std::process::ExitCode {
    inarow::run()
}
