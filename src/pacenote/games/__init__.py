"""The games that Pacenote ships. Like any other, each is registered by an entry point."""
