"""The pack format: one vocabulary for official rules and homebrew."""
