"""What a game needs to have a course editor. A draft is the TOML text of a course."""
