"""The `raftmap` command: one module per command, which parses, calls the library and prints."""
