fn main() -> std::process::ExitCode {
    privis::main()
}
